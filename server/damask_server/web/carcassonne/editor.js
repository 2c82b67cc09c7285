// Sets up or corrects a table by picture: tap a cell, and then say what lies there.

import { button, html } from "../dom.js";
import { editing } from "../drafts.js";
import { choiceField, editTyped, numberField } from "../frame/editor.js";
import { around } from "../frame/zoom.js";
import { capitalised, nameOf } from "../words.js";
import { describedTile, tilePicker } from "./bag.js";
import { figure, PIECE_WORDS } from "./figures.js";
import { boxOf, findAt, keyOf, kindOf, learnKinds, STEPS, scaleFor, wordOf } from "./kinds.js";
import { Table, targetPixels } from "./table.js";
import { tileWords } from "./words.js";

/** @typedef {Omit<CarcassonnePosition, "bag" | "features" | "spaces" | "kinds">} Entry */

const AWAITING_PIECE = "CARCASSONNE_PHASE_PIECE";
const START = { x: 0, y: 0 };

/** @type {NonNullable<Board["edit"]>} */
export async function edit({ carcassonne: position }, done) {
  if (!position) return;
  learnKinds(position);
  const { bag, features, spaces, kinds, ...start } = position;
  const editor = new Editor(kinds, editing()?.seats ?? []);
  editTyped("carcassonne", start, done, (typed, changed) => editor.fields(typed, changed), requestOf);
}

/** The server works out the phase, unless a piece is awaited. @param {Entry} typed */
const requestOf = (typed) => ({ ...typed, phase: typed.phase === AWAITING_PIECE ? typed.phase : undefined });

/** @param {CarcassonnePoint} cell */
const beside = ({ x, y }) => STEPS.map(([across, down]) => ({ x: x + across, y: y + down }));

/** A first guess, to save taps: a rotation whose sides look like its neighbours'.
 * @param {CarcassonneTile[]} tiles @param {CarcassonnePoint} cell @param {string} kind */
function likelyRotation(tiles, cell, kind) {
  /** @type {(name: string, rotation: number, side: number) => string | undefined} */
  const edge = (name, rotation, side) => kindOf(name).edges[(side + 4 - rotation) % 4];
  const others = beside(cell).map((each) => findAt(tiles, each));
  const suits = (/** @type {number} */ rotation) =>
    others.every((other, side) => !other || edge(other.kind, other.rotation, side + 2) === edge(kind, rotation, side));
  return [0, 1, 2, 3].find(suits) ?? 0;
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} set */
function tick(label, checked, set) {
  const box = html("input", { type: "checkbox", checked, "data-key": label, change: () => set(box.checked) });
  return html("label", { class: "tick" }, box, label);
}

/** @type {(title: string, ...children: import("../dom.js").Child[]) => Node} */
const group = (title, ...children) => html("fieldset", {}, html("legend", {}, title), ...children);

class Editor {
  /** @type {CarcassonnePoint | undefined} */ #cell;
  /** Whether a tap on the chosen tile puts a piece there. */
  #isPutting = false;
  #piece = { seat: 1, verb: "follower" };
  /** Which of the tiles off the table is being picked: "drawn", "discard" or none. */
  #picking = "";
  /** @type {() => void} */ #changed = () => {};
  #kinds;
  #players;

  /** @param {CarcassonneKind[]} kinds @param {Seat[]} players */
  constructor(kinds, players) {
    this.#kinds = kinds;
    this.#players = players;
  }

  /** A button that changes something, and then draws the form again.
   * @param {import("../dom.js").Child} label @param {string} key @param {() => void} change @param {import("../dom.js").Attributes} [more] */
  #button(label, key, change, more = {}) {
    return button(label, () => this.#do(change), { "data-key": key, ...more });
  }

