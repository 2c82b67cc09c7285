// Runs the game: people's entries, the bots' turns and the draws, one piece of work at a time.

import { apply, call, lacksWeights, pause, Refusal, TEXT_ONLY } from "./api.js";
import { boardFor, formFor } from "./boards.js";
import { byId, messageOf, notify } from "./dom.js";
import { split, truncated } from "./record.js";
import { refusalOf } from "./refusal.js";
import { sceneOf } from "./scene.js";
import { keep, preferences, shelve } from "./store.js";
import { Tutor } from "./tutor.js";
import { verbOf } from "./words.js";

/** @typedef {{show(scene: Scene): void, point(actions: Action[], legal: Action[]): void}} Display */

export class Game {
  /** @type {Session | undefined} */ session;
  /** @type {Scene | undefined} */ scene;
  /** @type {number | undefined} */ #uncovered;
  /** A person's last action, until what goes without saying has followed it. */
  #untidy = "";
  #tutor = new Tutor();
  #work = Promise.resolve();
  #pending = 0;
  #control = new AbortController();
  #display;

  /** @param {Display} display */
  constructor(display) {
    this.#display = display;
  }

  /** Changes to another game, and shelves this one. @param {Session} session */
  open(session) {
    if (this.session) shelve(this.session);
    this.#uncovered = undefined;
    this.#restart(session);
  }

  undo() {
    const count = this.session?.marks.pop();
    if (!this.session || count === undefined) return;
    this.#restart({ ...this.session, text: truncated(this.session.text, count) });
  }

  uncover() {
    this.#uncovered = this.scene?.awaiting.seat;
    if (this.session) this.#restart(this.session);
  }

  /** @param {string[]} moves @param {boolean} [isAdvised] A hint needs neither the tutor nor tidying. */
  play(moves, isAdvised = false) {
    const { scene } = this;
    // Quick taps at a real table are draws to be queued; any other second click is a slip.
    if (!scene?.legal.length || (this.#pending && !scene.awaiting.draws)) return;
    this.#enqueue(async (session, signal) => {
      const isOwn = !isAdvised && scene.awaiting.seat !== undefined;
      if (isOwn && !(await this.#tutor.allows(scene, moves, signal))) return;
      await this.#enter(session, moves, signal);
      if (isOwn) this.#untidy = moves.at(-1) ?? "";
      await this.#advance(session, signal);
    });
  }

  /** @param {Session} session */
  #restart(session) {
    this.#control.abort();
    this.#control = new AbortController();
    this.#untidy = "";
    this.session = session;
    keep(session);
    this.#enqueue((current, signal) => this.#advance(current, signal));
  }

  /** @param {(session: Session, signal: AbortSignal) => Promise<void>} job */
  #enqueue(job) {
    const [session, { signal }] = [this.session, this.#control];
    byId("board").ariaBusy = String(++this.#pending > 0);
    byId("complaint").textContent = "";
    this.#work = this.#work.then(async () => {
      try {
        if (session && !signal.aborted) await job(session, signal);
      } catch (error) {
        if (!signal.aborted) byId("complaint").textContent = session ? refusalOf(error, session) : messageOf(error);
      }
      byId("board").ariaBusy = String(--this.#pending > 0);
    });
  }

  /** Makes moves that Undo takes back together. @param {Session} session @param {string[]} moves @param {AbortSignal} signal */
  async #enter(session, moves, signal) {
    const fields = { deal: !session.atTable, seed: session.seed };
    const outcome = await apply(session.text, moves, fields, signal).catch(async (error) => {
      const wider =
        error instanceof Refusal && session.atTable && boardFor(session).widen?.(session.text, moves.join());
      if (!wider) throw error;
      const second = await apply(wider.text, moves, fields, signal);
      notify(wider.words);
      return second;
    });
    session.marks.push(split(session.text).moves.length);
    setText(session, outcome.position.text);
  }

