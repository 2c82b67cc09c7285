// The chances of winning through a game.

import { svg } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, EDGE] = [340, 130, 42, 9];
const DASHES = ["none", "6 3", "2 3", "8 3 2 3", "12 4", "1 5"];

/** A seat's line. Each has its own dashes as well as its own colour. @param {number} index @param {string} points */
const line = (index, points) =>
  svg("polyline", { points, "data-seat": index + 1, "stroke-dasharray": DASHES[index], class: "line" });

/** @param {number} index */
export const lineSample = (index) =>
  svg("svg", { width: 22, height: 8, "aria-hidden": "true" }, line(index, "0,4 22,4"));

/** @param {TurnReview[]} turns @param {number} turnCount @param {(turn: TurnReview) => void} replay
 * @param {TurnReview} [current] Is marked. */
export function chart(turns, turnCount, replay, current) {
  const step = (WIDTH - LEFT - EDGE) / Math.max(1, turnCount - 1);
  const x = (/** @type {TurnReview} */ turn) => LEFT + (turn.number - 1) * step;
  const y = (/** @type {number} */ chance) => EDGE + (1 - chance) * (HEIGHT - 2 * EDGE);
  const known = turns.filter((turn) => turn.winChances.length);
  const grid = [0, 0.5, 1].flatMap((chance) => [
    svg("line", { x1: LEFT, x2: WIDTH - EDGE, y1: y(chance), y2: y(chance), class: "grid" }),
    svg("text", { x: LEFT - 5, y: y(chance) + 4 }, `${chance * 100}%`),
  ]);
  const lines = (known[0]?.winChances ?? []).map((_, seat) =>
    line(seat, known.map((turn) => `${x(turn)},${y(turn.winChances[seat] ?? 0)}`).join(" ")),
  );
  const slips = known.map((turn) =>
    svg("circle", { cx: x(turn), cy: y(turn.winChances[turn.seat - 1] ?? 0), r: 4, "data-verdict": turn.verdict }),
  );
  const columns = known.map((turn) =>
    svg(
      "rect",
      { x: x(turn) - step / 2, width: step, height: HEIGHT, click: () => replay(turn) },
      svg("title", {}, `Turn ${turn.number}: ${turn.words}`),
    ),
  );
  const attributes = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, class: "chart", role: "img" };
  return svg(
    "svg",
    { ...attributes, "aria-label": "Chances of winning, turn by turn" },
    ...grid,
    current && svg("line", { x1: x(current), x2: x(current), y1: 0, y2: HEIGHT, class: "cursor" }),
    ...lines,
    ...slips,
    ...columns,
  );
}
