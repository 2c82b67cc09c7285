// Rows of pictures to pick a section or a buyer from, for the draws of a real table and for the editor.

import { button, html } from "../dom.js";
import { capitalised } from "../words.js";
import { buyer, section } from "./art.js";
import { buyerWords, sectionWords } from "./names.js";

/** @typedef {{picture(name: string): Node, words(name: string): string}} Sort */

/** @type {Sort} */
export const OF_SECTIONS = { picture: section, words: sectionWords };
/** @type {Sort} */
export const OF_BUYERS = { picture: buyer, words: buyerWords };

/** @param {Sort} sort @param {string[]} names @param {string} title Names the row, and keeps its keys apart from others'.
 * @param {(name: string, index: number) => void} pick */
export function picker({ picture, words }, names, title, pick) {
  const choices = names.map((name, index) =>
    button(picture(name), () => pick(name, index), {
      "aria-label": capitalised(words(name)),
      "data-key": `${title} ${index}`,
      title: capitalised(words(name)),
    }),
  );
  return html("div", { class: "palette asara-picker", role: "group", "aria-label": title }, ...choices);
}
