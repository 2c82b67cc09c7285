// Sets up or corrects a position by tapping. The server says whether it can be, and which line is at fault.

import { call } from "../api.js";
import { button, complain, dialog, html, messageOf, notify, select } from "../dom.js";
import { draftOf, keepDraft, setEditing } from "../drafts.js";
import { EMPTY, KINDS, listField } from "./fields.js";
import { plainly } from "./plain.js";
import { Sheet, WIDENED } from "./sheet.js";

const TABLE = "";
const KEYS_OF_ONE_PHASE = ["taxing", "reliefs", "offer"];
const DECKS = [
  ["", "Ours"],
  ["all", "Every damask"],
];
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
    const present = kind.hasSlots ? padded(items.filter(Boolean), slots) : items.filter((item) => /[^ -]/.test(item));
    if (slots && !this.#sheet.get(block, key)) save(present);
    return this.place(block, key, listField(label, kind, present, save));
  }

  /** A favour that is entered while some are due is one of those, so it is not drawn again. @param {string} seat */
  favours(seat) {
    const items = this.#sheet.get(seat, "favours").split(", ").filter(Boolean);
    const due = this.value(seat, "due", "Favours still to draw", 0);
    const input = due.querySelector("input");
    due.hidden = !this.#sheet.get(seat, "due");
    let [held, counted] = [items.length, 0];
    const list = listField("Favours, with ? for unseen", KINDS.favours, items, () => {
      const owed = Number(this.#sheet.get(seat, "due"));
      const drawn = Math.max(-counted, Math.min(owed, items.length - held));
      [held, counted] = [items.length, counted + drawn];
      this.#sheet.set(seat, "favours", items.join(", "));
      if (input && drawn) this.#sheet.set(seat, "due", String(owed - drawn));
      if (input) input.value = this.#sheet.get(seat, "due");
    });
    return [this.place(seat, "favours", list), due];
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
      ...this.favours(seat),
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
      this.list(TABLE, "supply", "Supply, column by column", KINDS.slots, supply.length),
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
      ...(DECKS.some(([deck]) => deck === this.#sheet.get(TABLE, "deck"))
        ? [this.value(TABLE, "deck", "Deck", DECKS)]
        : []),
    );
  }
}

/** @param {string[]} items @param {number} length */
const padded = (items, length) => [...items, ...Array(Math.max(0, length - items.length)).fill(EMPTY)];

/** @param {Sheet} sheet */
const textOf = async (sheet) => (await call("ListActions", { position: { text: sheet.text() } })).position.text;

/** @type {NonNullable<Board["edit"]>} */
export async function edit({ damask }, done) {
  if (damask) show(damask, (await call("ListActions", { position: { damask } })).position.text, done);
}

/** @param {DamaskPosition} damask @param {string} start Its game file. @param {(text: string) => Promise<void>} done */
function show(damask, start, done) {
  const draft = draftOf(start);
  const sheet = new Sheet(draft ?? start);
  if (!sheet.get(TABLE, "phase")) sheet.set(TABLE, "phase", "start");
  const fields = new Fields(sheet);
  const seats = [...damask.seats.map((_, index) => String(index + 1)), ...(damask.guild ? ["guild"] : [])];
  const finish = html(
    "div",
    { class: "row finish" },
    html("button", { type: "submit", class: "primary" }, "Use this position"),
    draft !== undefined && button("Start again", startAgain),
  );
  const parts = [fields.table(damask, seats), ...seats.map((seat) => fields.seat(seat)), finish];
  const form = html("form", { class: "editor", novalidate: true, submit }, ...parts);
  const box = dialog(
    "The position on your table",
    draft !== undefined && html("p", {}, "Your entries were kept."),
    form,
  );
  sheet.onChange = () => keepDraft(start, sheet.text());
  box.addEventListener("close", () => {
    setEditing();
    if (draftOf(start)) notify("Your entries are kept. Open the editor again to go on with them.");
  });

  function startAgain() {
    if (!confirm("Drop your entries?")) return;
    keepDraft(start);
    box.remove();
    show(damask, start, done);
  }

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    // A damask that our deck lacks is no fault of the player's. It widens only a copy, since it may be a slip.
    const tried = new Sheet(sheet.text());
    try {
      const text = await textOf(tried).catch(async (error) => {
        if (!messageOf(error).includes("deck: all")) throw error;
        tried.set(TABLE, "deck", "all");
        const wider = await textOf(tried);
        notify(WIDENED);
        return wider;
      });
      await done(text);
      keepDraft(start);
      box.close();
    } catch (error) {
      const [, number, reason = messageOf(error)] = /^line (\d+): [\w-]+: (.*)/.exec(messageOf(error)) ?? [];
      const line = tried.lines()[Number(number) - 1];
      complain(form, form.querySelector(`[data-field="${line?.block}/${line?.key}"]`) ?? finish, plainly(reason));
    }
  }
}
