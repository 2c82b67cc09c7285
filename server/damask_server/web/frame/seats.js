// The panel that holds one player's name, score and things, in the seat's colour.

import { html } from "../dom.js";
import { nameOf } from "../words.js";

/** @param {Scene} scene @param {number} number @param {import("../dom.js").Child} badge Stands beside the name.
 * @param {...import("../dom.js").Child} contents */
export function seatPanel({ session, awaiting, viewer }, number, badge, ...contents) {
  const isToMove = awaiting.seat === number;
  const isOwn = viewer ? viewer === number : isToMove;
  return html(
    "section",
    { class: `seat${isToMove ? " to-move" : ""}${isOwn ? " own" : ""}`, "data-seat": number },
    html("div", { class: "spread" }, html("h2", {}, nameOf(session.seats, number)), badge),
    ...contents,
  );
}

/** @param {string} words */
export const scoreBadge = (words) => html("span", { class: "score" }, words);

/** A labelled row of things. @param {string} label @param {Node[]} things */
export function holding(label, things) {
  const contents = things.length ? things : [html("span", { class: "quiet" }, "none")];
  return html(
    "div",
    { class: "holding" },
    html("span", { class: "quiet" }, label),
    html("span", { class: "things" }, ...contents),
  );
}
