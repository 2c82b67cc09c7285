// Which slots and cards the latest events concern.

/** @type {Record<string, string>} */
const DEEDS = {
  card_taken: "taken",
  slot_peeked: "peeked",
  card_seen: "peeked",
  cards_flipped: "flipped",
  table_swapped: "swapped",
  hand_swapped: "swapped",
};

/** A preview's own events take the place of the news. @param {Scene} scene */
const latest = ({ tried, news }) => tried?.events ?? news;

/** The last thing that was done to a slot. @param {Scene} scene @param {number} slot */
export function deedAt(scene, slot) {
  const event = latest(scene).findLast(({ kind, shamash }) => kind in DEEDS && shamash?.slots.includes(slot));
  return event && { seat: event.seat, word: DEEDS[event.kind] };
}

/** Whether a card has just come to a hand or been played. @param {Scene} scene @param {number | undefined} card */
export const isFresh = (scene, card) =>
  card !== undefined &&
  latest(scene).some(
    ({ kind, shamash }) => ["card_played", "card_gained", "card_taken"].includes(kind) && shamash?.card === card,
  );

/** The slot whose card is to be entered at a real table. @param {Scene} scene @param {ShamashPosition} position */
export function slotAwaited({ awaiting, legal, events }, { slots, sightsOwed }) {
  if (!awaiting.draws || !legal.length) return undefined;
  if (!sightsOwed) return legal[0]?.effect?.shamash?.slots[0];
  const last = events.findLast(({ kind }) => kind in DEEDS || kind === "card_played");
  const covered = slots.flatMap((slot, number) => (slot.underHandle || slot.underShamash ? [number] : []));
  return (last?.kind === "card_played" ? covered : last?.shamash?.slots)?.at(-sightsOwed);
}
