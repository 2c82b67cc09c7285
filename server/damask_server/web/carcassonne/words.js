// Tiles, features and gaps in words. Every figure in them is the server's.

import { html } from "../dom.js";
import { capitalised, counted, nameOf } from "../words.js";
import { tilePicture } from "./art.js";
import { kindOf, SIDES, wordOf } from "./kinds.js";

const list = new Intl.ListFormat("en-GB");
const TURNS = [undefined, "right", "around", "left"];
/** Its groups are the whole name, the kind and the turn. */
const TILE = /(\b[Tt]ile ([A-X]|(?:IC|TB)\d+)\b(?: at -?\d+ -?\d+(?:, turned (\w+))?)?)/;

/** @param {(string | false | undefined)[]} parts */
const listed = (parts) => list.format(parts.filter((part) => typeof part === "string"));

/** @param {CarcassonneGoods} [goods] */
const goodsWords = (goods) =>
  Object.entries(goods ?? {}).flatMap(([name, count]) => (count ? [`${count} ${name}`] : []));

/** Such as "city to the north and road to the east and west". @param {string[]} edges @param {string[]} terrains */
function edgeWords(edges, terrains) {
  return terrains.flatMap((terrain) => {
    const sides = SIDES.filter((_, side) => wordOf(edges[side] ?? "") === terrain);
    return sides.length ? [`${terrain} to the ${listed(sides)}`] : [];
  });
}

/** For those who cannot see its picture. @param {string} name @param {number} [rotation] */
export function tileWords(name, rotation = 0) {
  const { edges, spots } = kindOf(name);
  const shown = edges.map((_, side) => edges[(side + 4 - rotation) % 4] ?? "");
  const marks = spots.flatMap(({ name, mark, markAnchor }) =>
    name === "m" ? ["cloister"] : markAnchor ? [wordOf(mark)] : [],
  );
  return `Tile ${name}: ${[...edgeWords(shown, ["city", "road"]), ...marks].join("; ")}`;
}

/** The board shows no letters or coordinates, so only a screen reader gets them.
 * @param {string} words @returns {(string | Node)[]} */
export function illustrated(words) {
  const [before = "", name, kind, turn] = words.split(TILE, 4);
  if (!name || !kind) return [words];
  const picture = [tilePicture(kind, TURNS.indexOf(turn)), html("span", { class: "spoken" }, name)];
  const rest = words.slice(before.length + name.length);
  return [before, html("span", { class: "carcassonne-inline", title: name }, ...picture), ...illustrated(rest)];
}

/** @param {CarcassonneSpace} space */
export const needsWords = ({ edges }) => edgeWords(edges, ["city", "road", "field"]).join(", ");

/** @param {CarcassonneFeature} feature */
function nameWords({ terrain, size, shields, boosted, goods }) {
  const place = wordOf(terrain);
  if (place === "field") return `field beside ${size} completed ${size === 1 ? "city" : "cities"}`;
  if (place === "cloister") return "cloister";
  const boost = place === "city" ? "a cathedral" : "an inn";
  const extras = listed([shields > 0 && counted(shields, "shield"), boosted && boost, ...goodsWords(goods)]);
  return `${place} of ${counted(size, "tile")}${extras && ` with ${extras}`}`;
}

/** What it is, and then who holds it and its worth. @param {CarcassonneFeature} feature @param {Scene} scene
 * @returns {[string, string]} */
export function featureWords(feature, scene) {
  const { terrain, complete, gaps, worth } = feature;
  const name = capitalised(nameWords(feature));
  if (complete) return [`${name}, complete.`, `It is worth ${counted(worth, "point")}.`];
  if (wordOf(terrain) === "field" && !scene.position.carcassonne?.options.farmers)
    return ["Field.", "This game has no farmers."];
  const open = wordOf(terrain) === "cloister" ? `${counted(gaps, "tile")} short` : counted(gaps, "open end");
  return [`${name}${gaps ? `, ${open}` : ""}.`, holdingWords(feature, scene)];
}

/** @param {CarcassonneFeature} feature @param {Scene} scene */
function holdingWords({ holders, worth }, { awaiting, session: { seats } }) {
  const [first, second] = holders;
  const pays = awaiting.result ? "It pays" : "If the game ended now, it would pay";
  if (!first) return `Nobody holds it. ${pays} a holder ${counted(worth, "point")}.`;
  if (!second) return `${nameOf(seats, first.seat)} holds it. ${pays} ${counted(first.points, "point")}.`;
  const forces = holders.map(({ seat, strength }) => `${nameOf(seats, seat)} ${strength}`);
  const shares = holders.map(({ seat, leads, points }) => leads && `${points} to ${nameOf(seats, seat)}`);
  return `Followers: ${forces.join(", ")}. ${pays} ${listed(shares)}.`;
}

/** What an action would bring about. @param {Action} action @param {Seat[]} seats */
export function effectWords({ effect }, seats) {
  const { completed = [], goods, earnsTile } = effect?.carcassonne ?? {};
  const scored = completed.map((feature) => {
    const paid = feature.holders.map(({ seat, leads, points }) => leads && `${points} for ${nameOf(seats, seat)}`);
    return `Completes a ${nameWords(feature)}: ${listed(paid) || "nobody scores"}.`;
  });
  const taken = listed(goodsWords(goods));
  return [...scored, taken && `Takes ${taken}.`, earnsTile && "The builder earns a second tile."]
    .filter(Boolean)
    .join(" ");
}
