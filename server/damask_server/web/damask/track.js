// The wheel's rim on a phone. Round a circle that narrow, 26 cubes would be too small for a finger, so they lie round
// a square of 8 by 8 cells, of which the arm has the two at the top. Lengths are in the units of the wheel's picture.

import { svg } from "../dom.js";

const [CELL, REACH, CELLS, FOR_CUBES] = [47, 3.5, 28, 26];

/** The centre of a cell, counted clockwise from the first one past the arm. @param {number} cell @param {number} [scale] */
function centreOf(cell, scale = 1) {
  const fromCorner = (cell + 5 + CELLS) % CELLS;
  let [x, y] = [(fromCorner % 7) - REACH, -REACH];
  for (let side = 7; side <= fromCorner; side += 7) [x, y] = [-y, x];
  return { x: x * CELL * scale, y: y * CELL * scale };
}

/** @param {number} index @param {number} count Of the cubes, which are spread evenly. */
const cellOf = (index, count) => Math.floor(((index + 0.5) * FOR_CUBES) / count);

/** @param {number} index @param {number} count */
export const placeOnTrack = (index, count) => centreOf(cellOf(index, count));

/** @param {number} count */
export function track(count) {
  const half = REACH * CELL;
  const square = { x: -half, y: -half, width: 2 * half, height: 2 * half, rx: 6 };
  const numbers = Array.from({ length: count }, (_, index) =>
    svg("text", centreOf(cellOf(index, count), 0.8), String(index + 1)),
  );
  const rim = ["rim", "groove"].map((name) => svg("rect", { ...square, class: name }));
  return svg("g", { class: "track" }, ...rim, ...numbers);
}

/** An arrow beside a run. @param {number[]} run @param {number} sign 1 for clockwise. @param {number} count */
export function trackArrow(run, sign, count) {
  const [first, last] = [cellOf(run[0] ?? 0, count), cellOf(run.at(-1) ?? 0, count)];
  const length = ((last - first) * sign + CELLS) % CELLS;
  const at = (/** @type {number} */ step) => centreOf(first + sign * step, sign > 0 ? 0.71 : 0.67);
  const points = Array.from({ length: length + 1 }, (_, step) => `${at(step).x} ${at(step).y}`);
  const [before, end] = [at(length - 1), at(length)];
  const angle = (Math.atan2(end.y - before.y, end.x - before.x) * 180) / Math.PI;
  const head = svg("polygon", { points: "0,-7 12,0 0,7", transform: `translate(${end.x} ${end.y}) rotate(${angle})` });
  return svg("g", { class: "track" }, svg("path", { d: `M${points.join("L")}` }), head);
}
