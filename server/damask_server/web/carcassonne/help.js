// How to play, for the options of the game on the table.

import { html } from "../dom.js";
import { lesson } from "../frame/help.js";
import { placed } from "../frame/zoom.js";
import { tilePicture } from "./art.js";
import { figure, icon } from "./figures.js";
import { standOf } from "./kinds.js";

/** A row of tiles, each written as its kind, its rotation, and any piece with its spot and seat.
 * @param {string} caption @param {...string} tiles */
function example(caption, ...tiles) {
  const row = tiles.map((text) => {
    const [kind = "", turns, piece, spot = "", seat = 1] = text.split(" ");
    const tile = { kind, x: 0, y: 0, rotation: Number(turns) };
    const standing = piece && html("span", { class: "standing" }, figure(piece, Number(seat), spot));
    const box = { ...standOf(tile, spot), width: 0.42, height: 0.42 };
    return html("span", {}, tilePicture(kind, tile.rotation), standing && placed(standing, box));
  });
  return html("figure", { class: "carcassonne-example" }, html("div", {}, ...row), html("figcaption", {}, caption));
}

const inns = () => [
  lesson(
    "Inns & Cathedrals",
    `An inn doubles a finished road, and a cathedral raises a finished city to 3 a tile or shield. Left unfinished,
    either pays nothing. Your big follower counts as two when followers are compared.`,
    example("A road with an inn: 6", "A 3", "IC15 0 follower rEW", "A 1"),
    example("Cathedral", "IC2 0"),
    example("Big follower", "N 0 big cNW"),
  ),
];

const traders = () => [
  lesson(
    "Traders & Builders",
    `Whoever lays the last tile of a city takes its wine, grain and cloth, no matter who holds it. At the end, the most
    of each earns 10. In place of a follower, you may add your builder to a city or road where you have a follower:
    a later tile of yours that extends it earns a second tile in that turn. Or add your pig to a field where you have a
    farmer: if you hold that field at the end, each city pays you 4.`,
    html("span", { class: "things" }, ...["wine", "grain", "cloth"].flatMap((name) => [icon(name), name])),
    example("Builder", "U 0 follower rEW", "U 0 builder rEW"),
    example("Pig", "E 0 follower f234567", "E 0 pig f234567"),
  ),
];

/** @param {CarcassonnePosition["options"]} options */
export const help = ({ smallCityPoints, farmers, innsCathedrals, tradersBuilders }) => [
  html(
    "p",
    {},
    "Grow one shared map, a tile at a time, and claim its parts. When the tiles run out, the most points win.",
  ),
  lesson(
    "1. Lay your tile",
    `It goes beside the map, and wherever it touches, city must meet city, road must meet road and grass must meet
    grass. Tap a marked gap to try it there, tap it again to turn it, and then press Lay it here.`,
    example("The road runs on", "V 3", "D 0", "W 0"),
  ),
  lesson(
    "2. Add a follower, if you like",
    `Tap a part of the tile that you have just laid. Nobody may already stand anywhere on that city, road or field.
    Followers are few, and one comes back only when what it stands on is finished. Nothing counts until you confirm.`,
    example("City", "E 0 follower cN"),
    example("Road", "U 0 follower rEW"),
    example("Cloister", "B 0 follower m"),
  ),
  lesson(
    "3. Score what is finished",
    `A road with two ends, or a loop, pays 1 a tile. A city with its wall closed pays 2 a tile and 2 a shield; in this
    game, one of only two tiles pays ${smallCityPoints}. A cloister with all eight neighbours pays 9.`,
    example("Road: 3", "A 3", "U 0 follower rEW", "W 0"),
    example("City with a shield: 8", "E 1", "F 0 follower cEW", "E 3"),
  ),
  lesson(
    "Sharing and stealing",
    `Parts that were claimed separately can grow together. Then only the player with the most followers there is paid,
    and players who tie are each paid in full.`,
    example("Joined by the middle tile: 6 each", "E 1 follower cN 1", "G 0", "E 3 follower cN 2"),
  ),
  lesson(
    "At the end",
    `An unfinished road or city pays 1 a tile or shield, and a cloister pays 1 for itself and for each neighbour.
    ${
      farmers
        ? `A follower on a field is a farmer: it lies down and stays all game. Roads and walls part the fields, and each
          field pays 3 for every finished city that it touches.`
        : "This game has no farmers, so fields pay nothing."
    }`,
    ...(farmers ? [example("A farmer beside one city: 3", "E 1 follower f234567", "E 3")] : []),
  ),
  ...(innsCathedrals ? inns() : []),
  ...(tradersBuilders ? traders() : []),
  lesson(
    "Reading the table",
    `Drag to move it, and pinch or use the wheel to zoom. Point at a city, road, cloister or field to see how far it
    reaches, who holds it and its worth. Tap a gap to see which of the tiles left fit it. A dashed outline marks a tile
    that another player has just laid.`,
  ),
];
