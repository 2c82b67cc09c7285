// The best three plans, as the search improves them.

import { stream } from "./api.js";
import { boardFor } from "./boards.js";
import { contrasted } from "./contrast.js";
import { button, byId, html } from "./dom.js";
import { refusalOf } from "./refusal.js";
import { told } from "./told.js";
import { reveal } from "./view.js";
import { percent, signed } from "./words.js";

const INTERVAL_SECONDS = 0.06;

/** Lights up one plan on the board, and numbers the first step of each. Returns what it lit.
 * @param {Scene} scene @param {Action[][]} plans @param {number} active @param {Action[]} legal */
export function mark(scene, plans, active, legal) {
  const root = byId("board");
  for (const ghost of root.querySelectorAll(".ghost")) ghost.remove();
  for (const part of root.querySelectorAll("[data-rank], .marked")) {
    part.removeAttribute("data-rank");
    part.classList.remove("marked");
  }
  const touched = plans.map((actions) => boardFor(scene.session).targets(root, actions, legal));
  for (const [index, parts] of touched.entries()) {
    const ranks = [parts[0]?.getAttribute("data-rank"), index + 1].filter(Boolean).join(", ");
    if (plans.length > 1) parts[0]?.setAttribute("data-rank", ranks);
    for (const part of index === active ? parts : []) part.classList.add("marked");
  }
  return touched[active] ?? [];
}

export class Hints {
  #control = new AbortController();
  /** @type {Suggestion[]} */ #plans = [];
  #active = 0;
  /** The plan whose pieces were last scrolled into view. */
  #revealed = "";
  #play;

  /** @param {(actions: string[]) => void} play */
  constructor(play) {
    this.#play = play;
    // On a narrow screen the hints lie side by side, and the one that is swiped to is marked.
    const list = byId("hints");
    list.addEventListener("scroll", () => {
      const share = list.scrollLeft / (list.scrollWidth - list.clientWidth);
      list.children[Math.round(share * (list.children.length - 1))]?.dispatchEvent(new Event("swiped"));
    });
  }

  get isOpen() {
    return !byId("hints").hidden;
  }

  close() {
    this.#control.abort();
    [this.#plans, this.#active, this.#revealed] = [[], 0, ""];
    byId("hints").replaceChildren();
    byId("hints").hidden = true;
    byId("hint").ariaPressed = "false";
  }

  /** @param {Scene} scene */
  async open(scene) {
    this.close();
    this.#control = new AbortController();
    const { signal } = this.#control;
    byId("hints").hidden = false;
    const against = scene.session.seats.length > 1 ? "ahead of the best rival" : "over the target";
    byId("lead").textContent = `Lead: the points by which you can expect to end ${against}.`;
    byId("hints").ariaBusy = byId("hint").ariaPressed = "true";
    const request = { position: { text: scene.session.text }, intervalSeconds: INTERVAL_SECONDS };
    try {
      await stream("Analyze", request, (reply) => this.#show(scene, reply.suggestions), signal);
      byId("hints").ariaBusy = "false";
    } catch (error) {
      if (signal.aborted) return;
      this.close();
      byId("complaint").textContent = refusalOf(error, scene.session);
    }
  }

  /** The rows stay while their contents change, so that no click on one is lost. @param {Scene} scene @param {Suggestion[]} plans */
  #show(scene, plans) {
    this.#plans = plans;
    for (const [index, plan] of plans.entries()) {
      const row = byId("hints").children[index] ?? byId("hints").appendChild(this.#row(scene, index));
      const isClose = index ? plan.closeToBest : plans.some((other) => other.closeToBest);
      const texts = {
        figures: `${percent(plan.winChance)} to win · lead ${signed(plan.lead)}`,
        close: isClose ? "too close to call" : "",
        plan: plan.words,
      };
      for (const [name, text] of Object.entries(texts)) {
        row.querySelector(`.${name}`)?.replaceChildren(...told(text, scene.session));
      }
      // A fact that needs a picture is a step, and the board shows how those differ.
      const facts = contrasted(plan, plans).flatMap(({ words, isOwn }) => {
        const parts = told(words, scene.session);
        return parts.length > 1 ? [] : [" · ", html(isOwn ? "strong" : "span", {}, ...parts)];
      });
      row.querySelector(".reasons")?.replaceChildren(...facts.slice(1));
    }
    this.#mark(scene, this.#active);
  }

  /** @param {Scene} scene @param {number} index */
  #row(scene, index) {
    const point = () => this.#mark(scene, index);
    const play = () => this.#play(this.#plans[index]?.actions.map((action) => action.text) ?? []);
    const head = html(
      "div",
      { class: "spread" },
      html("span", { class: "rank" }, String(index + 1)),
      html("p", {}, html("b", { class: "figures" }), " ", html("span", { class: "close" })),
      button("Play", play, { "aria-label": `Play plan ${index + 1}` }),
    );
    const words = ["plan", "reasons"].map((name) => html("p", { class: name }));
    return html("li", { pointerenter: point, focusin: point, swiped: point }, head, ...words);
  }

  /** @param {Scene} scene @param {number} active */
  #mark(scene, active) {
    this.#active = active;
    for (const [index, row] of [...byId("hints").children].entries()) row.classList.toggle("active", index === active);
    const plans = this.#plans.map((plan) => plan.actions);
    const marked = mark(scene, plans, active, scene.legal);
    const key = `${this.#plans[active]?.words} ${byId("turn").offsetHeight}`;
    if (key !== this.#revealed) reveal(marked);
    this.#revealed = key;
  }
}
