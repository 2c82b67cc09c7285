// The dialogs that start a game and seat its players.

import { apply, call, Refusal, TEXT_ONLY } from "./api.js";
import { boardFor } from "./boards.js";
import { button, complain, dialog, html, messageOf, select } from "./dom.js";
import { editing, setEditing } from "./drafts.js";
import { DIAL, dialOf, FIRST_OPPONENT, LEVELS, onDial } from "./levels.js";
import { gameOf } from "./record.js";
import { allTabs } from "./storage.js";
import { newPlace } from "./store.js";
import { capitalised } from "./words.js";

const SHORT_RANGE = 6;
const [PERSON, UNSEEN] = ["-person", "-unseen"];

/** Seat 1 is the player. @param {number} count @param {boolean} atTable @param {Seat[]} [given] @returns {Seat[]} */
export const seatsFor = (count, atTable, given = []) =>
  Array.from(
    { length: count },
    (_, at) => given[at] ?? { name: "", bot: at && !atTable ? FIRST_OPPONENT : "", hidden: atTable && at > 0 },
  );

/** @param {string} text @param {boolean} atTable @param {Seat[]} [seats] @returns {Promise<Session>} */
export async function newSession(text, atTable, seats) {
  const { position, scores } = await call("ListActions", { position: { text }, ...TEXT_ONLY });
  const seed = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
  return {
    ...newPlace(),
    text: position.text,
    seats: seatsFor(scores.length, atTable, seats),
    atTable,
    seed,
    marks: [],
  };
}

/** Nobody can deal for a view, since the unseen pieces could be any. @param {string} text */
export const isView = (text) =>
  apply(text, [], { deal: true }).then(
    () => false,
    (error) => (error instanceof Refusal ? true : Promise.reject(error)),
  );

/** @param {Editing} task @param {(session: Session) => void} open */
export async function editPosition(task, open) {
  const { position, seats, game, variation } = task;
  setEditing(task);
  await boardFor(position).edit?.(position, async (text) =>
    open({ ...(await newSession(text, true, seats)), ...newPlace(game, variation) }),
  );
}

/** Opens the editor again, if a reload closed it. @param {(session: Session) => void} open */
export async function resumeEditing(open) {
  const task = editing();
  if (task && !document.querySelector("dialog")) await editPosition(task, open);
}

const setupKey = (/** @type {boolean} */ atTable) => `2/setup/${atTable ? "table" : "dealt"}`;

/** The last settings for a kind of game. @param {boolean} atTable
 * @returns {{game: string, options: Record<string, Record<string, string>>, seats: Seat[]} | null} */
const lastSetup = (atTable) => allTabs.load(setupKey(atTable));

/** @param {boolean} atTable @param {string} game @param {object} options @param {Seat[]} seats */
export const rememberSetup = (atTable, game, options, seats) =>
  allTabs.save(setupKey(atTable), { game, options: { ...lastSetup(atTable)?.options, [game]: options }, seats });

const choiceOf = (/** @type {string} */ bot) => (dialOf(bot) === undefined ? bot : "skill");

/** Rows that edit `seats` in place. @param {Seat[]} seats @param {boolean} atTable @param {string[]} bots */
function seatRows(seats, atTable, bots) {
  const choices = [
    [PERSON, atTable ? "Me" : "Person"],
    ...(atTable ? [[UNSEEN, "A rival"]] : []),
    ...[...new Set([...LEVELS, "skill", ...bots, ...seats.map(({ bot }) => choiceOf(bot)).filter(Boolean)])].map(
      (bot) => [bot, bot === "skill" ? "Bot on a dial" : `${capitalised(bot)} bot`],
    ),
  ];
  return seats.map((seat, index) => {
    const label = `Seat ${index + 1}`;
    const chosen = choiceOf(seat.bot) || (seat.hidden && atTable ? UNSEEN : PERSON);
    const who = select(choices, chosen, { "aria-label": label, change: read });
    const level = html("input", {
      type: "range",
      min: DIAL.least,
      max: DIAL.most,
      value: dialOf(seat.bot) ?? DIAL.middle,
      "aria-label": `Skill in seat ${index + 1}`,
      input: read,
    });
    const figure = html("span");
    const dial = html("div", { class: "dial" }, figure, level);
    function read() {
      const bot = who.value === "skill" ? onDial(level.value) : who.value;
      Object.assign(seat, { bot: bot.startsWith("-") ? "" : bot, hidden: bot === UNSEEN });
      dial.hidden = who.value !== "skill";
      figure.textContent = `Skill ${level.value} of ${DIAL.most}`;
    }
    read();
    const name = html("input", {
      value: seat.name,
      maxlength: 24,
      placeholder: "Name",
      "aria-label": `Name in seat ${index + 1}`,
    });
    name.addEventListener("input", () => Object.assign(seat, { name: name.value.trim() }));
    return html("div", { class: "seat-row" }, html("span", {}, label), who, name, dial);
  });
}

const botNames = async () => (await call("ListBots", {})).bots.map((bot) => bot.name);

