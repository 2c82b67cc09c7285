// Sets up or corrects a position by tapping. The server says whether it can be, and which line is at fault.

import { call } from "../api.js";
import { complain, dialog, html, messageOf, notify, select } from "../dom.js";
import { KINDS, listField } from "./fields.js";
import { Sheet, WIDENED } from "./sheet.js";

const TABLE = "";
const KEYS_OF_ONE_PHASE = ["taxing", "reliefs", "offer"];
const PHASES = Object.entries({
  start: "Before the take",
  second: "After the take",
  extra: "After a mount or a steal",
  refill: "Refilling the wheel",
  tax: "Paying the tax",
  draft: "Picking first damasks",
  opening: "The solo opening",
  give: "Giving the Guild a damask",
  setup: "Setting up",
  over: "The game is over",
});

class Fields {
  #sheet;

  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.#sheet = sheet;
  }

  /** @param {string} block @param {string} key @param {Node[]} children */
  place(block, key, ...children) {
    return html("div", { class: "field", "data-field": `${block}/${key}` }, ...children);
  }

  /** @param {string} block @param {string} key @param {string} label @param {string[][] | number} choices Or a number's default. */
  value(block, key, label, choices) {
    const value = this.#sheet.get(block, key);
    const control = Array.isArray(choices)
      ? select(choices, value)
      : html("input", { type: "number", value, placeholder: choices });
    control.addEventListener("input", () => {
      this.#sheet.set(block, key, control.value);
      for (const stale of key === "phase" ? KEYS_OF_ONE_PHASE : []) this.#sheet.set(TABLE, stale, "");
    });
    return this.place(block, key, html("label", {}, html("span", {}, label), control));
  }

  /** @param {string} block @param {string} key @param {string} label @param {import("./fields.js").Kind} kind @param {number} [slots] */
  list(block, key, label, kind, slots = 0) {
    const items = this.#sheet.get(block, key).split(kind === KINDS.cubes ? "" : ", ");
    const save = (/** @type {string[]} */ list) => this.#sheet.set(block, key, padded(list, slots).join(", "));
    const present = items.filter((item) => /[^ -]/.test(item));
    if (slots && !this.#sheet.get(block, key)) save(present);
    return this.place(block, key, listField(label, kind, present, save));
  }

  /** @param {number} seasons */
  fashion(seasons) {
    const pairs = this.#sheet
      .get(TABLE, "fashion")
      .split(", ")
      .map((pair) => pair.split(" "));
    const [colours = [], patterns = []] = [0, 1].map((at) => pairs.flatMap((pair) => pair[at]?.match(/\w+/) ?? []));
    const save = () => {
      const length = Math.max(seasons, colours.length, patterns.length);
      const written = padded(colours, length).map((colour, at) => `${colour} ${patterns[at] ?? "-"}`);
      this.#sheet.set(TABLE, "fashion", written.join(", "));
    };
    save();
    const lists = [
      listField("Fashion colours", KINDS.colours, colours, save),
      listField("Fashion patterns", KINDS.patterns, patterns, save),
    ];
    return this.place(TABLE, "fashion", ...lists);
  }

  /** @param {string} seat A number, or "guild". */
  seat(seat) {
    const looms = this.list(seat, "looms", "Looms", KINDS.looms);
    const mounted = this.list(seat, "mounted", "Mounted, oldest first", KINDS.swatches);
    if (seat === "guild") return html("fieldset", {}, html("legend", {}, "The Guild"), looms, mounted);
    return html(
      "fieldset",
      {},
      html("legend", {}, `Seat ${seat}`),
      this.value(seat, "coins", "Coins", 3),
      looms,
      this.list(seat, "overstock", "Overstock", KINDS.cubes),
      this.list(seat, "favours", "Favours, with ? for unseen", KINDS.favours),
      mounted,
    );
  }

  /** @param {DamaskPosition} position @param {string[]} seats */
  table({ options, fashion, supply }, seats) {
    return html(
      "fieldset",
      {},
      html("legend", {}, "The table"),
      this.fashion(fashion.length),
      this.list(TABLE, "wheel", "Wheel, clockwise from the arm", KINDS.cubes, 1),
      this.list(TABLE, "supply", "Supply, column by column", KINDS.cards, supply.length),
      this.value(
        TABLE,
        "turn",
        "Whose turn",
        seats.map((seat) => [seat, seat === "guild" ? "The Guild" : `Seat ${seat}`]),
      ),
      this.value(TABLE, "phase", "Stage", PHASES),
      this.value(TABLE, "season", "Season", 1),
      this.value(TABLE, "to-spoke", "Spokes to the next ornate one", options.spokes),
      this.value(TABLE, "to-tax", "Ornate spokes to the tax", options.passes),
      this.value(TABLE, "spokes", "Spokes between ornate ones", options.spokes),
      this.list(TABLE, "favour-discards", "Spent favours", KINDS.favours),
      this.list(TABLE, "damask-discards", "Discarded damasks", KINDS.swatches),
    );
  }
}

/** @param {string[]} items @param {number} length */
const padded = (items, length) => [...items, ...Array(Math.max(0, length - items.length)).fill("-")];

/** A damask that our deck lacks is no fault of the player's. @param {Sheet} sheet */
async function checked(sheet) {
  const check = () => call("ListActions", { position: { text: sheet.text() } });
  return check().catch(async (error) => {
    if (!messageOf(error).includes("deck: all")) throw error;
    sheet.set(TABLE, "deck", "all");
    notify(WIDENED);
    return check();
  });
}

/** @type {NonNullable<Board["edit"]>} */
export async function edit({ damask }, done) {
  if (!damask) return;
  const sheet = new Sheet((await call("ListActions", { position: { damask } })).position.text);
  if (!sheet.get(TABLE, "phase")) sheet.set(TABLE, "phase", "start");
  const fields = new Fields(sheet);
  const seats = [...damask.seats.map((_, index) => String(index + 1)), ...(damask.guild ? ["guild"] : [])];
  const finish = html(
    "div",
    { class: "row finish" },
    html("button", { type: "submit", class: "primary" }, "Use this position"),
  );
  const parts = [fields.table(damask, seats), ...seats.map((seat) => fields.seat(seat)), finish];
  const form = html("form", { class: "editor", novalidate: true, submit }, ...parts);
  const box = dialog("The position on your table", form);

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    try {
      await done((await checked(sheet)).position.text);
      box.close();
    } catch (error) {
      const [, number, reason = messageOf(error)] = /^line (\d+): [\w-]+: (.*)/.exec(messageOf(error)) ?? [];
      const line = sheet.lines()[Number(number) - 1];
      complain(form, form.querySelector(`[data-field="${line?.block}/${line?.key}"]`) ?? finish, reason);
    }
  }
}
