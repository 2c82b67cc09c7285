// Carcassonne's board. It draws the typed position, and offers only what the server lists as legal.

import { button, html } from "../dom.js";
import { foldedActions, foreseen } from "../frame/controls.js";
import { explain } from "../frame/tips.js";
import { around } from "../frame/zoom.js";
import { counted, nameOf } from "../words.js";
import { tilePicture } from "./art.js";
import { showBag, tilePicker, totalOf } from "./bag.js";
import { edit } from "./editor.js";
import { PIECE_WORDS } from "./figures.js";
import { help } from "./help.js";
import { boxOf, keyOf, learnKinds, wordOf } from "./kinds.js";
import { Ghosts, showNews } from "./marks.js";
import { Move } from "./move.js";
import { Pointing } from "./pointing.js";
import { seatPanels } from "./seats.js";
import { Table, targetPixels } from "./table.js";
import { featureWords, illustrated, tileWords } from "./words.js";

/** The height of the buttons that go on and go back, with their margin. */
const STEPS_PIXELS = 50;
/** For each board that is drawn. @type {WeakMap<Element, Ghosts>} */
const ghosts = new WeakMap();
/** Of the game that was last drawn. @type {CarcassonnePosition["options"] | undefined} */
let options;

/** @param {Scene} scene */
function moveOf(scene) {
  const position = scene.position.carcassonne;
  if (!position) throw new Error("The server sent no table");
  learnKinds(position);
  return new Move(scene, position);
}

/** @param {Move} move */
function tableOf({ scene, position, trial, cells, focus }) {
  // A preview leaves the bounds alone, so that the table holds still.
  const { tiles, spaces } = scene.tried?.from.carcassonne ?? position;
  const newest = { key: `laid ${tiles.length}`, boxes: tiles.slice(-1).map(boxOf) };
  const table = new Table(trial ? [...position.tiles, trial] : position.tiles, cells, {
    // The end of the game brings the whole table back into view.
    subject: `${scene.session.game} ${Boolean(scene.awaiting.result)}`,
    bounds: around([...tiles, ...spaces].map(boxOf)),
    least: focus ? targetPixels() : 0,
    foot: scene.awaiting.result ? 0 : STEPS_PIXELS,
    focus: focus ?? newest,
  });
  for (const piece of position.pieces) {
    const isOn = (/** @type {CarcassonnePart} */ part) =>
      part.x === piece.x && part.y === piece.y && part.spot === piece.spot;
    const feature = position.features.find(({ parts }) => parts.some(isOn));
    const [verb, { seats }] = [wordOf(piece.kind), scene.session];
    const about = feature ? featureWords(feature, scene).join(" ") : "";
    table.addPiece(verb, piece, `${nameOf(seats, piece.seat)}'s ${PIECE_WORDS[verb]} at ${keyOf(piece)}. ${about}`);
  }
  showNews(table, scene.news);
  return table;
}

/** The tile in hand, and the way to the tiles that are left. @param {Move} move @param {Pointing} pointing */
function hand({ scene, position, seat, trial, cells }, pointing) {
  const { drawn, bag } = position;
  const advice = cells.length ? "Tap a marked gap to try it there." : "";
  const tell = () => explain(`${nameOf(scene.session.seats, seat)} has drawn this tile. ${advice}`);
  const attributes = drawn && { class: "piece", "data-key": "drawn", "aria-label": `In hand. ${tileWords(drawn)}` };
  return html(
    "div",
    { class: "hand", "data-seat": seat },
    attributes ? button(tilePicture(drawn, trial?.rotation), tell, attributes) : undefined,
    button(`${totalOf(bag)} left`, () => showBag(position, pointing.gap), {
      "data-key": "bag",
      "aria-label": `${totalOf(bag)} left: show the tiles in the bag`,
    }),
  );
}

/** @type {Board} */
export const carcassonneBoard = {
  playsForced: true,

  draw(scene, hands) {
    const move = moveOf(scene);
    const { position } = move;
    options = position.options;
    const table = tableOf(move);
    move.addTargets(table, hands);
    const pointing = new Pointing(table, move, hands);
    const { element } = table.zoom;
    element.append(hand(move, pointing), html("div", { class: "steps" }, ...move.buttons(hands)));
    Object.assign(element, { role: "group", ariaLabel: `The table, with ${counted(position.tiles.length, "tile")}` });
    if (move.focus) element.dataset.next = `${move.focus.key} ${scene.picked}`;
    const seats = seatPanels(scene, position, (parts) => pointing.pin(parts));
    const root = html("div", { class: "carcassonne" }, html("div", { class: "players" }, ...seats), element);
    ghosts.set(root, new Ghosts(table, move));
    return root;
  },

  prompt: (scene) => moveOf(scene).prompt,

  controls(scene, hands) {
    const { position, outlook } = moveOf(scene);
    if (scene.awaiting.draws) return [tilePicker(position.bag, (kind) => hands.play([`tile ${kind}`]))];
    const told = html("p", { class: "foreseen" }, outlook);
    // With no choice of piece, the preview has already passed, and its events say what was scored.
    const events = scene.tried?.events.filter(({ kind }) => !["tile_placed", "no_piece"].includes(kind)) ?? [];
    const scored = foreseen({ ...scene, tried: scene.tried && { ...scene.tried, events } });
    return [told, scored, ...foldedActions(scene, hands)];
  },

  targets: (root, actions) => ghosts.get(root.querySelector(".carcassonne") ?? root)?.add(actions) ?? [],

  optionWords: {
    "inns-cathedrals": { label: "Inns & Cathedrals" },
    "traders-builders": { label: "Traders & Builders" },
    "small-city-points": {
      label: "Scoring",
      choices: { 2: "Rulebook's: 2 for a small city", 4: "Today's: 4 for a small city" },
      summary: "A small city has two tiles. Current editions and Board Game Arena pay 4.",
    },
  },
  illustrated,
  edit,
  help: () => (options ? help(options) : []),
};
