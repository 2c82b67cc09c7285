// A seat's four cards: those that it has played, and then its hand.

import { button, html } from "../dom.js";
import { scoreBadge, seatPanel } from "../frame/seats.js";
import { explain } from "../frame/tips.js";
import { counted, nameOf } from "../words.js";
import { cardOf, spoken, vacancy } from "./cards.js";
import { menu } from "./menu.js";
import { isFresh } from "./news.js";
import { cardName, heldName, worth } from "./words.js";

const PLACES = 4;

/** @param {string} caption @param {...import("../dom.js").Child} contents */
const spot = (caption, ...contents) =>
  html("div", { class: "spot" }, ...contents, html("span", { class: "caption" }, caption));

/** @param {import("./touch.js").Touch} touch @param {ShamashSeat} seat @param {number} number */
export function seatOf(touch, { hand, handCount, played, candlesLit }, number) {
  const { scene, position } = touch;
  const { seats } = scene.session;
  const mark = (/** @type {number | undefined} */ card) =>
    isFresh(scene, card) ? (scene.tried ? " picked" : " fresh") : "";
  const lit = played.map((card) => {
    const name = `Played by ${nameOf(seats, number)}: ${cardName(position, card)}`;
    const about = () => explain(`${name}. ${worth(position, card)}`);
    const attributes = { class: `piece${mark(card)}`, "data-key": `played ${card}` };
    return spot("played", button([spoken(name), cardOf(position, card, "played")], about, attributes));
  });
  const held = Array.from({ length: handCount }, (_, at) => {
    const isPicked = number === touch.mover && touch.picked.held === at;
    const art = [spoken(heldName(position, number, at, seats)), cardOf(position, hand[at])];
    const piece = button(art, () => touch.tapHeld(number, at), {
      class: `piece${isPicked ? " picked" : touch.invitesHand(number) ? " inviting" : ""}${mark(hand[at])}`,
      "data-key": hand[at] === undefined ? `unseen ${number} ${at}` : `card ${hand[at]}`,
    });
    return spot("in hand", piece, isPicked && touch.isAsking && menu(touch));
  });
  const room = Array.from({ length: PLACES - lit.length - held.length }, () => spot("", vacancy()));
  const total = scene.awaiting.result?.scores[number - 1]?.total;
  const points = played.reduce((sum, card) => sum + (position.cards[card]?.litPoints ?? 0), 0);
  const badges = html(
    "span",
    { class: "things" },
    played.length > 0 && html("small", {}, `${counted(candlesLit, "candle")} lit`),
    scoreBadge(counted(total ?? points, "point")),
  );
  return seatPanel(scene, number, badges, html("div", { class: "cards" }, ...lit, ...held, ...room));
}
