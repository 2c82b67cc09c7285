// Asks the engine what a few actions lose.

import { apply, stream } from "./api.js";
import { split } from "./record.js";

/** Judges `moves` against the best plan from the end of `text`, on what their seat knows there.
 * @param {string} text @param {string[]} moves @param {number} seed @param {AbortSignal} signal */
export async function judge(text, moves, seed, signal) {
  /** @type {TurnReview[]} */
  const turns = [];
  const { position } = await apply(text, moves, {}, signal);
  const request = { position, seed, firstMoveIndex: split(text).moves.length };
  await stream("ReviewGame", request, (reply) => turns.push(reply.turn), signal);
  return turns[0];
}
