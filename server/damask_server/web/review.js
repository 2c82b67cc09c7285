// The review: a graph, each seat's skill and luck, and the turns. Replay and the puzzles start from it.

import { stream } from "./api.js";
import { chart, lineSample } from "./chart.js";
import { button, byId, html, messageOf } from "./dom.js";
import { showPuzzles, worstTurns } from "./puzzles.js";
import { split } from "./record.js";
import { showReplay } from "./replay.js";
import { Study, verdictBadge } from "./study.js";
import { told } from "./told.js";
import { nameOf, signed } from "./words.js";

const NOTABLE_LUCK = 0.5;

/** @type {Study | undefined} */
let current;

export function closeReview() {
  current?.close();
  current = undefined;
  byId("review").hidden = true;
}

/** A review of an unfinished game names its viewer's secrets, so it goes when the screen is passed on. @param {Scene} scene */
export function guardReview(scene) {
  const owner = current?.scene.viewer;
  if (owner !== undefined && owner !== scene.viewer && !scene.awaiting.result) closeReview();
}

/** Keeps the Replay button in step, and repeats it beside a result. @param {Scene} scene */
export function offerReplay({ covered, awaiting, position }) {
  const isPossible = !covered && split(position.text).moves.length > 0;
  byId("start-replay").toggleAttribute("disabled", !isPossible);
  if (!isPossible || !awaiting.result) return;
  const again = button("Replay the game", () => byId("start-replay").click());
  byId("controls").append(html("div", { class: "row" }, again));
}

/** The graph comes from a review, which is started unless it is there. @param {Scene} scene @param {(session: Session) => void} open */
export function replay(scene, open) {
  showReplay(current?.text === scene.position.text ? current : startReview(scene, open), 0, open);
}

/** @param {Scene} scene @param {(session: Session) => void} open */
export function review(scene, open) {
  startReview(scene, open);
  byId("review").scrollIntoView({ block: "nearest" });
}

/** @param {Scene} scene @param {(session: Session) => void} open */
function startReview(scene, open) {
  closeReview();
  const study = new Study(scene);
  current = study;
  const { seats: players, seed } = study.scene.session;
  const pick = (/** @type {TurnReview} */ turn) => showReplay(study, turn.moveIndex, open);
  const progress = html("progress", { "aria-label": "Turns reviewed" });
  const [figures, list] = [html("div"), html("ol", { class: "turns" })];
  const head = html("div", { class: "spread" }, html("h2", {}, "Review"), button("Close", closeReview));
  byId("review").replaceChildren(head, progress, figures, list);
  byId("review").hidden = false;
  /** @param {Replies["ReviewGame"]} reply */
  function receive({ turn, turnCount, seats, search, final }) {
    if (turn.number === 1) list.replaceChildren();
    study.add(turn, turnCount);
    Object.assign(progress, { max: turnCount, value: turn.number, hidden: final });
    list.append(turnRow(turn, study.scene.session, pick));
    const note = `${search.cutShort ? "The server was short of time, so this is rough, and later turns may not be judged. " : ""}Pick a turn to see it on the board.`;
    figures.replaceChildren(
      chart(study.turns, turnCount, pick),
      summary(seats, players),
      final ? lesson(study) : "",
      html("p", { class: "quiet" }, note),
    );
  }
  stream("ReviewGame", { position: { text: study.text }, seed }, receive, study.signal).catch((error) => {
    if (!study.signal.aborted) progress.replaceWith(html("p", { class: "complaint", role: "alert" }, messageOf(error)));
  });
  return study;
}

/** @param {Study} study */
function lesson(study) {
  if (!worstTurns(study).length)
    return html("p", {}, "The turns that were judged hold no mistake of yours to learn from.");
  const learn = button("Learn from your mistakes", () => showPuzzles(study), { class: "primary" });
  return html("div", { class: "row" }, learn);
}

/** @param {SeatReview[]} reviews @param {Seat[]} seats */
function summary(reviews, seats) {
  /** @type {[string, (seat: SeatReview) => string | number | false][]} */
  const rows = [
    ["Points lost", (seat) => (seat.turnCount ? seat.loss.toFixed(1) : "not judged")],
    ["Inaccuracies", (seat) => seat.turnCount > 0 && seat.inaccuracyCount],
    ["Mistakes", (seat) => seat.turnCount > 0 && seat.mistakeCount],
    ["Blunders", (seat) => seat.turnCount > 0 && seat.blunderCount],
    ["Luck, in points", (seat) => seat.luck !== undefined && signed(seat.luck)],
  ];
  const heads = reviews.map((_, index) =>
    html("th", { scope: "col" }, lineSample(index), " ", nameOf(seats, index + 1)),
  );
  const body = rows.map(([heading, figure]) => {
    const cells = reviews.map(figure).map((value) => html("td", {}, value === false ? "–" : String(value)));
    return html("tr", {}, html("th", { scope: "row" }, heading), ...cells);
  });
  return html("table", {}, html("thead", {}, html("tr", {}, html("td"), ...heads)), html("tbody", {}, ...body));
}

/** @param {TurnReview} turn @param {Session} session @param {(turn: TurnReview) => void} replay */
function turnRow(turn, session, replay) {
  const [verdict, luck] = [verdictBadge(turn), turn.luck[turn.seat - 1] ?? 0];
  const head = html(
    "span",
    {},
    html("b", {}, `${turn.number}. ${nameOf(session.seats, turn.seat)} `),
    verdict,
    turn.verdict === "VERDICT_SKIPPED" && html("span", { class: "quiet" }, "not judged"),
    Math.abs(luck) >= NOTABLE_LUCK && html("span", { class: "quiet" }, ` luck ${signed(luck)}`),
  );
  const better = verdict && html("span", { class: "quiet" }, "Better: ", ...told(turn.best?.words ?? "", session));
  const parts = [head, html("span", {}, ...told(turn.words, session)), better];
  return html(
    "li",
    { "data-seat": turn.seat },
    button(parts, () => replay(turn)),
  );
}
