// Makes moves of taps: a buyer, a space, and then a section or a build. A tap that no legal action fits is tried all
// the same, so that the server says why not.

import { counted } from "../words.js";
import { BUYERS, isMarket, nameOfSection, partsOf, stacksOf, UNSEEN, wordOf } from "./names.js";

/** @param {Action} action */
const operandsOf = ({ text }) => text.split(" ").slice(1);

/** @param {Action} action @param {number} index */
const takes = ({ effect }, index) => effect?.asara?.spaceIndexes.includes(index) ?? false;

/** @type {Record<string, string>} */
const OTHER_END = { base: "turret", turret: "base" };

/** @param {Scene} scene @param {AsaraPosition} position @param {AsaraPick} picked */
function stepOf({ awaiting, legal, tried }, { phase }, picked) {
  if (!awaiting.seat || (!legal.length && !tried)) return "watch";
  if (wordOf(phase) === "choosing") return "choose";
  if (wordOf(phase) === "building") return "build";
  if (tried) return "confirm";
  if (picked.area) return "partner";
  return picked.buyer ? "space" : "buyer";
}

export class Turn {
  /** @param {Scene} scene @param {AsaraPosition} position @param {Hands} hands */
  constructor(scene, position, hands) {
    this.scene = scene;
    this.position = position;
    this.hands = hands;
    this.picked = /** @type {AsaraPick} */ (scene.picked ?? {});
    this.step = stepOf(scene, position, this.picked);
    // A seat whose rivals have run out of buyers moves again, but that is another turn.
    this.legal = this.step === "confirm" || this.step === "watch" ? [] : scene.legal;
    this.mover = this.step === "watch" ? undefined : scene.awaiting.seat;
    /** The area where the mover is to choose. */
    this.choosing = this.step === "choose" ? wordOf(position.choosing) : "";
    /** What is marked as just done: the previewed moves, or else the news. */
    this.recent = scene.tried?.events ?? scene.news;
  }

  get isSending() {
    return ["buyer", "space", "partner"].includes(this.step);
  }

  /** The buyers that the mover may play. Of a hand that the page has not seen, they are all that it could hold. */
  get playable() {
    const named = this.isSending ? this.legal.flatMap((action) => operandsOf(action).slice(1)) : [];
    return [...BUYERS, UNSEEN].filter((letter) => named.includes(letter));
  }

  /** The space where the mover's buyer waits while it chooses. */
  get waitingAt() {
    if (["circle", "bank"].includes(this.choosing)) return this.picked.space;
    return this.picked.space ?? this.legal[0]?.effect?.asara?.spaceIndexes[0];
  }

  /** The builds that the picked plot leaves to choose from. */
  get builds() {
    return this.choosing === "circle" ? this.legal.filter((action) => takes(action, this.picked.space ?? -1)) : [];
  }

  /** What to tell a player who taps a space or a section out of order. */
  get nudge() {
    if (this.step === "buyer") return " Pick a buyer from your hand first.";
    if (this.step === "space") return " Put your buyer on an empty space first.";
    return this.scene.tried ? " To move elsewhere, go back first." : "";
  }

