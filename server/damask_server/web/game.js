// Runs the game: people's entries, the bots' turns and the draws, one piece of work at a time.

import { apply, call, lacksWeights, pause, Refusal, TEXT_ONLY } from "./api.js";
import { boardFor, formFor } from "./boards.js";
import { byId, messageOf, notify } from "./dom.js";
import { movesBySeat } from "./movers.js";
import { rewound, split, truncated } from "./record.js";
import { refusalOf } from "./refusal.js";
import { commonView, sceneOf } from "./scene.js";
import { keep, preferences } from "./store.js";
import { mayTakeBack } from "./takeback.js";
import { Tutor } from "./tutor.js";
import { verbOf } from "./words.js";

/** @typedef {{show(scene: Scene): void, point(actions: Action[], legal: Action[]): void}} Display */

export class Game {
  /** @type {Session | undefined} */ session;
  /** @type {Scene | undefined} */ scene;
  /** @type {number | undefined} */ #uncovered;
  /** A person's last action, until what goes without saying has followed it. */
  #untidy = "";
  /** Whether the last move was made by the person who holds the screen. */
  #hasJustMoved = false;
  #tutor = new Tutor();
  #work = Promise.resolve();
  #pending = 0;
  #control = new AbortController();
  #display;

  /** @param {Display} display */
  constructor(display) {
    this.#display = display;
  }

  /** Changes to another game. @param {Session} session */
  open(session) {
    this.#uncovered = undefined;
    this.#restart(session);
  }

  async undo() {
    const { session } = this;
    const last = session?.marks.at(-1);
    if (!session || last === undefined) return;
    this.#count(1);
    try {
      if (!(await mayTakeBack(session, last)) || this.session?.id !== session.id) return;
      const count = this.session.marks.pop();
      if (count !== undefined) this.#restart(rewound(this.session, count));
    } finally {
      this.#count(-1);
    }
  }

