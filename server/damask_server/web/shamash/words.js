// What each thing on the board is, in words. All of it comes from the viewer's own position.

import { counted, nameOf } from "../words.js";

/** The most candidates for an unseen card that are worth naming. */
const MOST_LISTED = 6;

/** @param {ShamashPosition} position @param {number} number */
export const cardName = ({ cards }, number) => `card ${number} (${counted(cards[number]?.candles ?? 0, "candle")})`;

/** @param {ShamashPosition} position @param {number} number */
export function worth({ cards, options }, number) {
  const card = cards[number];
  if (!card) return "";
  const paying = options.lastPlayedPays ? "more as the last card" : "under the Shamash";
  return `It scores ${card.litPoints} if played, ${card.handPoints} if kept, and ${card.shamashPoints} ${paying}. Under your Handle, it scores ${card.handlePoints} if ${card.objective.words}.`;
}

/** @param {number[]} possible */
export const candidates = (possible) =>
  possible.length > MOST_LISTED || !possible.length
    ? `It may be any of ${counted(possible.length, "card")}.`
    : `It is one of ${possible.map((card) => `#${card}`).join(", ")}.`;

/** Empty for an open slot. @param {ShamashSlot} slot @param {Seat[]} seats */
export const coverName = ({ underHandle, underShamash }, seats) =>
  underHandle ? `${nameOf(seats, underHandle)}'s Handle` : underShamash ? "Shamash" : "";

/** @param {ShamashPosition} position @param {ShamashSlot} slot @param {number} number @param {Seat[]} seats */
export function slotName(position, slot, number, seats) {
  const place = [`Slot ${number}`, coverName(slot, seats)].filter(Boolean).join(", ");
  if (!slot.occupied) return `${place}: empty`;
  const card = slot.card === undefined ? "an unseen card" : cardName(position, slot.card);
  return `${place}: ${card}, face ${liesUp(position, slot) ? "up" : "down"}`;
}

/** @param {ShamashPosition} position @param {ShamashSlot} slot */
export const liesUp = ({ phase }, { faceUp }) => faceUp || phase === "SHAMASH_PHASE_OVER";

/** @param {ShamashPosition} position */
export function ending({ options, candlesToEnd }) {
  const card = options.lastPlayedPays ? "that card" : "the card under the Shamash";
  const who = options.shamashNeedsEight ? `brings the candles to ${candlesToEnd} or more` : "plays the last card";
  return `Whoever ${who} scores the blue star of ${card}.`;
}

/** @param {ShamashPosition} position @param {ShamashSlot} slot @param {number} number @param {Seat[]} seats */
export function aboutSlot(position, slot, number, seats) {
  const name = `${slotName(position, slot, number, seats)}.`;
  if (!slot.occupied) return name;
  const seers = liesUp(position, slot) ? [] : slot.seenBy.map((seat) => nameOf(seats, seat));
  return [
    name,
    slot.card === undefined ? candidates(slot.possibleCards) : worth(position, slot.card),
    slot.underHandle && `${nameOf(seats, slot.underHandle)} scores its objective, if that is met at the end.`,
    slot.underShamash && ending(position),
    seers.length && `Seen by ${seers.join(" and ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {ShamashPosition} position @param {number} seat @param {number} held A place in its hand. @param {Seat[]} seats */
export function heldName(position, seat, held, seats) {
  const card = position.seats[seat - 1]?.hand[held];
  return `In ${nameOf(seats, seat)}'s hand: ${card === undefined ? "an unseen card" : cardName(position, card)}`;
}

/** @param {ShamashPosition} position @param {number} seat @param {number} held @param {Seat[]} seats */
export function aboutHeld(position, seat, held, seats) {
  const { hand = [], possibleCards = [] } = position.seats[seat - 1] ?? {};
  const [card, others] = [hand[held], possibleCards.filter((each) => !hand.includes(each))];
  return `${heldName(position, seat, held, seats)}. ${card === undefined ? candidates(others) : worth(position, card)}`;
}

/** A refusal without the game file's notation. @param {string} refusal */
export const plainly = (refusal) =>
  refusal
    .replace(/this view is shown (\d+ cards?) here, so see comes next/, "you saw $1 before this, which must come first")
    .replace(/this view is shown no card here|only a view has see/, "no card is seen at this point")
    .replace(/this view does not see what (seat \d) gives.*/, "the card that $1 gives must be left unseen")
    .replace(/by what this view has seen/, "by what you have seen")
    .replace(/give \? is only for another seat's view; /, "")
    .replace(/nobody sees the deal, .*/, "nobody sees the deal");
