// Damask's board. It draws the typed position, and offers only what the server lists as legal.

import { button, html } from "../dom.js";
import { actionList } from "../generic.js";
import { verbOf } from "../words.js";
import { edit } from "./editor.js";
import { help } from "./help.js";
import { cubePicker, damaskPicker, tokenPicker } from "./pickers.js";
import { COLOURS, nameOfCard, nameOfEnum, PATTERNS, spacesOf } from "./pieces.js";
import { market, seatPanel, spendsFavours } from "./seats.js";
import { WIDENED, withEveryDamask } from "./sheet.js";
import { wheel } from "./wheel.js";

/** The first verb that is legal gives the prompt. */
const PROMPTS = Object.entries({
  discard: "discard a favour",
  pay: "pay the tax",
  keep: "keep the offer or give it away",
  give: "pick a damask for the Guild",
  take: "pick a cube or a damask",
  draw: "pick a damask",
  end: "finish your turn",
});
/** These are played on the board itself. */
const ON_THE_BOARD = ["take", "draw", "place"];

/** The picker for the draws that are being entered. It is kept while they go on. */
let entry = { key: "", picker: html("div") };

/** @param {Scene} scene @param {string} kind @param {Hands} hands */
function drawPicker({ legal }, kind, hands) {
  const pick = (/** @type {string} */ name) => hands.play([`${kind} ${name}`]);
  const isColour = COLOURS.includes(legal[0]?.text.split(" ")[1] ?? "");
  const tiles = kind === "favour" ? [...COLOURS, ...PATTERNS, "?"] : isColour ? COLOURS : PATTERNS;
  const key = kind === "fashion" ? tiles.join() : kind;
  if (entry.key !== key || !entry.picker.isConnected) {
    const picker =
      kind === "cube" ? cubePicker(pick) : kind === "damask" ? damaskPicker(pick) : tokenPicker(tiles, pick);
    entry = { key, picker };
  }
  return entry.picker;
}

/** @param {Action} action @param {Action[]} legal */
function keysOf({ text }, legal) {
  const [verb, first, second, third] = text.split(" ");
  if (verb === "steal") return [`stock ${third} ${first}`];
  if (verb === "refresh") return [`column ${first}`];
  if (verb !== "take") return [verb === "place" ? second : first];
  return (
    legal.find((action) => action.text === text)?.effect?.damask?.wheelIndexes.map((index) => `cube ${index}`) ?? []
  );
}

/** @type {Board} */
export const damaskBoard = {
  dealsSecrets: true,

  draw(scene, hands) {
    const position = scene.position.damask;
    if (!position) return html("div");
    const legal = scene.awaiting.seat ? scene.legal : [];
    const seats = position.seats.map((seat, index) => seatPanel(seat, index + 1, { ...scene, legal }, hands));
    const guild = position.guild && seatPanel(position.guild, 0, { ...scene, legal }, hands);
    return html(
      "div",
      { class: "damask" },
      wheel(position, legal, hands),
      market(position, legal, hands),
      ...seats,
      guild,
    );
  },

  prompt: ({ legal }) => PROMPTS.find(([verb]) => legal.some(({ text }) => verbOf(text) === verb))?.[1] ?? "your move",

  controls(scene, hands) {
    const { legal, awaiting, session, position } = scene;
    if (awaiting.draws) return [drawPicker(scene, awaiting.draws.kind, hands)];
    const onBoard = position.damask?.offer ? ON_THE_BOARD : [...ON_THE_BOARD, "give"];
    const rest = legal.filter(({ text }) => !onBoard.includes(verbOf(text)));
    const dear = rest.filter((action) => spendsFavours(action) && verbOf(action.text) !== "discard");
    const last = rest.filter(({ text }) => ["end", "pay", "pass"].includes(text));
    const plain = rest.filter((action) => !dear.includes(action) && !last.includes(action));
    const buttons = last.map(({ text, words }) =>
      button(words, () => hands.play([text]), { class: "primary", "data-key": text }),
    );
    if (dear.length) buttons.push(button("Spend favours…", () => hands.choose(dear, true)));
    return [actionList(plain, session.seats, hands), html("div", { class: "row" }, ...buttons)];
  },

  targets: (root, actions, legal) =>
    actions
      .flatMap((action) => keysOf(action, legal))
      .flatMap((key) => [...root.querySelectorAll(`.piece[data-key="${key}"]`)]),

  /** A colour has one sensible place if one loom wants it, or if there is enough of it for all that do. */
  obvious({ actions, awaiting, position }, last) {
    const seat = position.damask?.seats[(awaiting.seat ?? 0) - 1];
    if (!seat || !["take", "steal", "draw"].includes(verbOf(last)) || !actions.some(({ text }) => text === "end"))
      return [];
    return COLOURS.flatMap((colour) => {
      const places = seat.looms.flatMap(({ damask, cubes }) =>
        spacesOf(nameOfCard(damask), cubes.map(nameOfEnum))
          .filter((space) => space.colour === colour && !space.isFilled)
          .map(() => `place ${colour} ${nameOfCard(damask)}`),
      );
      const held = seat.overstock.filter((each) => nameOfEnum(each) === colour).length;
      return new Set(places).size === 1 || held >= places.length ? places.slice(0, held) : [];
    });
  },

  widen: (text, draw) => (verbOf(draw) === "damask" ? { text: withEveryDamask(text), words: WIDENED } : undefined),
  edit,
  help,
};
