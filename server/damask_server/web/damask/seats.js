// The fashion, the supply, and what each seat has.

import { button, html } from "../dom.js";
import { holding, seatPanel } from "../frame/seats.js";
import { explain } from "../frame/tips.js";
import { counted } from "../words.js";
import {
  ABOUT_COINS,
  ABOUT_ROOM,
  aboutDamask,
  aboutFavours,
  aboutMounted,
  aboutSeason,
  aboutSpent,
  aboutStock,
  explaining,
  tell,
} from "./about.js";
import { gains, withNews } from "./news.js";
import { card, cube, nameOfCard, nameOfEnum, swatch, token, wordsFor } from "./pieces.js";

/** A piece, which explains itself while it has no actions.
 * @param {Node} face @param {string} key @param {Action[]} actions @param {Hands} hands @param {() => void} about */
const piece = (face, key, actions, hands, about) =>
  button(face, actions.length ? () => hands.choose(actions) : about, {
    class: actions.length ? "piece playable" : "piece",
    "data-key": key,
  });

/** @param {Action[]} legal @param {string} name */
const naming = (legal, name) => legal.filter((action) => action.text.split(" ").includes(name));

/** @param {string} words */
const gap = (words) => html("span", { class: "gap", click: () => explain(words) });

/** @param {string} label @param {string} key @param {string} words @param {Node[]} things */
const row = (label, key, words, things) => holding(label, things.length ? [explaining(key, words, ...things)] : []);

/** @param {DamaskPosition} position @param {Scene} scene @param {Hands} hands */
export function market({ fashion, season, supply, offer, favourDiscards, target }, scene, hands) {
  const seasons = fashion.map(({ colour, pattern }, index) =>
    html(
      "li",
      { "aria-current": index + 1 === season && "step" },
      explaining(
        `season ${index + 1}`,
        aboutSeason({ colour, pattern }, index + 1),
        `Season ${index + 1}`,
        html("span", { class: "things" }, token(nameOfEnum(colour)), token(nameOfEnum(pattern))),
        html("small", {}, [colour, pattern].map(nameOfEnum).filter(Boolean).map(wordsFor).join(", ")),
      ),
    ),
  );
  /** @param {string} name */
  function slot(name) {
    if (!name) return gap("An empty place in the supply.");
    const about = () => tell(aboutDamask(name), scene, `draw ${name}`);
    return withNews(piece(card(name), name, naming(scene.legal, name), hands, about), name, scene);
  }
  const cards = supply.map(nameOfCard).map(slot);
  const columns = [cards.slice(0, cards.length / 2), cards.slice(cards.length / 2)].map((column, at) =>
    html("div", { class: "piece", "data-key": `column ${at + 1}` }, html("small", {}, `Column ${at + 1}`), ...column),
  );
  const spent = favourDiscards.map(nameOfEnum);
  return html(
    "div",
    { class: "market" },
    offer && html("div", { class: "offer" }, html("h2", {}, "On offer"), slot(nameOfCard(offer))),
    html("div", {}, html("h2", {}, "Supply"), html("div", { class: "supply" }, ...columns)),
    html("div", {}, html("h2", {}, "Fashion"), html("ol", { class: "fashion" }, ...seasons)),
    target > 0 && html("p", { class: "target" }, `You win with ${target} points or more.`),
    spent.length > 0 && html("div", { class: "spent" }, row("Spent", "spent", aboutSpent(spent), spent.map(token))),
  );
}

/** @param {DamaskSeat} seat @param {number} number 0 for the Guild. @param {Scene} scene @param {Hands} hands */
export function workshop(seat, number, scene, hands) {
  const { awaiting, legal } = scene;
  const isToMove = awaiting.seat === number;
  const looms = seat.looms.map(({ damask, cubes }) => {
    const [name, woven] = [nameOfCard(damask), cubes.map(nameOfEnum)];
    const actions = naming(legal, name);
    // A tap on a loom never spends a favour unasked.
    const careful = { ...hands, choose: () => hands.choose(actions, actions.some(spendsFavours)) };
    const about = () => tell(aboutDamask(name, woven), scene, isToMove ? `mount ${name}` : undefined);
    return withNews(piece(card(name, woven), name, actions, careful, about), name, scene);
  });
  const stock = seat.overstock.map(nameOfEnum);
  const piles = [...new Set(stock)].map((colour) => {
    const wanted = isToMove ? `place ${colour} ` : `steal ${colour} from ${number}`;
    const cubes = stock.filter((each) => each === colour).map((each) => cube(each));
    const label = `${cubes.length} ${wordsFor(colour)}`;
    const pile = html("span", { class: "pile", role: "img", "aria-label": label }, ...cubes);
    return piece(
      pile,
      `stock ${number} ${colour}`,
      legal.filter((action) => action.text.startsWith(wanted)),
      hands,
      () => tell(aboutStock(colour, cubes.length), scene, isToMove ? undefined : wanted),
    );
  });
  const frames = html(
    "div",
    { class: "looms" },
    ...looms,
    ...Array.from({ length: (number ? 3 : 1) - looms.length }, () => gap(ABOUT_ROOM)),
  );
  const swatches = seat.mounted.map(nameOfCard).map((name) => withNews(swatch(name), name, scene));
  const mounted = row("Mounted", `mounted ${number}`, aboutMounted(seat.mounted), swatches);
  const got = gains(number, scene);
  if (!number) return html("section", { class: "seat" }, html("h2", {}, "The Weavers' Guild"), frames, mounted, got);
  const purse = html("span", { class: "coins" }, counted(seat.coins ?? 0, "coin"));
  const held = seat.favours.map(nameOfEnum);
  const favours = row("Favours", `favours ${number}`, aboutFavours(held), held.map(token));
  const coins = explaining(`coins ${number}`, ABOUT_COINS, purse);
  return seatPanel(scene, number, coins, frames, holding("Overstock", piles), favours, mounted, got);
}

/** @param {Action} action */
export const spendsFavours = (action) => Boolean(action.effect?.damask?.spentFavours.length);
