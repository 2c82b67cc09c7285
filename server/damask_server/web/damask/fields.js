// The editor's lists of pieces.

import { button, html } from "../dom.js";
import { cubePicker, damaskPicker, tokenPicker } from "./pickers.js";
import { COLOURS, card, cube, PATTERNS, spacesOf, swatch, token, wordsFor } from "./pieces.js";

/** @typedef {{draw(item: string): Node, picker(pick: (name: string) => void): Node, hasCubes?: boolean, hasSlots?: boolean}} Kind */

export const EMPTY = "-";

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
  slots: {
    draw: (item) => (item === EMPTY ? html("span", {}, "Empty") : drawLoom(item)),
    picker: damaskPicker,
    hasSlots: true,
  },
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
 * A list that opens to show its picker. A new piece goes in after the chosen one, or where one was removed.
 * Slots never shift: a new piece fills an empty one, or else replaces the chosen one.
 * @param {string} label @param {Kind} kind @param {string[]} items @param {(items: string[]) => void} save
 */
export function listField(label, kind, items, save) {
  let chosen = kind.hasSlots ? Math.max(0, items.indexOf(EMPTY)) : items.length - 1;
  const [shown, tools] = [html("span", { class: "things" }), html("div", { class: "palette" })];
  const count = html("span", { class: "quiet" });

  /** @param {number} at @param {number} removed @param {string[]} added */
  function splice(at, removed, ...added) {
    items.splice(at, removed, ...added);
    save(items);
    choose(kind.hasSlots ? at : at + added.length - 1);
  }

  /** @param {string} name */
  function add(name) {
    if (!kind.hasSlots) return splice(chosen + 1, 0, name);
    splice(items[chosen] === EMPTY || !items.includes(EMPTY) ? chosen : items.indexOf(EMPTY), 1, name);
  }

  /** @param {number} index */
  function choose(index) {
    const hadFocus = [shown, tools].some((part) => part.contains(document.activeElement));
    chosen = index;
    count.textContent = ` (${items.filter((item) => item !== EMPTY).length})`;
    const pieces = items.map((item, at) =>
      button(kind.draw(item), () => show(at), { class: "piece", "aria-pressed": String(at === chosen) }),
    );
    shown.replaceChildren(...pieces);
    const item = items[chosen];
    const spaces = item && kind.hasCubes ? spaceButtons(item, (changed) => splice(chosen, 1, changed)) : [];
    const toFront = button("Add at the start", () => choose(-1), { class: "small" });
    const remove = button("Remove", () => splice(chosen, 1, ...(kind.hasSlots ? [EMPTY] : [])), { class: "small" });
    tools.replaceChildren(...spaces, ...(item && item !== EMPTY ? [remove] : []));
    if (!kind.hasSlots && items.length) tools.append(item ? toFront : html("small", {}, "The next one goes in first."));
    if (hadFocus) (pieces[chosen] ?? summary).focus({ preventScroll: true });
  }

  /** @param {number} index */
  function show(index) {
    details.open = true;
    choose(index);
  }

  const summary = html("summary", {}, label, count);
  const details = html("details", { name: "pieces" }, summary, kind.picker(add), tools);
  choose(chosen);
  return html("div", { class: "list" }, details, shown);
}
