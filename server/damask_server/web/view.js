// Keeps the next step on the screen. On a narrow one, the turn's panel lies over the foot of the board.

import { byId } from "./dom.js";

const MARGIN = 14;

/** Scrolls as little as will show the parts clear of the panel. The first ones win if not all fit.
 * @param {Element[]} parts */
export function reveal(parts) {
  const panel = byId("turn");
  const isOver = getComputedStyle(panel).position === "sticky";
  const floor = innerHeight - (isOver ? panel.offsetHeight : 0);
  let [top, bottom] = [Infinity, -Infinity];
  for (const box of parts.map((part) => part.getBoundingClientRect())) {
    const [higher, lower] = [Math.min(top, box.top), Math.max(bottom, box.bottom)];
    if (top === Infinity || lower - higher <= floor) [top, bottom] = [higher, lower];
  }
  if (!parts.length || (top >= 0 && bottom <= floor)) return;
  const margin = Math.max(0, Math.min(MARGIN, (floor - bottom + top) / 2));
  const behavior = matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth";
  scrollBy({ top: top < 0 ? top - margin : Math.min(top, bottom - floor + margin), behavior });
}

/** Shows a part of the board that a control belongs to, which is the page's or a dialog's.
 * @param {Element} control @param {string} selector */
export function revealFor(control, selector) {
  const box = control.closest("dialog");
  if (box) box.querySelector(selector)?.scrollIntoView({ block: "nearest" });
  else reveal([...byId("board").querySelectorAll(selector)]);
}

/** The step that was last shown, so that a player who scrolls away is not pulled back until the next one. */
let shown = "";

/** Shows the result, or the part of the board that has `data-next`, whose value names the step. @param {Scene} scene */
export function revealNextStep({ awaiting }) {
  const part = awaiting.result ? byId("turn") : byId("board").querySelector("[data-next]");
  const step = awaiting.result ? "result" : (part?.getAttribute("data-next") ?? "");
  if (part && step !== shown) {
    if (awaiting.result) byId("side").scrollTo(0, 0);
    reveal([part]);
  }
  shown = step;
}
