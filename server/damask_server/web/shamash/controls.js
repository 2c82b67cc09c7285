// The turn's panel: what to do next, and the buttons that confirm a preview or take it back.

import { button, html } from "../dom.js";
import { backButton, confirmButton, foldedActions, foreseen } from "../frame/controls.js";
import { cardPicker } from "./deck.js";
import { slotAwaited } from "./news.js";
import { aboutHeld, aboutSlot } from "./words.js";

/** @typedef {import("./touch.js").Touch} Touch */

/** @param {Touch} touch */
export function prompt(touch) {
  const { picked, position } = touch;
  if (touch.isReady) return "confirm, or go back";
  if (touch.isLighting) return "play a card";
  if (touch.allows("up")) return "lay it face up or down";
  if (touch.allows("give")) return "pick the card to give";
  if (position.unfinished) return "pick a card on the table";
  if (picked.verb) return picked.verb === "flip" ? "pick a second card to flip" : "pick the card to swap it with";
  if (touch.isAsking) return "choose what to do with it";
  if (position.hasTaken) return "pick a card to peek, flip or swap";
  return position.hasActed ? "pick a card to take" : "pick a card";
}

/** @param {...import("../dom.js").Child} buttons */
const row = (...buttons) => html("div", { class: "row" }, ...buttons);

/** @param {string} words */
const note = (words) => html("p", { class: "foreseen" }, words);

/** @param {Touch} touch @param {Hands} hands */
function confirming(touch, hands) {
  const { scene, position, picked } = touch;
  const other = scene.tried?.moves.includes("up") ? "down" : "up";
  return [
    foreseen(scene),
    note(position.sightsOwed ? "No card is shown until you confirm." : ""),
    row(
      confirmButton(hands),
      picked.swap && button(`Lay it face ${other}`, () => touch.lay(other), { "data-key": "facing" }),
      backButton(hands),
    ),
  ];
}

/** @param {Touch} touch */
function aboutPicked({ picked, position, mover, scene }) {
  const [slot, { seats }] = [position.slots[picked.slot ?? -1], scene.session];
  if (picked.verb === "swap" && slot) return "It can be another card on the table, or one in your hand.";
  if (picked.verb === "flip") return "Both cards turn over, and both players see them.";
  if (slot) return aboutSlot(position, slot, picked.slot ?? 0, seats);
  return picked.held === undefined ? "" : aboutHeld(position, mover, picked.held, seats);
}

/** @param {Touch} touch @param {Hands} hands */
export function controls(touch, hands) {
  const { scene, position } = touch;
  const { draws } = scene.awaiting;
  if (draws) {
    const move = (/** @type {number} */ card) => `${draws.kind} ${card}`;
    const slot = slotAwaited(scene, position);
    const picker = cardPicker(
      position,
      (card) => touch.allows(move(card)),
      (card) => hands.play([move(card)]),
    );
    return [note(`Which card ${draws.seat ? "did you see from" : "is in"} slot ${slot}?`), picker];
  }
  if (touch.isReady) return confirming(touch, hands);
  const seat = position.seats[touch.mover - 1];
  if (touch.isLighting && seat && seat.hand.length < seat.handCount) {
    const fits = (/** @type {number} */ card) => touch.allows(`play ${card}`);
    const picker = cardPicker(position, fits, (card) => touch.play(card));
    return [note("Which card was played?"), picker, ...foldedActions(scene, hands)];
  }
  const facings = /** @type {const} */ (["down", "up"])
    .filter((facing) => touch.allows(facing))
    .map((facing) => button(`Face ${facing}`, () => touch.lay(facing), { "data-key": `lay ${facing}` }));
  const hasBegun = scene.picked !== undefined || scene.tried !== undefined;
  return [
    note(aboutPicked(touch)),
    row(...facings, hasBegun && backButton(hands)),
    ...(scene.picked === undefined ? foldedActions(scene, hands) : []),
  ];
}
