// Corrects a game. What a seat knows follows from all that has happened, so it is the steps that are edited.

import { button, html, select } from "../dom.js";
import { editTyped } from "../frame/editor.js";
import { movesBySeat } from "../movers.js";
import { counted } from "../words.js";
import { plainly } from "./words.js";

/** @typedef {{kind: string, operands: string[], seat: number}} Step A whole action, or one card that is dealt or seen. */
/** @typedef {"slot" | "card" | "given card" | "facing"} Operand */

/** By the first word of their notation. @type {Record<string, {label: string, operands: Operand[]}>} */
const KINDS = {
  take: { label: "Take", operands: ["slot"] },
  peek: { label: "Peek", operands: ["slot"] },
  flip: { label: "Flip", operands: ["slot", "slot"] },
  "swap-table": { label: "Table swap", operands: ["slot", "slot"] },
  "swap-hand": { label: "Hand swap", operands: ["slot", "given card", "facing"] },
  play: { label: "Play", operands: ["card"] },
  see: { label: "Seen", operands: ["card"] },
  deal: { label: "Dealt", operands: ["card"] },
};
const ADVICE = `These are the game's steps so far. Change any that is wrong. If this is your own view, each card that you
  were shown is a step too, after the take, peek, flip or swap that showed it.`;

/** @param {ShamashPosition} position @param {string} kind */
const operandsOf = ({ options }, kind) =>
  (KINDS[kind]?.operands ?? []).filter((operand) => operand !== "facing" || !options.swapKeepsFacing);

/** A deal that nobody saw needs no steps, and an action that is only begun is dropped.
 * @param {ShamashPosition} position @param {string} text */
function stepsOf(position, text) {
  /** @type {Step[]} */
  const steps = [];
  for (const { seat, move } of movesBySeat(text).filter(({ move }) => move !== "deal ?")) {
    const [kind = "", operand] = move.split(" ");
    if (kind in KINDS) steps.push({ kind, operands: operand ? [operand] : [], seat });
    else steps.at(-1)?.operands.push(operand ?? kind);
  }
  return steps.filter(({ kind, operands }) => operands.length === operandsOf(position, kind).length);
}

/** @param {Step} step @returns {ShamashAction} */
function actionOf({ kind, operands }) {
  const [[slot, card], facing] = [operands.map(Number), operands[2]];
  const lay = facing && `SHAMASH_FACING_${facing.toUpperCase()}`;
  if (kind === "swap-hand") return { swapHand: { slot, give: operands[1] === "?" ? {} : { card }, lay } };
  if (kind === "deal") return { deal: { card: slot } };
  if (["take", "play", "see"].includes(kind)) return { [kind]: slot };
  return { [kind === "swap-table" ? "swapTable" : kind]: { slots: operands.map(Number) } };
}

/** @param {ShamashPosition} position @param {Operand} operand @returns {string[][]} */
function choicesOf({ slots, cards }, operand) {
  if (operand === "slot") return slots.map((_, slot) => [String(slot), `slot ${slot}`]);
  if (operand === "facing") return ["down", "up"].map((facing) => [facing, `face ${facing}`]);
  const named = cards.map(({ candles, objective }, card) => [
    String(card),
    `#${card}: ${counted(candles, "candle")}, ${objective.words}`,
  ]);
  return operand === "card" ? named : [["?", "an unseen card"], ...named];
}

/** @param {ShamashPosition} position @param {string} kind @returns {Step} */
const newStep = (position, kind) => ({
  kind,
  operands: operandsOf(position, kind).map((operand) => choicesOf(position, operand)[0]?.[0] ?? ""),
  seat: 0,
});

/** @param {ShamashPosition} position @param {Step[]} steps @param {(redraw?: boolean) => void} changed */
function fields(position, steps, changed) {
  const unused = position.viewer === undefined ? "see" : "deal";
  const kinds = Object.entries(KINDS).flatMap(([kind, { label }]) => (kind === unused ? [] : [[kind, label]]));
  /** @param {number} at @param {number} removed @param {...Step} added */
  function splice(at, removed, ...added) {
    steps.splice(at, removed, ...added);
    changed();
  }
  const rows = steps.map((step, at) => {
    const name = `Step ${at + 1}`;
    const keyed = (/** @type {string} */ label) => ({ "aria-label": label, "data-key": label });
    const change = () => splice(at, 1, { ...newStep(position, kind.value), seat: step.seat });
    const kind = select(kinds, step.kind, { ...keyed(name), change });
    const operands = operandsOf(position, step.kind).map((operand, index) => {
      const list = select(choicesOf(position, operand), step.operands[index] ?? "", {
        ...keyed(`${name}: ${index && operand === "slot" ? "second slot" : operand}`),
        change: () => {
          step.operands[index] = list.value;
          changed(false);
        },
      });
      return list;
    });
    return html(
      "li",
      { "data-seat": step.seat || undefined },
      html("span", {}, String(at + 1)),
      html("span", { class: "choices" }, kind, ...operands),
      button("+", () => splice(at, 0, newStep(position, "take")), keyed(`Add a step before step ${at + 1}`)),
      button("×", () => splice(at, 1), keyed(`Remove step ${at + 1}`)),
    );
  });
  const add = button("Add a step", () => splice(steps.length, 0, newStep(position, "take")), { "data-key": "add" });
  return [html("p", {}, ADVICE), html("ol", { class: "shamash-steps" }, ...rows), add];
}

/** @type {NonNullable<Board["edit"]>} */
export async function edit({ shamash: position, text }, done) {
  if (!position) return;
  const { options, viewer } = position;
  const deal = viewer === undefined ? [] : position.slots.map(() => ({ deal: {} }));
  editTyped(
    "shamash",
    { options, viewer, steps: stepsOf(position, text) },
    done,
    ({ steps }, changed) => fields(position, steps, changed),
    ({ steps }) => ({ options, viewer, moves: [...deal, ...steps.map(actionOf)] }),
    (refusal) =>
      plainly(refusal).replace(
        /^position\.shamash\.moves\[(\d+)\]: ('[^']*' is not legal(: |, ))?/,
        (_, index) => `Step ${Number(index) - deal.length + 1}: `,
      ),
  );
}
