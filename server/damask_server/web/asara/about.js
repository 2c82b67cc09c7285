// What each area and each shape is for. The tips and "How to play" say it in the same words.

import { isMarket, partsOf } from "./names.js";

/** @type {Record<string, string>} */
export const AREAS = {
  market: "A buyer here buys one of the sections on show, for the price on its coin.",
  circle:
    "A buyer here builds from your stock. A plot's number is its cost, and the sections that you build for 1 prestige each. If the plot that you need is taken, you pay for the next empty one.",
  bank: "A buyer here takes the coins that its space shows.",
  spies: "A buyer here pays the space's bribe to buy any section from the piles, at its usual price on top.",
  caliph: "A buyer here wins the patronage: 1 prestige when the year ends, and the first turn of the next.",
  coffer: "Any buyer may go here, face down, for a few coins. It never fills up.",
};

/** @type {Record<string, string>} */
const SHAPES = {
  base: "With a turret of its colour, it makes a new tower.",
  trunk: "It makes a tower of its colour one higher.",
  window: "It makes a tower of its colour one higher.",
  turret: "With a base of its colour, it makes a new tower.",
};

/** @param {string} area */
export const aboutArea = (area) => AREAS[isMarket(area) ? "market" : area] ?? "";

/** @param {string} name */
export function aboutSection(name) {
  const { shape, gold } = partsOf(name);
  return `${SHAPES[shape]}${gold ? " Once it is built, its gold earns 1 prestige a year." : ""}`;
}
