// The areas that buyers are sent to, with their spaces and what they sell.

import { html } from "../dom.js";
import { counted, nameOf } from "../words.js";
import { aboutArea, aboutSection } from "./about.js";
import { buyer, coin, emblem, pair, seal, section, times } from "./art.js";
import {
  buyerWords,
  isMarket,
  letterOf,
  nameOfSection,
  partsOf,
  sectionWords,
  stacksOf,
  TITLES,
  wordOf,
} from "./names.js";
import { explaining, piece } from "./piece.js";
import { prizes } from "./prizes.js";

/** @typedef {import("./turn.js").Turn} Turn */

/** The recent events in an area, since the board was last cleared. @param {Turn} turn @param {string} area */
function eventsIn({ recent }, area) {
  const thisYear = recent.slice(recent.findLastIndex(({ kind }) => kind === "year_began") + 1);
  return thisYear.filter(({ seat, asara }) => seat && wordOf(asara?.area ?? "") === area);
}

/** @param {AsaraArea} area */
function aboutPlace({ kind, colour }) {
  const name = wordOf(kind);
  if (name === "coffer" || name === "caliph") return aboutArea(name);
  const letter = letterOf(colour);
  const rule = letter
    ? `This year it takes buyers of colour ${letter}, or two face down in place of one.`
    : "The first buyer sets the colour that the others must match.";
  return `${aboutArea(name)} ${rule}`;
}

/** @param {Turn} turn @param {AsaraArea} area @param {AsaraSpace} space @param {number} index */
function spaceOf(turn, area, { seat, pair: isPair, cost, payout }, index) {
  const [name, letter] = [wordOf(area.kind), letterOf(area.colour)];
  const isWaiting = turn.choosing === name && turn.waitingAt === index;
  const [owner, isHidden] = isWaiting ? [turn.mover, turn.position.sentPair] : [seat, isPair];
  const offer = owner ? undefined : turn.space(name, index);
  const sum = cost ? `, costs ${cost}` : payout ? `, pays ${payout}` : "";
  const holder = owner && `${nameOf(turn.scene.session.seats, owner)}'s ${isHidden ? "pair" : buyerWords(letter)}`;
  const face = owner
    ? [isHidden ? pair() : buyer(letter), seal(owner)]
    : [
        name === "caliph" && emblem("patronage"),
        (cost || payout) > 0 && coin(payout ? `+${payout}` : cost),
        offer?.needsPair ? html("small", {}, "pair") : isMarket(name) && letter,
      ];
  const made = piece(
    {
      key: `space ${name} ${index}`,
      kind: `berth${owner ? "" : " vacant"}${isWaiting ? " picked" : ""}`,
      label: `${TITLES[name]}, space ${index + 1}${sum}: ${holder || (offer?.needsPair ? "takes a pair" : "empty")}`,
      about: owner ? "It is taken until the year ends." : aboutPlace(area) + turn.nudge,
      offer,
      freshFrom: eventsIn(turn, name).find(({ asara }) => asara?.spaceIndex === index)?.seat,
    },
    ...face,
  );
  made.dataset.sum = String(cost || payout);
  made.style.setProperty("--along", String(index / area.spaces.length));
  return made;
}

/** @param {Turn} turn @param {AsaraArea} area */
function coffer(turn, { buyerCount }) {
  const { cofferCoins } = turn.position.facts;
  return piece(
    {
      key: "space coffer 0",
      kind: "berth vacant",
      label: `Coffer, pays ${cofferCoins}: holds ${counted(buyerCount, "buyer")}`,
      about: aboutArea("coffer") + turn.nudge,
      offer: turn.space("coffer", 0),
      freshFrom: eventsIn(turn, "coffer").at(-1)?.seat,
    },
    emblem("coffer"),
    coin(`+${cofferCoins}`),
    buyerCount > 0 && html("span", { class: "asara-times" }, `×${buyerCount}`),
  );
}

/** What a market shows, with a trace of what has just been sold. For the spies, it turns up its pile instead.
 * @param {Turn} turn @param {AsaraArea} area */
