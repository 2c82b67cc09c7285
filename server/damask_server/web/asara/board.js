// Asara's board. It draws the typed position, and leaves it to the server to say what is legal.

import { html } from "../dom.js";
import { backButton, confirmButton, foldedActions, foreseen } from "../frame/controls.js";
import { city } from "./city.js";
import { edit } from "./editor.js";
import { help } from "./help.js";
import { BUYERS, COLOURS, kindsOf, partsOf } from "./names.js";
import { OF_BUYERS, OF_SECTIONS, picker } from "./pickers.js";
import { dock, estate } from "./seats.js";
import { targets } from "./targets.js";
import { promptFor, Turn } from "./turn.js";

/** The picker for the draws that are being entered. It is kept while they go on, so that no quick tap is lost. */
let entry = { title: "", row: html("div") };

/** @param {Scene} scene @param {string} kind @param {Hands} hands */
function drawPicker({ legal }, kind, hands) {
  const { shape } = partsOf(legal[0]?.text.split(" ")[1] ?? "");
  const title = kind === "buyer" ? "The buyer that was dealt" : `The ${shape} that was turned up`;
  if (entry.title !== title || !entry.row.isConnected) {
    const [sort, names] = kind === "buyer" ? [OF_BUYERS, BUYERS] : [OF_SECTIONS, kindsOf(COLOURS, [shape])];
    const pictures = picker(sort, names, title, (name) => hands.play([`${kind} ${name}`]));
    entry = { title, row: html("div", {}, html("p", { class: "quiet" }, `${title}:`), pictures) };
  }
  return entry.row;
}

/** @type {Board} */
export const asaraBoard = {
  playsForced: true,

  draw(scene, hands) {
    const position = scene.position.asara;
    if (!position) return html("div");
    const turn = new Turn(scene, position, hands);
    const seats = position.seats.map((seat, index) => estate(turn, seat, index + 1));
    return html("div", { class: "asara" }, city(turn), html("div", { class: "estates" }, ...seats));
  },

  prompt: (scene) => (scene.position.asara ? promptFor(scene, scene.position.asara) : ""),

  controls(scene, hands) {
    const { awaiting, position, tried, picked } = scene;
    if (awaiting.draws) return [drawPicker(scene, awaiting.draws.kind, hands)];
    if (!position.asara || !awaiting.seat) return [];
    const turn = new Turn(scene, position.asara, hands);
    const buttons = html(
      "div",
      { class: "row asara-steps" },
      turn.step === "confirm" && confirmButton(hands),
      Boolean(tried ?? picked) && backButton(hands),
    );
    return [
      foreseen(scene),
      html("div", { class: "asara-controls", "data-step": turn.step }, buttons, dock(turn, awaiting.seat)),
      ...foldedActions({ ...scene, legal: turn.legal }, hands),
    ];
  },

  plainly: (refusal) =>
    refusal
      .replace(/, or a pair face down$/, ". A player who has none may lay two buyers face down")
      .replace(/, unless free-pairs is yes$/, "")
      .replace(/that it can build on an empty plot with its/, "to build on an empty plot with"),

  targets,
  edit,
  help,
};
