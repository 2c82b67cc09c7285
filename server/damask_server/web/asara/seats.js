// What each seat has: its purse, its hand, its towers and its stock.

import { html } from "../dom.js";
import { holding, scoreBadge, seatPanel } from "../frame/seats.js";
import { counted } from "../words.js";
import { aboutSection } from "./about.js";
import { buyer, coin, emblem, seal, section, times, tower } from "./art.js";
import { buyerWords, letterOf, nameOfSection, partsOf, sectionWords, stacksOf, UNSEEN } from "./names.js";
import { explaining, piece } from "./piece.js";

/** @typedef {import("./turn.js").Turn} Turn */

/** A stack for each colour that a seat holds. The keys start with `place`.
 * @param {Turn} turn @param {number} number @param {string} place */
function handOf(turn, number, place) {
  const held = turn.position.seats[number - 1]?.hand.map(letterOf) ?? [];
  const isMover = turn.mover === number;
  const isGuessed = isMover && turn.isSending && held.includes(UNSEEN);
  return (isGuessed ? turn.playable : [...new Set(held)].sort()).map((letter) => {
    const count = isGuessed ? 1 : held.filter((each) => each === letter).length;
    const about =
      letter === UNSEEN
        ? "Only their owner sees their colours."
        : `Each turn sends one to the board.${isMover ? turn.nudge : ""}`;
    return piece(
      {
        key: `${place} ${letter}`,
        kind: `asara-held${count > 1 ? " stacked" : ""}`,
        label: isGuessed ? buyerWords(letter) : `${buyerWords(letter)}, ${count} in hand`,
        about,
        offer: isMover ? turn.buyer(letter) : undefined,
      },
      buyer(letter),
      times(count),
    );
  });
}

/** @param {Turn} turn @param {AsaraSeat} seat @param {number} number */
function purse({ position, scene }, { coins, prestige, score }, number) {
  const prizes = position.contests.reduce((sum, { points }) => sum + (points[number - 1] ?? 0), 0);
  const change = score - (scene.tried?.from.asara?.seats[number - 1]?.score ?? score);
  /** @type {(key: string, label: string, about: string, ...face: import("../dom.js").Child[]) => Node} */
  const tally = (key, label, about, ...face) =>
    piece({ key: `${key} ${number}`, kind: "tally", label, about }, ...face);
  return html(
    "span",
    { class: "purse" },
    position.patron === number &&
      tally(
        "patronage",
        "the patronage",
        "Its holder gains 1 prestige when the year ends, and starts the next.",
        emblem("patronage"),
      ),
    tally(
      "coins",
      counted(coins, "coin"),
      `At the end, every ${position.facts.coinsPerPoint} are a point.`,
      coin(coins),
    ),
    tally(
      "prestige",
      `${prestige} prestige`,
      "These points are safe. Building earns them, and so does each year's end.",
      emblem("prestige"),
      String(prestige),
    ),
    tally(
      "score",
      `${counted(score, "point")} as things stand`,
      `That is ${prestige} prestige, ${prizes} in prizes and ${score - prestige - prizes} for coins.`,
      scoreBadge(change ? `${score} (${change < 0 ? "−" : "+"}${Math.abs(change)})` : `${score} pts`),
    ),
  );
}

/** @param {Turn} turn @param {AsaraSeat} seat @param {number} number */
function skyline(turn, { towers, yearlyPrestige }, number) {
  const standing = towers.map(({ sections }, index) => {
    const [names, gold] = [sections.map(nameOfSection), sections.filter((each) => each.gold).length];
    const isFresh = turn.recent.some(({ seat, asara }) => seat === number && asara?.tower === index + 1);
    return piece(
      {
        key: `tower ${number} ${index + 1}`,
        kind: "spire",
        label: `tower ${index + 1}: ${partsOf(names[0] ?? "").colour}, height ${names.length}`,
        about: `Each year it earns 1 prestige${gold ? `, and ${gold} more for its gold` : ""}.`,
        offer: turn.mover === number ? turn.tower(index + 1) : undefined,
        freshFrom: isFresh ? number : undefined,
      },
      html("b", {}, String(names.length)),
      tower(names),
      html("small", {}, `#${index + 1}`),
    );
  });
  const about =
    "Towers stand here, each under its height. To build one, buy a base and a turret of one colour, and send a buyer to the building circle.";
  return html(
    "div",
    { class: "skyline", click: explaining(about) },
    html("div", { class: "spires" }, ...standing),
    html(
      "small",
      {},
      `${towers.length ? counted(towers.length, "tower") : "No tower yet"} · +${yearlyPrestige} prestige a year`,
    ),
  );
}

/** @param {Turn} turn @param {AsaraSeat} seat @param {number} number */
function stockOf(turn, { stock }, number) {
  const bought = turn.recent
    .filter(({ seat, kind }) => seat === number && ["section_bought", "bribe_paid"].includes(kind))
    .flatMap(({ asara }) => asara?.sections.map(nameOfSection) ?? []);
  return stacksOf(stock).map(({ name, count }) =>
    piece(
      {
        key: `stock ${number} ${name}`,
        kind: "ware",
        label: `${sectionWords(name)}, ${count} in stock`,
        about: `${aboutSection(name)} It waits for a buyer at the building circle.`,
        offer: turn.mover === number ? turn.inStock(name) : undefined,
        freshFrom: bought.includes(name) ? number : undefined,
      },
      section(name),
      times(count),
    ),
  );
}

/** @param {Turn} turn @param {AsaraSeat} seat @param {number} number */
export function estate(turn, seat, number) {
  const lacks = seat.lacks.map(letterOf).join(" or ");
  const notes = lacks && seat.hand.length ? [html("small", {}, `has no ${lacks}`)] : [];
  const isBuilding = turn.mover === number && (turn.step === "build" || turn.scene.tried?.events.at(-1)?.asara?.tower);
  const yard = html(
    "div",
    { class: "yard", "data-next": Boolean(isBuilding) && `build ${turn.position.toBuild}` },
    skyline(turn, seat, number),
    holding("Stock", stockOf(turn, seat, number)),
  );
  const hand = holding("Hand", [...handOf(turn, number, `hand ${number}`), ...notes]);
  const panel = seatPanel(turn.scene, number, purse(turn, seat, number), hand, yard);
  panel.querySelector("h2")?.before(seal(number));
  return panel;
}

/** What the mover needs of its panel, for a screen too small to show that beside the spaces.
 * @param {Turn} turn @param {number} number */
export function dock(turn, number) {
  const { coins = 0, stock = [], towers = [] } = turn.position.seats[number - 1] ?? {};
  const reminder = html(
    "span",
    { class: "asara-reminder", "aria-hidden": "true" },
    ...towers.map(({ sections }) => tower(sections.map(nameOfSection))),
    ...stock.map(nameOfSection).sort().map(section),
  );
  return html(
    "div",
    { class: "asara-dock" },
    ...(turn.isSending ? handOf(turn, number, "dock") : []),
    turn.step === "choose" && reminder,
    html("span", { class: "quiet" }, counted(coins, "coin")),
  );
}
