// Rows of buttons that name a piece: one tap for a cube or a tile, and three for a damask.

import { button, html } from "../dom.js";
import { COLOURS, cube, PATTERNS, token, wordsFor } from "./pieces.js";

/** @typedef {(name: string) => void} Pick */

/** @param {string[]} names @param {(name: string) => Node} draw @param {Pick} pick */
function palette(names, draw, pick) {
  const buttons = names.map((name) => button(draw(name), () => pick(name), { "aria-label": wordsFor(name) }));
  return html("div", { class: "palette" }, ...buttons);
}

/** @param {Pick} pick */
export const cubePicker = (pick) => palette(COLOURS, (name) => cube(name), pick);

/** @param {string[]} names @param {Pick} pick */
export const tokenPicker = (names, pick) => palette(names, token, pick);

/** @param {Pick} pick */
export function damaskPicker(pick) {
  const box = html("div");
  /** @param {string[]} colours Those picked so far. */
  function ask(colours) {
    const hadFocus = box.contains(document.activeElement);
    const finish = (/** @type {string} */ pattern) => {
      ask([]);
      pick(`${colours.join("")}-${pattern}`);
    };
    const row = colours.length < 2 ? cubePicker((colour) => ask([...colours, colour])) : tokenPicker(PATTERNS, finish);
    if (colours.length === 1) row.children[COLOURS.indexOf(colours.join())]?.setAttribute("disabled", "");
    const question = ["The colour with three spaces", "The colour with two spaces", "The pattern"][colours.length];
    const back = colours.length > 0 && button("Back", () => ask(colours.slice(0, -1)), { class: "small" });
    box.replaceChildren(
      html("p", { class: "things question" }, ...colours.map((each) => cube(each)), question, back),
      row,
    );
    if (hadFocus) row.querySelector("button:enabled")?.closest("button")?.focus();
  }
  ask([]);
  return box;
}
