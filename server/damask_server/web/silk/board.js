// Silk's board. It draws the typed position, and previews every move until it is confirmed.

import { button, html } from "../dom.js";
import { backButton, confirmButton, foldedActions, foreseen } from "../frame/controls.js";
import { NO_HANDS } from "../frame/preview.js";
import { explain } from "../frame/tips.js";
import { named, verbOf } from "../words.js";
import { plainly, tileTip, tileWords } from "./describe.js";
import { tray } from "./dice.js";
import { drawPicker } from "./draws.js";
import { edit } from "./editor.js";
import { field } from "./field.js";
import { lastWord } from "./grid.js";
import { help } from "./help.js";
import { offersOf, pickOf } from "./offers.js";
import { goals, lastRound, seatOf } from "./panels.js";
import { latest, planned, trails } from "./trails.js";

/** These have no place on the board. */
const PLACELESS = ["skip", "rescue"];

/** The position that each board shows, from which a plan is traced. @type {WeakMap<Element, SilkPosition>} */
const shown = new WeakMap();

/** @type {Board} */
export const silkBoard = {
  playsForced: true,

  draw(scene, hands) {
    const position = scene.position.silk;
    if (!position) return html("div");
    const { session, tried, legal, awaiting } = scene;
    const { touch, overlays = [], choices = [] } = offersOf(scene, position, hands);
    /** @param {SilkTile} tile @returns {SilkTouch} */
    const touchOf = (tile) => {
      const [offer, words] = [touch?.(tile), tileWords(position, tile)];
      const tap = () => explain(named(tileTip(position, tile), session.seats));
      return { tap, ...offer, label: [offer?.label, named(words, session.seats)].filter(Boolean).join(". ") };
    };
    const isSteering = ["move", "bump", "push"].includes(verbOf(legal[0]?.text ?? ""));
    const table = html(
      "div",
      { class: "silk-table", "data-next": legal.length > 0 && `${awaiting.seat} ${position.round} ${position.phase}` },
      lastRound(scene, position),
      field(position, touchOf, [...trails(tried?.events ?? latest(scene), !isSteering), ...overlays]),
      tray(scene, position, hands, choices),
    );
    const seats = position.seats.map((seat, index) => seatOf(scene, position, seat, index + 1));
    const board = html(
      "div",
      { class: "silk" },
      table,
      html("div", { class: "silk-seats" }, ...seats),
      goals(scene, position),
    );
    shown.set(board, position);
    return board;
  },

  prompt: (scene) => (scene.position.silk ? offersOf(scene, scene.position.silk, NO_HANDS).prompt : ""),

  controls(scene, hands) {
    const { legal, awaiting, tried, picked, position } = scene;
    const kind = awaiting.draws?.kind;
    if (kind === "den") return [html("p", {}, "Tap the den's place on the board."), ...foldedActions(scene, hands)];
    if (kind) return [drawPicker(kind, hands)];
    const phase = lastWord(position.silk?.phase ?? "");
    const rolls = phase === "roll" && position.silk?.turn === awaiting.seat;
    const isBetweenDice = phase === "die" && (!pickOf(scene).die || pickOf(scene).die?.face !== undefined);
    const buttons = [
      ...legal
        .filter(({ text }) => PLACELESS.includes(text))
        .map(({ text, words }) => button(words, () => hands.preview([text]), { class: "primary", "data-key": text })),
      (tried || picked !== undefined) && backButton(hands),
      tried && !legal.length && confirmButton(hands, rolls ? "Confirm and roll" : "Confirm"),
      tried && legal.length > 0 && isBetweenDice && button("Confirm this die", () => hands.play([])),
    ];
    return [
      html(
        "div",
        { class: "silk-controls" },
        foreseen(scene),
        html("div", { class: "row" }, ...buttons),
        ...foldedActions(scene, hands),
      ),
    ];
  },

  targets(root, actions) {
    const board = root.querySelector(".silk");
    const position = board && shown.get(board);
    return position ? planned(board, position, actions) : [];
  },

  plainly,
  edit,
  help,
};
