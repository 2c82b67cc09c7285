// Decides whose secrets may be on the screen, and asks the server for that view.

import { apply, call, viewOf } from "./api.js";
import { formFor } from "./boards.js";
import { split } from "./record.js";

/**
 * @param {Session} session
 * @param {Listing} listing Of the whole game.
 * @param {number | undefined} uncovered The person who last asked to see their secrets.
 * @param {AbortSignal} signal
 * @returns {Promise<Scene>}
 */
export async function sceneOf(session, listing, uncovered, signal) {
  const { seat: mover, draws, result } = listing.awaiting;
  const people = session.seats.flatMap((seat, index) => (seat.bot ? [] : [index + 1]));
  const isPersons = mover !== undefined && people.includes(mover);
  const [first, second] = session.atTable || result ? [] : people;
  let [text, viewer, covered] = [session.text, first, false];
  if (first && second) {
    // One person's view of another's holds nobody's secrets.
    const common = await viewOf(await viewOf(text, first, signal), second, signal);
    covered = isPersons && mover !== uncovered && (await viewOf(text, mover, signal)) !== common;
    [text, viewer] = isPersons && !covered ? [text, mover] : [common, undefined];
  }
  const { start, moves } = split(text);
  const seen = await apply(start, moves, { viewer, ...formFor(session) }, signal);
  const { position } = seen;
  const svg = position.damask ? "" : (await call("RenderPosition", { position }, signal)).svg;
  const mayChoose = (isPersons && !covered) || (draws && session.atTable);
  return { ...seen, session, legal: mayChoose ? listing.actions : [], viewer, covered, svg };
}
