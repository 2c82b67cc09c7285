// What each thing on the board is, for a player who taps it.

import { apply, Refusal } from "../api.js";
import { button, html } from "../dom.js";
import { explain } from "../frame/tips.js";
import { refusalOf } from "../refusal.js";
import { counted } from "../words.js";
import { nameOfCard, nameOfEnum, spacesOf, wordsFor } from "./pieces.js";

/** Explains a piece. If the player is to move, it adds the server's reason why `move` is not allowed.
 * @param {string} words @param {Scene} scene @param {string} [move] */
export async function tell(words, { legal, position, session }, move) {
  const why = html("strong");
  explain(words, " ", why);
  if (!move || !legal.length) return;
  await apply(position.text, [move], {}).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    why.textContent = refusalOf(error, session).replace(/\.?$/, ".");
  });
}

/** Something that is never moved, and explains itself.
 * @param {string} key @param {string} words @param {...import("../dom.js").Child} contents */
export const explaining = (key, words, ...contents) =>
  button(contents, () => explain(words), { class: "about", "data-key": key });

/** @param {string[]} colours */
const cubesInWords = (colours) =>
  [...new Set(colours)]
    .map((colour) => `${colours.filter((each) => each === colour).length} ${wordsFor(colour)}`)
    .join(" and ");

/** @param {string} name @param {string[]} [cubes] */
export function aboutDamask(name, cubes = []) {
  const lacking = spacesOf(name, cubes).flatMap(({ colour, isFilled }) => (isFilled ? [] : [colour]));
  const state = lacking.length ? `${cubes.length ? "still needs" : "needs"} ${cubesInWords(lacking)}` : "is full";
  return `The ${wordsFor(name)} damask ${state}.`;
}

/** @param {string} colour @param {number} count */
export const aboutStock = (colour, count) =>
  `${counted(count, `${wordsFor(colour)} cube`)} in the overstock. A rival may steal this colour, and it costs a coin at the tax.`;

/** @param {string[]} names */
const listed = (names) => names.map(wordsFor).join(", ");

/** @param {string[]} favours */
export const aboutFavours = (favours) =>
  `Favours: ${listed(favours)}. One stands in for a cube as you mount, pays for a further mount, or replaces a column of the supply. Two save a coin of tax, and three buy a coin.`;

/** @param {string[]} favours */
export const aboutSpent = (favours) => `Spent favours: ${listed(favours)}. They come back when the pile runs out.`;

/** @param {DamaskCard[]} mounted */
export const aboutMounted = (mounted) =>
  `Mounted, oldest first: ${listed(mounted.map(nameOfCard))}. The next one pays more if it matches the last. All six colours earn a bonus at the end, and so do all four patterns.`;

/** @param {DamaskPosition["fashion"][number]} fashion @param {number} season */
export function aboutSeason({ colour, pattern }, season) {
  const [first, second] = [colour, pattern].map(nameOfEnum).map(wordsFor);
  if (!first || !second) return `The fashion of season ${season} is still to be drawn.`;
  return `In season ${season}, a damask that you mount earns a favour if it has ${first}, and one if it is a ${second}.`;
}

/** @param {string} colour @param {number} index */
export const aboutCube = (colour, index) =>
  `Cube ${index + 1} is ${wordsFor(colour)}. A run goes from a cube to the first colour that repeats.`;

export const ABOUT_COINS = "Each coin is a point at the end. Mounting earns coins, and the tax takes them.";
export const ABOUT_ARM =
  "Each cube taken moves the arm one spoke. A golden, ornate spoke refills the wheel, and the last one of a season brings the tax.";
export const ABOUT_ROOM = "Room for a damask from the supply.";
