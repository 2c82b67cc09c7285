// A turn by touch: a cell, a turn of the tile, and then a spot for a piece. The choices are the server's legal actions.

import { button, html, svg } from "../dom.js";
import { backButton, confirmButton } from "../frame/controls.js";
import { explain } from "../frame/tips.js";
import { verbOf } from "../words.js";
import { figure, PIECE_WORDS } from "./figures.js";
import { boxOf, findAt, keyOf, scaleFor } from "./kinds.js";
import { targetPixels } from "./table.js";
import { effectWords, tileWords } from "./words.js";

const ARROW = "M13.5 8a5.5 5.5 0 1 1-2-4.2M12.5 1v3.5h-3.5";

/** @param {string} text @param {string} kind @returns {CarcassonneTile | undefined} */
export function placementOf(text, kind) {
  const [, x, y, rotation] = /^place (\S+) (\S+) r(\d)$/.exec(text) ?? [];
  return rotation ? { kind, x: Number(x), y: Number(y), rotation: Number(rotation) } : undefined;
}

/** @param {string} text */
export const spotOf = (text) => (verbOf(text) in PIECE_WORDS ? text.split(" ")[1] : undefined);

/** Where a turn has got to. What the board picks is the text of a legal action, or "big" for the big follower in hand. */
export class Move {
  /** @param {Scene} scene @param {CarcassonnePosition} position */
  constructor(scene, position) {
    const legal = scene.awaiting.seat ? scene.legal : [];
    this.scene = scene;
    this.position = position;
    this.seat = scene.awaiting.seat ?? 0;
    this.chosen = legal.find(({ text }) => text === scene.picked);
    this.placements = legal.flatMap(({ text }) => {
      const tile = placementOf(text, position.drawn);
      return tile ? [{ ...tile, text }] : [];
    });
    /** The tile in hand, where it is being tried. */
    this.trial = this.placements.find(({ text }) => text === scene.picked);
    this.puts = legal.filter(({ text }) => spotOf(text));
    this.pass = legal.find(({ text }) => text === "pass");
    /** The tile that awaits its piece, or its confirmation. */
    this.laid = this.pass || scene.tried ? position.tiles.at(-1) : undefined;
    this.holdsBig = verbOf(String(scene.picked)) === "big";
    this.cells = [...new Map(this.placements.map((each) => [keyOf(each), each])).values()];
  }

  get prompt() {
    if (this.trial) return this.#turnsAt(this.trial).length > 1 ? "turn the tile, then lay it" : "lay the tile";
    if (!this.laid) return this.position.secondTile ? "place your second tile" : "place your tile";
    return this.puts.length && !this.chosen ? "add a piece, or none" : "confirm your move";
  }

  /** What the move would do as it stands. */
  get outlook() {
    const { chosen, pass, puts, laid, scene } = this;
    const action = chosen ?? pass;
    const effect = action ? effectWords(action, scene.session.seats) : "";
    if (laid && chosen) return `${chosen.words.replace(/\.?$/, ".")} ${effect}`;
    return laid && !puts.length ? `No piece can go on this tile. ${effect}` : effect;
  }

  /** What the view must show at this step. @returns {import("../frame/zoom.js").Framing["focus"]} */
  get focus() {
    const { trial, laid, puts, cells, position } = this;
    // A second tap turns the tile, so it should not slide away from the first.
    if (trial) return { key: `try ${keyOf(trial)}`, boxes: [boxOf(trial)], scale: targetPixels(), margin: 4 };
    if (!laid) return cells.length ? { key: `place ${position.tiles.length}`, boxes: cells.map(boxOf) } : undefined;
    const spots = puts.map(({ text }) => spotOf(text) ?? "");
    const scale = puts.length && scaleFor(laid.kind, spots, targetPixels() + 2);
    return { key: `put ${keyOf(laid)}`, boxes: [boxOf(laid)], scale, margin: puts.length ? undefined : 4 };
  }

