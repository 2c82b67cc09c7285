// Sets of tiles by picture: those that are left, those that fit a gap, and those to pick from.

import { button, dialog, html } from "../dom.js";
import { counted } from "../words.js";
import { tilePicture } from "./art.js";
import { kindOf, wordOf } from "./kinds.js";
import { needsWords, tileWords } from "./words.js";

/** @typedef {CarcassonnePosition["bag"]} Copies */

/** @param {Copies} copies */
export const totalOf = (copies) => copies.reduce((sum, { count }) => sum + count, 0);

/** @type {(kind: string, terrain: string) => number} */
const sidesOf = (kind, terrain) => kindOf(kind).edges.filter((edge) => wordOf(edge) === terrain).length;

/** Tiles that look alike come together. @param {Copies} copies */
const sorted = (copies) =>
  copies.toSorted(
    ({ kind: one }, { kind: other }) =>
      sidesOf(one, "city") - sidesOf(other, "city") || sidesOf(one, "road") - sidesOf(other, "road"),
  );

/** A tile's picture, with words for it. @param {string} kind */
export const describedTile = (kind) => html("span", { role: "img", "aria-label": tileWords(kind) }, tilePicture(kind));

/** @param {Copies[number]} copies */
const faceOf = ({ kind, count }) => [describedTile(kind), html("span", {}, `${kind} `, html("b", {}, `×${count}`))];

/** @param {Copies} copies */
export const tileSet = (copies) =>
  html(
    "span",
    { class: "carcassonne-set" },
    ...sorted(copies).map((each) => html("span", { "data-kind": each.kind }, ...faceOf(each))),
  );

/** @param {Copies} bag @param {CarcassonneSpace} space */
export const fitting = (bag, space) => bag.filter(({ kind }) => space.fittingKinds.includes(kind));

/** @param {Copies} bag @param {CarcassonneSpace} space */
export function fitWords(bag, space) {
  const count = totalOf(fitting(bag, space));
  if (!count) return "No tile that is left fits it.";
  return `${count} of the ${counted(totalOf(bag), "tile")} left ${count > 1 ? "fit" : "fits"} it.`;
}

/** @param {CarcassonnePosition} position @param {CarcassonneSpace} [space] The gap that was last chosen. */
export function showBag({ bag, discards }, space) {
  const fits = space ? fitting(bag, space) : [];
  const rest = bag.filter((each) => !fits.includes(each));
  const gone = [...new Set(discards)].map((kind) => ({ kind, count: discards.filter((each) => each === kind).length }));
  /** @type {(title: string, copies: Copies) => Node[]} */
  const part = (title, copies) => (copies.length ? [html("h3", {}, title), tileSet(copies)] : []);
  const about = space
    ? `The gap that you chose needs ${needsWords(space)}. ${fitWords(bag, space)}`
    : "Tap a gap on the table to see which of them fit it.";
  const box = dialog(
    `${counted(totalOf(bag), "tile")} left`,
    html("p", {}, about),
    ...part("These fit", fits),
    ...part(space ? "These do not" : "In the bag", rest),
    ...part("Discarded, since they fitted nowhere", gone),
  );
  box.classList.add("wide");
}

/** A button for each kind, under a filter by its sides of city. @param {Copies} copies @param {(kind: string) => void} pick */
export function tilePicker(copies, pick) {
  const buttons = sorted(copies).map((each) =>
    button(faceOf(each), () => pick(each.kind), {
      "data-key": `tile ${each.kind}`,
      "data-cities": sidesOf(each.kind, "city"),
    }),
  );
  const filters = [...new Set(buttons.map(({ dataset }) => dataset.cities))].map((count) => {
    const filter = button(count, () => {
      const isOn = filter.ariaPressed !== "true";
      for (const each of filters) each.ariaPressed = String(isOn && each === filter);
      for (const each of buttons) each.hidden = isOn && each.dataset.cities !== count;
    });
    filter.ariaPressed = "false";
    return filter;
  });
  return html(
    "div",
    { class: "carcassonne-picker" },
    html("div", { class: "things", role: "group", "aria-label": "Sides of city" }, "Sides of city", ...filters),
    html("div", { class: "carcassonne-set" }, ...buttons),
  );
}
