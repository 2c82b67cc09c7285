// The dialogs that start a game and seat its players.

import { call, TEXT_ONLY } from "./api.js";
import { boardFor } from "./boards.js";
import { button, complain, dialog, html, messageOf, select } from "./dom.js";
import { gameOf } from "./record.js";
import { capitalised } from "./words.js";

const LEVELS = ["beginner", "novice", "casual", "club", "expert", "master"];
const SHORT_RANGE = 6;
const [PERSON, UNSEEN] = ["-person", "-unseen"];

/** Seat 1 is the player. @param {number} count @param {boolean} atTable @param {Seat[]} [given] @returns {Seat[]} */
export const seatsFor = (count, atTable, given = []) =>
  Array.from(
    { length: count },
    (_, at) => given[at] ?? { name: "", bot: at && !atTable ? "club" : "", hidden: atTable && at > 0 },
  );

/** @param {string} text @param {boolean} atTable @param {Seat[]} [seats] @returns {Promise<Session>} */
export async function newSession(text, atTable, seats) {
  const { position, scores } = await call("ListActions", { position: { text }, ...TEXT_ONLY });
  const seed = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
  return { text: position.text, seats: seatsFor(scores.length, atTable, seats), atTable, seed, marks: [] };
}

/** Rows that edit `seats` in place. @param {Seat[]} seats @param {boolean} atTable @param {string[]} bots */
function seatRows(seats, atTable, bots) {
  const choices = [
    [PERSON, atTable ? "Me" : "Person"],
    ...(atTable ? [[UNSEEN, "A rival"]] : []),
    ...[...new Set([...LEVELS, ...bots])].map((bot) => [bot, `${capitalised(bot)} bot`]),
  ];
  return seats.map((seat, index) => {
    const label = `Seat ${index + 1}`;
    const who = select(choices, seat.bot || (seat.hidden && atTable ? UNSEEN : PERSON), { "aria-label": label });
    who.addEventListener("change", () => {
      Object.assign(seat, { bot: who.value.startsWith("-") ? "" : who.value, hidden: who.value === UNSEEN });
    });
    const name = html("input", {
      value: seat.name,
      maxlength: 24,
      placeholder: "Name",
      "aria-label": `Name in seat ${index + 1}`,
    });
    name.addEventListener("input", () => Object.assign(seat, { name: name.value.trim() }));
    return html("div", { class: "seat-row" }, html("span", {}, label), who, name);
  });
}

const botNames = async () => (await call("ListBots", {})).bots.map((bot) => bot.name);

/** @param {GameOption} option */
function optionField({ name, summary, defaultValue, minimum, maximum, type, choices }) {
  const isRange = type === "OPTION_TYPE_INTEGER" && maximum - minimum < SHORT_RANGE && /^\d+$/.test(defaultValue);
  const values = isRange ? Array.from({ length: maximum - minimum + 1 }, (_, step) => String(minimum + step)) : choices;
  const [isShort, pairs] = [values.length > 0, values.map((value) => [value])];
  const control = isShort ? select(pairs, defaultValue, { name }) : html("input", { name, placeholder: defaultValue });
  const label = html("label", {}, html("span", {}, capitalised(name.replaceAll("-", " "))), control);
  return html("div", { class: "field", "data-field": name, "data-main": isShort }, label, html("small", {}, summary));
}

/** @param {GameInfo[]} games @param {boolean} atTable @param {Session | undefined} last @param {(session: Session) => void} open */
export async function askNewGame(games, atTable, last, open) {
  const bots = await botNames();
  let seats = last?.atTable === atTable ? structuredClone(last.seats) : [];
  const game = select(
    games.map(({ name, title }) => [name, title]),
    last ? gameOf(last.text) : "",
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
    const fields = chosen?.options.map(optionField) ?? [];
    const rest = fields.filter((field) => !("main" in field.dataset));
    const more = html("details", {}, html("summary", {}, atTable ? "If your box differs" : "More options"), ...rest);
    options.replaceChildren(...fields.filter((field) => "main" in field.dataset), ...(rest.length ? [more] : []));
    options.prepend(html("p", {}, chosen?.summary ?? ""));
    options.querySelector("[name=players]")?.addEventListener("change", reseat);
    starts.replaceChildren(
      html("button", { type: "submit", class: "primary" }, atTable ? "Start from the set-up" : "Start"),
    );
    if (atTable && boardFor({ text: `game: ${game.value}` }).edit)
      starts.append(button("Enter a game under way", start));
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
      const begin = async (/** @type {string} */ text) => open(await newSession(text, atTable, seats));
      await (event.type === "submit" ? begin(position.text) : boardFor(position).edit?.(position, begin));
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
  const rows = seatRows(seats, session.atTable, await botNames());
  const apply = () => {
    box.close();
    open({ ...session, seats });
  };
  const box = dialog("Seats", ...rows, button("Apply", apply, { class: "primary" }));
}
