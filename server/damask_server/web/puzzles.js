// Learn from your mistakes: the worst turns of a review come back, and the engine judges each try.

import { call, viewOf } from "./api.js";
import { boardFor, formFor } from "./boards.js";
import { button, html } from "./dom.js";
import { Preview } from "./frame/preview.js";
import { actionList } from "./generic.js";
import { judge } from "./judge.js";
import { split, truncated } from "./record.js";
import { Stage } from "./stage.js";
import { preferences } from "./store.js";
import { isError, verdictBadge } from "./study.js";
import { told } from "./told.js";
import { counted, named, nameOf } from "./words.js";

const MOST_PUZZLES = 5;

/** The people's costliest turns, the worst first; in a game among bots, anyone's. @param {import("./study.js").Study} study */
export const worstTurns = ({ turns, people }) =>
  turns
    .filter((turn) => isError(turn) && (!people.length || people.includes(turn.seat)))
    .sort((one, other) => other.loss - one.loss)
    .slice(0, MOST_PUZZLES);

/** @param {import("./study.js").Study} study */
export function showPuzzles(study) {
  const [turns, panel] = [worstTurns(study), html("div")];
  const stage = new Stage(study, "Learn from your mistakes", panel);
  let solvedCount = 0;
  /** @param {number} index */
  function pose(index) {
    const turn = turns[index];
    if (!turn) {
      const done = button("Back to the review", () => stage.box.close(), { class: "primary" });
      const words = `You solved ${solvedCount} of ${counted(turns.length, "puzzle")}.`;
      stage.run(async () => panel.replaceChildren(html("p", { role: "status" }, words), done));
      return done.focus();
    }
    const puzzle = new Puzzle(study, stage, turn, (isSolved) => {
      solvedCount += Number(isSolved);
      pose(index + 1);
    });
    panel.replaceChildren(html("h3", {}, `Puzzle ${index + 1} of ${turns.length}`), ...puzzle.parts);
    puzzle.start();
  }
  pose(0);
}

/** The part of a turn that lost the most. It is played on the mover's view, so a try ends where a draw or a sight is due. */
class Puzzle {
  #view = "";
  #hasSeenSolution = false;
  #wasSolved = false;
  #status = html("p", { class: "outcome", role: "status", tabindex: -1 });
  #controls = html("div");
  #ways = html("div", { class: "row" });
  #retry = button("Try again", () => this.start());
  #reveal = button("Show the solution", () => this.#stage.run((signal) => this.#showSolution(signal)));
  #skip = button("Skip", () => this.#leave(this.#wasSolved));
  #next = button("Next", () => this.#leave(this.#wasSolved), { class: "primary" });
  #study;
  #stage;
  #turn;
  #leave;

  /** @param {import("./study.js").Study} study @param {Stage} stage @param {TurnReview} turn @param {(isSolved: boolean) => void} leave */
  constructor(study, stage, turn, leave) {
    this.#study = study;
    this.#stage = stage;
    this.#turn = turn;
    this.#leave = leave;
    const { session } = study.scene;
    const opening = `In turn ${turn.number}, ${nameOf(session.seats, turn.seat)} played: `;
    const played = [opening, ...told(turn.words, session), ". "];
    const note = turn.bestMoveIndex > turn.moveIndex && " The puzzle starts partway through that turn.";
    const story = html("p", { class: "quiet" }, ...played, verdictBadge(turn), note);
    this.parts = [story, this.#status, this.#controls, this.#ways];
  }

  start() {
    this.#stage.run(async (signal) => {
      this.#view ||= await viewOf(truncated(this.#study.text, this.#turn.bestMoveIndex), this.#turn.seat, signal);
      await this.#ask([], signal);
    });
  }

  /** @param {string} words @param {Node[]} ways @param {Node[]} [controls] */
  #say(words, ways, controls = []) {
    this.#status.replaceChildren(...told(words, this.#study.scene.session));
    this.#controls.replaceChildren(...controls);
    this.#ways.replaceChildren(...ways);
    this.#status.focus({ preventScroll: true });
  }

  /** @param {string[]} tried @param {AbortSignal} signal */
  async #after(tried, signal) {
    const scene = { ...(await this.#stage.sceneAfter(this.#view, tried, signal)), viewer: this.#turn.seat };
    const request = { position: { text: scene.position.text }, ...formFor(scene.session) };
    const isOwn = scene.awaiting.seat === this.#turn.seat;
    return { scene, listing: isOwn ? await call("ListActions", request, signal) : undefined };
  }

  /** Offers the next action, or judges the try if it has none. @param {string[]} tried @param {AbortSignal} signal
   * @param {boolean} [hasEnded] @returns {Promise<void>} */
  async #ask(tried, signal, hasEnded = false) {
    const { scene, listing } = await this.#after(tried, signal);
    if (!listing || hasEnded) {
      this.#stage.draw(scene);
      return this.#judge(tried, signal);
    }
    const [board, legal] = [boardFor(scene.session), listing.actions];
    const obvious = (preferences.obvious && board.obvious?.(listing, tried.at(-1) ?? "")) || [];
    if (obvious.length) return this.#ask([...tried, ...obvious], signal);
    const ways = [...(tried.length ? [this.#retry] : []), this.#reveal, this.#skip];
    /** @param {Scene} shown @param {Hands} hands */
    const present = (shown, hands) => {
      this.#say(`Find a better plan: ${board.prompt(shown)}.`, ways, board.controls(shown, hands));
      this.#stage.draw(shown, hands);
    };
    const live = { ...scene, legal, news: [] };
    const preview = new Preview(live, {
      present,
      run: (job) => this.#stage.run(job),
      play: (moves, ends) => this.#stage.run((next) => this.#ask([...tried, ...moves], next, ends)),
      offer: (shown, actions, hands) => {
        const back = button("Back", () => present(shown, hands));
        this.#say("Pick one.", [back], [actionList(actions, scene.session.seats, hands)]);
      },
    });
    present(live, preview);
  }

  /** @param {string[]} tried @param {AbortSignal} signal */
  async #judge(tried, signal) {
    const again = [this.#retry, this.#reveal, this.#skip];
    const played = split(this.#study.text).moves.slice(this.#turn.bestMoveIndex);
    if (tried.every((move, index) => move === played[index])) return this.#say("That is what was played.", again);
    this.#say("The engine is judging your try…", again);
    const turn = await judge(this.#view, tried, this.#study.scene.session.seed, signal);
    if (turn?.verdict === "VERDICT_SOUND") this.#say("Solved: that is a good plan.", [this.#next, this.#reveal]);
    else if (turn && isError(turn)) this.#say(`Not yet: that gives up about ${turn.loss.toFixed(1)} points.`, again);
    else this.#say("The server had no time to judge that.", again);
    if (turn?.verdict === "VERDICT_SOUND" && !this.#hasSeenSolution) this.#wasSolved = true;
  }

  /** @param {AbortSignal} signal */
  async #showSolution(signal) {
    const { scene, listing } = await this.#after([], signal);
    const { actions = [], words = "", reasons = [] } = this.#turn.best ?? {};
    this.#hasSeenSolution = true;
    this.#stage.draw(scene);
    const parts = boardFor(scene.session).targets(this.#stage.board, actions, listing?.actions ?? []);
    for (const part of parts) part.classList.add("marked");
    parts[0]?.scrollIntoView({ block: "nearest" });
    const why = html("p", { class: "quiet" }, named(reasons.join(" · "), scene.session.seats));
    this.#say(`The best plan: ${words}.`, [this.#next, this.#retry], [why]);
  }
}
