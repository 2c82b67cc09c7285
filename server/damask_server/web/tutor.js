// Warns before a costly move. Each move is judged from where the player now is, so none is blamed for an earlier one.

import { Refusal } from "./api.js";
import { goesOn, html } from "./dom.js";
import { judge } from "./judge.js";
import { preferences } from "./store.js";
import { told } from "./told.js";

const COSTLY = ["VERDICT_MISTAKE", "VERDICT_BLUNDER"];

export class Tutor {
  /** @param {Scene} scene @param {string[]} moves @param {AbortSignal} signal */
  async allows({ session, awaiting, legal }, moves, signal) {
    if (!preferences.tutor || legal.length < 2 || session.seats[(awaiting.seat ?? 0) - 1]?.hidden) return true;
    const sign = document.body.appendChild(html("p", { id: "thinking", role: "status" }, "The tutor is thinking…"));
    const turn = await judge(session.text, moves, session.seed, signal)
      .catch((error) => (error instanceof Refusal ? undefined : Promise.reject(error)))
      .finally(() => sign.remove());
    return !turn || !COSTLY.includes(turn.verdict) || warn(turn, session);
  }
}

/** @param {TurnReview} turn @param {Session} session @returns {Promise<boolean>} */
function warn(turn, session) {
  const better = html("p", {}, ...told(turn.best?.words ?? "", session));
  return goesOn(
    "Are you sure?",
    ["Think again", "Play it anyway"],
    html("p", {}, `This gives up about ${turn.loss.toFixed(1)} points against the best plan.`),
    html("details", {}, html("summary", {}, "Show the better plan"), better),
  );
}
