// What a board that is played by touch puts in the turn's panel.

import { button, html } from "../dom.js";
import { actionList } from "../generic.js";
import { named } from "../words.js";

/** Whether the player has unfolded the list, which then stays so from move to move. */
let isUnfolded = false;

/** Every legal action in words, for keyboards and screen readers. @param {Scene} scene @param {Hands} hands */
export function foldedActions({ legal, session }, hands) {
  const list = html("details", { class: "folded", open: isUnfolded }, html("summary", {}, "All actions as a list"));
  // A long list is costly, so it is made only when it is wanted.
  const fill = () => list.open && !list.children[1] && list.append(actionList(legal, session.seats, hands));
  list.addEventListener("toggle", () => {
    isUnfolded = list.open;
    fill();
  });
  fill();
  return legal.length ? [list] : [];
}

/** What the previewed moves would do, in the server's words. @param {Scene} scene */
export const foreseen = ({ tried, session }) =>
  html(
    "p",
    { class: "foreseen" },
    (tried?.events ?? []).map(({ words }) => named(words.replace(/\.?$/, "."), session.seats)).join(" "),
  );

/** Makes the previewed moves count, and then `more`. @param {Hands} hands @param {string} [label] @param {string[]} [more] */
export const confirmButton = (hands, label = "Confirm", more = []) =>
  button(label, () => hands.play(more), { class: "primary", "data-key": "confirm" });

/** @param {Hands} hands */
export const backButton = (hands) => button("Back", () => hands.back(), { "data-key": "back" });
