// Decides whose secrets may be on the screen, and makes all that is drawn, offered and told from that view alone.

import { newsOf } from "./account.js";
import { apply, call, viewOf } from "./api.js";
import { boardFor, formFor } from "./boards.js";
import { genericBoard } from "./generic.js";
import { lastDraws, peopleOf } from "./movers.js";
import { split } from "./record.js";

/** What everybody at the screen may know. At a real table, that is all that they have entered.
 * @param {Session} session @param {string} text @param {AbortSignal} signal */
export async function commonView(session, text, signal) {
  const [first, second] = session.atTable ? [] : peopleOf(session);
  const seen = first ? await viewOf(text, first, signal) : text;
  // One person's view of another's holds nobody's secrets.
  return second ? viewOf(seen, second, signal) : seen;
}

/**
 * @param {Session} session @param {Listing} listing @param {number | undefined} uncovered
 * @param {boolean} hasJustMoved @param {AbortSignal} signal
 * @returns {Promise<{text: string, viewer?: number, covered?: boolean, lingers?: boolean}>}
 */
async function viewFor(session, { awaiting, position: { text } }, uncovered, hasJustMoved, signal) {
  const people = peopleOf(session);
  if (session.atTable || awaiting.result || !people.length) return { text };
  const common = await commonView(session, text, signal);
  if (people.length === 1) return { text: common, viewer: people[0] };
  if (common === text && !boardFor(session).dealsSecrets) return { text };
  if (uncovered && (uncovered === awaiting.seat || hasJustMoved)) {
    const own = await viewOf(text, uncovered, signal);
    const lingers = uncovered !== awaiting.seat;
    if (!lingers || lastDraws(own) !== lastDraws(common)) return { text: own, viewer: uncovered, lingers };
  }
  return { text: common, covered: people.includes(awaiting.seat ?? 0) };
}

/**
 * @param {Session} session
 * @param {Listing} listing Of the whole game.
 * @param {number | undefined} uncovered The person who last asked to see their secrets.
 * @param {AbortSignal} signal
 * @param {boolean} [hasJustMoved] Whether the last move was that person's, who must get to see what it showed.
 * @returns {Promise<Scene>}
 */
export async function sceneOf(session, listing, uncovered, signal, hasJustMoved = false) {
  const view = await viewFor(session, listing, uncovered, hasJustMoved, signal);
  const { text, viewer, covered = false, lingers = false } = view;
  const { seat: mover, draws } = listing.awaiting;
  const mayChoose = draws ? session.atTable : peopleOf(session).includes(mover ?? 0) && !covered && !lingers;
  const { start, moves } = split(text);
  const isWhole = text === listing.position.text;
  const [seen, choices, picture, news] = await Promise.all([
    apply(start, moves, formFor(session), signal),
    mayChoose && (isWhole ? listing : call("ListActions", { position: { text }, ...formFor(session) }, signal)),
    boardFor(session) === genericBoard && call("RenderPosition", { position: { text } }, signal),
    newsOf(session, text, viewer ?? mover, signal),
  ]);
  const [legal, svg] = [choices ? choices.actions : [], picture ? picture.svg : ""];
  return { ...seen, session, legal, viewer, covered, lingers, svg, news };
}
