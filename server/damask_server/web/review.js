// The review: a graph, each seat's skill and luck, and the turns.

import { stream } from "./api.js";
import { chart, lineSample } from "./chart.js";
import { button, byId, html, messageOf } from "./dom.js";
import { branch } from "./store.js";
import { named, nameOf, signed } from "./words.js";

/** @type {Record<string, string>} */
const VERDICTS = { VERDICT_INACCURACY: "Inaccuracy", VERDICT_MISTAKE: "Mistake", VERDICT_BLUNDER: "Blunder" };
const NOTABLE_LUCK = 0.5;

let control = new AbortController();
let holdsSecrets = false;

export function closeReview() {
  control.abort();
  byId("review").hidden = true;
}

/** A review of an unfinished game names its viewer's secrets, so it goes when the screen is passed on. @param {Scene} scene */
export function guardReview(scene) {
  if (holdsSecrets && scene.covered) closeReview();
}

/** @param {Scene} scene @param {(session: Session) => void} open */
export async function review({ session: live, position, viewer }, open) {
  closeReview();
  control = new AbortController();
  holdsSecrets = viewer !== undefined;
  const [session, { signal }] = [structuredClone(live), control];
  const replay = (/** @type {TurnReview} */ turn) => open(branch(session, turn.moveIndex));
  const progress = html("progress", { "aria-label": "Turns reviewed" });
  const [figures, list] = [html("div"), html("ol", { class: "turns" })];
  const head = html("div", { class: "spread" }, html("h2", {}, "Review"), button("Close", closeReview));
  byId("review").replaceChildren(head, progress, figures, list);
  byId("review").hidden = false;
  byId("review").scrollIntoView({ block: "nearest" });
  /** @type {TurnReview[]} */
  let turns = [];
  /** @param {Replies["ReviewGame"]} reply */
  function receive({ turn, turnCount, seats, search, final }) {
    if (turn.number === 1) list.replaceChildren();
    turns = [...turns.filter(({ number }) => number < turn.number), turn];
    Object.assign(progress, { max: turnCount, value: turn.number, hidden: final });
    list.append(turnRow(turn, session.seats, replay));
    const note = `${search.cutShort ? "The server was short of time, so this is rough, and later turns may not be judged. " : ""}Pick a turn to replay from there.`;
    figures.replaceChildren(
      chart(turns, turnCount, replay),
      summary(seats, session.seats),
      html("p", { class: "quiet" }, note),
    );
  }
  try {
    await stream("ReviewGame", { position, seed: session.seed }, receive, signal);
  } catch (error) {
    if (!signal.aborted) progress.replaceWith(html("p", { class: "complaint", role: "alert" }, messageOf(error)));
  }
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

/** @param {TurnReview} turn @param {Seat[]} seats @param {(turn: TurnReview) => void} replay */
function turnRow(turn, seats, replay) {
  const [verdict, luck] = [VERDICTS[turn.verdict], turn.luck[turn.seat - 1] ?? 0];
  const head = html(
    "span",
    {},
    html("b", {}, `${turn.number}. ${nameOf(seats, turn.seat)} `),
    verdict && html("span", { class: "verdict", "data-verdict": turn.verdict }, `${verdict} ${signed(-turn.loss)}`),
    turn.verdict === "VERDICT_SKIPPED" && html("span", { class: "quiet" }, "not judged"),
    Math.abs(luck) >= NOTABLE_LUCK && html("span", { class: "quiet" }, ` luck ${signed(luck)}`),
  );
  const better = verdict && html("span", { class: "quiet" }, `Better: ${named(turn.best?.words ?? "", seats)}`);
  const parts = [head, html("span", {}, named(turn.words, seats)), better];
  return html(
    "li",
    { "data-seat": turn.seat },
    button(parts, () => replay(turn)),
  );
}
