import { boardFor } from "./boards.js";
import { messageOf } from "./dom.js";
import { capitalised, named } from "./words.js";

/** Why a move was refused, for a player who made it by tapping: with names, and without its notation.
 * @param {unknown} error @param {Session} session */
export function refusalOf(error, session) {
  const reason = messageOf(error).replace(/^'[^']*' is not legal(: |, )/, "");
  return capitalised(named(boardFor(session).plainly?.(reason) ?? reason, session.seats));
}
