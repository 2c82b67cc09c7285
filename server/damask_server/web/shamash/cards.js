// Draws the cards. A light one lies face up or is held; a dark one lies face down.

import { html, svg } from "../dom.js";

const FLAME = "M1-7C0-3 4.5-2 4.5 2A4.5 4.5 0 0 1-4.5 2C-4.5 0-3.5-1-3-2.5L-1.8-.5C-2.5-3.5-1-6 1-7Z";
const STAR = "M0-7L2-3.5H6L4 0L6 3.5H2L0 7L-2 3.5H-6L-4 0L-6-3.5H-2Z";
/** Paths within 7 of the origin. */
const ICONS = {
  lit: FLAME,
  hand: "M-4 1V-4.5H-2.3V-1H-1.8V-6.5H0V-1H.5V-6H2.2V-1H2.7V-4H4.4V3Q4 6.5 0 6.5Q-3 6.5-4.5 4L-7 0L-5.7-1Z",
  shamash: STAR,
  take: "M-1.5-7H1.5V-2H5L0 3L-5-2H-1.5ZM-6 4.5H6V7H-6Z",
  peek: "M-7 0Q0-9 7 0Q0 9-7 0ZM-3 0A3 3 0 0 0 3 0A3 3 0 0 0-3 0ZM-1.5 0A1.5 1.5 0 0 1 1.5 0A1.5 1.5 0 0 1-1.5 0Z",
  flip: "M-7 4A6 7 0 0 1 4-2L6-4V3H-1L2 0A4 5 0 0 0-4.5 4Z",
  swap: "M-6-4H2V-7L7-3L2 1V-2H-6ZM6 2H-2V-1L-7 3L-2 7V4H6Z",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  svg("svg", { viewBox: "-7 -7 14 14", class: "shamash-icon", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/** A candle that stands on (x, y). @param {number} x @param {number} y @param {boolean} isLit */
export const candle = (x, y, isLit) =>
  svg(
    "g",
    { transform: `translate(${x} ${y})` },
    isLit && svg("circle", { class: "halo", cy: -23, r: 7.5 }),
    svg("path", { class: "wick", d: "M0-16V-20" }),
    svg("rect", { class: "wax", x: -3, y: -16, width: 6, height: 16, rx: 1.5 }),
    isLit && svg("path", { class: "flame", d: FLAME, transform: "translate(0 -23.5) scale(.85)" }),
  );

/** @param {number} count @param {boolean} areLit */
const candles = (count, areLit) =>
  svg(
    "svg",
    { viewBox: "-21 -31 42 35", class: "candles", "aria-hidden": "true" },
    ...Array.from({ length: count }, (_, at) => candle(13 * at - 6.5 * (count - 1), 0, areLit)),
    svg("path", { class: "dish", d: "M-19 0H19L16 4H-16Z" }),
  );

/** @param {number} number @param {ShamashCard} card @param {"up" | "down" | "played"} [how] */
export function face(number, card, how = "up") {
  const values = /** @type {const} */ ([
    ["lit", card.litPoints],
    ["hand", card.handPoints],
    ["shamash", card.shamashPoints],
  ]);
  return html(
    "span",
    { class: `shamash-card ${how}`, "data-card": number },
    html("span", { class: "number" }, `#${number}`),
    candles(card.candles, how === "played"),
    html(
      "span",
      { class: "values" },
      ...values.map(([name, points]) =>
        html("span", { "data-value": name }, icon(name), String(points), spoken(` ${name}`)),
      ),
    ),
    html("span", { class: "objective" }, html("strong", {}, `+${card.handlePoints}`), ` if ${card.objective.words}`),
  );
}

/** What a screen reader says of a card, and the eye gets from its picture. @param {string} words */
export const spoken = (words) => html("span", { class: "spoken" }, `${words}. `);

export const back = () =>
  html(
    "span",
    { class: "shamash-card back" },
    svg(
      "svg",
      { viewBox: "-13 -13 26 26", "aria-hidden": "true" },
      svg("circle", { r: 12 }),
      svg("circle", { r: 10.5, "stroke-dasharray": "0.1 2.1", "stroke-linecap": "round" }),
      svg("path", { d: FLAME }),
    ),
  );

/** A card that is turning face up, and has yet to be seen. */
export const blank = () => html("span", { class: "shamash-card blank" }, "?");

export const vacancy = () => html("span", { class: "shamash-card vacant" });

/** @param {ShamashPosition} position @param {number | undefined} number @param {"up" | "down" | "played"} [how] */
export function cardOf({ cards }, number, how) {
  const card = cards[number ?? -1];
  return number !== undefined && card ? face(number, card, how) : back();
}
