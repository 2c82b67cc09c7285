// The seven contests, and what each seat would win if the game ended now.

import { html } from "../dom.js";
import { counted, nameOf } from "../words.js";
import { plainTower } from "./art.js";
import { COLOURS, wordOf } from "./names.js";
import { piece } from "./piece.js";

/** @param {string} name */
function badge(name) {
  if (name === "tallest") return [plainTower("sand", ["window"])];
  return name === "most_towers" ? [plainTower("sand"), plainTower("sand")] : [plainTower(name)];
}

/** What a seat has in a contest. @param {AsaraSeat} seat @param {string} name */
function entryOf({ towers }, name) {
  if (name === "most_towers") return counted(towers.length, "tower");
  const entered = towers.filter(({ sections }) => name === "tallest" || wordOf(sections[0]?.colour ?? "") === name);
  const heights = entered.map(({ sections }) => sections.length).sort((one, other) => other - one);
  return heights.length ? `${heights.length > 1 ? "heights" : "height"} ${heights.join(", ")}` : "no tower";
}

/** @param {import("./turn.js").Turn} turn @param {AsaraContest} contest */
function contestOf({ scene, position }, { name, firstPrize, secondPrize, points }) {
  const title = COLOURS.includes(name)
    ? `tallest ${name} tower`
    : name.replace("_", " ").replace("tallest", "$& of all");
  const standings = position.seats.map(
    (seat, index) => `${nameOf(scene.session.seats, index + 1)} wins ${points[index]} (${entryOf(seat, name)})`,
  );
  const shares = points.map((won, index) => won > 0 && html("b", { "data-seat": index + 1 }, String(won)));
  return piece(
    {
      key: `prize ${name}`,
      kind: "contest",
      label: `${title}: ${firstPrize} points, and ${secondPrize} for second. Now ${standings.join("; ")}`,
      about: "Ties share the prizes, which are paid when the game ends.",
    },
    html("span", { class: "trophy" }, ...badge(name)),
    html(
      "span",
      { class: "terms" },
      html("span", {}, name.split("_")[0]),
      html("span", {}, `${firstPrize} / ${secondPrize}`),
    ),
    html("span", { class: "shares" }, ...shares),
  );
}

/** @param {import("./turn.js").Turn} turn */
export const prizes = (turn) =>
  html(
    "div",
    { class: "quarter prizes", role: "group", "aria-label": "Prizes" },
    html("div", { class: "sign" }, html("h2", {}, "Prizes as they stand"), html("small", {}, "first / second")),
    html("div", { class: "contests" }, ...turn.position.contests.map((contest) => contestOf(turn, contest))),
  );
