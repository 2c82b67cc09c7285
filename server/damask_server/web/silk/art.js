// Silk's pictures. Each fills its box, and takes its colour from the nearest data-seat.

import { html, svg } from "../dom.js";

/** @param {string} paint A class of board.css. @param {string} d */
const path = (paint, d) => svg("path", { class: `silk-${paint}`, d });

/** @param {string} paint @param {number} cx @param {number} cy @param {number} r */
const disc = (paint, cx, cy, r) => svg("circle", { class: `silk-${paint}`, cx, cy, r });

/** @param {string} kind @param {number | undefined} seat @param {string} viewBox @param {Node[]} parts */
const picture = (kind, seat, viewBox, ...parts) =>
  svg(
    "svg",
    { class: `silk-art silk-${kind}`, "data-seat": seat || undefined, viewBox, "aria-hidden": "true" },
    ...parts,
  );

const WORM = "M10 19Q17 8 27 15T50 13";
/** @type {[number, number][]} */
const SPOTS = [
  [35, 18.5],
  [26, 14.5],
  [18, 13],
  [11, 18],
];

/** It has as many spots as its seat's number, for those who cannot tell the colours apart. @param {number} [seat] */
export const worm = (seat) =>
  picture(
    "worm",
    seat,
    "0 0 62 30",
    path("halo", WORM),
    disc("body", 50, 13, 10),
    path("length", WORM),
    ...SPOTS.slice(0, seat ?? 0).map(([x, y]) => disc("light", x, y, 2.3)),
    disc("white", 52.5, 11, 3.4),
    disc("black", 53.3, 11, 1.8),
  );

/** @param {number} [seat] */
export const shepherd = (seat) =>
  picture(
    "shepherd",
    seat,
    "0 0 100 100",
    path("staff", "M80 92V30c0-13 14-13 14-3"),
    path("body", "M22 93c2-26 8-42 18-47h16c6 3 10 9 12 15l13-2v10l-10 3 3 21z"),
    disc("skin", 48, 38, 12),
    path("body", "M16 35 48 7l32 28q-32 6-64 0z"),
    path("trim", "M31 73h36M40 51l13 21"),
  );

/** @param {number} [seat] */
export const mastiff = (seat) =>
  picture(
    "mastiff",
    seat,
    "0 0 100 100",
    path(
      "body",
      "M17 50C7 44 5 32 11 25c3 10 7 16 16 17h26l5-17q4-8 16-7t13 10l9 4v12q-5 8-17 7l-3 15v22H63V71H37l-5 7v10H18z",
    ),
    path("shade", "M61 22q9-2 10 4l-4 17q-10-3-6-21z"),
    path("trim", "M55 45l21 12"),
    disc("white", 79, 30, 3),
    disc("black", 94, 35, 3),
  );

export const ookami = () =>
  picture(
    "ookami",
    0,
    "0 0 100 100",
    path("fur", "M17 6l23 20h20L83 6l3 37 10 16-13 2 4 11-19 5-11 17H43L32 77l-19-5 4-11-13-2 10-16z"),
    path("white", "M50 52l13 22-8 16H45l-8-16zM22 18l11 11-12 8zM78 18 67 29l12 8z"),
    path("glow", "M25 46l18 7-3 6-11-3zM75 46l-18 7 3 6 11-3z"),
    path("black", "M43 75h14l-7 9z"),
  );

/** @param {number} [seat] */
export const nursery = (seat) =>
  picture(
    "nursery",
    seat,
    "0 0 100 100",
    path("body", "M20 92V56Q8 56 3 46 34 38 50 6q16 32 47 40-5 10-17 10v36z"),
    path("trim", "M24 56h52"),
    path("light", "M41 90V76a9 9 0 0 1 18 0v14z"),
  );

export const wall = () =>
  picture(
    "stones",
    0,
    "0 0 100 100",
    path("stone", "M5 26h90v52H5z"),
    path("joint", "M5 52h90M35 26v26M65 26v26M20 52v26M50 52v26M80 52v26"),
  );

const LEAF = "M0 0C-13-6-12-22 0-32 12-22 13-6 0 0zM0 0v-22";

export const leaf = () => picture("leaf", 0, "-18 -34 36 36", path("green", LEAF));

export const pen = () =>
  picture("pen", 0, "0 0 100 100", path("stone", "M8 18h84v66H8z"), path("green", "M24 34h52v34H24z"));

/** It points east. */
export const arrow = () => picture("pointer", 0, "0 0 100 100", path("body", "M8 37h40V14l46 36-46 36V63H8z"));

/** Each leaf's place and turn. @type {Record<string, number[][]>} */
const FOLIAGE = {
  normal: [
    [22, 90, -25],
    [80, 38, 30],
  ],
  leafy: [
    [22, 92, -30],
    [26, 92, 35],
    [76, 36, 40],
    [72, 34, -25],
    [30, 36, -40],
    [76, 94, 25],
    [54, 68, 5],
  ],
};

/** What grows on a tile. @param {string} look A pasture, or "barren". @param {boolean} [isDen] */
export function ground(look, isDen = false) {
  const leaves = (FOLIAGE[look] ?? []).map(([x, y, turn]) =>
    svg("path", { class: "silk-growth", d: LEAF, transform: `translate(${x} ${y}) rotate(${turn}) scale(0.8)` }),
  );
  const marks = {
    dry: "M20 86l-5-11M22 86V71M24 86l6-11M76 28l-5-11M78 28V13M80 28l6-11M70 84l-3-8M73 84l3-8",
    barren: "M8 30l20 8 8-14M28 38l6 18-14 14M34 56l22 4 10-18 24-6M56 60l8 20 20 6M64 80l-14 12",
  }[look];
  const cave = isDen && path("cave", "M26 80q0-44 26-44t26 44zM40 80q0-26 12-26t12 26z");
  const box = picture(
    "ground",
    0,
    "0 0 100 100",
    ...leaves,
    ...[marks && path("scratch", marks), cave].filter((part) => part instanceof Node),
  );
  box.setAttribute("data-look", look);
  return box;
}

/** Positions in a square of nine. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} shows 0 for a die that is not yet rolled. */
export const die = (shows) =>
  picture(
    "die",
    0,
    "0 0 100 100",
    svg("rect", { x: 3, y: 3, width: 94, height: 94, rx: 18 }),
    ...(PIPS[shows - 1] ?? []).map((at) => disc("black", 27 + 23 * (at % 3), 27 + 23 * Math.floor(at / 3), 9)),
  );

/** @type {Record<string, (seat?: number) => SVGElement>} */
const BY_NAME = {
  worm,
  shepherd,
  mastiff,
  ookami,
  nursery,
  wall,
  leaf,
  worms: worm,
  nurseries: nursery,
  enclosure: pen,
};

/** The picture of a piece or a marker. @param {string} name @param {number} [seat] */
export const pictureOf = (name, seat) => (BY_NAME[name] ?? leaf)(seat);

/** A picture in a line of text or a button. @param {Node} art */
export const icon = (art) => html("span", { class: "silk-icon" }, art);

/** What a picture shows, for a screen reader alone. @param {string} words */
export const said = (words) => html("span", { class: "spoken" }, `${words} `);
