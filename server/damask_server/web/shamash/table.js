// The three covered slots, above the eight open ones or, once the draft is over, the menorah.

import { button, html } from "../dom.js";
import { explain } from "../frame/tips.js";
import { blank, cardOf, icon, spoken, vacancy } from "./cards.js";
import { menorah } from "./menorah.js";
import { menu } from "./menu.js";
import { deedAt, slotAwaited } from "./news.js";
import { aboutSlot, coverName, ending, liesUp, slotName } from "./words.js";

/** @typedef {import("./touch.js").Touch} Touch */

const DRAFT_ROUNDS = 4;

/** @param {ShamashPosition} position @param {ShamashSlot} slot */
function art(position, slot) {
  if (!slot.occupied) return vacancy();
  if (slot.card === undefined && slot.faceUp) return blank();
  return cardOf(position, slot.card, liesUp(position, slot) ? "up" : "down");
}

/** @param {Touch} touch @param {ShamashSlot} slot @param {number} number */
function place(touch, slot, number) {
  const { scene, position } = touch;
  const { seats } = scene.session;
  const [deed, cover] = [deedAt(scene, number), coverName(slot, seats)];
  const isAwaited = slotAwaited(scene, position) === number;
  const isPicked = touch.isPicked(number) || isAwaited || (scene.tried && deed);
  const marks = ["piece", isPicked ? "picked" : touch.invitesSlot(number) && "inviting", deed && !isPicked && "fresh"];
  const piece = button(
    [spoken(slotName(position, slot, number, seats)), art(position, slot)],
    () => touch.tapSlot(number, slot),
    {
      class: marks.filter(Boolean).join(" "),
      "data-key": `slot ${number}`,
      "data-seat": deed?.seat,
    },
  );
  const seers = slot.occupied && !liesUp(position, slot) ? slot.seenBy : [];
  // A long name is cut short, and the word Handle is not.
  const label = cover.split(/(?='s Handle$)/).map((words) => html("span", {}, words));
  const about = () => explain(aboutSlot(position, slot, number, seats));
  return html(
    "div",
    { class: "spot", "data-slot": number, "data-next": isAwaited && `draw ${number}` },
    Boolean(cover) && html("span", { class: "cover", "data-seat": slot.underHandle, click: about }, ...label),
    piece,
    touch.isAsking && touch.picked.slot === number && menu(touch),
    html(
      "span",
      { class: "caption", click: about },
      String(number),
      ...seers.map((seat) => html("span", { class: "seer", "data-seat": seat }, icon("peek"))),
      deed && html("span", { class: "deed", "data-seat": deed.seat, "data-word": deed.word }),
    ),
  );
}

/** @param {ShamashPosition} position */
function lamp(position) {
  const { moves, cards, seats, candlesLit, candlesToEnd } = position;
  const lighters = moves.flatMap(({ play = -1 }) =>
    Array(cards[play]?.candles ?? 0).fill(seats.findIndex(({ played }) => played.includes(play)) + 1),
  );
  const about = `The game ends once ${candlesToEnd} candles are lit, or the hands are empty. ${ending(position)}`;
  const count = html("strong", {}, `${candlesLit} of ${candlesToEnd} candles lit`);
  return button([menorah(lighters), count], () => explain(about), { class: "piece lamp", "data-key": "menorah" });
}

/** @param {ShamashPosition} position */
function heading({ phase, round, hasTaken, hasActed }) {
  const task = (/** @type {string} */ words, /** @type {boolean} */ isDone) =>
    html("span", { class: isDone ? "task done" : "task" }, `${isDone ? "✓ " : ""}${words}`);
  const titles = {
    SHAMASH_PHASE_DEAL: "The deal",
    SHAMASH_PHASE_LIGHTING: "The lighting",
    SHAMASH_PHASE_OVER: "The end",
  };
  const title = Object.entries(titles).find(([name]) => name === phase)?.[1];
  const tasks = title ? [] : [task("Take", hasTaken), task("Peek, flip or swap", hasActed)];
  return html("div", { class: "spread" }, html("h2", {}, title ?? `Draft ${round} of ${DRAFT_ROUNDS}`), ...tasks);
}

/** @param {Touch} touch */
export function table(touch) {
  const { position, scene } = touch;
  const places = position.slots.map((slot, number) => place(touch, slot, number));
  const covered = places.filter((each) => each.querySelector(".cover"));
  // The last take of the draft is previewed, and its card entered, among the open slots.
  const { phase, sightsOwed } = scene.tried?.from.shamash ?? position;
  const isLit = phase === "SHAMASH_PHASE_OVER" || (phase === "SHAMASH_PHASE_LIGHTING" && !sightsOwed);
  return html(
    "div",
    { class: "tabletop", role: "group", "aria-label": "Table" },
    heading(scene.tried?.from.shamash ?? position),
    html("div", { class: "covered" }, ...covered),
    isLit ? lamp(position) : html("div", { class: "open" }, ...places.filter((each) => !covered.includes(each))),
  );
}
