// Warns before a costly move.

import { apply, Refusal, stream } from "./api.js";
import { button, dialog, html } from "./dom.js";
import { preferences } from "./store.js";
import { named } from "./words.js";

const COSTLY = ["VERDICT_MISTAKE", "VERDICT_BLUNDER"];

export class Tutor {
  /** The last move that was played against advice, so that the rest of its turn is not blamed for it again. */
  #forgiven = { seed: Number.NaN, moveIndex: -1 };

  /** @param {Scene} scene @param {string[]} moves @param {AbortSignal} signal */
  async allows({ session, awaiting, legal }, moves, signal) {
    if (!preferences.tutor || legal.length < 2 || session.seats[(awaiting.seat ?? 0) - 1]?.hidden) return true;
    const turn = await judged(session, moves, signal);
    if (!turn || !COSTLY.includes(turn.verdict)) return true;
    if (turn.moveIndex === this.#forgiven.moveIndex && session.seed === this.#forgiven.seed) return true;
    const insists = await warn(turn, session.seats);
    if (insists) this.#forgiven = { seed: session.seed, moveIndex: turn.moveIndex };
    return insists;
  }
}

/** @param {Session} session @param {string[]} moves @param {AbortSignal} signal */
async function judged(session, moves, signal) {
  /** @type {TurnReview[]} */
  const turns = [];
  try {
    const { position } = await apply(session.text, moves, {}, signal);
    await stream("ReviewGame", { position, latest: true }, (reply) => turns.push(reply.turn), signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  return turns.at(-1);
}

/** @param {TurnReview} turn @param {Seat[]} seats @returns {Promise<boolean>} */
function warn(turn, seats) {
  const better = html("p", {}, named(turn.best?.words ?? "", seats));
  const box = dialog(
    "Are you sure?",
    html("p", {}, `This gives up about ${turn.loss.toFixed(1)} points against the best plan.`),
    html("details", {}, html("summary", {}, "Show the better plan"), better),
    html(
      "div",
      { class: "row" },
      button("Think again", () => box.close(), { class: "primary", autofocus: true }),
      button("Play it anyway", () => box.close("play")),
    ),
  );
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue === "play")));
}
