// Sets up or corrects a position by its pictures. What follows from the rest, such as a hidden hand, is not asked for.

import { button, html, select } from "../dom.js";
import { choiceField, editTyped, numberField } from "../frame/editor.js";
import { capitalised } from "../words.js";
import { plainTower } from "./art.js";
import {
  BUYERS,
  buyerEnum,
  COLOURS,
  isMarket,
  kindsOf,
  letterOf,
  nameOfSection,
  partsOf,
  SHAPES,
  sectionNamed,
  TITLES,
  UNSEEN,
  wordOf,
} from "./names.js";
import { OF_BUYERS, OF_SECTIONS, picker } from "./pickers.js";

/** @typedef {(redraw?: boolean) => void} Changed */

const DEALING = "ASARA_PHASE_DEALING";
const SENDING = "ASARA_PHASE_SENDING";
const MIDDLES = ["trunk", "window"];
/** @type {Record<string, string>} */
const STAGES = {
  [DEALING]: "The deal",
  [SENDING]: "Sending a buyer",
  ASARA_PHASE_CHOOSING: "Choosing",
  ASARA_PHASE_BUILDING: "Building",
  ASARA_PHASE_OVER: "The game is over",
};
/** @type {import("./pickers.js").Sort} */
const OF_TOWERS = { picture: plainTower, words: (colour) => `${colour} tower` };

/** The colour that the stocks' pickers show. */
let stockColour = "brown";

/** @param {string} legend @param {...import("../dom.js").Child} children */
const fieldset = (legend, ...children) => html("fieldset", {}, html("legend", {}, legend), ...children);

/** @param {number} count */
const numbers = (count) => Array.from({ length: count }, (_, index) => String(index + 1));

/** @param {number} count */
const unseen = (count) => Array.from({ length: Math.max(count, 0) }, () => buyerEnum(UNSEEN));

/** @param {AsaraPosition} position @param {number} seat */
const isHidden = ({ viewer }, seat) => viewer !== undefined && viewer !== seat;

/** A labelled row of pictures. @param {string} label @param {HTMLElement} row */
const line = (label, row) => html("div", { class: "asara-line" }, html("span", { class: "quiet" }, label), row);

/**
 * A list whose pictures are tapped to remove them, over those that can be added.
 * @template T
 * @param {string} title @param {T[]} list @param {string[]} choices @param {Changed} changed
 * @param {{sort: import("./pickers.js").Sort, read(item: T): string, write(name: string): T}} kind
 */
function listField(title, list, choices, changed, { sort, read, write }) {
  const held = picker(sort, list.map(read), `${title}: remove`, (_, index) => {
    list.splice(index, 1);
    changed();
  });
  const more = picker(sort, choices, `${title}: add`, (name) => {
    list.push(write(name));
    changed();
  });
  held.classList.add("entered");
  return html("div", {}, line(capitalised(title.replace(/^Seat \d /, "")), held), line("Add", more));
}

const SECTION_LIST = { sort: OF_SECTIONS, read: nameOfSection, write: sectionNamed };
const BUYER_LIST = { sort: OF_BUYERS, read: letterOf, write: buyerEnum };

/** @param {AsaraPosition} typed @param {string} firstPhase @param {Changed} changed */
function progress(typed, firstPhase, changed) {
  const seats = numbers(typed.seats.length).map((number) => [number, `Seat ${number}`]);
  const years = numbers(typed.facts.yearCount).map((year) => [year]);
  const stages = [...new Set([DEALING, SENDING, firstPhase])].map((phase) => [phase, STAGES[phase] ?? phase]);
  /** @type {(label: string, key: "year" | "turn" | "patron", choices: string[][]) => Node} */
  const numbered = (label, key, choices) =>
    choiceField(label, choices, String(typed[key]), (value) => {
      typed[key] = Number(value);
      changed(false);
    });
  const stage = choiceField("Stage", stages, typed.phase, (value) => {
    typed.phase = value;
    changed(false);
  });
  return [
    numbered("Year", "year", years),
    stage,
    numbered("To move", "turn", seats),
    numbered("Patronage", "patron", seats),
  ];
}

/** @param {AsaraArea} area @param {number} players @param {Changed} changed */
function areaFields(area, players, changed) {
  const name = wordOf(area.kind);
  const title = TITLES[name] ?? name;
  /** @type {(label: string, choices: string[][], value: string, set: (value: string) => void) => Node} */
  const choice = (label, choices, value, set) => {
    const list = select(choices, value, { "aria-label": `${title}: ${label}` });
    list.addEventListener("change", () => {
      set(list.value);
      changed(false);
    });
    return html("label", {}, html("small", {}, label), list);
  };
  const colour = choice(
    "Colour",
    [["", "none"], ...BUYERS.map((letter) => [letter])],
    letterOf(area.colour),
    (letter) => {
      area.colour = buyerEnum(letter);
    },
  );
  const visitors = numbers(players).flatMap((seat) => [
    [seat, `Seat ${seat}`],
    [`${seat} pair`, `Seat ${seat}, pair`],
  ]);
  const spaces = area.spaces.map((space, index) => {
    const label = space.cost ? `Costs ${space.cost}` : space.payout ? `Pays ${space.payout}` : `Space ${index + 1}`;
    return choice(label, [["0", "empty"], ...visitors], `${space.seat}${space.pair ? " pair" : ""}`, (value) =>
      Object.assign(space, { seat: Number.parseInt(value, 10), pair: value.endsWith("pair") }),
    );
  });
  const shown =
    isMarket(name) && listField(title, area.sections, kindsOf(COLOURS, [name.slice(0, -1)]), changed, SECTION_LIST);
  return fieldset(title, shown, html("div", { class: "asara-spaces" }, colour, ...spaces));
}

