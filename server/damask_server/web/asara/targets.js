// Finds the pieces that a plan touches. A bot's steps come with no effects, so it goes by the notation.

import { html } from "../dom.js";
import { section, tower } from "./art.js";
import { partsOf } from "./names.js";

/** @type {Board["targets"]} */
export function targets(root, actions, legal) {
  const mover = root.querySelector(".seat.to-move")?.getAttribute("data-seat");
  const find = (/** @type {string} */ key) => root.querySelector(`.piece[data-key="${key}"]`);
  const vacant = (/** @type {string} */ area) => [...root.querySelectorAll(`[data-area="${area}"] .vacant`)];
  const sumOf = (/** @type {Element} */ space) => Number(space.getAttribute("data-sum"));
  const atLeast = (/** @type {string} */ area, /** @type {string} */ sum) =>
    root.querySelector(`[data-area="${area}"] .picked[data-sum="${sum}"]`) ??
    vacant(area).find((space) => sumOf(space) >= Number(sum));

  /** Stands in for a piece that is not on the board yet. @param {string} key @param {string} place @param {string} kind @param {Node} face */
  const ghost = (key, place, kind, face) =>
    find(key) ??
    root.querySelector(place)?.appendChild(html("span", { class: `piece ghost ${kind}`, "data-key": key }, face));

  /** @param {Action} action @param {number} index */
  function touchedBy({ text }, index) {
    const [verb, first = "", ...rest] = text.split(" ");
    const [second = ""] = rest;
    switch (verb) {
      case "send": {
        const [open] = legal.find((action) => action.text === text)?.effect?.asara?.spaceIndexes ?? [];
        const isNamedLater = /^(cash|build|bribe) /.test(actions[index + 1]?.text ?? "");
        const space = find(`space ${first} ${open}`) ?? vacant(first)[0];
        const buyers = rest.map((letter) => find(`hand ${mover} ${letter}`) ?? find(`hand ${mover} ?`));
        return [isNamedLater ? undefined : space, ...buyers];
      }
      case "buy":
        return [find(`shown ${first}`)];
      case "cash":
        return [vacant("bank").find((space) => sumOf(space) === Number(first))];
      case "build":
        return [atLeast("circle", first)];
      case "bribe":
        return [
          ghost(`pile ${second}`, `[data-area="${partsOf(second).shape}s"] .wares`, "ware", section(second)),
          atLeast("spies", first),
        ];
      case "found":
        return [
          ...[first, second].map((name) => find(`stock ${mover} ${name}`)),
          ghost(`site ${first} ${second}`, ".to-move .spires", "spire", tower([first, second])),
        ];
      default:
        return [find(`stock ${mover} ${first}`), find(`tower ${mover} ${second}`)];
    }
  }

  // The first piece bears the plan's number. Plans often share a buyer and an area, so what is chosen there leads.
  const [opening = [], choice = [], ...later] = actions.map(touchedBy);
  const parts = actions[0]?.text.startsWith("send") ? [choice, opening, ...later] : [opening, choice, ...later];
  return [...new Set(parts.flat())].filter((part) => part instanceof Element);
}