function wares(turn, { kind, sections, pile }) {
  const [area, isPile] = [wordOf(kind), turn.choosing === "spies"];
  const sales = isPile ? [] : eventsIn(turn, area).filter((event) => event.kind === "section_bought");
  const sold = sales.flatMap(({ asara }) => asara?.sections ?? []);
  const stacks = stacksOf(isPile ? pile : sections, sold).map(({ name, price, count }) =>
    piece(
      {
        key: `${isPile ? "pile" : "shown"} ${name}`,
        kind: count ? "ware" : "ware sold",
        label: `${sectionWords(name)}, ${counted(price, "coin")}, ${count ? `${count} left` : "just sold"}`,
        about: aboutSection(name) + (count ? turn.nudge : ""),
        offer: count ? turn.forSale(area, name) : undefined,
        freshFrom: sales.findLast(({ asara }) => asara?.sections.map(nameOfSection).includes(name))?.seat,
      },
      section(name),
      coin(price),
      times(count),
    ),
  );
  return html("div", { class: "wares" }, ...stacks);
}

/** @param {Turn} turn */
function buildSizes({ builds, hands }) {
  const sizes = builds.map(({ text, words }) => {
    const offer = { tap: () => hands.preview([text]), isInviting: true };
    return piece({ key: text, kind: "size", label: words, about: "", offer }, `Build ${text.split(" ")[1]}`);
  });
  return sizes.length > 0 && html("div", { class: "sizes" }, ...sizes);
}

/** @param {Turn} turn @param {AsaraArea} area */
function quarter(turn, area) {
  const [name, letter] = [wordOf(area.kind), letterOf(area.colour)];
  const spaces = area.spaces.map((space, index) => spaceOf(turn, area, space, index));
  const pile = turn.choosing === "spies" ? "the pile" : `${area.pile.length} in pile`;
  const [verb, drawn = ""] = turn.scene.legal[0]?.text.split(" ") ?? [];
  const isFilling = verb === "section" && `${partsOf(drawn).shape}s` === name;
  const isNext = isFilling || (turn.choosing === name && name !== "spies");
  return html(
    "div",
    {
      class: `quarter${isMarket(name) ? " stall" : ""}`,
      role: "group",
      "aria-label": TITLES[name],
      "data-area": name,
      "data-buyer": letter || undefined,
      "data-next": isNext && name,
      click: explaining(aboutPlace(area)),
    },
    html(
      "div",
      { class: "sign" },
      html("h2", {}, TITLES[name]),
      letter && name !== "caliph" ? html("b", { class: "livery" }, letter) : undefined,
      isMarket(name) && html("small", {}, pile),
    ),
    html("div", { class: "berths" }, ...spaces, name === "coffer" && coffer(turn, area)),
    isMarket(name) && wares(turn, area),
    name === "circle" && buildSizes(turn),
  );
}

/** @param {AsaraPosition} position */
function calendar({ year, facts: { yearCount, yearlyCoins } }) {
  const moons = Array.from({ length: yearCount }, (_, index) => html("i", { class: index < year && "reached" }));
  const about = `A year ends when every hand is empty. Towers, gold and the patronage then earn prestige, and a new year brings new buyers and ${yearlyCoins} coins each.`;
  return html("p", { class: "calendar", click: explaining(about) }, `Year ${year} of ${yearCount}`, ...moons);
}

/** @param {Turn} turn */
export function city(turn) {
  const quarters = turn.position.areas.map((area) => quarter(turn, area));
  const offices = quarters.splice(quarters.findIndex(({ dataset }) => dataset.area === "bank"));
  const next = turn.isSending ? `send ${turn.mover}` : turn.choosing === "spies" && "piles";
  return html(
    "div",
    { class: `city${turn.choosing === "spies" ? " spied" : ""}`, "data-next": next },
    calendar(turn.position),
    ...quarters,
    html("div", { class: "offices" }, ...offices),
    prizes(turn),
  );
}
