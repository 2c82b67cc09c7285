// The tiles and pieces on the table, in a window that zooms.

import { html, svg } from "../dom.js";
import { around, placed, Zoom } from "../frame/zoom.js";
import { tilePicture } from "./art.js";
import { figure } from "./figures.js";
import { boxOf, findAt, keyOf, standOf } from "./kinds.js";

/** The pixels that a target needs: more for a finger than for a mouse. board.css has the same condition. */
export const targetPixels = () => (matchMedia("(max-width: 1000px), (pointer: coarse)").matches ? 40 : 26);

const FIGURE_SIZE = 0.46;

export class Table {
  /** The picture of each cell's tile. @type {Map<string, SVGElement>} */
  #pictures = new Map();
  /** @type {Element[]} */ #lit = [];
  #sheet;

  /**
   * @param {CarcassonneTile[]} tiles
   * @param {CarcassonnePoint[]} open The empty cells to mark as inviting.
   * @param {import("../frame/zoom.js").Framing} framing
   */
  constructor(tiles, open, framing) {
    this.tiles = tiles;
    this.zoom = new Zoom(framing);
    const box = around([framing.bounds, ...tiles.map(boxOf)]);
    const viewBox = [box.x, box.y, box.width, box.height].map((units) => units * 100).join(" ");
    const slots = open.map(
      ({ x, y }) => `M${x * 100 + 14} ${y * 100 + 6}h72q8 0 8 8v72q0 8-8 8h-72q-8 0-8-8v-72q0-8 8-8z`,
    );
    const shadow = tiles.map(({ x, y }) => `M${x * 100 + 2} ${y * 100 + 4}h100v100h-100z`);
    this.#sheet = svg(
      "svg",
      { class: "sheet", viewBox, "aria-hidden": "true" },
      svg("path", { class: "shade", d: shadow.join("") }),
      svg("path", { class: "slots", d: slots.join("") }),
    );
    for (const tile of tiles) {
      const picture = tilePicture(tile.kind, tile.rotation);
      const place = { x: tile.x * 100, y: tile.y * 100, width: 100, height: 100, "data-cell": keyOf(tile) };
      for (const [name, value] of Object.entries(place)) picture.setAttribute(name, String(value));
      this.#pictures.set(keyOf(tile), picture);
    }
    this.#sheet.append(...this.#pictures.values());
    this.zoom.plane.append(placed(this.#sheet, box));
    this.zoom.element.classList.add("carcassonne-table");
  }

  /** Lays an element over a cell. @template {HTMLElement} E @param {E} element @param {CarcassonnePoint} cell */
  cover(element, cell) {
    return this.zoom.plane.appendChild(placed(element, boxOf(cell)));
  }

  /** Centres an element on a spot of a tile. @template {HTMLElement} E @param {E} element
   * @param {CarcassonneTile} tile @param {string} spot */
  stand(element, tile, spot) {
    element.classList.add("standing");
    const box = { ...standOf(tile, spot), width: FIGURE_SIZE, height: FIGURE_SIZE };
    return this.zoom.plane.appendChild(placed(element, box));
  }

  /** @param {string} piece Its verb. @param {CarcassonnePart & {seat: number}} part @param {string} [label] */
  addPiece(piece, { seat, spot, ...cell }, label) {
    const tile = findAt(this.tiles, cell);
    const named = label ? { role: "img", "aria-label": label } : {};
    const element = html("span", { ...named, "data-cell": keyOf(cell), "data-spot": spot }, figure(piece, seat, spot));
    return tile && this.stand(element, tile, spot);
  }

  /** The cell under a pointer, and the spot if there is one. A piece gives the spot that it stands on.
   * @param {MouseEvent} event @returns {CarcassonnePart} */
  partAt(event) {
    const target = event.target instanceof Element ? event.target : undefined;
    const spot = target?.closest("[data-spot]")?.getAttribute("data-spot") ?? "";
    const point = this.zoom.pointAt(event);
    const cell = target?.closest("[data-cell]")?.getAttribute("data-cell")?.split(" ").map(Number);
    return { x: cell?.[0] ?? Math.floor(point.x), y: cell?.[1] ?? Math.floor(point.y), spot };
  }

  /** Lights up some spots, in place of any others. @param {CarcassonnePart[]} parts */
  light(parts) {
    for (const element of this.#lit) element.classList.remove("lit");
    this.#lit = parts.flatMap(
      (part) => this.#pictures.get(keyOf(part))?.querySelector(`[data-spot="${part.spot}"]`) ?? [],
    );
    for (const element of this.#lit) element.classList.add("lit");
  }
}
