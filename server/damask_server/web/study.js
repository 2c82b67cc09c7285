// A game that is looked back on, and what the review has said of it so far.

import { viewOf } from "./api.js";
import { html } from "./dom.js";
import { split, truncated } from "./record.js";
import { commonView } from "./scene.js";
import { signed } from "./words.js";

/** @type {Record<string, string>} */
const VERDICTS = { VERDICT_INACCURACY: "Inaccuracy", VERDICT_MISTAKE: "Mistake", VERDICT_BLUNDER: "Blunder" };

/** @param {TurnReview} turn */
export const isError = (turn) => turn.verdict in VERDICTS;

/** @param {TurnReview} turn */
export const verdictBadge = (turn) =>
  isError(turn) &&
  html("span", { class: "verdict", "data-verdict": turn.verdict }, `${VERDICTS[turn.verdict]} ${signed(-turn.loss)}`);

/** @param {string} text */
const lengthOf = (text) => split(text).moves.length;

/** It fires "turn" when the review has gone further. */
export class Study extends EventTarget {
  /** @type {TurnReview[]} */ turns = [];
  turnCount = 0;
  #control = new AbortController();

  /** @param {Scene} scene */
  constructor(scene) {
    super();
    /** @type {Scene} */
    this.scene = { ...scene, session: structuredClone(scene.session) };
    /** The game as the screen may show it, so no earlier position of it holds a secret. Counts of moves are of this. */
    this.text = scene.position.text;
    /** The seats of the people at this screen. */
    this.people = scene.session.seats.flatMap((seat, index) => (seat.bot || seat.hidden ? [] : [index + 1]));
    this.signal = this.#control.signal;
  }

  close() {
    this.#control.abort();
  }

  /** @param {TurnReview} turn @param {number} turnCount */
  add(turn, turnCount) {
    this.turns = [...this.turns.filter(({ number }) => number < turn.number), turn];
    this.turnCount = turnCount;
    this.dispatchEvent(new Event("turn"));
  }

  /** How many moves of the true game lead to where `count` moves of `text` do. A view has moves for what it is shown.
   * @param {number} count */
  async countInGame(count) {
    const { session, viewer } = this.scene;
    let [low, high] = [0, lengthOf(session.text)];
    if (this.text === session.text) return count;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      const start = truncated(session.text, middle);
      const seen = await (viewer ? viewOf(start, viewer, this.signal) : commonView(session, start, this.signal));
      [low, high] = lengthOf(seen) <= count ? [middle, high] : [low, middle - 1];
    }
    return low;
  }
}
