// The account of all that has happened since the reader's last move. It depends on the game alone, not on what the
// page showed before, so it is the same after a reload, an undo, a correction or a change of game.

import { apply } from "./api.js";
import { byId, html } from "./dom.js";
import { movesBySeat, peopleOf } from "./movers.js";
import { truncated } from "./record.js";
import { told } from "./told.js";

/** The seats whose moves start a new account. @param {Session} session @param {number | undefined} seat */
function readersOf(session, seat) {
  const people = peopleOf(session);
  if (!session.atTable) return seat && people.includes(seat) ? [seat] : people;
  const own = people.filter((each) => !session.seats[each - 1]?.hidden);
  return own.length ? own : people;
}

/** Where only bots play: the last entry at a real table, or else the start of the latest turn.
 * @param {Session} session @param {number[]} movers */
function latest({ atTable, marks }, movers) {
  if (atTable) return marks.at(-1) ?? 0;
  const last = movers.findLast(Boolean);
  return movers.findLastIndex((mover) => mover && mover !== last) + 1;
}

/**
 * @param {Session} session
 * @param {string} view The game as the screen may show it.
 * @param {number | undefined} seat The viewer, or else the seat to move.
 * @param {AbortSignal} signal
 */
export async function newsOf(session, view, seat, signal) {
  const [moves, readers] = [movesBySeat(view), readersOf(session, seat)];
  const movers = moves.map((each) => each.seat);
  const firstDecision = movers.findIndex(Boolean);
  if (firstDecision < 0) return [];
  // The reader's own move is replayed too, since a score or an automatic turn may be its sequel.
  const own = movers.findLastIndex((mover) => readers.includes(mover));
  const from = Math.max(firstDecision, readers.length ? own : latest(session, movers));
  const since = moves.slice(from).map(({ move }) => move);
  const { events } = await apply(truncated(view, from), since, {}, signal);
  return own >= 0 && events[0]?.seat === movers[own] ? events.slice(1) : events;
}

/** Runs of one seat's events. One that has no seat stays with the move that it follows. @param {GameEvent[]} events */
function grouped(events) {
  /** @type {GameEvent[][]} */
  const groups = [];
  for (const event of events) {
    const last = groups.at(-1);
    if (last && (!event.seat || event.seat === last[0]?.seat)) last.push(event);
    else groups.push([event]);
  }
  return groups;
}

/** @param {GameEvent} event @param {Session} session */
function sentence({ words, kind, points }, session) {
  const gain = points ? html("b", {}, ` ${points < 0 ? "−" : "+"}${Math.abs(points)}`) : undefined;
  return html("span", { "data-kind": kind }, ...told(words.replace(/\.?$/, "."), session), gain, " ");
}

/** @param {Scene} scene */
export function showAccount({ news, session, awaiting }) {
  const account = byId("latest");
  const paragraphs = grouped(news).map((events) =>
    html("p", { "data-seat": events[0]?.seat }, ...events.map((event) => sentence(event, session))),
  );
  // What is already there stays, so that a screen reader says only the rest.
  let kept = 0;
  while (paragraphs[kept]?.isEqualNode(account.children[kept] ?? null)) kept++;
  for (const stale of [...account.children].slice(kept)) stale.remove();
  account.append(...paragraphs.slice(kept));
  account.scrollTop = session.seats[(awaiting.seat ?? 0) - 1]?.bot ? account.scrollHeight : 0;
}
