// Draws a tile. The land turns with it, while houses, trees and signs stay upright.

import { svg } from "../dom.js";
import { sign } from "./figures.js";
import { kindOf, spotsOf, turned, wordOf } from "./kinds.js";

const MIDDLE = { x: 50, y: 50 };
const TRIES = 260;
/** The room that a sign needs round it. @type {Record<string, number>} */
const ROOM = { cloister: 29, cathedral: 27, inn: 15, hamlet: 13 };
const pen = document.createElement("canvas").getContext("2d");

/** @typedef {CarcassonnePoint & {name: string}} Thing */

/** A city's curves are its walls. Each has its path, and the points for its towers. @param {CarcassonneSpot} city */
function wallsOf({ path }) {
  return [...path.matchAll(/(?<=(\d+) (\d+))Q(\d+) (\d+) (\d+) (\d+)/g)].map((match) => {
    const [x0 = 0, y0 = 0, x1 = 0, y1 = 0, x2 = 0, y2 = 0] = match.slice(1).map(Number);
    const towers = [0.27, 0.73].map((along) => {
      const [first, second, third] = [(1 - along) ** 2, 2 * along * (1 - along), along ** 2];
      return { x: first * x0 + second * x1 + third * x2, y: first * y0 + second * y1 + third * y2 };
    });
    return { path: `M${x0} ${y0}${match[0]}`, towers };
  });
}

/** The roads, each with any lane that leads on from its end to the gate of a small city, and so parts two fields.
 * @param {CarcassonneKind} kind */
function roadsOf(kind) {
  const [roads, cities] = [spotsOf(kind, "road"), spotsOf(kind, "city")];
  const ends = cities.some(({ sides }) => sides.length > 1) ? [] : roads.filter(({ sides }) => sides.length === 1);
  const gates = cities.filter(({ name }) => kind.spots.filter((spot) => spot.cities.includes(name)).length > 1);
  const lanes = gates.map(({ sides: [side = 0] }) => turned({ x: 50, y: 20 }, side)).map(({ x, y }) => `L${x} ${y}`);
  return {
    lines: roads.map(({ name, path }) => ({ name, path: ends.length === 1 ? path + lanes.join("") : path })),
    lanes: ends.length > 1 ? lanes.map((lane) => `M50 50${lane}`).join("") : "",
    hasJunction: ends.length > 1,
  };
}

/** @param {CarcassonneKind} kind @returns {Thing[]} */
function signsOf(kind) {
  const centre = spotsOf(kind, "cloister").length ? "cloister" : roadsOf(kind).hasJunction && "hamlet";
  const marks = kind.spots.flatMap(({ mark, markAnchor }) =>
    markAnchor ? [{ name: wordOf(mark), ...markAnchor }] : [],
  );
  return [...(centre ? [{ name: centre, ...MIDDLE }] : []), ...marks];
}

/** Scatters houses over the cities, and trees and grass over the fields, the same way each time.
 * @param {CarcassonneKind} kind @returns {Thing[]} */
function sceneryOf(kind) {
  if (!pen) return [];
  const [cities, { lines, lanes }] = [spotsOf(kind, "city"), roadsOf(kind)];
  const town = new Path2D(cities.map(({ path }) => path).join(""));
  const walls = new Path2D(cities.flatMap(wallsOf).reduce((all, { path }) => all + path, ""));
  const roads = new Path2D(lines.reduce((all, { path }) => all + path, lanes));
  let seed = [...kind.name].reduce((sum, letter) => sum * 131 + letter.charCodeAt(0), 7);
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const taken = signsOf(kind).map((each) => ({ ...each, room: ROOM[each.name] ?? 11 }));
  const signCount = taken.length;
  for (let count = 0; count < TRIES; count++) {
    const [x, y] = [Math.round(8 + 84 * random()), Math.round(8 + 84 * random())];
    pen.lineWidth = 19;
    const isTown = pen.isPointInPath(town, x, y);
    if (pen.isPointInStroke(walls, x, y)) continue;
    pen.lineWidth = 26;
    if (!isTown && pen.isPointInStroke(roads, x, y)) continue;
    const room = isTown ? 7.5 : 13;
    if (taken.some((other) => Math.hypot(other.x - x, other.y - y) < room + other.room)) continue;
    taken.push({ name: isTown ? (random() < 0.5 ? "house" : "gable") : random() < 0.25 ? "tree" : "tuft", x, y, room });
  }
  const towers = cities.flatMap(wallsOf).flatMap((wall) => wall.towers.map((at) => ({ name: "tower", ...at })));
  return [...taken.slice(signCount), ...(cities.length > 2 ? [] : towers)];
}

