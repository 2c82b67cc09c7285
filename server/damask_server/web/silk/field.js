// The field: tiles, and what lies on them and between them. The board and the editor say what a tap does.

import { button, html } from "../dom.js";
import { arrow, ground, nursery, pictureOf, said, worm } from "./art.js";
import {
  cornerPoint,
  figuresOf,
  isBumped,
  isInside,
  isSame,
  lastWord,
  placeOf,
  shifted,
  WAY_WORDS,
  WAYS,
  wallName,
  wayOf,
} from "./grid.js";

/** Lays something over the field, with its middle at a place. @template {HTMLElement} E @param {E} part @param {SilkPlace} place */
export function laid(part, { column, row }) {
  part.classList.add("silk-laid");
  part.style.setProperty("--column", String(column));
  part.style.setProperty("--row", String(row));
  return part;
}

/** Lays something along a side such as "b2 e". @template {HTMLElement} E @param {E} part @param {string} side */
export function along(part, side) {
  const [tile = "", way = ""] = side.split(" ");
  part.dataset.way = way;
  return laid(part, shifted(placeOf(tile), way, 0.5));
}

/** @param {SilkPlace} source @param {string} way @param {import("../dom.js").Attributes} [attributes] */
export const arrowFrom = (source, way, attributes = {}) =>
  laid(html("span", { class: "silk-arrow", "data-way": way, ...attributes }, arrow()), shifted(source, way, 0.5));

/** A step over the rim has a second arrow where it comes back. @param {SilkStep} step @param {import("../dom.js").Attributes} [attributes] */
export function arrowsOf({ source, direction, destination, overRim }, attributes) {
  const way = wayOf(direction);
  const starts = overRim && destination ? [source, shifted(destination, way, -1)] : [source];
  return starts.map((start) => arrowFrom(start, way, attributes));
}

/** A thumb-sized button on each inner side of a tile. @param {SilkPosition} position @param {SilkPlace} place
 * @param {(way: string) => SilkTouch} touchOf */
export const sideButtons = (position, place, touchOf) =>
  WAYS.filter((way) => isInside(position, shifted(place, way))).map((way) => {
    const { tap, label, state = "", extras = [] } = touchOf(way);
    const attributes = { class: `piece silk-side ${state}`, "data-key": `side ${way}`, "data-way": way };
    return laid(button(extras, tap, { ...attributes, "aria-label": `${label}: the ${WAY_WORDS[way]} side` }), place);
  });

/** @param {SilkPlace} corner @param {string} key @param {SilkTouch} touch */
export const cornerButton = (corner, key, { tap, label, state = "", extras = [] }) =>
  laid(
    button([said(label), ...extras], tap, { class: `piece silk-corner ${state}`, "data-key": key }),
    cornerPoint(corner),
  );

/** @param {SilkTile} tile */
export const lookOf = ({ barren, pasture }) => (barren ? "barren" : lastWord(pasture));

/** @param {SilkPosition} position @param {SilkTile} tile @param {SilkTouch} touch @param {HTMLElement} onwardLayer */
function tileButton(position, tile, { tap, label, state = "", extras = [], onward = [] }, onwardLayer) {
  const figures = figuresOf(position)
    .filter(({ place }) => isSame(place, tile.place))
    .map((figure) =>
      html(
        "span",
        { class: isBumped(position, figure) ? "silk-leaving" : "silk-figure" },
        pictureOf(figure.kind, figure.seat),
      ),
    );
  const leaving = isSame(position.push?.source, tile.place) && position.push?.worms.map(worm);
  const enclosure = position.enclosures.find(({ tiles }) => tiles.some((place) => isSame(place, tile.place)));
  const point = () => onwardLayer.replaceChildren(...onward.flatMap((step) => arrowsOf(step)));
  const leave = () => onwardLayer.replaceChildren();
  return button(
    [
      said(label),
      ground(lookOf(tile), tile.den),
      enclosure && html("span", { class: "silk-enclosed", "data-seat": enclosure.controller }),
      tile.value > 0 && html("span", { class: "silk-value", "aria-hidden": "true" }, String(tile.value)),
      html("span", { class: "silk-herd" }, ...tile.worms.map(worm), ...extras.filter(isWorm)),
      ...figures,
      leaving && html("span", { class: "silk-herd silk-leaving" }, ...leaving),
      ...extras.filter((extra) => !isWorm(extra)),
    ],
    tap,
    {
      class: `piece silk-tile ${state}`,
      "data-key": tile.name,
      ...(onward.length ? { pointerenter: point, focus: point, pointerleave: leave, blur: leave } : {}),
    },
  );
}

/** A worm that may come joins the herd. @param {Node | false | undefined} part */
const isWorm = (part) => part instanceof Element && part.matches(".silk-worm");

/** @param {SilkPosition} position @param {(tile: SilkTile) => SilkTouch} touchOf @param {Node[]} overlays */
export function field(position, touchOf, overlays) {
  const { columnCount, rowCount } = position.board;
  const onwardLayer = html("span", { class: "silk-onward" });
  const label = (/** @type {string} */ words, /** @type {string} */ way) =>
    html("span", { class: "silk-label", "data-way": way, "aria-hidden": "true" }, words);
  const grid = html(
    "div",
    { class: "silk-grid" },
    ...position.tiles.map((tile) => tileButton(position, tile, touchOf(tile), onwardLayer)),
    ...position.tiles.flatMap(({ name, place: { column, row } }) => [
      row === 1 && laid(label(name.charAt(0), "n"), { column, row: 0.5 }),
      column === 1 && laid(label(String(row), "w"), { column: 0.5, row }),
    ]),
    ...position.walls.map((wall) => along(html("span", { class: "silk-wall" }), wallName(wall))),
    ...position.seats.flatMap(({ nurseries }, index) =>
      nurseries.map((corner) => laid(html("span", { class: "silk-house" }, nursery(index + 1)), cornerPoint(corner))),
    ),
    ...overlays,
    onwardLayer,
  );
  const box = html("div", { class: "silk-field", role: "group", "aria-label": "Field" }, grid);
  box.style.setProperty("--columns", String(columnCount));
  box.style.setProperty("--rows", String(rowCount));
  return box;
}
