// Whatever is pointed at or tapped on the table shows its extent and explains itself.

import { html } from "../dom.js";
import { explain } from "../frame/tips.js";
import { tilePicture } from "./art.js";
import { fitting, fitWords, tileSet, totalOf } from "./bag.js";
import { findAt, keyOf } from "./kinds.js";
import { featureWords, needsWords } from "./words.js";

/** More pictures than this would hide the table. The list of the tiles left has them all. */
const MOST_PICTURES = 14;

export class Pointing {
  /** The gap that was last chosen. @type {CarcassonneSpace | undefined} */
  gap;
  /** The extent that stays lit when the mouse moves on. @type {CarcassonnePart[]} */
  #pinned = [];
  #hovered = "";
  #caption = html("p", { class: "caption" });
  #ring = html("span", { class: "chosen-gap" });
  #hint = html("span", { class: "hovering" });
  #table;
  #move;

  /** @param {import("./table.js").Table} table @param {import("./move.js").Move} move @param {Hands} hands */
  constructor(table, move, hands) {
    this.#table = table;
    this.#move = move;
    this.gap = move.trial && findAt(move.position.spaces, move.trial);
    this.pin(move.chosen?.effect?.carcassonne?.feature?.parts ?? []);
    const { window, element } = table.zoom;
    element.append(this.#caption);
    window.addEventListener("click", (event) => {
      const part = table.partAt(event);
      this.pin(this.#featureAt(part)?.parts ?? []);
      this.#hover();
      if (!move.tap(part, hands)) this.#explain(part);
    });
    window.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse") this.#hover(event.buttons ? undefined : table.partAt(event));
    });
    window.addEventListener("pointerleave", () => this.#hover());
  }

  /** @param {CarcassonnePart[]} parts */
  pin(parts) {
    this.#pinned = parts;
    this.#table.light(parts);
  }

  /** @param {CarcassonnePart} part */
  #featureAt({ x, y, spot }) {
    const { features } = this.#move.position;
    return features.find(({ parts }) => parts.some((part) => part.x === x && part.y === y && part.spot === spot));
  }

  /** @param {CarcassonnePart} part */
  #explain(part) {
    const { position, cells } = this.#move;
    this.gap = findAt(position.spaces, part);
    this.#ring.remove();
    if (this.gap) this.#table.cover(this.#ring, part);
    const refusal = cells.length > 0 && this.gap && "Your tile does not fit here, whichever way it is turned. ";
    const words = this.#wordsFor(part);
    if (words.length) explain(refusal, ...words);
    else if (cells.length && !findAt(position.tiles, part)) explain("A tile must share a side with one on the table.");
  }

  /** @param {CarcassonnePart} [part] */
  #hover(part) {
    const key = part ? `${keyOf(part)} ${part.spot}` : "";
    if (key === this.#hovered) return;
    this.#hovered = key;
    const { cells, trial, placements } = this.#move;
    const cell = part && findAt(cells, part);
    this.#table.light((part && this.#featureAt(part)?.parts) ?? this.#pinned);
    this.#caption.replaceChildren(...(part ? this.#wordsFor(part, !cell) : []));
    this.#hint.remove();
    if (!cell || (trial && keyOf(trial) === keyOf(cell))) return;
    const turns = placements.filter((each) => keyOf(each) === keyOf(cell));
    const { kind, rotation } = turns.find((each) => each.rotation === trial?.rotation) ?? turns[0] ?? cell;
    this.#table.cover(this.#hint, cell).replaceChildren(tilePicture(kind, rotation));
  }

  /** @param {CarcassonnePart} part @param {boolean} [hasPictures] @returns {(Node | string)[]} */
  #wordsFor(part, hasPictures = true) {
    const { position, scene } = this.#move;
    const [feature, space] = [this.#featureAt(part), findAt(position.spaces, part)];
    if (feature) {
      const [name, worth] = featureWords(feature, scene);
      return [html("b", {}, name), ` ${worth}`];
    }
    if (!space) return [];
    const fits = hasPictures ? fitting(position.bag, space) : [];
    const words = [`This gap needs ${needsWords(space)}. `, html("b", {}, fitWords(position.bag, space))];
    if (fits.length > MOST_PICTURES)
      return [...words, ` Tap the gap, and then “${totalOf(position.bag)} left”, to see them.`];
    return fits.length ? [...words, tileSet(fits)] : words;
  }
}