/** All of a tile's scenery shares one path for each of these layers. A shape starts from its thing's middle.
 * @type {[string, Record<string, string>][]} */
const LAYERS = [
  ["tufts", { tuft: "m-3 2l-1-3m4 3v-4m3 4l1-3" }],
  ["trees", { tree: "m-4 5a3.5 3.5 0 0 1-1-6a5 5 0 0 1 10 0a3.5 3.5 0 0 1-1 6z" }],
  ["plaster", { house: "m-5.5-1h11v6.5h-11z", gable: "m-4-1h8v7.5h-8z" }],
  ["towers", { tower: "m-4-5h2v1.5h1v-1.5h2v1.5h1v-1.5h2v9q-4 2-8 0z" }],
  ["roofs", { house: "m-7 0l2.5-6h9l2.5 6z", gable: "m-6 0l6-7.5l6 7.5z" }],
  ["doors", { house: "m-3 2.5h1.5v3h-1.5zm4-.5h2v1.5h-2z", gable: "m-1 3h2v3.5h-2z", tower: "m-.6-1h1.2v3h-1.2z" }],
];

/** @type {(name: string, d: string, spot?: string) => SVGElement | false} */
const layer = (name, d, spot) => d !== "" && svg("path", { class: name, d, "data-spot": spot });

/** @param {CarcassonneKind} kind @param {number} rotation */
function drawn(kind, rotation) {
  const transform = `rotate(${90 * rotation} 50 50)`;
  const [cities, { lines, lanes }] = [spotsOf(kind, "city"), roadsOf(kind)];
  const walls = cities.flatMap(wallsOf).reduce((all, { path }) => all + path, "");
  const roads = lines.reduce((all, { path }) => all + path, lanes);
  const crossing =
    lines.length === 2 && spotsOf(kind, "road").every(({ sides: [one = 0, other] }) => other === one + 2);
  const land = svg(
    "g",
    { transform },
    ...spotsOf(kind, "field").map(({ name, path }) => layer("meadow", path, name)),
    layer("verge", roads),
    layer("lane", roads),
    ...lines.map(({ name, path }) => layer("road", path, name)),
    ...cities.map(({ name, path }) => layer("city", path, name)),
    layer("wall", walls),
    layer("parapet", walls),
    layer("battlements", walls),
    crossing && sign("bridge", MIDDLE),
  );
  const things = sceneryOf(kind).map((thing) => ({ ...thing, ...turned(thing, rotation) }));
  const scenery = LAYERS.map(([name, shapes]) =>
    layer(name, things.map(({ name, x, y }) => (shapes[name] ? `M${x} ${y}${shapes[name]}` : "")).join("")),
  );
  return svg(
    "svg",
    { class: "carcassonne-tile", viewBox: "0 0 100 100", "aria-hidden": "true" },
    layer("grass", "M0 0H100V100H0Z"),
    land,
    ...scenery,
    ...signsOf(kind).map((each) => sign(each.name, turned(each, rotation))),
    ...spotsOf(kind, "cloister").map(({ name }) => layer("cloister", "M23 50a27 27 0 1 0 54 0a27 27 0 1 0-54 0", name)),
    layer("seam", "M0 0H100V100H0Z"),
  );
}

/** @type {Map<string, SVGElement>} */
const originals = new Map();

/** Each city, road, field and cloister in the picture has a `data-spot`. @param {string} kind @param {number} [rotation] */
export function tilePicture(kind, rotation = 0) {
  const key = `${kind} ${rotation}`;
  const original = originals.get(key) ?? drawn(kindOf(kind), rotation);
  originals.set(key, original);
  return /** @type {SVGElement} */ (original.cloneNode(true));
}
