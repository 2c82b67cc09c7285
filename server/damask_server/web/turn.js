// The panel that says who is to do what, and the move list.

import { showAccount } from "./account.js";
import { boardFor } from "./boards.js";
import { button, byId, html } from "./dom.js";
import { actionList } from "./generic.js";
import { capitalised, named, nameOf } from "./words.js";

/** How long the button that uncovers secrets waits, so that no stray tap of the last player lands on it. */
const HAND_OVER_MILLISECONDS = 600;

/** @param {Scene} scene */
const isChoosing = ({ legal, tried }) => legal.length > 0 || tried !== undefined;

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
  if (scene.lingers) return `${nameOf(seats, scene.viewer ?? 0)}: look before you pass the screen`;
  if (scene.covered) return `Pass the screen to ${name}`;
  return isChoosing(scene) ? `${name}: ${boardFor(scene.session).prompt(scene)}` : `${name} is playing…`;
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

/** @param {string} name @param {() => void} uncover */
function claim(name, uncover) {
  const control = button(`I am ${name}`, uncover, { class: "primary", disabled: true });
  setTimeout(() => control.removeAttribute("disabled"), HAND_OVER_MILLISECONDS);
  return control;
}

/** @param {Scene} scene @param {Hands} hands @param {() => void} uncover */
export function showControls(scene, hands, uncover) {
  const { seats } = scene.session;
  /** @type {Node[]} */
  let controls = isChoosing(scene) ? boardFor(scene.session).controls(scene, hands) : [];
  const { result } = scene.awaiting;
  if (result) controls = [html("p", { class: "ruling" }, named(result.words, seats)), scoreTable(result, seats)];
  if (scene.lingers) controls = [button("Hide my secrets", uncover, { class: "primary" })];
  if (scene.covered) controls = [claim(nameOf(seats, scene.awaiting.seat ?? 0), uncover)];
  // A control that a board hands back again stays in place, so that no quick tap on it is lost.
  if (controls[0] !== byId("controls").firstChild) byId("controls").replaceChildren(...controls);
}

/** @param {Scene} scene @param {Action[]} actions @param {Hands} hands @param {() => void} back */
export function showChoice(scene, actions, hands, back) {
  byId("controls").replaceChildren(actionList(actions, scene.session.seats, hands), button("Back", back));
  byId("controls").querySelector("button")?.focus();
}

/** @param {Scene} scene */
export function showMoves(scene) {
  const [list, { seats }] = [byId("moves"), scene.session];
  list.replaceChildren(
    ...scene.events.map(({ words, seat }) => html("li", { "data-seat": seat }, named(words, seats))),
  );
  list.scrollTop = list.scrollHeight;
  showAccount(scene);
}