  /** Goes on until a person is needed. @param {Session} session @param {AbortSignal} signal */
  async #advance(session, signal) {
    for (;;) {
      const listing = await listingOf(session, signal);
      const seat = session.seats[(listing.awaiting.seat ?? 0) - 1];
      if (seat && !seat.bot && (await this.#tidy(session, listing, signal))) continue;
      if (await drawUnseen(session, listing, signal)) continue;
      await this.#show(session, listing, signal);
      if (!seat?.bot) return;
      await this.#botTurn(session, seat, listing, signal);
    }
  }

  /** @param {Session} session @param {Listing} listing @param {AbortSignal} signal */
  async #tidy(session, listing, signal) {
    const moves = preferences.obvious ? boardFor(session).obvious?.(listing, this.#untidy) : [];
    this.#untidy = "";
    if (moves?.length) await this.#enter(session, moves, signal);
    return Boolean(moves?.length);
  }

  /** @param {Session} session @param {Listing} listing @param {AbortSignal} signal */
  async #show(session, listing, signal) {
    const scene = await sceneOf(session, listing, this.#uncovered, signal);
    this.#uncovered = scene.viewer;
    this.scene = scene;
    this.#display.show(scene);
  }

  /** @param {Session} session @param {Seat} seat @param {Listing} listing @param {AbortSignal} signal */
  async #botTurn(session, seat, listing, signal) {
    const { text, seed, atTable } = session;
    const request = { position: { text }, bot: seat.bot, seed, deal: !atTable, ...TEXT_ONLY };
    const turn = await call("PlayTurn", request, signal).catch((error) => {
      if (!lacksWeights(error)) throw error;
      notify("This game has no trained levels, so the ismcts bot plays instead.");
      seat.bot = "ismcts";
      return call("PlayTurn", { ...request, bot: seat.bot }, signal);
    });
    let legal = listing.actions;
    for (const { actions, end } of preferences.pace ? steps(turn, split(session.text).moves.length) : []) {
      this.#display.point(actions, legal);
      await pause(preferences.pace, signal);
      setText(session, truncated(turn.position.text, end));
      const next = await listingOf(session, signal);
      if (end < split(turn.position.text).moves.length) await this.#show(session, next, signal);
      legal = next.actions;
    }
    setText(session, turn.position.text);
  }
}

/** @param {Session} session @param {AbortSignal} signal */
const listingOf = (session, signal) =>
  call("ListActions", { position: { text: session.text }, ...formFor(session) }, signal);

/** @param {Session} session @param {string} text */
function setText(session, text) {
  session.text = text;
  keep(session);
}

/** Makes a draw that no person is to enter, and says whether there was one.
 * @param {Session} session @param {Listing} listing @param {AbortSignal} signal */
async function drawUnseen(session, { awaiting: { draws }, actions }, signal) {
  if (!draws) return false;
  const isFaceDown = actions.length === 1 && actions[0]?.text === `${draws.kind} ?`;
  if (session.atTable && !isFaceDown && !session.seats[(draws.seat ?? 0) - 1]?.hidden) return false;
  try {
    const moves = session.atTable ? [`${draws.kind} ?`] : [];
    setText(
      session,
      (await apply(session.text, moves, { deal: !session.atTable, seed: session.seed }, signal)).position.text,
    );
    return true;
  } catch (error) {
    if (error instanceof Refusal && session.atTable) return false;
    throw error;
  }
}

/** A bot's turn as steps: actions of one kind in a row, with their draws, and the count of moves after them.
 * @param {Replies["PlayTurn"]} turn @param {number} start */
function steps(turn, start) {
  /** @type {{actions: Action[], end: number}[]} */
  const found = [];
  const waiting = [...turn.actions];
  for (const [offset, move] of split(turn.position.text).moves.slice(start).entries()) {
    const own = move === waiting[0]?.text ? waiting.splice(0, 1) : [];
    const last = found.at(-1);
    const joins = last && (!own.length || verbOf(move) === verbOf(last.actions[0]?.text ?? ""));
    if (joins) found.pop();
    found.push({ actions: [...(joins ? last.actions : []), ...own], end: start + offset + 1 });
  }
  return found;
}
