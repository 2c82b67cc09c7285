// The pieces that a hint or a bot's step touches, each with a label that says what is done there.

import { html } from "../dom.js";

/** @type {Record<string, string>} */
const LABELS = { peek: "peek", flip: "flip", "swap-table": "swap", "swap-hand": "swap" };

/** @type {Board["targets"]} */
export function targets(root, actions) {
  let begun = "";
  return actions.flatMap(({ text }) => {
    const [verb = "", operand] = text.split(" ");
    begun = LABELS[verb] ?? begun;
    if (operand === undefined) return [];
    const key = ["take", "slot"].includes(verb) ? `slot ${operand}` : `card ${operand}`;
    // Any back stands for a card that the viewer has not seen.
    const piece =
      root.querySelector(`.piece[data-key="${key}"]`) ?? root.querySelector('.to-move .piece[data-key^="unseen"]');
    if (!piece) return [];
    const word = verb === "slot" ? begun : verb;
    if (!word) return [piece];
    const label = html("span", { class: "piece ghost", "aria-hidden": "true" }, word);
    piece.querySelector(".shamash-card")?.append(label);
    return [piece, label];
  });
}
