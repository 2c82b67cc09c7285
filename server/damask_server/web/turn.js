// The panel that says who is to do what, and the move list.

import { boardFor } from "./boards.js";
import { button, byId, html } from "./dom.js";
import { actionList } from "./generic.js";
import { capitalised, named, nameOf } from "./words.js";

const LONGEST_NEWS = 6;

/** @param {Scene} scene */
export function promptOf(scene) {
  const { seats, atTable } = scene.session;
  const { seat, draws, result } = scene.awaiting;
  if (result) {
    const winners = result.winners.map((each) => nameOf(seats, each));
    return winners.length ? `${winners.join(" and ")} ${winners.length > 1 ? "win" : "wins"}` : "Not a win this time";
  }
  if (draws) {
    const owner = draws.seat ? ` for ${nameOf(seats, draws.seat)}` : "";
    return atTable ? `Enter the draw${owner}: ${draws.words}` : "Drawing…";
  }
  const name = nameOf(seats, seat ?? 0);
  if (scene.covered) return `Pass the screen to ${name}`;
  return scene.legal.length ? `${name}: ${boardFor(scene.session).prompt(scene)}` : `${name} is playing…`;
}

/** @param {NonNullable<Awaiting["result"]>} result @param {Seat[]} seats */
function scoreTable({ scores }, seats) {
  /** @type {(heading: string, cells: number[]) => Node} */
  const row = (heading, cells) =>
    html("tr", {}, html("th", { scope: "row" }, heading), ...cells.map((cell) => html("td", {}, String(cell))));
  const names = [...new Set(scores.flatMap((score) => score.parts.map((part) => part.name)))];
  const pointsFor = (/** @type {string} */ name) =>
    scores.map((score) => score.parts.find((part) => part.name === name)?.points ?? 0);
  const heads = ["Points for", ...scores.map((_, index) => nameOf(seats, index + 1))];
  const totals = scores.map((score) => score.total);
  return html(
    "table",
    { "aria-label": "Final score" },
    html("thead", {}, html("tr", {}, ...heads.map((head) => html("th", { scope: "col" }, head)))),
    html("tbody", {}, ...names.map((name) => row(capitalised(name.replaceAll("_", " ")), pointsFor(name)))),
    html("tfoot", {}, row("Total", totals)),
  );
}

/** @param {Scene} scene @param {Hands} hands @param {() => void} uncover */
export function showControls(scene, hands, uncover) {
  const { seats } = scene.session;
  /** @type {Node[]} */
  let controls = scene.legal.length ? boardFor(scene.session).controls(scene, hands) : [];
  const { result } = scene.awaiting;
  if (result) controls = [html("p", { class: "ruling" }, named(result.words, seats)), scoreTable(result, seats)];
  if (scene.covered)
    controls = [button(`I am ${nameOf(seats, scene.awaiting.seat ?? 0)}`, uncover, { class: "primary" })];
  // A control that a board hands back again stays in place, so that no quick tap on it is lost.
  if (controls[0] !== byId("controls").firstChild) byId("controls").replaceChildren(...controls);
}

/** @param {Scene} scene @param {Action[]} actions @param {Hands} hands @param {() => void} back */
export function showChoice(scene, actions, hands, back) {
  byId("controls").replaceChildren(actionList(actions, scene.session.seats, hands), button("Back", back));
  byId("controls").querySelector("button")?.focus();
}

const seatOf = (/** @type {string} */ words) => /^Seat (\d)/.exec(words)?.[1];

/** How many events there were in the last scene, and in the last one in which a person had to decide. */
const told = { lastScene: 0, lastDecision: 0 };

/** A bot's latest step; or all that others have done since a person last decided. @param {Scene} scene */
function news({ events, session, awaiting, legal }) {
  const isBots = Boolean(session.seats[(awaiting.seat ?? 0) - 1]?.bot);
  const fresh = events.slice(isBots ? told.lastScene : told.lastDecision).map(({ words }) => words);
  told.lastScene = events.length;
  if (awaiting.seat && legal.length) told.lastDecision = events.length;
  const first = isBots ? 0 : fresh.findIndex((words) => seatOf(words) !== String(awaiting.seat));
  return first < 0 || awaiting.result ? [] : fresh.slice(first).slice(-LONGEST_NEWS);
}

/** @param {Scene} scene */
export function showMoves(scene) {
  const [list, { seats, atTable }] = [byId("moves"), scene.session];
  list.replaceChildren(
    ...scene.events.map(({ words }) => html("li", { "data-seat": seatOf(words) }, named(words, seats))),
  );
  list.scrollTop = list.scrollHeight;
  // At a real table a person has these pieces to move, so none of it may be cut off.
  byId("latest").classList.toggle("brief", !atTable);
  byId("latest").textContent = named(
    news(scene)
      .map((words) => (words.endsWith(".") ? words : `${words}.`))
      .join(" "),
    seats,
  );
}
