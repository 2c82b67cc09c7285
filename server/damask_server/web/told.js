import { boardFor } from "./boards.js";
import { named } from "./words.js";

/** The server's words beside a board: with the players' names, and with pictures where the board has them.
 * @param {string} words @param {Session} session */
export const told = (words, session) =>
  (boardFor(session).illustrated?.(words) ?? [words]).map((part) =>
    typeof part === "string" ? named(part, session.seats) : part,
  );
