// All eleven cards: to look up, and to pick from at a real table.

import { button, dialog, html } from "../dom.js";
import { nameOf } from "../words.js";
import { face, spoken } from "./cards.js";
import { cardName } from "./words.js";

/** @param {ShamashPosition} position @param {number} card @param {Seat[]} names */
function whereabouts({ slots, seats }, card, names) {
  const slot = slots.findIndex((each) => each.card === card);
  const holder = seats.findIndex(({ hand }) => hand.includes(card)) + 1;
  if (slot >= 0) return `slot ${slot}`;
  if (holder) return `${nameOf(names, holder)}'s hand`;
  return seats.some(({ played }) => played.includes(card)) ? "played" : "not known";
}

/** @param {ShamashPosition} position @param {Seat[]} names */
export function showDeck(position, names) {
  const cards = position.cards.map((card, number) =>
    html("li", {}, face(number, card), html("small", {}, whereabouts(position, number, names))),
  );
  const box = dialog("The cards", html("ul", { class: "shamash-deck" }, ...cards));
  box.classList.add("wide");
}

/** Every card keeps its place, so that a deal can be entered by quick taps.
 * @param {ShamashPosition} position @param {(card: number) => boolean} fits @param {(card: number) => void} pick */
export function cardPicker(position, fits, pick) {
  const buttons = position.cards.map((card, number) =>
    button([spoken(cardName(position, number)), face(number, card)], () => pick(number), {
      class: fits(number) ? "piece" : "piece barred",
      "data-key": `pick ${number}`,
    }),
  );
  return html("div", { class: "palette shamash-picker" }, ...buttons);
}
