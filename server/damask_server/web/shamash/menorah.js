import { svg } from "../dom.js";
import { candle } from "./cards.js";

const [PITCH, HOLDERS] = [22, 8];

/** The lamp, with the Shamash in its middle. @param {number[]} lighters The seat that lit each candle, in order. */
export function menorah(lighters) {
  const offsets = Array.from({ length: HOLDERS }, (_, at) => PITCH * (at - HOLDERS / 2 + Number(at >= HOLDERS / 2)));
  const arms = offsets.filter((x) => x > 0).map((x) => `M${-x} 0A${x} ${x * 0.55} 0 0 0 ${x} 0`);
  const cup = (/** @type {number} */ x, y = 0) => svg("path", { class: "dish", d: `M${x - 6} ${y}h12l-3 5h-6Z` });
  return svg(
    "svg",
    { viewBox: "-100 -45 200 115", class: "shamash-menorah", "aria-hidden": "true" },
    svg("path", { class: "arms", d: `${arms.join("")}M0-10V60` }),
    svg("path", { class: "dish", d: "M-26 66Q-22 58 0 57Q22 58 26 66Z" }),
    candle(0, -12, true),
    cup(0, -12),
    ...offsets.map((x, at) =>
      svg("g", { "data-seat": lighters[at] }, lighters[at] !== undefined && candle(x, 0, true), cup(x)),
    ),
  );
}