  /** @param {() => void} change */
  #do(change) {
    change();
    this.#changed();
  }

  /** @param {Entry} typed @param {(redraw?: boolean) => void} changed */
  fields(typed, changed) {
    this.#changed = changed;
    const names = typed.seats.map((_, index) => [String(index + 1), nameOf(this.#players, index + 1)]);
    const seats = typed.seats.map((seat, index) => {
      const setPoints = (/** @type {number} */ points) => {
        const isLess = points < seat.cityPoints + seat.roadPoints + seat.cloisterPoints;
        Object.assign(seat, { points }, isLess && { cityPoints: 0, roadPoints: 0, cloisterPoints: 0 });
        changed(false);
      };
      const goods = Object.entries(typed.options.tradersBuilders ? seat.goods : {}).map(([name, count]) =>
        numberField(capitalised(name), count, (value) => {
          Object.assign(seat.goods, { [name]: value });
          changed(false);
        }),
      );
      return group(nameOf(this.#players, index + 1), numberField("Points", seat.points, setPoints), ...goods);
    });
    const table = group("The table", this.#table(typed), ...this.#cellFields(typed, names));
    return [html("div", { class: "carcassonne-editor" }, table, this.#turnFields(typed, names), ...seats)];
  }

  /** @param {Entry} typed */
  #table({ tiles, pieces }) {
    const cells = [...new Map([...tiles, ...tiles.flatMap(beside)].map((cell) => [keyOf(cell), cell])).values()];
    const chosen = this.#cell;
    const tile = this.#isPutting && chosen && findAt(tiles, chosen);
    const spots = tile ? kindOf(tile.kind).spots : [];
    const names = spots.map(({ name }) => name);
    const scale = tile ? scaleFor(tile.kind, names, targetPixels() + 2) : targetPixels();
    const focus = chosen && { key: `${keyOf(chosen)} ${scale}`, boxes: [boxOf(chosen)], scale };
    const framing = { subject: "editor", bounds: around(cells.map(boxOf)), least: targetPixels(), focus };
    const gaps = cells.filter((cell) => !findAt(tiles, cell));
    const table = new Table(tiles, gaps, framing);
    for (const piece of pieces) table.addPiece(wordOf(piece.kind), piece);
    const choose = (/** @type {CarcassonnePoint} */ { x, y }) => {
      [this.#cell, this.#isPutting] = [{ x, y }, false];
    };
    for (const cell of cells) {
      const [laid, isChosen] = [findAt(tiles, cell), chosen && keyOf(cell) === keyOf(chosen)];
      const label = `${laid ? tileWords(laid.kind, laid.rotation) : "Empty"}. At ${keyOf(cell)}`;
      const attributes = { class: `piece cell${isChosen ? " picked" : ""}`, "aria-label": label };
      table.cover(
        this.#button(undefined, `cell ${keyOf(cell)}`, () => choose(cell), attributes),
        cell,
      );
    }
    table.zoom.window.addEventListener("click", (event) => {
      const cell =
        event.target instanceof Element && !event.target.closest("button") && findAt(cells, table.partAt(event));
      if (cell) this.#do(() => choose(cell));
    });
    for (const { name, terrain } of spots) {
      if (!tile) break;
      const { seat, verb } = this.#piece;
      const put = () => {
        pieces.push({ seat, kind: `CARCASSONNE_PIECE_KIND_${verb.toUpperCase()}`, x: tile.x, y: tile.y, spot: name });
        this.#isPutting = false;
      };
      const attributes = { class: "piece spot", "aria-label": `On the ${wordOf(terrain)} ${name}` };
      table.stand(this.#button(figure(verb, seat, name), `spot ${name}`, put, attributes), tile, name);
    }
    return table.zoom.element;
  }

  /** @param {Entry} typed @param {string[][]} names @returns {Node[]} */
  #cellFields(typed, names) {
    const cell = this.#cell;
    if (!cell) return [html("p", {}, "Tap a gap to add a tile. Tap a tile to turn it, remove it or change its piece.")];
    if (keyOf(cell) === keyOf(START)) return [html("p", {}, "This is the start tile, which stays as it is.")];
    const [tile, piece] = [findAt(typed.tiles, cell), findAt(typed.pieces, cell)];
    if (!tile) {
      const add = (/** @type {string} */ kind) =>
        typed.tiles.push({ ...cell, kind, rotation: likelyRotation(typed.tiles, cell, kind) });
      return [this.#picker(typed, add)];
    }
    const clear = () => {
      typed.pieces = typed.pieces.filter((each) => each !== piece);
    };
    const remove = () => {
      clear();
      if (tile === typed.tiles.at(-1)) typed.phase = "";
      typed.tiles = typed.tiles.filter((each) => each !== tile);
      this.#isPutting = false;
    };
    const toggle = () => {
      this.#isPutting = !this.#isPutting;
    };
    const row = html(
      "div",
      { class: "row" },
      this.#button("Turn", "turn", () => Object.assign(tile, { rotation: (tile.rotation + 1) % 4 })),
      this.#button("Remove the tile", "remove", remove),
      piece
        ? this.#button("Remove the piece", "piece", clear)
        : this.#button("Add a piece", "piece", toggle, { "aria-pressed": String(this.#isPutting) }),
    );
    return this.#isPutting ? [row, ...this.#pieceFields(typed, names)] : [row];
  }

  /** @param {Entry} typed @param {string[][]} names */
  #pieceFields({ options }, names) {
    const verbs = ["follower", options.innsCathedrals && "big", ...(options.tradersBuilders ? ["builder", "pig"] : [])];
    const pieces = Object.entries(PIECE_WORDS).filter(([verb]) => verbs.includes(verb));
    const set = (/** @type {object} */ change) => this.#do(() => Object.assign(this.#piece, change));
    return [
      choiceField("Whose", names, String(this.#piece.seat), (seat) => set({ seat: Number(seat) })),
      choiceField("Piece", pieces, this.#piece.verb, (verb) => set({ verb })),
      html("p", {}, "Now tap its place on the tile."),
    ];
  }

  /** Offers the tiles that are nowhere else. @param {Entry} typed @param {(kind: string) => void} pick */
  #picker({ tiles, drawn, discards }, pick) {
    const used = [...tiles.map(({ kind }) => kind), drawn, ...discards];
    const left = this.#kinds.map(({ name, copies }) => ({
      kind: name,
      count: copies - used.filter((each) => each === name).length,
    }));
    return tilePicker(
      left.filter(({ count }) => count > 0),
      (kind) => this.#do(() => pick(kind)),
    );
  }

  /** @param {Entry} typed @param {string[][]} names */
  #turnFields(typed, names) {
    const set = (/** @type {Partial<Entry>} */ change) => this.#do(() => Object.assign(typed, change));
    /** @type {(what: string, label: string, kinds: string[], change: (kinds: string[]) => Partial<Entry>) => Node} */
    const offTable = (what, label, kinds, change) => {
      const faces = kinds.map((kind, at) =>
        button([describedTile(kind), "Put back"], () => set(change(kinds.toSpliced(at, 1))), {
          "data-key": `${what} ${at}`,
        }),
      );
      const isOpen = this.#picking === what;
      const toggle = () => {
        this.#picking = isOpen ? "" : what;
      };
      const add = (/** @type {string} */ kind) => {
        Object.assign(typed, change([...kinds, kind]));
        this.#picking = "";
      };
      const opener = this.#button("Pick a tile", what, toggle, { "aria-expanded": String(isOpen) });
      const row = html("div", { class: "off-table" }, html("span", {}, label), ...faces, opener);
      return html("div", { role: "group", "aria-label": label }, row, isOpen && this.#picker(typed, add));
    };
    return group(
      "The turn",
      choiceField("To play", names, String(typed.turn), (turn) => set({ turn: Number(turn) })),
      offTable("drawn", "Tile in hand", [typed.drawn].filter(Boolean), (kinds) => ({
        drawn: kinds.at(-1) ?? "",
        phase: "",
      })),
      offTable("discard", "Discarded", typed.discards, (discards) => ({ discards })),
      tick("The tile that was added last still awaits its piece", typed.phase === AWAITING_PIECE, (awaits) =>
        set(awaits ? { phase: AWAITING_PIECE, drawn: "" } : { phase: "" }),
      ),
      typed.options.tradersBuilders &&
        tick("A builder earned this tile", typed.secondTile, (secondTile) => set({ secondTile })),
    );
  }
}
