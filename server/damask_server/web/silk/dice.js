// The dice, and the six faces with what it costs to turn a die to each.

import { button, html } from "../dom.js";
import { explain } from "../frame/tips.js";
import { counted, named, verbOf } from "../words.js";
import { die, icon, pictureOf, said } from "./art.js";
import { pickOf } from "./offers.js";

export const FACES = [
  {
    name: "Worm",
    art: "worm",
    words:
      "Add a worm to a tile with one of yours, or beside your nursery. With none in supply, win a captured one back.",
  },
  {
    name: "Herd",
    art: "shepherd",
    words: "Step your shepherd or your mastiff to the next tile. Worms there are pushed off it.",
  },
  {
    name: "Wall",
    art: "wall",
    words: "Build a wall that leads to your nursery. If it joins two nurseries, score 1 for each wall between them.",
  },
  {
    name: "Nursery",
    art: "nursery",
    words: "Build a nursery at a corner of your shepherd's tile. Once all four stand, regrow a barren tile beside one.",
  },
  {
    name: "Graze",
    art: "leaf",
    words:
      "Score a tile that has a worm of yours: its value for every worm there. It turns barren, and the worms are pushed off.",
  },
  { name: "Ookami", art: "ookami", words: "Step the Ookami to the next tile. She captures the worms that she finds." },
];

/** @param {number} shows @param {number} face */
const useText = (shows, face) => (shows === face ? `use ${shows}` : `use ${shows} as ${face}`);

/** The die and the face of a `use`. @param {string} text */
export const dieAndFace = (text) => ({ shows: Number(text.split(" ")[1]), face: Number(text.at(-1)) });

/** @param {Action} action */
const priceOf = ({ effect }) => effect?.silk?.price ?? 0;

/** The dice of the last roll that are used or in use. @param {Scene} scene @param {SilkPosition} position */
function usedDice({ events, tried }, { face, turn }) {
  const all = [...events, ...(tried?.events ?? [])];
  const used = all
    .slice(all.findLastIndex(({ kind }) => kind === "die_rolled") + 1)
    .flatMap(({ kind, seat, silk }) =>
      kind === "die_used" && silk ? [{ shows: silk.die, face: silk.face, seat }] : [],
    );
  return face && !used.length ? [{ shows: face, face, seat: turn }] : used;
}

/** Picks dice and faces. Until its action is chosen, the die in hand gives way to another die or another face. */
class Cup {
  #hands;
  #picked;

  /** @param {Scene} scene @param {SilkPosition} position @param {Hands} hands */
  constructor(scene, position, hands) {
    this.#hands = hands;
    this.#picked = pickOf(scene);
    const uses = scene.legal.filter(({ text }) => verbOf(text) === "use");
    // A die whose action was forced has left the hand.
    this.held = this.#picked.die?.face && uses.length ? undefined : this.#picked.die;
    this.uses = this.held?.uses ?? uses;
    this.dice = this.held?.dice ?? position.dice;
  }

  /** The cheapest way to a face, with the die in hand if there is one. @param {number} face */
  useFor(face) {
    const fits = (/** @type {{shows: number, face: number}} */ use) =>
      use.face === face && use.shows === (this.held?.shows ?? use.shows);
    return this.uses
      .filter(({ text }) => fits(dieAndFace(text)))
      .sort((one, other) => priceOf(one) - priceOf(other))[0];
  }

  /** @param {number} shows @param {number} face */
  use(shows, face) {
    const { dice, uses } = this;
    if (this.#picked.tile || this.#picked.worm) this.#hands.pick(undefined);
    this.#hands.preview([useText(shows, face)], {
      instead: Boolean(this.held),
      picked: { die: { shows, face, dice, uses } },
    });
  }

  /** @param {number} shows */
  take(shows) {
    const { dice, uses } = this;
    if (uses.some(({ text }) => text === useText(shows, shows))) return this.use(shows, shows);
    if (this.held) this.putDown();
    this.#hands.pick({ die: { shows, dice, uses } });
    // The server refuses this, and says why.
    this.#hands.preview([useText(shows, shows)]);
  }

  putDown() {
    if (this.#picked.tile || this.#picked.worm) this.#hands.pick(undefined);
    this.#hands.back();
  }

  /** Takes back a die whose action was forced, so that it can be turned. Says whether there was one. */
  takeBack() {
    const { die } = this.#picked;
    if (!die || this.held) return false;
    this.#hands.back();
    this.#hands.pick({ die: { ...die, face: undefined } });
    return true;
  }
}

