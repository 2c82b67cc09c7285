// The fashion, the supply, and what each seat has.

import { button, html } from "../dom.js";
import { holding, seatPanel } from "../frame/seats.js";
import { counted } from "../words.js";
import { card, cube, nameOfCard, nameOfEnum, swatch, token, wordsFor } from "./pieces.js";

/** A piece, which is a button while it has actions. @param {Node} face @param {string} key @param {Action[]} actions @param {Hands} hands */
function piece(face, key, actions, hands) {
  const attributes = { class: "piece", "data-key": key };
  return actions.length ? button(face, () => hands.choose(actions), attributes) : html("span", attributes, face);
}

/** @param {Action[]} legal @param {string} name */
const naming = (legal, name) => legal.filter((action) => action.text.split(" ").includes(name));

const gap = () => html("span", { class: "gap" });

/** @param {DamaskPosition} position @param {Action[]} legal @param {Hands} hands */
export function market({ fashion, season, supply, offer, favourDiscards, target }, legal, hands) {
  const seasons = fashion.map(({ colour, pattern }, index) =>
    html(
      "li",
      { "aria-current": index + 1 === season && "step" },
      `Season ${index + 1}`,
      html("span", { class: "things" }, token(nameOfEnum(colour)), token(nameOfEnum(pattern))),
      html("small", {}, [colour, pattern].map(nameOfEnum).filter(Boolean).map(wordsFor).join(", ")),
    ),
  );
  const slot = (/** @type {string} */ name) => (name ? piece(card(name), name, naming(legal, name), hands) : gap());
  const cards = supply.map(nameOfCard).map(slot);
  const columns = [cards.slice(0, cards.length / 2), cards.slice(cards.length / 2)].map((column, at) =>
    html("div", { class: "piece", "data-key": `column ${at + 1}` }, html("small", {}, `Column ${at + 1}`), ...column),
  );
  return html(
    "div",
    { class: "market" },
    offer && html("div", { class: "offer" }, html("h2", {}, "On offer"), slot(nameOfCard(offer))),
    html("div", {}, html("h2", {}, "Supply"), html("div", { class: "supply" }, ...columns)),
    html("div", {}, html("h2", {}, "Fashion"), html("ol", { class: "fashion" }, ...seasons)),
    target > 0 && html("p", { class: "target" }, `You win with ${target} points or more.`),
    favourDiscards.length > 0 &&
      html("div", { class: "spent" }, holding("Spent", favourDiscards.map(nameOfEnum).map(token))),
  );
}

/** @param {DamaskSeat} seat @param {number} number 0 for the Guild. @param {Scene} scene @param {Hands} hands */
export function workshop(seat, number, scene, hands) {
  const { awaiting, legal } = scene;
  const isToMove = awaiting.seat === number;
  const looms = seat.looms.map(({ damask, cubes }) => {
    const name = nameOfCard(damask);
    const actions = naming(legal, name);
    // A tap on a loom never spends a favour unasked.
    const careful = { ...hands, choose: () => hands.choose(actions, actions.some(spendsFavours)) };
    return piece(card(name, cubes.map(nameOfEnum)), name, actions, careful);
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
    );
  });
  const frames = html(
    "div",
    { class: "looms" },
    ...looms,
    ...Array.from({ length: (number ? 3 : 1) - looms.length }, gap),
  );
  const mounted = holding("Mounted", seat.mounted.map(nameOfCard).map(swatch));
  if (!number) return html("section", { class: "seat" }, html("h2", {}, "The Weavers' Guild"), frames, mounted);
  const coins = html("span", { class: "coins" }, counted(seat.coins ?? 0, "coin"));
  const favours = holding("Favours", seat.favours.map(nameOfEnum).map(token));
  return seatPanel(scene, number, coins, frames, holding("Overstock", piles), favours, mounted);
}

/** @param {Action} action */
export const spendsFavours = (action) => Boolean(action.effect?.damask?.spentFavours.length);