  /** @param {string} letter @returns {AsaraOffer | undefined} */
  buyer(letter) {
    if (!this.isSending) return undefined;
    const { buyer, area = "", space = 0 } = this.picked;
    const isPicked = buyer === letter;
    if (this.step !== "partner") {
      const tap = () => this.hands.pick(isPicked ? undefined : { buyer: letter });
      return { tap, isPicked, isInviting: !buyer };
    }
    const send = `send ${area} ${[buyer, letter].sort().join(" ")}`;
    return { tap: () => this.#send(send, area, space), isPicked, isInviting: this.#allows(send) };
  }

  /** For an empty space. @param {string} area @param {number} index @returns {AsaraOffer | undefined} */
  space(area, index) {
    if (this.choosing === area && !isMarket(area)) return this.#chosenSpace(area, index);
    const { buyer } = this.picked;
    if (!buyer || !this.isSending) return undefined;
    const single = `send ${area} ${buyer}`;
    const sends = this.legal.filter((action) => operandsOf(action)[0] === area && operandsOf(action).includes(buyer));
    const pairs = this.#allows(single) ? [] : sends;
    const isOpen = sends.some((action) => area === "coffer" || takes(action, index));
    const tap = () =>
      pairs.length > 1 && (isOpen || isMarket(area))
        ? this.hands.pick({ buyer, area, space: index })
        : this.#send(pairs[0]?.text ?? single, area, index);
    const isPicked = this.picked.area === area && this.picked.space === index;
    return { tap, isPicked, isInviting: isOpen && this.step === "space", needsPair: isOpen && pairs.length > 0 };
  }

  /** For a section in a market, or in its pile during a bribe. @param {string} area @param {string} name
   * @returns {AsaraOffer | undefined} */
  forSale(area, name) {
    if (this.choosing === "spies")
      return this.#trying(`bribe ${this.#spaces("spies")[this.waitingAt ?? 0]?.cost} ${name}`);
    const instead = this.picked.boughtIn === area;
    if (this.choosing !== area && !instead) return undefined;
    const tap = () => this.hands.preview([`buy ${name}`], { instead, picked: { boughtIn: area } });
    return { tap, isInviting: this.#allows(`buy ${name}`) };
  }

  /** For a section of the mover's stock. @param {string} name @returns {AsaraOffer | undefined} */
  inStock(name) {
    if (this.step !== "build") return undefined;
    const { section } = this.picked;
    if (section === name) return { tap: () => this.hands.pick(undefined), isPicked: true };
    const uses = this.legal.filter((action) => operandsOf(action).includes(name));
    const shared = section && uses.find((action) => operandsOf(action).includes(section));
    if (shared) return this.#trying(shared.text);
    const tap = () =>
      uses.length > 1 ? this.hands.pick({ section: name }) : this.hands.preview([uses[0]?.text ?? this.#useOf(name)]);
    return { tap, isInviting: !section && uses.length > 0 };
  }

  /** For one of the mover's towers. @param {number} number @returns {AsaraOffer | undefined} */
  tower(number) {
    return this.picked.section ? this.#trying(`add ${this.picked.section} ${number}`) : undefined;
  }

  /** @param {string} move @returns {AsaraOffer} */
  #trying(move) {
    return { tap: () => this.hands.preview([move]), isInviting: this.#allows(move) };
  }

  /** @param {string} move */
  #allows(move) {
    return this.legal.some(({ text }) => text === move);
  }

  /** @param {string} area */
  #spaces(area) {
    return this.position.areas.find(({ kind }) => wordOf(kind) === area)?.spaces ?? [];
  }

  /** Sends buyers, and goes on to take the space if that leaves nothing to ask.
   * @param {string} send @param {string} area @param {number} index */
  #send(send, area, index) {
    const isOpen = this.legal.some((action) => action.text === send && takes(action, index));
    // A plot that follows a taken one may stand in for it, so its number of sections is still to be chosen.
    const asks = isOpen && (area === "spies" || (area === "circle" && this.#spaces(area)[index - 1]?.seat));
    if (asks) this.hands.preview([send], { picked: { space: index } });
    else this.hands.preview([send, ...this.#taking(area, index)]);
  }

  /** The plainest choice that would take a space. @param {string} area @param {number} index */
  #taking(area, index) {
    const { cost, payout } = this.#spaces(area)[index] ?? {};
    if (area === "bank") return [`cash ${payout}`];
    if (area === "circle") return [`build ${cost}`];
    const [cheapest] = area === "spies" ? stacksOf(this.position.areas.flatMap(({ pile }) => pile)) : [];
    return cheapest ? [`bribe ${cost} ${cheapest.name}`] : [];
  }

  /** @param {string} area @param {number} index @returns {AsaraOffer} */
  #chosenSpace(area, index) {
    const choices = this.legal.filter((action) => takes(action, index));
    const [first, second] = choices;
    const tap = () =>
      second ? this.hands.pick({ space: index }) : this.hands.preview(first ? [first.text] : this.#taking(area, index));
    return { tap, isInviting: choices.length > 0 && this.waitingAt === undefined };
  }

  /** The likeliest meaning of a tap on a section that no legal action uses. @param {string} name */
  #useOf(name) {
    const { colour, shape } = partsOf(name);
    const { stock = [], towers = [] } = this.position.seats[(this.mover ?? 0) - 1] ?? {};
    if (OTHER_END[shape]) {
      const other = `${colour}-${OTHER_END[shape]}`;
      return `found ${name} ${stock.map(nameOfSection).find((each) => each.startsWith(other)) ?? other}`;
    }
    const alike = towers.findIndex(({ sections }) => wordOf(sections[0]?.colour ?? "") === colour);
    return `add ${name} ${Math.max(alike, 0) + 1}`;
  }
}

/** @type {Record<string, string>} */
const CHOICES = { bank: "pick a sum", spies: "pick a section from any pile", circle: "pick a plot" };

/** @param {Scene} scene @param {AsaraPosition} position */
export function promptFor(scene, position) {
  const picked = /** @type {AsaraPick} */ (scene.picked ?? {});
  switch (stepOf(scene, position, picked)) {
    case "space":
      return "pick a space";
    case "partner":
      return "pick a second buyer to lay face down";
    case "choose":
      if (wordOf(position.choosing) === "circle" && picked.space !== undefined)
        return "pick how many sections to build";
      return CHOICES[wordOf(position.choosing)] ?? "pick a section";
    case "build":
      if (picked.section) return `pick its ${OTHER_END[partsOf(picked.section).shape] ?? "tower"}`;
      return `build ${counted(position.toBuild, "section")} from your stock`;
    case "confirm":
      return "confirm your move";
    default:
      return "pick a buyer";
  }
}