/** A tap takes out a trunk or a window. A tower keeps its base and its turret, so there a tap changes the gold.
 * @param {string} title @param {AsaraSection[]} sections @param {() => void} remove @param {Changed} changed */
function towerFields(title, sections, remove, changed) {
  const names = sections.map(nameOfSection);
  const built = picker(OF_SECTIONS, names, `${title}: change`, (name, index) => {
    const { shape, gold } = partsOf(name);
    sections.splice(index, 1, ...(MIDDLES.includes(shape) ? [] : [{ ...sectionNamed(name), gold: !gold }]));
    changed();
  });
  const more = picker(OF_SECTIONS, kindsOf([partsOf(names[0] ?? "").colour], MIDDLES), `${title}: add`, (name) => {
    sections.splice(-1, 0, sectionNamed(name));
    changed();
  });
  built.classList.add("entered");
  more.append(button("Remove", remove, { class: "small", "aria-label": `Remove ${title.toLowerCase()}` }));
  return html("div", {}, line(capitalised(title.replace(/^Seat \d /, "")), built), line("Add", more));
}

/** @param {AsaraPosition} typed @param {AsaraSeat} seat @param {number} number @param {Changed} changed */
function seatFields(typed, seat, number, changed) {
  const title = `Seat ${number}`;
  /** @type {(label: string, key: "coins" | "prestige") => Node} */
  const sum = (label, key) =>
    numberField(label, seat[key], (value) => {
      seat[key] = value;
      changed(false);
    });
  const buyers = isHidden(typed, number)
    ? [
        numberField("Buyers laid face down", seat.faceDown.length, (count) => {
          seat.faceDown = unseen(Math.min(count, typed.facts.handSize + 1));
          changed(false);
        }),
      ]
    : [
        listField(`${title} hand`, seat.hand, BUYERS, changed, BUYER_LIST),
        listField(`${title} face down`, seat.faceDown, BUYERS, changed, BUYER_LIST),
      ];
  const colour = choiceField(
    `Colour to add to seat ${number}'s stock`,
    COLOURS.map((each) => [each]),
    stockColour,
    (value) => {
      stockColour = value;
      changed();
    },
  );
  const stock = listField(`${title} stock`, seat.stock, kindsOf([stockColour], SHAPES), changed, SECTION_LIST);
  const towers = seat.towers.map(({ sections }, index) => {
    const remove = () => {
      seat.towers.splice(index, 1);
      changed();
    };
    return towerFields(`${title} tower ${index + 1}`, sections, remove, changed);
  });
  const found = picker(OF_TOWERS, COLOURS, `${title}: new tower`, (each) => {
    seat.towers.push({ sections: [`${each}-base`, `${each}-turret`].map(sectionNamed) });
    changed();
  });
  return fieldset(
    title,
    sum("Coins", "coins"),
    sum("Prestige", "prestige"),
    ...buyers,
    colour,
    stock,
    ...towers,
    line("New tower", found),
  );
}

/** Closes the gaps among a market's buyers, and gives each hidden hand the buyers that are nowhere else.
 * @param {AsaraPosition} typed */
function completed(typed) {
  const position = structuredClone(typed);
  const phase = wordOf(position.phase);
  if (phase !== "choosing") Object.assign(position, { choosing: "ASARA_AREA_KIND_UNSPECIFIED", sentPair: false });
  if (phase !== "building") position.toBuild = 0;
  for (const area of position.areas) {
    const taken = area.spaces.filter(({ seat }) => seat);
    if (isMarket(wordOf(area.kind))) area.spaces = taken;
    if (!taken.length && area.kind !== position.choosing) area.colour = buyerEnum("");
  }
  const waiting = phase === "choosing" ? [{ seat: position.turn, pair: position.sentPair }] : [];
  const sent = [...position.areas.flatMap(({ spaces }) => spaces), ...waiting];
  for (const [index, seat] of position.seats.entries()) {
    if (!isHidden(position, index + 1) || phase === "dealing") continue;
    const own = sent.filter((space) => space.seat === index + 1);
    const pairs = own.filter(({ pair }) => pair).length;
    seat.faceDown.push(...unseen(2 * pairs - seat.faceDown.length));
    seat.hand = unseen(position.facts.handSize - (own.length - pairs) - seat.faceDown.length);
  }
  return position;
}

/** @type {NonNullable<Board["edit"]>} */
export async function edit({ asara }, done) {
  if (!asara) return;
  // Whoever edits an empty table means to enter a game that is under way.
  const start = asara.areas.some(({ sections }) => sections.length) ? asara : { ...asara, phase: SENDING };
  const note =
    "Tap a piece on a shaded row to take it away. On a tower's base or turret, a tap adds or removes the gold.";
  /** @param {AsaraPosition} typed @param {Changed} changed */
  const fields = (typed, changed) => [
    html("p", {}, note),
    ...progress(typed, asara.phase, changed),
    ...typed.seats.map((seat, index) => seatFields(typed, seat, index + 1, changed)),
    ...typed.areas.filter(({ spaces }) => spaces.length).map((area) => areaFields(area, typed.seats.length, changed)),
  ];
  editTyped("asara", start, done, fields, completed);
}
