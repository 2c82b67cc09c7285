// A second board, over the page, for positions that are not the game's. Nothing on it is stored.

import { apply, call } from "./api.js";
import { boardFor, formFor } from "./boards.js";
import { dialog, html, messageOf } from "./dom.js";
import { NO_HANDS } from "./frame/preview.js";
import { genericBoard } from "./generic.js";

export class Stage {
  board = html("div", { class: "stage-board", tabindex: 0, role: "group", "aria-label": "Position" });
  #complaint = html("p", { class: "complaint", role: "alert" });
  #control = new AbortController();
  #study;

  /** @param {import("./study.js").Study} study @param {string} title @param {Node[]} panel */
  constructor(study, title, ...panel) {
    this.#study = study;
    this.box = dialog(title, this.board, html("div", { class: "stage-panel" }, ...panel, this.#complaint));
    this.box.classList.add("stage");
    this.box.addEventListener("close", () => this.#control.abort());
    study.signal.addEventListener("abort", () => this.box.close());
  }

  /** Does a piece of work in place of any that is under way. @param {(signal: AbortSignal) => Promise<void>} job */
  async run(job) {
    this.#control.abort();
    this.#control = new AbortController();
    const { signal } = this.#control;
    this.#complaint.textContent = "";
    this.board.ariaBusy = "true";
    await job(signal).catch((error) => {
      if (!signal.aborted) this.#complaint.textContent = messageOf(error);
    });
    if (!signal.aborted) this.board.ariaBusy = "false";
  }

  /** The position after `moves`, with only their events. @param {string} text @param {string[]} moves @param {AbortSignal} signal
   * @returns {Promise<Scene>} */
  async sceneAfter(text, moves, signal) {
    const { scene } = this.#study;
    const outcome = await apply(text, moves, formFor({ text }), signal);
    const { position } = outcome;
    const svg = boardFor({ text }) === genericBoard ? (await call("RenderPosition", { position }, signal)).svg : "";
    return {
      ...scene,
      ...outcome,
      session: { ...scene.session, text: position.text },
      legal: [],
      news: outcome.events,
      svg,
    };
  }

  /** @param {Scene} scene @param {Hands} [hands] */
  draw(scene, hands = NO_HANDS) {
    this.board.replaceChildren(boardFor(scene.session).draw(scene, hands));
    this.board.querySelector("[data-next]")?.scrollIntoView({ block: "nearest" });
  }
}
