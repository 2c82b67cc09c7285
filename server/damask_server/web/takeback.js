// Undo cannot make anybody forget a card, so it asks before it takes back a look at one.

import { viewOf } from "./api.js";
import { goesOn, html } from "./dom.js";
import { peopleOf } from "./movers.js";
import { split, truncated } from "./record.js";
import { nameOf } from "./words.js";

/** A view has one move more than the game for each face-down card that its seat was shown.
 * @param {string} text @param {number} seat */
const sights = async (text, seat) => split(await viewOf(text, seat)).moves.length - split(text).moves.length;

/** @param {Session} session @param {number} count The moves that would be left. @returns {Promise<boolean>} */
export async function mayTakeBack(session, count) {
  const { text, seats, atTable } = session;
  const witnesses = [];
  for (const seat of atTable ? [] : peopleOf(session)) {
    const seen = await sights(text, seat);
    if (seen && seen > (await sights(truncated(text, count), seat))) witnesses.push(nameOf(seats, seat));
  }
  if (!witnesses.length) return true;
  const who = `${witnesses.join(" and ")} ${witnesses.length > 1 ? "have" : "has"}`;
  return goesOn(
    "Undo after seeing a card?",
    ["Keep the move", "Undo anyway"],
    html("p", {}, `${who} seen a card since that move. The cards stay where they are, so Undo gives a free look.`),
  );
}
