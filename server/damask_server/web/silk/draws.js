// Pictures to tap for the draws of a real table.

import { button, html } from "../dom.js";
import { die, ground, icon } from "./art.js";

export const PASTURES = ["dry", "normal", "leafy"];

/** It is kept while draws of one kind go on, so that no quick tap is lost. */
let entry = { kind: "", picker: html("div") };

/** @param {string} kind "tile" or "roll". @param {Hands} hands */
export function drawPicker(kind, hands) {
  if (entry.kind === kind && entry.picker.isConnected) return entry.picker;
  const enter = (/** @type {string | number} */ drawn) => () => hands.play([`${kind} ${drawn}`]);
  const buttons =
    kind === "tile"
      ? PASTURES.map((name) => button([icon(ground(name)), name], enter(name)))
      : [1, 2, 3, 4, 5, 6].map((shows) => button(icon(die(shows)), enter(shows), { "aria-label": `Rolled ${shows}` }));
  entry = { kind, picker: html("div", { class: "palette silk-palette" }, ...buttons) };
  return entry.picker;
}
