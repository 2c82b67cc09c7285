// A move in the making. Its steps are tried on the mover's own view, with no draws, so none of them counts or shows a secret.

import { apply, call, Refusal } from "../api.js";
import { formFor } from "../boards.js";
import { refusalOf } from "../refusal.js";
import { explain } from "./tips.js";

/**
 * @typedef {object} Host The page's own board, or a puzzle's.
 * @property {(scene: Scene, hands: Hands) => void} present
 * @property {(moves: string[], hasEnded: boolean) => void} play `hasEnded` says that the seat has no more to do in this turn for now.
 * @property {(scene: Scene, actions: Action[], hands: Hands) => void} offer Lets the player pick from a list.
 * @property {(job: (signal: AbortSignal) => Promise<void>) => void} run
 */

/** For a board that is only read. @type {Hands} */
export const NO_HANDS = { play() {}, choose() {}, pick() {}, preview() {}, back() {} };

/** @param {Scene} scene @param {string[]} moves Only the last is looked up. */
const endsTurn = ({ legal }, moves) => legal.some(({ text, effect }) => text === moves.at(-1) && effect?.endsTurn);

export class Preview {
  /** The real scene, and then one for each step that Back takes away. @type {[Scene, ...Scene[]]} */
  #steps;
  #host;

  /** @param {Scene} scene @param {Host} host */
  constructor(scene, host) {
    this.#steps = [scene];
    this.#host = host;
  }

  get #scene() {
    return this.#steps.at(-1) ?? this.#steps[0];
  }

  /** @type {Hands["play"]} */
  play = (moves) => {
    const hasEnded = moves.length ? endsTurn(this.#scene, moves) : !this.#scene.legal.length;
    this.#host.play([...(this.#scene.tried?.moves ?? []), ...moves], hasEnded);
  };

  /** @type {Hands["choose"]} */
  choose = (actions, ask = false) => {
    if (actions.length === 1 && !ask) this.play(actions.map(({ text }) => text));
    else this.#host.offer(this.#scene, actions, this);
  };

  /** @type {Hands["pick"]} */
  pick = (picked) => {
    const steps = this.#steps.slice(1);
    if (this.#isOnlyPicked) steps.pop();
    this.#show(picked === undefined ? steps : [...steps, { ...(steps.at(-1) ?? this.#steps[0]), picked }]);
  };

  /** @type {Hands["preview"]} */
  preview = (moves, { instead = false, picked } = {}) => {
    const steps = this.#steps.slice(1, instead ? -1 : undefined);
    this.#host.run(async (signal) => {
      try {
        const next = await after(steps.at(-1) ?? this.#steps[0], moves, signal);
        this.#show([...steps, { ...next, picked }]);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        explain(refusalOf(error, this.#scene.session));
      }
    });
  };

  back = () => this.#show(this.#steps.slice(1, -1));

  /** Drops every step. */
  reset() {
    if (this.#steps.length > 1) this.#show([]);
  }

  get #isOnlyPicked() {
    return this.#steps.length > 1 && this.#scene.tried === this.#steps.at(-2)?.tried;
  }

  /** @param {Scene[]} steps */
  #show(steps) {
    this.#steps = [this.#steps[0], ...steps];
    this.#host.present(this.#scene, this);
  }
}

/** The scene after more moves, and after any that they force.
 * @param {Scene} scene @param {string[]} moves @param {AbortSignal} signal @returns {Promise<Scene>} */
async function after(scene, moves, signal) {
  // Only the listing just before the last move says whether that move ends the turn.
  const before = moves.length > 1 ? await step(scene, moves.slice(0, -1), signal) : scene;
  const next = await step(before, moves.slice(-1), signal);
  const [only, other] = next.legal;
  return only && !other ? after(next, [only.text], signal) : next;
}

/** @param {Scene} scene @param {string[]} moves @param {AbortSignal} signal @returns {Promise<Scene>} */
async function step(scene, moves, signal) {
  const form = formFor(scene.session);
  const { position, awaiting, events } = await apply(scene.position.text, moves, form, signal);
  const goesOn = !endsTurn(scene, moves) && awaiting.seat !== undefined && awaiting.seat === scene.awaiting.seat;
  const listing = goesOn && (await call("ListActions", { position: { text: position.text }, ...form }, signal));
  const { tried = { moves: [], events: [], from: scene.position } } = scene;
  return {
    ...scene,
    position,
    legal: listing ? listing.actions : [],
    tried: { ...tried, moves: [...tried.moves, ...moves], events: [...tried.events, ...events] },
  };
}
