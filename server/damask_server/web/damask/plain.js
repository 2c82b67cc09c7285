// The server's refusals speak the game file's language. A player who only taps has never seen it.

import { wordsFor } from "./pieces.js";

/** @type {Record<string, string>} */
const WHEN = {
  setup: "during the set-up",
  draft: "while first damasks are picked",
  opening: "in the solo opening",
  start: "before the take",
  second: "after the take",
  extra: "after a mount or a steal",
  give: "while the Guild is given a damask",
  refill: "while the wheel is refilled",
  tax: "while the tax is paid",
  over: "once the game is over",
};

/** @param {string} letters */
function cubesIn(letters) {
  const kinds = [...new Set(letters)];
  return kinds.map((kind) => `${letters.split(kind).length - 1} ${wordsFor(kind)}`).join(" and ");
}

/** @param {string} refusal */
export const plainly = (refusal) =>
  refusal
    .replace(/[;,] (`deck: all`|write -|as in `).*| \(a file with .*?\)/, "")
    .replace(
      /the loom lacks (\w+), and the favours after `with`.*/,
      "mounting it takes '$1' more, or favours in their place",
    )
    .replace(/ends with `pay` and a favour/, "costs a favour")
    .replace(/\bin the phase (\w+)/g, (all, phase) => WHEN[phase] ?? all)
    .replace(/\bhas the phase \w+/, "has this stage")
    .replace(/\bthe phase give\b/, "giving the Guild a damask")
    .replace(/\bthe key is missing, .*/, "this is still to be entered")
    .replace(/\bchance is to move: a draw of `(\w+)` comes first/i, "The next $1 must be entered first")
    .replace(/(one )?\b([KRDLYP]{2}-[a-z]+)/g, (_, one, name) => `${one ?? "the "}${wordsFor(name)}`)
    .replace(/\bdamask-discards\b/, "the discarded damasks")
    .replace(/'([KRDLYP]+)'|\b[KRDLYP]{2,}\b/g, (letters, quoted) => cubesIn(quoted ?? letters))
    .replace(/\b[KRDLYP]\b/g, wordsFor)
    .replace(/\ba \?/g, "an unseen favour")
    .replace(/\bgiven as \?/, "unseen");