  /** @param {CarcassonnePoint} cell */
  #turnsAt(cell) {
    return this.placements.filter((each) => keyOf(each) === keyOf(cell));
  }

  /** The pieces that may go on a spot, the one in hand first. @param {string} spot */
  #putsOn(spot) {
    const puts = this.puts.filter(({ text }) => spotOf(text) === spot);
    const rank = (/** @type {Action} */ { text }) => Number((verbOf(text) === "big") !== this.holdsBig);
    return puts.toSorted((one, other) => rank(one) - rank(other));
  }

  /** Says whether the tap was a step of the move. @param {CarcassonnePart} part @param {Hands} hands */
  tap(part, hands) {
    if (findAt(this.cells, part)) this.#tryCell(part, hands);
    else if (this.pass && this.laid && part.spot && keyOf(part) === keyOf(this.laid)) this.#trySpot(part.spot, hands);
    else return false;
    return true;
  }

  /** A second tap turns the tile. @param {CarcassonnePoint} cell @param {Hands} hands */
  #tryCell(cell, hands) {
    const [turns, { trial }] = [this.#turnsAt(cell), this];
    const at = trial ? turns.indexOf(trial) : -1;
    if (at >= 0 && turns.length === 1) return explain("The tile fits here only this way round.");
    const next = at >= 0 ? turns[at + 1] : turns.find(({ rotation }) => rotation === trial?.rotation);
    hands.pick((next ?? turns[0])?.text);
  }

  /** A second tap takes the piece off. The server says why a spot takes none. @param {string} spot @param {Hands} hands */
  #trySpot(spot, hands) {
    const [put] = this.#putsOn(spot);
    if (put) hands.pick(put === this.chosen ? undefined : put.text);
    else hands.preview([`${this.holdsBig ? "big" : "follower"} ${spot}`]);
  }

  /** @param {import("./table.js").Table} table @param {Hands} hands */
  addTargets(table, hands) {
    const { trial, laid, seat } = this;
    /** @type {(step: () => void) => (event: Event) => void} */
    const alone = (step) => (event) => {
      event.stopPropagation();
      step();
    };
    for (const cell of this.cells) {
      const isTried = trial && keyOf(trial) === keyOf(cell);
      const turns = isTried && this.#turnsAt(cell).length > 1;
      const label = isTried
        ? `${tileWords(trial.kind, trial.rotation)}. At ${keyOf(cell)}${turns ? ". Turn it" : ""}`
        : `Try the tile at ${keyOf(cell)}`;
      const target = button(
        turns && html("span", { class: "turner" }, arrow()),
        alone(() => this.#tryCell(cell, hands)),
        {
          class: `piece cell${isTried ? " picked" : ""}`,
          "data-key": `cell ${keyOf(cell)}`,
          "aria-label": label,
        },
      );
      table.cover(target, cell);
    }
    if (!laid) return;
    table.cover(html("span", { class: "piece laid picked" }), laid);
    for (const spot of new Set(this.puts.map(({ text }) => spotOf(text) ?? ""))) {
      const [put] = this.#putsOn(spot);
      if (!put) continue;
      const target = button(
        figure(verbOf(put.text), seat, spot),
        alone(() => this.#trySpot(spot, hands)),
        {
          class: "piece spot",
          "data-key": `spot ${spot}`,
          "data-cell": keyOf(laid),
          "data-spot": spot,
          "aria-label": put.words,
          "aria-pressed": String(put === this.chosen),
        },
      );
      table.stand(target, laid, spot);
    }
  }

  /** The buttons that go on and go back. @param {Hands} hands @returns {Node[]} */
  buttons(hands) {
    const { trial, laid, chosen, pass, scene } = this;
    if (trial) {
      const turn = button([arrow(), "Turn"], () => this.#tryCell(trial, hands), { "data-key": "turn" });
      const supply = Object.values(this.position.seats[this.seat - 1]?.supply ?? {});
      const lay = supply.some(Boolean)
        ? button("Lay it here", () => hands.preview([trial.text]), { class: "primary", "data-key": "lay" })
        : confirmButton(hands, "Confirm", [trial.text]);
      return [backButton(hands), ...(this.#turnsAt(trial).length > 1 ? [turn] : []), lay];
    }
    if (!laid) return [];
    const last = chosen ?? pass;
    return [
      ...(scene.tried || scene.picked ? [backButton(hands)] : []),
      ...this.#bigSwitch(hands),
      confirmButton(hands, pass && !chosen ? "No piece" : "Confirm", last ? [last.text] : []),
    ];
  }

  /** Changes between a follower and the big one, where both may be placed. @param {Hands} hands */
  #bigSwitch(hands) {
    const verbs = this.puts.map(({ text }) => verbOf(text));
    if (!verbs.includes("big") || !verbs.includes("follower")) return [];
    const other = this.chosen && this.#putsOn(spotOf(this.chosen.text) ?? "")[1];
    const change = () => hands.pick(other?.text ?? (this.holdsBig ? undefined : "big"));
    const attributes = { "data-key": "big", "aria-label": "Big follower", "aria-pressed": String(this.holdsBig) };
    return [button([figure("big", this.seat), "Big"], change, attributes)];
  }
}

const arrow = () =>
  svg("svg", { class: "arrow", viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ARROW }));
