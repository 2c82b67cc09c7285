// The wheel. The arm stays at the top, so that cube 1 is always beside it, and the spokes turn beneath.

import { button, html, svg } from "../dom.js";
import { explain } from "../frame/tips.js";
import { counted } from "../words.js";
import { ABOUT_ARM, aboutCube, explaining, tell } from "./about.js";
import { cube, MOTIFS, nameOfEnum, wordsFor } from "./pieces.js";
import { placeOnTrack, track, trackArrow } from "./track.js";

const [EDGE, NUMBERS, GROOVE, RIM, HUB] = [188, 178, 143, 124, 70];
const WAYS = [
  { word: "cw", label: "Clockwise", arrow: "↻", sign: 1, radius: 165 },
  { word: "ccw", label: "Anticlockwise", arrow: "↺", sign: -1, radius: 120 },
];

/** @param {number} share Of a full turn, clockwise from the arm. @param {number} radius */
const polar = (share, radius) => ({
  x: radius * Math.sin(share * 2 * Math.PI),
  y: -radius * Math.cos(share * 2 * Math.PI),
});

/** @param {DamaskPosition} position */
function frame({ options: { spokes }, toSpoke, wheel }) {
  const rods = Array.from({ length: 2 * spokes }, (_, step) => {
    const isOrnate = (step - toSpoke) % spokes === 0;
    const jewels = [88, 108].map((at) =>
      svg("path", { d: MOTIFS.concave, transform: `translate(0 ${-at}) scale(1.15)` }),
    );
    const attributes = { class: isOrnate ? "spoke ornate" : "spoke", transform: `rotate(${(180 * step) / spokes})` };
    return svg("g", attributes, svg("line", { y1: -HUB, y2: -RIM }), ...(isOrnate ? jewels : []));
  });
  const numbers = wheel.map((_, index) =>
    svg("text", polar((index + 1) / (wheel.length + 1), NUMBERS), String(index + 1)),
  );
  return svg(
    "svg",
    { viewBox: `${-EDGE} ${-EDGE} ${2 * EDGE} ${2 * EDGE}`, "aria-hidden": "true" },
    ...rods,
    svg(
      "g",
      { class: "ring" },
      ...["rim", "groove"].map((name) => svg("circle", { r: GROOVE, class: name })),
      ...numbers,
    ),
    track(wheel.length),
    svg("path", { d: `M-4 ${-HUB}L-7-160L0-180L7-160L4 ${-HUB}Z`, class: "arm" }),
    svg("circle", { r: HUB, class: "hub" }),
  );
}

/** An arrow beside a run. @param {number[]} run @param {(typeof WAYS)[number]} way @param {number} slots */
function arrow(run, { word, sign, radius }, slots) {
  const first = (run[0] ?? 0) + 1;
  const length = (((run.at(-1) ?? 0) + 1 - first) * sign + slots) % slots;
  const end = (first + sign * length) / slots;
  const [from, to] = [polar(first / slots, radius), polar(end, radius)];
  const d = `M${from.x} ${from.y}A${radius} ${radius} 0 ${Number(length > slots / 2)} ${Number(sign > 0)} ${to.x} ${to.y}`;
  const head = svg("polygon", {
    points: `0,-7 ${12 * sign},0 0,7`,
    transform: `rotate(${360 * end}) translate(0 ${-radius})`,
  });
  const onRing = svg("g", { class: "ring" }, svg("path", { d }), head);
  return svg("g", { class: `run ${word}` }, onRing, trackArrow(run, sign, slots - 1));
}

/** @param {DamaskPosition} position */
function countdown({ toSpoke, toTax, phase }) {
  if (phase === "PHASE_OVER") return [html("span", {}, html("b", {}, "Over"))];
  const spoke = toSpoke > 0 ? [html("b", {}, String(toSpoke)), "to the ornate spoke"] : ["Ornate spoke reached"];
  const tax = toTax > 1 ? `tax after ${counted(toTax, "refill")}` : toTax ? "then the tax" : "tax now";
  return [html("span", {}, ...spoke), html("span", { class: "quiet" }, tax)];
}