  /** The next step of a hand-over: hides the last person's secrets, or shows the next one's. */
  uncover() {
    this.#uncovered = this.scene?.covered ? this.scene.awaiting.seat : undefined;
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
      this.#hasJustMoved = true;
      if (isOwn) this.#untidy = moves.at(-1) ?? "";
      await this.#advance(session, signal);
    });
  }

  /** Does a piece of work that changes nothing, unless another is under way.
   * @param {(signal: AbortSignal) => Promise<void>} job */
  run(job) {
    if (!this.#pending) this.#enqueue((_, signal) => job(signal));
  }

  /** @param {Session} session */
  #restart(session) {
    this.#control.abort();
    this.#control = new AbortController();
    this.#untidy = "";
    this.#hasJustMoved = false;
    this.session = session;
    keep(session);
    this.#enqueue((current, signal) => this.#advance(current, signal));
  }

  /** @param {(session: Session, signal: AbortSignal) => Promise<void>} job */
  #enqueue(job) {
    const [session, { signal }] = [this.session, this.#control];
    this.#count(1);
    byId("complaint").textContent = "";
    this.#work = this.#work.then(async () => {
      try {
        if (session && !signal.aborted) await job(session, signal);
      } catch (error) {
        if (!signal.aborted) byId("complaint").textContent = session ? refusalOf(error, session) : messageOf(error);
      }
      this.#count(-1);
    });
  }

  /** @param {number} change In the pieces of work that are pending. */
  #count(change) {
    this.#pending += change;
    byId("board").ariaBusy = String(this.#pending > 0);
  }

  /** Makes moves that Undo takes back together. @param {Session} session @param {string[]} moves @param {AbortSignal} signal */
  async #enter(session, moves, signal) {
    const fields = { deal: !session.atTable, seed: session.seed };
    const outcome = await apply(session.text, moves, fields, signal).catch(async (error) => {
      const wider =
        error instanceof Refusal && session.atTable && boardFor(session).widen?.(session.text, moves.join());
      if (!wider) throw error;
      const second = await apply(wider.text, moves, fields, signal);
      session.widened ??= { after: split(session.text).moves.length, start: split(session.text).start };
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
      if (await this.#playForced(session, signal)) continue;
      if (!seat?.bot || this.scene?.lingers) return;
      await this.#botTurn(session, seat, signal);
    }
  }

  /** @param {Session} session @param {Listing} listing @param {AbortSignal} signal */
  async #tidy(session, listing, signal) {
    const moves = preferences.obvious ? boardFor(session).obvious?.(listing, this.#untidy) : [];
    this.#untidy = "";
    if (moves?.length) await this.#enter(session, moves, signal);
    return Boolean(moves?.length);
  }

  /** It leaves no mark, so Undo goes back to a real choice. @param {Session} session @param {AbortSignal} signal */
  async #playForced(session, signal) {
    const isAutomatic = boardFor(session)[this.scene?.awaiting.seat ? "playsForced" : "drawsForced"];
    const [only, other] = (isAutomatic && this.scene?.legal) || [];
    if (!only || other) return false;
    await pause(preferences.pace, signal);
    const fields = { deal: !session.atTable, seed: session.seed };
    setText(session, (await apply(session.text, [only.text], fields, signal)).position.text);
    this.#hasJustMoved = true;
    return true;
  }

  /** @param {Session} session @param {Listing} listing @param {AbortSignal} signal */
  async #show(session, listing, signal) {
    const scene = await sceneOf(session, listing, this.#uncovered, signal, this.#hasJustMoved);
    this.#hasJustMoved = false;
    this.#uncovered = scene.viewer;
    this.scene = scene;
    this.#display.show(scene);
  }

  /** @param {Session} session @param {Seat} seat @param {AbortSignal} signal */
  async #botTurn(session, seat, signal) {
    const { text, seed, atTable } = session;
    const request = { position: { text }, bot: seat.bot, seed, deal: !atTable, ...TEXT_ONLY };
    const turn = await call("PlayTurn", request, signal).catch((error) => {
      if (!lacksWeights(error)) throw error;
      notify("This game has no trained levels, so the ismcts bot plays instead.");
      seat.bot = "ismcts";
      return call("PlayTurn", { ...request, bot: seat.bot }, signal);
    });
    const whole = turn.position.text;
    for (const end of preferences.pace ? steps(turn, split(text).moves.length) : []) {
      const after = truncated(whole, end);
      const { actions, legal } = await witnessed(session, after, signal);
      this.#display.point(actions, legal);
      await pause(preferences.pace, signal);
      setText(session, after);
      if (end < split(whole).moves.length) await this.#show(session, await listingOf(session, signal), signal);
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

/** A bot's step as the people at the screen see it, and the actions that seem legal to them before it.
 * @param {Session} session @param {string} after The game after the step. @param {AbortSignal} signal */
async function witnessed(session, after, signal) {
  const [from, to] = await Promise.all([commonView(session, session.text, signal), commonView(session, after, signal)]);
  const { actions: legal } = await call("ListActions", { position: { text: from }, ...formFor(session) }, signal);
  const moves = movesBySeat(to).slice(split(from).moves.length);
  return { actions: moves.flatMap(({ seat, move }) => (seat ? [{ text: move, words: "" }] : [])), legal };
}

/** The count of moves after each step of a bot's turn. A step is a run of actions of one kind, with their draws.
 * @param {Replies["PlayTurn"]} turn @param {number} start */
function steps(turn, start) {
  const moves = movesBySeat(turn.position.text);
  const decisions = moves.flatMap(({ seat, move }, at) => (seat && at >= start ? [{ at, verb: verbOf(move) }] : []));
  const changes = decisions.filter(({ verb }, index) => index && verb !== decisions[index - 1]?.verb);
  return [...changes.map(({ at }) => at), moves.length];
}
