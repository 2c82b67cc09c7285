// The board in words: a tile's name for a screen reader, and its tip.

import { capitalised, counted } from "../words.js";
import { figuresOf, isSame, lastWord, sideName, WAY_WORDS, WAYS, wallName } from "./grid.js";

/** @type {Record<string, string>} */
export const FIGURE_WORDS = {
  shepherd: "A shepherd crosses walls, pushes worms and bumps a mastiff.",
  mastiff: "A mastiff pushes worms and bumps the Ookami.",
  ookami: "The Ookami captures worms and bumps a shepherd.",
};

/** @param {SilkPlace} corner @param {SilkPlace} place */
const touches = (corner, { column, row }) =>
  [0, 1].includes(corner.column - column) && [0, 1].includes(corner.row - row);

/** Seats are numbers here, for `named`. @param {SilkPosition} position @param {SilkTile} tile */
export function tileWords(position, { name, place, pasture, barren, den, value, worms }) {
  const kind = lastWord(pasture);
  if (kind === "unspecified") return `${name}: not yet laid.`;
  const walls = position.walls.map(wallName);
  const walled = WAYS.filter((way) => walls.includes(sideName(place, way))).map((way) => WAY_WORDS[way]);
  const enclosure = position.enclosures.find(({ tiles }) => tiles.some((each) => isSame(each, place)));
  const facts = [
    den && "the Ookami's den",
    ...[...new Set(worms)].map(
      (seat) => `${counted(worms.filter((each) => each === seat).length, "worm")} of seat ${seat}`,
    ),
    position.push && isSame(position.push.source, place) && `${counted(position.push.worms.length, "worm")} leaving`,
    ...figuresOf(position)
      .filter((figure) => isSame(figure.place, place))
      .map((figure) => (figure.seat ? `seat ${figure.seat}'s ${figure.kind}` : "the Ookami")),
    ...position.seats.map(
      ({ nurseries }, index) =>
        nurseries.some((corner) => touches(corner, place)) && `beside seat ${index + 1}'s nursery`,
    ),
    walled.length > 0 && `walled to the ${walled.join(" and ")}`,
    enclosure &&
      `in an enclosure that pays ${enclosure.controller ? `seat ${enclosure.controller} ${enclosure.points} at the end` : "nobody"}`,
  ].filter((fact) => typeof fact === "string");
  const worth = barren ? `barren (once ${kind}), worth nothing` : `${kind} pasture, worth ${value} a worm`;
  return [`${name}: ${worth}.`, ...facts.map((fact) => `${capitalised(fact)}.`)].join(" ");
}

/** @param {SilkPosition} position @param {SilkTile} tile */
export const tileTip = (position, tile) =>
  [
    tileWords(position, tile),
    ...figuresOf(position).flatMap(({ kind, place }) => (isSame(place, tile.place) ? [FIGURE_WORDS[kind]] : [])),
  ].join(" ");

/** A refusal without the game file's notation. @param {string} refusal */
export const plainly = (refusal) =>
  refusal
    .replace(/, as in `[^`]*`/, "")
    .replace(/ at \+[a-g]\d/, " too close")
    .replace(/\+[a-g]\d/, "that corner");
