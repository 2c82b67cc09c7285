// The wooden pieces, and the buildings and signs that stand on tiles. Each is drawn about its own middle.

import { svg } from "../dom.js";

const [INK, PLASTER, STONE, ROOF, SLATE] = ["#43301f", "#fbf1dc", "#cfc8ba", "#c4492f", "#44679c"];
const BADGE = "M-12 0a12 12 0 1 0 24 0a12 12 0 1 0-24 0";

/** Each is a list of paths with their fills.
 * @type {Record<string, string[][]>} */
const SIGNS = {
  shield: [
    ["M-9-10H9V1Q9 8 0 12Q-9 8-9 1Z", "#fff"],
    ["M-9-10H0V0H-9ZM0 0H9V1Q9 8 0 12Z", "#2458b8"],
  ],
  wine: [
    [BADGE, "#fff"],
    ["M-6-8H6Q7 1 1.5 2V6H5V8H-5V6H-1.5V2Q-7 1-6-8Z", "#97205c"],
  ],
  grain: [
    [BADGE, "#fff"],
    ["M0-10Q4-6 0-2Q-4-6 0-10M0 2Q-7 2-7-5Q0-4 0 2Q0-4 7-5Q7 2 0 2M0 8Q-7 8-7 1Q0 2 0 8Q0 2 7 1Q7 8 0 8V10", "#f2bd1d"],
  ],
  cloth: [
    [BADGE, "#fff"],
    ["M-8-5Q-4-9 0-5T8-5V5Q4 9 0 5T-8 5Z", "#1f9fc0"],
  ],
  inn: [
    ["M-15 6Q-16-2-4 0Q16-4 15 7Q12 15-1 13Q-13 15-15 6Z", "#58b4e6"],
    ["M-8-4H8V7H-8Z", PLASTER],
    ["M-11-4L-6-13H6L11-4Z", ROOF],
    ["M-2 1H2V7H-2Z", INK],
  ],
  cathedral: [
    ["M-22 22V-12H-10V0L0-11L10 0V-12H22V22Z", PLASTER],
    ["M-24-12L-16-30L-8-12ZM8-12L16-30L24-12Z", SLATE],
    ["M-4 3a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "#f2bd1d"],
    ["M-5 22V15Q0 7 5 15V22ZM-17-6h2v8h-2ZM15-6h2v8h-2ZM-17 8h2v8h-2ZM15 8h2v8h-2Z", INK],
  ],
  cloister: [
    ["M-27 0a27 26 0 1 0 54 0a27 26 0 1 0-54 0", "#d8d49a"],
    ["M-20 0H20V16H-20Z", PLASTER],
    ["M-23 1L-17-10H17L23 1Z", ROOF],
    ["M-7-16H7V18H-7Z", PLASTER],
    ["M-10-16L0-29L10-16ZM0-29V-35M-3-32.5H3", ROOF],
    ["M-3 18V10Q0 5 3 10V18ZM-1-11h2v6h-2ZM-15 6h2v4h-2ZM13 6h2v4h-2Z", INK],
  ],
  hamlet: [
    ["M-11 0a11 11 0 1 0 22 0a11 11 0 1 0-22 0", "#6f9c45"],
    ["M-2-8H9V1H-2ZM-10 0H3V9H-10Z", PLASTER],
    ["M-4-7L-1-14H8L11-7ZM-12 1L-8-6H1L5 1Z", ROOF],
  ],
  bridge: [["M-15-9H15V-5H-15ZM-15 5H15V9H-15Z", STONE]],
};

/** @param {string} name @param {CarcassonnePoint} at */
export const sign = (name, { x, y }) =>
  svg(
    "g",
    { transform: `translate(${x} ${y})`, stroke: INK, "stroke-width": 1, "stroke-linejoin": "round" },
    ...(SIGNS[name] ?? []).map(([d, fill]) => svg("path", { d, fill })),
  );

/** A sign on its own. @param {string} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: "carcassonne-icon", viewBox: "37 37 26 26", "aria-hidden": "true" },
    sign(name, { x: 50, y: 50 }),
  );

const PERSON =
  "M0-46A17 17 0 0 1 15-21C30-17 46-10 46-1C46 7 33 7 25 6C29 20 42 32 42 44H12L0 28L-12 44H-42" +
  "C-42 32-29 20-25 6C-33 7-46 7-46-1C-46-10-30-17-15-21A17 17 0 0 1 0-46Z";
/** @type {Record<string, string>} */
const BODIES = {
  follower: PERSON,
  big: PERSON,
  builder: "M-30 44L-19-14H-32V-24H-19C-19-54 19-54 19-24H32V-14H19L30 44Z",
  pig: "M-47-6L-34-12L-31-32L-17-22Q10-30 31-20Q50-8 42 16L37 38H21L18 26H-9L-13 38H-29L-31 17L-47 11Z",
};
/** They are paths, since they are a pattern that tells seats apart where colour does not, and are often tiny. */
const DIGITS = [
  "M-5-8L2-13V13",
  "M-8-7C-6-17 12-14 7-3L-8 13H9",
  "M-7-13H8L-1-3C13-3 11 18-8 11",
  "M4 13V-13L-9 6H10",
  "M8-13H-5L-7-2C12-8 14 20-8 11",
  "M5-13C-12-8-11 13 0 13C12 13 11-6-7 1",
];

/** By the verb that puts each on a tile. @type {Record<string, string>} */
export const PIECE_WORDS = { follower: "follower", big: "big follower", builder: "builder", pig: "pig" };

/** A follower on a field lies down. @param {string} piece @param {number} seat @param {string} [spot] */
export function figure(piece, seat, spot = "") {
  const lies = spot.startsWith("f") && BODIES[piece] === PERSON;
  return svg(
    "svg",
    {
      class: "carcassonne-figure",
      viewBox: "-52 -52 104 104",
      "data-seat": seat,
      "data-piece": piece,
      "aria-hidden": "true",
    },
    svg("path", { d: BODIES[piece], transform: lies && "rotate(-90)" }),
    svg("path", { d: DIGITS[seat - 1], transform: "translate(0 3)" }),
  );
}