/** Arrow keys walk round the ring, which is one stop for Tab. @param {HTMLElement[]} buttons @param {Event} event */
function walk(buttons, event) {
  const step = event instanceof KeyboardEvent && { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const at = buttons.findIndex((each) => each.matches(":focus"));
  buttons[(at + step + buttons.length) % buttons.length]?.focus();
}

/** @param {DamaskPosition} position @param {Scene} scene @param {Hands} hands */
export function wheel(position, scene, hands) {
  const { legal } = scene;
  const colours = position.wheel.map(nameOfEnum);
  const [picture, arrows] = [frame(position), svg("g")];
  const [centre, hub] = [html("div", { class: "centre" }), explaining("arm", ABOUT_ARM, ...countdown(position))];
  const mayTake = legal.some((action) => action.text.startsWith("take "));
  let pinned = -1;

  /** Shows both runs from a cube, or with -1 neither. @param {number} index */
  function preview(index) {
    const runs = WAYS.flatMap((way) => {
      const take = legal.find((action) => action.text === `take ${index + 1} ${way.word}`);
      return take ? [{ way, take, run: take.effect?.damask?.wheelIndexes ?? [] }] : [];
    });
    arrows.replaceChildren(...runs.map(({ way, run }) => arrow(run, way, colours.length + 1)));
    const choices = runs.map(({ way, take, run }) => {
      const cubes = run.map((at) => colours[at] ?? "");
      const label = `${way.label}: ${cubes.map(wordsFor).join(", ")}`;
      const face = [
        html("span", {}, `${way.arrow} ${way.label}`),
        html("span", { class: "things" }, ...cubes.map((each) => cube(each))),
      ];
      return button(face, () => hands.play([take.text]), {
        class: `way ${way.word}`,
        "aria-label": label,
        "data-key": take.text,
      });
    });
    centre.replaceChildren(...(choices.length ? choices : [hub]));
    for (const [at, each] of buttons.entries()) {
      each.classList.toggle("faded", index >= 0 && !runs.some(({ run }) => run.includes(at)));
      each.classList.toggle("chosen", at === index);
      each.tabIndex = at === Math.max(0, index) ? 0 : -1;
    }
  }

  const buttons = colours.map((colour, index) => {
    const pin = () => {
      pinned = index;
      preview(index);
      centre.querySelector("button")?.focus({ preventScroll: true });
    };
    const about = () => tell(aboutCube(colour, index), scene, `take ${index + 1} cw`);
    const each = button(cube(colour), mayTake ? pin : about, {
      class: "piece",
      "aria-label": `Cube ${index + 1}, ${wordsFor(colour)}`,
      "data-key": `cube ${index}`,
      pointerenter: () => mayTake && pinned < 0 && preview(index),
      focus: () => mayTake && preview(index),
      keydown: (event) => walk(buttons, event),
    });
    const places = {
      ring: polar((index + 1) / (colours.length + 1), GROOVE),
      track: placeOnTrack(index, colours.length),
    };
    for (const [rim, { x, y }] of Object.entries(places)) {
      each.style.setProperty(`--${rim}`, `${50 + (50 * y) / EDGE}% auto auto ${50 + (50 * x) / EDGE}%`);
    }
    return each;
  });
  const unpin = () => {
    pinned = -1;
    preview(-1);
  };
  picture.append(arrows);
  picture.addEventListener("click", () => (pinned < 0 ? explain(ABOUT_ARM) : unpin()));
  preview(-1);
  const attributes = {
    class: "wheel",
    role: "group",
    "aria-label": "Wheel",
    pointerleave: () => pinned < 0 && unpin(),
  };
  return html("div", attributes, picture, ...buttons, centre);
}
