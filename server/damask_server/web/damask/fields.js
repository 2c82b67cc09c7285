// The editor's lists of pieces.

import { button, html } from "../dom.js";
import { cubePicker, damaskPicker, tokenPicker } from "./pickers.js";
import { COLOURS, card, cube, PATTERNS, spacesOf, swatch, token, wordsFor } from "./pieces.js";

/** @typedef {{draw(item: string): Node, picker(pick: (name: string) => void): Node, hasCubes?: boolean}} Kind */

/** A loom is a damask's name and its cubes, as in "KP-shield KKP". @param {string} item */
function loomOf(item) {
  const [name = "", cubes = ""] = item.split(" ");
  return { name, cubes: [...cubes] };
}

const drawLoom = (/** @type {string} */ item) => card(loomOf(item).name, loomOf(item).cubes);

/** @satisfies {Record<string, Kind>} */
export const KINDS = {
  cubes: { draw: (item) => cube(item), picker: cubePicker },
  colours: { draw: token, picker: (pick) => tokenPicker(COLOURS, pick) },
  patterns: { draw: token, picker: (pick) => tokenPicker(PATTERNS, pick) },
  favours: { draw: token, picker: (pick) => tokenPicker([...COLOURS, ...PATTERNS, "?"], pick) },
  cards: { draw: drawLoom, picker: damaskPicker },
  looms: { draw: drawLoom, picker: damaskPicker, hasCubes: true },
  swatches: { draw: swatch, picker: damaskPicker },
};

/** A button for each of a loom's spaces. @param {string} item @param {(item: string) => void} change */
function spaceButtons(item, change) {
  const { name, cubes } = loomOf(item);
  return spacesOf(name, cubes).map(({ colour, isFilled }) => {
    const after = isFilled ? cubes.toSpliced(cubes.indexOf(colour), 1) : [...cubes, colour];
    const label = `${isFilled ? "Take off" : "Put on"} a ${wordsFor(colour)} cube`;
    return button(cube(colour, isFilled), () => change(`${name} ${after.join("")}`.trim()), { "aria-label": label });
  });
}

/**
 * A list that opens to show its picker. A new piece goes in after the chosen one.
 * @param {string} label @param {Kind} kind @param {string[]} items @param {(items: string[]) => void} save
 */
export function listField(label, kind, items, save) {
  let chosen = items.length - 1;
  const [shown, tools] = [html("span", { class: "things" }), html("div", { class: "palette" })];
  const count = html("span", { class: "quiet" });

  /** @param {number} at @param {number} removed @param {string[]} added */
  function splice(at, removed, ...added) {
    items.splice(at, removed, ...added);
    save(items);
    choose(Math.max(at + added.length - 1, Math.min(0, items.length - 1)));
  }

  /** @param {number} index */
  function choose(index) {
    const hadFocus = [shown, tools].some((part) => part.contains(document.activeElement));
    chosen = index;
    count.textContent = ` (${items.length})`;
    const pieces = items.map((item, at) =>
      button(kind.draw(item), () => show(at), { class: "piece", "aria-pressed": String(at === chosen) }),
    );
    shown.replaceChildren(...pieces);
    const item = items[chosen];
    const spaces = item && kind.hasCubes ? spaceButtons(item, (changed) => splice(chosen, 1, changed)) : [];
    const toFront = button("Add at the start", () => choose(-1), { class: "small" });
    tools.replaceChildren(
      ...spaces,
      ...(item ? [button("Remove", () => splice(chosen, 1), { class: "small" }), toFront] : []),
    );
    if (hadFocus) (pieces[chosen] ?? summary).focus({ preventScroll: true });
  }

  /** @param {number} index */
  function show(index) {
    details.open = true;
    choose(index);
  }

  const summary = html("summary", {}, label, count);
  const details = html(
    "details",
    { name: "pieces" },
    summary,
    kind.picker((name) => splice(chosen + 1, 0, name)),
    tools,
  );
  choose(chosen);
  return html("div", { class: "list" }, details, shown);
}