/** @param {GameOption} option @param {Board} board @param {string} [last] */
function optionField({ name, summary, defaultValue, minimum, maximum, type, choices }, board, last) {
  const words = board.optionWords?.[name];
  const isRange = type === "OPTION_TYPE_INTEGER" && maximum - minimum < SHORT_RANGE && /^\d+$/.test(defaultValue);
  const values = isRange ? Array.from({ length: maximum - minimum + 1 }, (_, step) => String(minimum + step)) : choices;
  const [isShort, pairs] = [values.length > 0, values.map((value) => [value, words?.choices?.[value] ?? value])];
  const control = isShort
    ? select(pairs, last ?? defaultValue, { name })
    : html("input", { name, value: last, placeholder: defaultValue });
  const label = html("label", {}, html("span", {}, words?.label ?? capitalised(name.replaceAll("-", " "))), control);
  const note = html("small", {}, words?.summary ?? summary);
  return html("div", { class: "field", "data-field": name, "data-main": isShort }, label, note);
}

/** @param {GameInfo[]} games @param {boolean} atTable @param {Session | undefined} last @param {(session: Session) => void} open */
export async function askNewGame(games, atTable, last, open) {
  const bots = await botNames();
  const setup = lastSetup(atTable);
  let seats = setup?.seats ?? (last?.atTable === atTable ? structuredClone(last.seats) : []);
  const game = select(
    games.map(({ name, title }) => [name, title]),
    setup?.game ?? gameOf(last?.text ?? ""),
    { change: layOut },
  );
  const [options, seating, starts] = [html("div"), html("div"), html("div", { class: "row" })];
  const chooser = html(
    "div",
    { class: "field", hidden: games.length < 2 },
    html("label", {}, html("span", {}, "Game"), game),
  );
  const about =
    atTable &&
    html(
      "p",
      {},
      "Play with the real pieces. Enter each draw and each move here, and ask for a hint or let a bot take a seat.",
    );
  const form = html("form", { submit: start }, about, chooser, options, seating, starts);
  const box = dialog(atTable ? "At a real table" : "New game", form);
  const values = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => String(value).trim()));

  function reseat() {
    seats = seatsFor(Number(values().players ?? 2) || 0, atTable, seats);
    seating.replaceChildren(...seatRows(seats, atTable, bots));
  }

  function layOut() {
    const chosen = games.find(({ name }) => name === game.value);
    const given = setup?.options[game.value] ?? {};
    const board = boardFor({ text: `game: ${game.value}` });
    const fields = chosen?.options.map((option) => optionField(option, board, given[option.name])) ?? [];
    const rest = fields.filter((field) => !("main" in field.dataset));
    const more = html("details", {}, html("summary", {}, atTable ? "If your box differs" : "More options"), ...rest);
    more.open = rest.some((field) => given[field.dataset.field ?? ""]);
    options.replaceChildren(...fields.filter((field) => "main" in field.dataset), ...(rest.length ? [more] : []));
    options.prepend(html("p", {}, chosen?.summary ?? ""));
    options.querySelector("[name=players]")?.addEventListener("change", reseat);
    starts.replaceChildren(
      html("button", { type: "submit", class: "primary" }, atTable ? "Start from the set-up" : "Start"),
    );
    if (atTable && board.edit) starts.append(button("Enter a game under way", start));
    reseat();
  }

  /** @param {Event} event */
  async function start(event) {
    event.preventDefault();
    try {
      // A player among rivals enters only what that seat sees, even of the deal.
      const known = seats.flatMap((seat, index) => (seat.hidden ? [] : [index + 1]));
      const viewer = atTable && known.length === 1 ? known[0] : undefined;
      const { position } = await call("NewGame", { game: game.value, options: values(), deal: !atTable, viewer });
      rememberSetup(atTable, game.value, values(), seats);
      if (event.type === "submit") open(await newSession(position.text, atTable, seats));
      else await editPosition({ position, seats }, open);
      box.close();
    } catch (error) {
      const [, name = "", reason = messageOf(error)] = /^options: ([\w-]+): (.*)/.exec(messageOf(error)) ?? [];
      complain(form, form.querySelector(`[data-field="${name}"]`) ?? form, reason);
    }
  }

  layOut();
}

/** @param {Session} session @param {(session: Session) => void} open */
export async function askSeats(session, open) {
  const seats = structuredClone(session.seats);
  const [bots, rows] = [await botNames(), html("div")];
  const table = html("input", { type: "checkbox", checked: session.atTable, change: draw });
  const kind = html("label", { class: "tick" }, table, "At a real table: I enter the draws");
  const box = dialog("Seats", kind, rows, button("Apply", change, { class: "primary" }));

  function draw() {
    rows.replaceChildren(...seatRows(seats, table.checked, bots));
  }

  async function change() {
    if (!table.checked && (await isView(session.text)))
      return complain(box, rows, "This game has pieces that nobody here has seen, so only a real table can deal it.");
    box.close();
    open({ ...session, seats, atTable: table.checked });
  }

  draw();
}
