// Draws Damask's pieces. Each goes by its name in the game file: K, fleur, KP-shield or ?.

import { html, svg } from "../dom.js";

/** @type {Record<string, string>} */
const COLOUR_WORDS = { K: "black", R: "red", D: "dark blue", L: "light blue", Y: "yellow", P: "pink" };
/** Paths within 10 of the origin. @type {Record<string, string>} */
export const MOTIFS = {
  concave: "M0-10Q2-2 10 0Q2 2 0 10Q-2 2-10 0Q-2-2 0-10Z",
  fleur:
    "M0-10C4-6 4-3 2 0C5-5 10-4 10 0C10 3 7 4 6 3C6 1 4 1 3 3L4 5H2L3 8L0 10L-3 8L-2 5H-4L-3 3C-4 1-6 1-6 3" +
    "C-7 4-10 3-10 0C-10-4-5-5-2 0C-4-3-4-6 0-10Z",
  shield: "M0-10Q4-7 8-8V0Q8 7 0 10Q-8 7-8 0V-8Q-4-7 0-10Z",
  square: "M-8-8H8V8H-8ZM-4-4V4H4V-4Z",
};
export const COLOURS = Object.keys(COLOUR_WORDS);
export const PATTERNS = Object.keys(MOTIFS);

/** The name of one of the protocol's colours, patterns or favours; empty if it is unspecified. @param {string} value */
export function nameOfEnum(value) {
  const words = value.toLowerCase().split("_").slice(1).join(" ");
  if (words === "unspecified") return "";
  return words === "hidden" ? "?" : (COLOURS.find((letter) => COLOUR_WORDS[letter] === words) ?? words);
}

/** Empty for an empty slot. @param {DamaskCard} card */
export const nameOfCard = ({ first, second, pattern }) =>
  nameOfEnum(pattern) && `${nameOfEnum(first)}${nameOfEnum(second)}-${nameOfEnum(pattern)}`;

/** @param {string} name @returns {string} */
export function wordsFor(name) {
  if (name[2] === "-") return `${wordsFor(name.charAt(0))} and ${wordsFor(name.charAt(1))} ${name.slice(3)}`;
  return name === "?" ? "unseen" : (COLOUR_WORDS[name] ?? name);
}

/** The colours of a loom's five spaces, each with whether a cube is on it. @param {string} name @param {string[]} cubes */
export function spacesOf(name, cubes) {
  const colours = [...name.charAt(0).repeat(3), ...name.charAt(1).repeat(2)];
  return colours.map((colour, at) => ({
    colour,
    isFilled: at - colours.indexOf(colour) < cubes.filter((each) => each === colour).length,
  }));
}

/** @param {string} colour @param {boolean} [isThere] */
export const cube = (colour, isThere = true) =>
  html(
    "span",
    { class: `cube ${colour}${isThere ? "" : " space"}`, role: "img", "aria-label": wordsFor(colour) },
    colour,
  );

/** @param {string} pattern */
const motif = (pattern) =>
  svg("svg", { viewBox: "-11 -11 22 22", class: "motif" }, svg("path", { d: MOTIFS[pattern] }));

/** A favour or a fashion tile. @param {string} name */
export function token(name) {
  const face = PATTERNS.includes(name) ? motif(name) : name;
  const kind = COLOURS.includes(name) ? name : name === "?" ? "back" : "plain";
  const label = wordsFor(name) || "not drawn";
  return html("span", { class: `token ${kind}`, role: "img", "aria-label": label, title: label }, face);
}

/** @param {string} name */
function cloth(name) {
  const d = MOTIFS[name.slice(3)];
  const large = [20, 60, 100].map((x) => svg("path", { d, transform: `translate(${x} 24) scale(1.55)` }));
  const small = [0, 40, 80, 120].flatMap((x) =>
    [5, 43].map((y) => svg("path", { d, transform: `translate(${x} ${y}) scale(.5)`, opacity: 0.6 })),
  );
  const weave = svg("g", { class: name.charAt(1) }, ...large, ...small);
  return svg("svg", { viewBox: "0 0 120 48", class: `cloth ${name.charAt(0)}` }, weave);
}

/** A damask above its loom. @param {string} name @param {string[]} [cubes] */
export function card(name, cubes = []) {
  const spaces = spacesOf(name, cubes).map(({ colour, isFilled }) => cube(colour, isFilled));
  const label = wordsFor(name) + (cubes.length ? `, with ${cubes.map(wordsFor).join(", ")}` : "");
  const attributes = { class: "card", role: "img", "aria-label": label, title: label };
  return html(
    "span",
    attributes,
    cloth(name),
    html("span", { class: "pattern" }, name.slice(3)),
    html("span", { class: "loom" }, ...spaces),
  );
}

/** A mounted damask. @param {string} name */
export function swatch(name) {
  const attributes = {
    class: `swatch ${name.charAt(0)}`,
    role: "img",
    "aria-label": wordsFor(name),
    title: wordsFor(name),
  };
  return html("span", attributes, html("span", { class: name.charAt(1) }, motif(name.slice(3))), name.slice(0, 2));
}
