// Damask's board. It draws the typed position, and offers only what the server lists as legal.

import { button, html } from "../dom.js";
import { actionList } from "../generic.js";
import { revealFor } from "../view.js";
import { counted, verbOf } from "../words.js";
import { edit } from "./editor.js";
import { favourPicker } from "./favours.js";
import { help } from "./help.js";
import { cubePicker, damaskPicker, tokenPicker } from "./pickers.js";
import { COLOURS, nameOfCard, nameOfEnum, PATTERNS, spacesOf } from "./pieces.js";
import { plainly } from "./plain.js";
import { market, spendsFavours, workshop } from "./seats.js";
import { WIDENED, withEveryDamask } from "./sheet.js";
import { wheel } from "./wheel.js";

/** The first verb that is legal gives the prompt. */
const PROMPTS = Object.entries({
  discard: "discard a favour",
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

/** @param {Action[]} legal @param {string[]} verbs */
const allows = (legal, ...verbs) => legal.some(({ text }) => verbs.includes(verbOf(text)));

/** @param {Action[]} legal */
const taxOf = (legal) => legal.find(({ text }) => text === "pay")?.effect?.damask;

/** @param {Action[]} legal */
function prompt(legal) {
  const bill = taxOf(legal);
  if (bill) return `the tax is ${counted(bill.tax, "coin")}`;
  if (allows(legal, "take") && !allows(legal, "draw", "discard")) return "pick a cube";
  return PROMPTS.find(([verb]) => allows(legal, verb))?.[1] ?? "your move";
}

/** @param {Action} action */
function labelOf({ text, words, effect }) {
  if (text !== "pay" || !effect?.damask) return words;
  const paid = -effect.damask.coins;
  if (!paid) return "Pay nothing: you have no coins";
  return `Pay ${counted(paid, "coin")}${paid < effect.damask.tax ? ", all that you have" : ""}`;
}

/** Shows the favours to pick from in place of `usual`, until the player goes back.
 * @param {Action[]} actions @param {HTMLElement} usual @param {Scene} scene @param {Hands} hands */
function spend(actions, usual, scene, hands) {
  const picker = favourPicker(actions, scene.session.seats, hands, () => {
    picker.replaceWith(usual);
    usual.querySelector("button")?.focus({ preventScroll: true });
  });
  usual.replaceWith(picker);
  picker.querySelector("button")?.focus({ preventScroll: true });
}

/** @type {Board} */
export const damaskBoard = {
  dealsSecrets: true,

  draw(scene, hands) {
    const position = scene.position.damask;
    if (!position) return html("div");
    const legal = scene.awaiting.seat ? scene.legal : [];
    const shown = { ...scene, legal };
    const seats = position.seats.map((seat, index) => workshop(seat, index + 1, shown, hands));
    const guild = position.guild && workshop(position.guild, 0, shown, hands);
    const [cubes, damasks] = [wheel(position, shown, hands), market(position, shown, hands)];
    const mover = seats[(scene.awaiting.seat ?? 0) - 1];
    const next = allows(legal, "take") ? cubes : allows(legal, "draw", "give") ? damasks : mover;
    if (legal.length) next?.setAttribute("data-next", `${scene.awaiting.seat} ${prompt(legal)}`);
    return html("div", { class: "damask" }, cubes, damasks, ...seats, guild);
  },

  prompt: ({ legal }) => prompt(legal),

  controls(scene, hands) {
    const { legal, awaiting, session, position } = scene;
    if (awaiting.draws) return [drawPicker(scene, awaiting.draws.kind, hands)];
    const onBoard = position.damask?.offer ? ON_THE_BOARD : [...ON_THE_BOARD, "give"];
    const rest = legal.filter(({ text, effect }) => !onBoard.includes(verbOf(text)) && !effect?.damask?.savesNothing);
    const dear = rest.filter((action) => spendsFavours(action) && verbOf(action.text) !== "discard");
    const last = rest.filter(({ text }) => ["end", "pay", "pass"].includes(text));
    const plain = rest.filter((action) => !dear.includes(action) && !last.includes(action));
    const buttons = last.map((action) =>
      button(labelOf(action), () => hands.play([action.text]), { class: "primary", "data-key": action.text }),
    );
    if (allows(legal, "take") && allows(legal, "draw")) {
      for (const [label, part] of Object.entries({ Cubes: ".wheel", Damasks: ".market" })) {
        const show = () => revealFor(usual, part);
        buttons.push(button(label, show, { class: "jump", "aria-label": `Show the ${label.toLowerCase()}` }));
      }
    }
    if (dear.length) buttons.push(button("Spend favours…", () => spend(dear, usual, scene, hands)));
    const usual = html("div", {}, actionList(plain, session.seats, hands), html("div", { class: "row" }, ...buttons));
    return [usual];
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
  plainly,
  edit,
  help,
};
