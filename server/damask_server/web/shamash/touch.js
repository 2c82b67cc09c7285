// What a tap means. An action is tried only once all its cards are named, and the server says whether it may be made.

import { explain } from "../frame/tips.js";
import { aboutHeld, aboutSlot } from "./words.js";

export class Touch {
  #hands;

  /** @param {Scene} scene @param {ShamashPosition} position @param {Hands} hands */
  constructor(scene, position, hands) {
    this.scene = scene;
    this.position = position;
    this.#hands = hands;
    this.picked = /** @type {ShamashPick} */ (scene.picked ?? {});
    this.mover = scene.awaiting.seat ?? 0;
    /** Whether a whole action is previewed, and waits only to be confirmed. */
    this.isReady = scene.tried !== undefined && !position.unfinished;
    this.isLive = this.mover > 0 && scene.legal.length > 0 && !this.isReady;
    this.isLighting = (scene.tried?.from.shamash ?? position).phase === "SHAMASH_PHASE_LIGHTING";
    /** Whether the picked card's menu is open. */
    this.isAsking = this.isLive && scene.picked !== undefined && !this.picked.verb && !position.unfinished;
  }

  /** @param {string} text */
  allows(text) {
    return this.scene.legal.some((action) => `${action.text} `.startsWith(`${text} `));
  }

  /** @param {string} verb @param {number} slot */
  #reaches(verb, slot) {
    return Boolean(this.scene.legal.find(({ text }) => text === verb)?.effect?.shamash?.nextSlots.includes(slot));
  }

  /** The slots of an action that has been begun from the list. */
  get #named() {
    const { flip, swapTable, swapHand } = this.position.unfinished ?? {};
    return (flip ?? swapTable)?.slots ?? (swapHand?.slot === undefined ? [] : [swapHand.slot]);
  }

  /** @param {number} slot */
  isPicked(slot) {
    return this.picked.slot === slot || this.#named.includes(slot);
  }

  /** @param {number} slot */
  invitesSlot(slot) {
    const { verb, held } = this.picked;
    if (!this.isLive || this.isPicked(slot)) return false;
    if (this.position.unfinished) return this.allows(`slot ${slot}`);
    if (verb) return this.#reaches(verb === "flip" ? verb : held === undefined ? "swap-table" : "swap-hand", slot);
    return !this.isAsking && (this.allows(`take ${slot}`) || this.#reaches("peek", slot));
  }

  /** @param {number} seat */
  invitesHand(seat) {
    if (!this.isLive || seat !== this.mover) return false;
    const wantsCard = this.picked.verb === "swap" && this.picked.held === undefined && this.allows("swap-hand");
    return wantsCard || this.allows("give") || this.allows("play");
  }

  /** What can be done with the picked card. One that is barred is tried all the same, so that the server says why. */
  menu() {
    const { slot } = this.picked;
    /** @type {(name: "take" | "peek" | "flip" | "swap", isLegal: boolean, moves: string[]) => {name: typeof name, isLegal: boolean, act: () => void}} */
    const item = (name, isLegal, moves) => ({
      name,
      isLegal,
      act: () =>
        isLegal && (name === "flip" || name === "swap")
          ? this.#hands.pick({ ...this.picked, verb: name })
          : this.#hands.preview(moves),
    });
    if (slot === undefined) return [item("swap", this.allows("swap-hand"), ["swap-hand"])];
    return [
      item("take", this.allows(`take ${slot}`), [`take ${slot}`]),
      item("peek", this.#reaches("peek", slot), ["peek", `slot ${slot}`]),
      item("flip", this.#reaches("flip", slot), ["flip", `slot ${slot}`]),
      item("swap", this.#reaches("swap-table", slot), ["swap-table", `slot ${slot}`]),
    ];
  }

  /** @param {number} number @param {ShamashSlot} slot */
  tapSlot(number, slot) {
    const [{ slot: first, held, verb }, { unfinished }] = [this.picked, this.position];
    if (!this.isLive || this.isLighting || !slot.occupied)
      return explain(aboutSlot(this.position, slot, number, this.scene.session.seats));
    if (first === number) return this.#hands.pick(undefined);
    const slots = [...(first === undefined ? [] : [first]), number].map((each) => `slot ${each}`);
    if (unfinished) {
      const lacksOne = (unfinished.flip ?? unfinished.swapTable)?.slots.length === 0 && first === undefined;
      return lacksOne ? this.#hands.pick({ slot: number }) : this.#hands.preview(slots);
    }
    if (!verb) return this.#hands.pick({ slot: number });
    if (held !== undefined) return this.#give(["swap-hand", ...slots], held);
    this.#hands.preview([verb === "flip" ? verb : "swap-table", ...slots]);
  }

  /** @param {number} seat @param {number} held */
  tapHeld(seat, held) {
    const [{ slot, verb }, { tried, session }] = [this.picked, this.scene];
    const card = this.position.seats[seat - 1]?.hand[held];
    const about = () => explain(aboutHeld(this.position, seat, held, session.seats));
    if (seat !== this.mover) return about();
    if (this.isLighting) return card !== undefined && (this.isLive || tried) ? this.play(card) : about();
    if (!this.isLive) return about();
    if (this.position.unfinished) return this.allows("give") ? this.#give([], held) : about();
    if (verb === "swap" && slot !== undefined) return this.#give(["swap-hand", `slot ${slot}`], held);
    this.#hands.pick(this.picked.held === held ? undefined : { held });
  }

  /** @param {number} card */
  play(card) {
    this.#hands.preview([`play ${card}`], { instead: this.scene.tried !== undefined });
  }

  /** Lays the card face down at first. @param {string[]} start @param {number} held */
  #give(start, held) {
    const { viewer, seats, options } = this.position;
    const isUnseen = viewer !== undefined && viewer !== this.mover;
    const swap = [...start, `give ${isUnseen ? "?" : seats[this.mover - 1]?.hand[held]}`];
    if (options.swapKeepsFacing) this.#hands.preview(swap);
    else this.#hands.preview([...swap, "down"], { picked: { swap } });
  }

  /** @param {"up" | "down"} facing */
  lay(facing) {
    const { swap = [] } = this.picked;
    this.#hands.preview([...swap, facing], { instead: this.isReady, picked: { swap } });
  }
}
