// The pictures of sections, towers, buyers and coins. None has a name of its own: what holds it does.

import { html, svg } from "../dom.js";
import { partsOf, UNSEEN } from "./names.js";

const WIDTH = 40;

/** Each shape's height, and its layers from the back. A layer's key is its class.
 * @type {Record<string, {height: number, layers: Record<string, string>}>} */
const MASONRY = {
  base: {
    height: 23,
    layers: {
      wall: "M8 0H32L34 18H37V23H3V18H6Z",
      shade: "M27 0H32L34 18H37V23H29Z",
      opening: "M15 23V14Q15 10 20 7Q25 10 25 14V23Z",
      gilding: "M8 0H32L32.5 4.5H7.5ZM12 23V14Q12 8 20 4.5Q28 8 28 14V23H25V14Q25 10 20 7.5Q15 10 15 14V23Z",
    },
  },
  trunk: {
    height: 17,
    layers: {
      wall: "M8 0H32V17H8Z",
      shade: "M27 0H32V17H27Z",
      joints: "M8 5.7H32M8 11.3H32M16 0V5.7M24 0V5.7M12 5.7V11.3M20 5.7V11.3M28 5.7V11.3M16 11.3V17M24 11.3V17",
      gilding: "M8 6H16L20 2L24 6H32V11H24L20 15L16 11H8Z",
    },
  },
  window: {
    height: 17,
    layers: {
      wall: "M8 0H32V14H35V17H5V14H8Z",
      shade: "M27 0H32V14H35V17H27Z",
      opening: "M12 13V8Q12 5 15 3.5Q18 5 18 8V13ZM22 13V8Q22 5 25 3.5Q28 5 28 8V13Z",
      gilding: "M5 13H35V17H5ZM8 0H32V3H8Z",
    },
  },
  turret: {
    height: 35,
    layers: {
      wall: "M20 1C21 10 34 10 34 19Q34 23 29 26V31H35V35H5V31H11V26Q6 23 6 19C6 10 19 10 20 1Z",
      shade: "M20 1C21 10 34 10 34 19Q34 23 29 26V31H35V35H26V26C33 16 21 12 20 1Z",
      joints: "M11 26H29M11 31H29",
      opening: "M14 27.5H16V31H14ZM19 27.5H21V31H19ZM24 27.5H26V31H24Z",
      gilding: "M20 1C21 12 30 16 23 26H17C10 16 19 12 20 1ZM5 31H35V35H5Z",
    },
  },
};

/** A robe, a face and a turban. */
const MERCHANT = [
  "M7 48Q8 37 19 35H29Q39 37 40 48Z",
  "M17 23H31Q32 36 24 37Q16 36 17 23Z",
  "M16 26Q11 19 18 15Q24 9 30 15Q37 19 32 26Q27 25 24 21Q21 25 16 26ZM24 21Q21 17 18 15",
];
const STAR = "M20 11L24 15H29V20L33 24L29 28V33H24L20 37L16 33H11V28L7 24L11 20V15H16Z";

/** @type {Record<string, string>} */
const EMBLEMS = {
  prestige: "M12 1L15 8.5L23 9L17 14L19 22L12 17.5L5 22L7 14L1 9L9 8.5Z",
  patronage: "M3 20L1 6L8 12L12 3L16 12L23 6L21 20Z",
  coffer: "M2 11Q2 4 8 4H16Q22 4 22 11H14V9H10V11ZM2 13H10V16H14V13H22V21H2Z",
};

/** @param {string} kind @param {string} viewBox @param {...Node} parts */
const picture = (kind, viewBox, ...parts) => svg("svg", { class: kind, viewBox, "aria-hidden": "true" }, ...parts);

/** @param {string} name */
const heightOf = (name) => MASONRY[partsOf(name).shape]?.height ?? 0;

/** @param {string} name @param {number} top */
function masonry(name, top) {
  const { colour, shape, gold } = partsOf(name);
  const layers = Object.entries(MASONRY[shape]?.layers ?? {}).filter(([layer]) => gold || layer !== "gilding");
  const paths = layers.map(([layer, d]) => svg("path", { class: layer, d }));
  return svg("g", { "data-stone": colour, transform: `translate(0 ${top})` }, ...paths);
}

/** @param {string} name */
export const section = (name) => picture("asara-section", `2 -1 36 ${heightOf(name) + 2}`, masonry(name, 0));

/** @param {string[]} names From the bottom up. */
export function tower(names) {
  let top = 0;
  const parts = names.map((name) => {
    top -= heightOf(name);
    return masonry(name, top);
  });
  return picture("asara-tower", `0 ${top} ${WIDTH} ${-top}`, ...parts);
}

/** A tower with no gold. @param {string} colour @param {string[]} [middle] Its trunks and windows. */
export const plainTower = (colour, middle = []) =>
  tower(["base", ...middle, "turret"].map((shape) => `${colour}-${shape}`));

/** @param {string} letter */
export function buyer(letter) {
  const isSeen = letter !== UNSEEN;
  const paths = (isSeen ? MERCHANT : [STAR]).map((d) => svg("path", { d }));
  const face = picture("figure", "0 0 40 48", ...paths);
  return html("span", { class: "asara-buyer", "data-buyer": letter }, face, isSeen && html("b", {}, letter));
}

export const pair = () => html("span", { class: "asara-pair" }, buyer(UNSEEN), buyer(UNSEEN));

/** @param {number | string} sum */
export const coin = (sum) => html("span", { class: "asara-coin" }, String(sum));

/** @param {string} name */
export const emblem = (name) => picture("asara-emblem", "0 0 24 24", svg("path", { d: EMBLEMS[name] }));

/** A seat's number on its colour. @param {number} seat */
export const seal = (seat) => html("span", { class: "asara-seal", "data-seat": seat });

/** The number in a stack, if it is more than one. @param {number} count */
export const times = (count) => count > 1 && html("span", { class: "asara-times" }, `×${count}`);