/** @param {Scene} scene @param {SilkPosition} position @param {Cup} cup */
function diceOf(scene, position, cup) {
  const used = usedDice(scene, position);
  const isActing = Boolean(position.face || position.bump || position.push);
  const heldAt = cup.held?.face ? used.length - (cup.dice.length - position.dice.length) : -1;
  const spent = used.map(({ shows, face, seat }, index) => {
    const words = named(`Seat ${seat} used the ${shows}${shows === face ? "" : ` as a ${face}`}`, scene.session.seats);
    const tap = () => (index === heldAt ? cup.putDown() : cup.takeBack() || explain(`${words}.`));
    const state = isActing && index === used.length - 1 ? "picked" : "silk-spent";
    return { shows, tap, words, state, key: `used ${index + 1}`, art: die(face) };
  });
  const isFree = cup.uses.length > 0;
  const fresh = position.dice.map((shows, index) => {
    const isHeld = cup.held && !cup.held.face && position.dice.indexOf(cup.held.shows) === index;
    const canUse = cup.uses.some(({ text }) => dieAndFace(text).shows === shows);
    const about = () => explain(`A ${shows}: ${FACES[shows - 1]?.words}`);
    const tap = isHeld ? () => cup.putDown() : isFree ? () => cup.take(shows) : about;
    const state = isHeld ? "picked" : canUse && !cup.held ? "inviting" : "";
    return { shows, tap, words: `Die: ${shows}`, state, key: `die ${shows}`, art: die(shows) };
  });
  // Each die keeps its place as it is used.
  const buttons = [...spent, ...fresh]
    .sort((one, other) => other.shows - one.shows)
    .map(({ tap, words, state, key, art }) =>
      button(art, tap, { class: `piece ${state}`, "data-key": key, "aria-label": words }),
    );
  const blanks = [0, 1].slice(buttons.length).map(() => html("span", { class: "silk-spent" }, die(0)));
  return html("div", { class: "silk-dice" }, ...buttons, ...blanks);
}

/** @param {SilkPosition} position @param {Cup} cup @param {number | undefined} mover */
const facesOf = (position, cup, mover) =>
  FACES.map(({ name, art, words }, index) => {
    const face = index + 1;
    const use = cup.useFor(face);
    const isChosen = (cup.held?.face ?? position.face) === face;
    const shows = use
      ? dieAndFace(use.text).shows
      : (cup.held?.shows ?? (cup.dice.includes(face) ? face : cup.dice[0]));
    const isOpen = cup.uses.length > 0 && !isChosen;
    const tap = () => (isOpen && shows ? cup.use(shows, face) : explain(html("b", {}, `${face}, ${name}. `), words));
    const price = use && (priceOf(use) ? `−${priceOf(use)}` : "free");
    const open = cup.held && !cup.held.face ? "silk-open inviting" : "silk-open";
    const state = isChosen ? "picked" : !isOpen ? "" : use ? open : "silk-closed";
    return button(
      [
        html("span", { class: "silk-pair" }, icon(die(face)), icon(pictureOf(art, mover))),
        said(`Face ${face},`),
        html("span", {}, `${name} `),
        html("b", {}, price),
      ],
      tap,
      {
        class: `piece silk-face ${state}`,
        "data-key": `face ${face}`,
      },
    );
  });

/** @param {Scene} scene @param {SilkPosition} position @param {Cup} cup */
function caption({ legal, awaiting }, { seats, face, round, push, bump }, { uses, held }) {
  const points = counted(seats[(awaiting.seat ?? 0) - 1]?.points ?? 0, "point");
  if (face && legal.length) return FACES[face - 1]?.words;
  if (push && legal.length) return "Worms leave one at a time. One pushed off the board returns to its supply.";
  if (bump && legal.length) return "A bumped figure steps aside, and you choose where.";
  if (uses.length && !held?.face) return `Turning a die costs points. You have ${points}.`;
  return `Round ${round}`;
}

/** @param {Scene} scene @param {SilkPosition} position @param {Hands} hands @param {Node[]} choices */
export function tray(scene, position, hands, choices) {
  const cup = new Cup(scene, position, hands);
  const aside = choices.length
    ? html("div", { class: "silk-choices" }, html("span", {}, position.push ? "Push next:" : "Place:"), ...choices)
    : html("p", {}, caption(scene, position, cup));
  return html(
    "div",
    { class: "silk-tray", role: "group", "aria-label": "Dice" },
    diceOf(scene, position, cup),
    aside,
    html("div", { class: "silk-faces" }, ...facesOf(position, cup, scene.awaiting.seat)),
  );
}
