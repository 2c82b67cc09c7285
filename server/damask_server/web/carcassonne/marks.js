// What is laid over the table: the others' last moves, and the steps of a hint.

import { html } from "../dom.js";
import { around } from "../frame/zoom.js";
import { verbOf } from "../words.js";
import { tilePicture } from "./art.js";
import { figure } from "./figures.js";
import { boxOf, findAt, keyOf } from "./kinds.js";
import { placementOf, spotOf } from "./move.js";

/** Outlines each new tile, and shows each payment where its follower stood.
 * @param {import("./table.js").Table} table @param {GameEvent[]} news */
export function showNews(table, news) {
  for (const { kind, seat, carcassonne } of news) {
    const { tile, feature, pieces = [] } = carcassonne ?? {};
    if (kind === "tile_placed" && tile) table.cover(html("span", { class: "fresh", "data-seat": seat }), tile);
    for (const holder of feature?.holders.filter(({ points }) => points) ?? []) {
      const piece = pieces.find((each) => each.seat === holder.seat);
      const under = piece && findAt(table.tiles, piece);
      const payment = html("span", { class: "payment", "data-seat": holder.seat, "aria-hidden": "true" });
      payment.append(html("b", {}, `+${holder.points}`));
      if (under) table.stand(payment, under, piece.spot);
    }
  }
}

export class Ghosts {
  /** The cells that were last brought into view, so that a hint that stays the same leaves the view alone. */
  #shown = new Set();
  #table;
  #move;

  /** @param {import("./table.js").Table} table @param {import("./move.js").Move} move */
  constructor(table, move) {
    this.#table = table;
    this.#move = move;
  }

  /** Draws a plan: a frame for its number, which plans for one cell share, then its tile and its piece.
   * @param {Action[]} actions @returns {Element[]} */
  add(actions) {
    const [table, { position, seat }] = [this.#table, this.#move];
    const [first = "", second = ""] = actions.map(({ text }) => text);
    const placement = position.drawn ? placementOf(first, position.drawn) : undefined;
    const [tile, put] = [placement ?? position.tiles.at(-1), placement ? second : first];
    if (!tile || !first) return [];
    /** @type {(name: string, face?: Node) => HTMLElement} */
    const ghost = (name, face) => html("span", { class: `piece ghost ${name}` }, face);
    const spot = spotOf(put);
    const piece = spot ? [table.stand(ghost("planned", figure(verbOf(put), seat, spot)), tile, spot)] : [];
    const face = placement ? [table.cover(ghost("planned", tilePicture(tile.kind, tile.rotation)), tile)] : [];
    if (!placement && spot) {
      piece[0]?.classList.add("numbered");
      return piece;
    }
    const frame =
      this.#frames().find(({ dataset }) => dataset.cell === keyOf(tile)) ?? table.cover(ghost("outline"), tile);
    frame.dataset.cell = keyOf(tile);
    if (!this.#shown.has(keyOf(tile))) this.#reveal();
    this.#shown.add(keyOf(tile));
    return [frame, ...face, ...piece];
  }

  #frames() {
    return [...this.#table.zoom.plane.querySelectorAll("span")].filter((each) => each.matches(".ghost.outline"));
  }

  #reveal() {
    const boxes = this.#frames().map(({ dataset }) => {
      const [x = 0, y = 0] = dataset.cell?.split(" ").map(Number) ?? [];
      return boxOf({ x, y });
    });
    this.#table.zoom.show(around(boxes));
  }
}
