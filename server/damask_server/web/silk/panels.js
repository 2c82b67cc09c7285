// What each seat has, the markers, and how near the end is.

import { button, html } from "../dom.js";
import { scoreBadge, seatPanel } from "../frame/seats.js";
import { explain } from "../frame/tips.js";
import { capitalised, counted, named, nameOf } from "../words.js";
import { icon, nursery, ookami, pictureOf, said, wall, worm } from "./art.js";
import { lastWord } from "./grid.js";

/** @param {import("../dom.js").Child[]} face @param {string} tip @param {string} kind */
const telling = (face, tip, kind) => button(face, () => explain(tip), { class: `piece ${kind}` });

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** @param {Scene} scene @param {SilkPosition} position @param {SilkSeat} seat @param {number} number */
export function seatOf(
  scene,
  { tiles, enclosures, board },
  { points, supply = 0, captured, nurseries, markers },
  number,
) {
  const pasture = sum(tiles.flatMap(({ worms, value }) => worms.map((seat) => (seat === number ? value : 0))));
  const enclosed = sum(enclosures.map((each) => (each.controller === number ? each.points : 0)));
  const score = points + pasture + enclosed - captured;
  const isOver = scene.awaiting.result !== undefined;
  const unbuilt = board.nurseryCount - nurseries.length;
  const sums = `${counted(points, "point")} + ${pasture} for worms on pasture + ${enclosed} for enclosures − ${captured} for captured worms`;
  const progress = html("progress", { max: board.targetPoints, value: points, "aria-label": "Points towards the end" });
  return seatPanel(
    scene,
    number,
    scoreBadge(counted(points, "point")),
    progress,
    telling(
      [html("span", {}, isOver ? "Final score" : "Score so far"), html("b", {}, String(score).replace("-", "−"))],
      `Score ${score} = ${sums}. The score at the end decides who wins. Points alone pay for turning dice, and ${board.targetPoints} of them bring the end.`,
      "silk-score",
    ),
    html(
      "div",
      { class: "silk-stock" },
      telling(
        [icon(worm(number)), said("Worms in supply:"), String(supply)],
        `${counted(supply, "worm")} in the supply.`,
        "silk-count",
      ),
      telling(
        [icon(nursery(number)), said("Nurseries to build:"), String(unbuilt)],
        `${unbuilt} of ${board.nurseryCount} nurseries still to build.`,
        "silk-count",
      ),
      telling(
        [icon(ookami()), said("Worms captured:"), String(captured)],
        `${counted(captured, "worm")} captured by the Ookami. Each costs 1 at the end.`,
        "silk-count",
      ),
    ),
    markers.length > 0 && html("small", {}, `Markers: ${markers.map(lastWord).join(", ")}`),
  );
}

/** @param {Scene} scene @param {SilkPosition} position */
export function goals({ session }, { board, seats, wallsLeft, options }) {
  const markers = board.markers.map(({ marker, points, words }) => {
    const [name, holder] = [lastWord(marker), seats.findIndex((seat) => seat.markers.includes(marker)) + 1];
    const fate = holder ? `${nameOf(session.seats, holder)} has taken it.` : "It is still to be won.";
    const face = [
      icon(pictureOf(name, holder)),
      html(
        "span",
        {},
        html("b", {}, `${capitalised(name)} +${points}`),
        html("small", {}, holder ? nameOf(session.seats, holder) : capitalised(words.replace("be the ", ""))),
      ),
    ];
    const part = telling(
      face,
      `The ${name} marker pays ${counted(points, "point")}, once: ${words}. ${fate}`,
      "silk-marker",
    );
    if (holder) part.dataset.seat = String(holder);
    return part;
  });
  const ending = telling(
    [icon(wall()), `${counted(wallsLeft, "wall")} left · the end comes at ${board.targetPoints} points`],
    `${counted(wallsLeft, "wall")} left. Once someone has ${board.targetPoints} points, the last wall is built or every tile is barren, each other player has one more turn. No game goes beyond round ${options.roundLimit}.`,
    "silk-ending",
  );
  return html(
    "section",
    { class: "silk-goals", "aria-label": "Markers and the end" },
    ending,
    html("div", { class: "silk-markers" }, ...markers),
    board.notice !== "" && html("small", {}, board.notice),
  );
}

/** @param {Scene} scene @param {SilkPosition} position */
export const lastRound = ({ session, awaiting }, { triggeredBy }) =>
  triggeredBy !== undefined &&
  !awaiting.result &&
  html(
    "p",
    { class: "silk-last" },
    named(`Last round: the game ends before seat ${triggeredBy}'s next turn.`, session.seats),
  );
