// Steps and plays through a game.

import { pause } from "./api.js";
import { chart, lineSample } from "./chart.js";
import { button, html, svg } from "./dom.js";
import { movesBySeat } from "./movers.js";
import { split, truncated } from "./record.js";
import { Stage } from "./stage.js";
import { branch, preferences } from "./store.js";
import { verdictBadge } from "./study.js";
import { mayTakeBack } from "./takeback.js";
import { told } from "./told.js";
import { nameOf, percent } from "./words.js";

const SHORTEST_PACE = 300;
const ICONS = {
  first: "M2 2h2v12H2zM14 2v12L5 8z",
  back: "M10 2l1.5 1.5L7 8l4.5 4.5L10 14L4 8z",
  next: "M6 2L4.5 3.5L9 8l-4.5 4.5L6 14l6-6z",
  last: "M12 2h2v12h-2zM2 2v12l9-6z",
};

/** The counts of moves at which a seat is to act, and at the end. A step is an action with the draws that follow it.
 * @param {string} text */
function stopsOf(text) {
  const moves = movesBySeat(text);
  return [...moves.flatMap(({ seat }, index) => (seat ? [index] : [])), moves.length];
}

/** @param {import("./study.js").Study} study @param {number} count The moves before the first position shown.
 * @param {(session: Session) => void} open */
export function showReplay(study, count, open) {
  new Replay(study, open).goToMove(count);
}

class Replay {
  #step = 0;
  #isPlaying = false;
  #play = button("Play", () => this.#go(this.#isAtEnd ? 0 : this.#step, !this.#isPlaying), { class: "primary" });
  #slider = html("input", { type: "range", "aria-label": "Step", input: () => this.#go(this.#slider.valueAsNumber) });
  #place = html("span", { class: "place quiet" });
  #told = html("p", { class: "told", "aria-live": "polite" });
  #chances = html("div");
  #study;
  #stops;
  #stage;

  /** @param {import("./study.js").Study} study @param {(session: Session) => void} open */
  constructor(study, open) {
    this.#study = study;
    this.#stops = stopsOf(study.text);
    this.#slider.max = String(this.#stops.length - 1);
    /** @type {(label: string, path: string, key: string) => Node} */
    const stepper = (label, path, key) =>
      button(
        svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: path })),
        () => this.#keys[key]?.(),
        {
          "aria-label": label,
          title: label,
        },
      );
    const before = [stepper("To the start", ICONS.first, "Home"), stepper("Step back", ICONS.back, "ArrowLeft")];
    const after = [stepper("Step forward", ICONS.next, "ArrowRight"), stepper("To the end", ICONS.last, "End")];
    const playOn = button("Play on from here", () => {
      this.#setPlaying(false);
      this.#stage.run(() => this.#playOn(open));
    });
    this.#stage = new Stage(
      study,
      "Replay",
      html("div", { class: "steppers" }, ...before, this.#play, ...after),
      html("div", { class: "spread" }, this.#slider, this.#place),
      this.#told,
      this.#chances,
      html("div", { class: "row" }, playOn),
    );
    const redraw = () => this.#drawChances();
    study.addEventListener("turn", redraw);
    this.#stage.box.addEventListener("close", () => study.removeEventListener("turn", redraw));
    this.#stage.box.addEventListener("keydown", (event) => {
      const command = this.#keys[event.key];
      if (!command || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      command();
    });
    this.#play.focus();
  }

  /** @type {Record<string, () => void>} */
  #keys = {
    Home: () => this.#go(0),
    End: () => this.#go(this.#stops.length - 1),
    ArrowLeft: () => this.#go(this.#step - 1),
    ArrowRight: () => this.#go(this.#step + 1),
    ArrowUp: () => this.goToMove(this.#study.turns.findLast((turn) => turn.moveIndex < this.#count)?.moveIndex ?? 0),
    ArrowDown: () => {
      const next = this.#study.turns.find((turn) => turn.moveIndex > this.#count);
      if (next) this.goToMove(next.moveIndex);
      else this.#go(this.#step + 1);
    },
  };

  get #count() {
    return this.#stops[this.#step] ?? 0;
  }

  get #isAtEnd() {
    return this.#step === this.#stops.length - 1;
  }

  /** @param {number} count */
  goToMove(count) {
    this.#go(this.#stops.findIndex((stop) => stop >= count));
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.#isPlaying = isPlaying;
    this.#play.textContent = isPlaying ? "Pause" : "Play";
  }

  /** @param {number} step @param {boolean} [playsOn] */
  #go(step, playsOn = false) {
    this.#step = Math.max(0, Math.min(step, this.#stops.length - 1));
    this.#setPlaying(playsOn && !this.#isAtEnd);
    this.#slider.value = String(this.#step);
    this.#stage.run(async (signal) => {
      await this.#show(signal);
      if (!this.#isPlaying) return;
      await pause(Math.max(preferences.pace, SHORTEST_PACE), signal);
      this.#go(this.#step + 1, true);
    });
  }

  /** @param {AbortSignal} signal */
  async #show(signal) {
    const { text } = this.#study;
    const before = this.#stops[this.#step - 1] ?? this.#count;
    const moves = split(text).moves.slice(before, this.#count);
    const scene = await this.#stage.sceneAfter(truncated(text, before), moves, signal);
    this.#stage.draw(scene);
    const words = scene.events.map((event) => event.words.replace(/\.?$/, ".")).join(" ");
    this.#told.replaceChildren(...told(this.#step ? words : "The start.", scene.session));
    this.#place.textContent = `${this.#step} of ${this.#stops.length - 1}`;
    this.#drawChances();
  }

  /** The graph, and the review's word on the turn that is being played or is next. */
  #drawChances() {
    const { turns, turnCount, scene } = this.#study;
    const { seats } = scene.session;
    if (!turns.length) return;
    const turn = turns.findLast(({ moveIndex }) => moveIndex <= this.#count);
    const played = this.#isAtEnd ? turn : turns.findLast(({ number }) => number < (turn?.number ?? 0));
    const key = seats.map((_, index) => {
      const chance = played?.winChances[index];
      const figure = chance === undefined ? "" : ` ${percent(chance)}`;
      return html("span", {}, lineSample(index), ` ${nameOf(seats, index + 1)}${figure}`);
    });
    const badge = turn && verdictBadge(turn);
    this.#chances.replaceChildren(
      chart(turns, turnCount, ({ moveIndex }) => this.goToMove(moveIndex), played),
      html("p", { class: "key" }, ...key),
      turn ? html("p", {}, html("b", {}, `Turn ${turn.number}, ${nameOf(seats, turn.seat)} `), badge) : "",
      badge ? html("p", { class: "quiet" }, "Better: ", ...told(turn.best?.words ?? "", scene.session)) : "",
    );
  }

  /** @param {(session: Session) => void} open */
  async #playOn(open) {
    if (this.#isAtEnd) return this.#stage.box.close();
    const { session, awaiting } = this.#study.scene;
    const count = await this.#study.countInGame(this.#count);
    if (awaiting.result || (await mayTakeBack(session, count))) open(branch(session, count));
  }
}
