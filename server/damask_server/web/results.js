// The page of `serve --results`: the standings, and the games a page at a time. The address holds `page` or `game`.

import { byId, html, messageOf, notify } from "./dom.js";
import { checkOf } from "./files.js";
import { prefer, preferences } from "./store.js";

const REFRESH_MILLISECONDS = 3000;

/** @typedef {{title: string, header: string[], rows: (Node | string)[][], textColumns: number[], note: string}} Table */
/** @typedef {{name: string, score: number, win: number, forfeit: string | null}} SeatResult */

const fields = () => new URLSearchParams(location.hash.slice(1));

/** @param {string} path */
async function get(path) {
  const headers = new Headers(preferences.token ? { Authorization: `Bearer ${preferences.token}` } : {});
  const response = await fetch(`results/${path}`, { headers }).catch(() => {
    throw new Error("The server is not answering.");
  });
  if (response.status === 401) throw new Error("This server needs its token. Add #token=TOKEN to this page's address.");
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.message);
  return reply;
}

/** @param {Table} table */
function section({ title, header, rows, textColumns, note }) {
  /** @param {"th" | "td"} tag @param {(Node | string)[]} cells */
  const row = (tag, cells) =>
    html("tr", {}, ...cells.map((cell, index) => html(tag, { class: textColumns.includes(index) && "text" }, cell)));
  const table = html("table", {}, row("th", header), ...rows.map((cells) => row("td", cells)));
  const scroller = html("section", { class: "table", tabindex: 0, "aria-label": title }, table);
  return html("div", {}, html("h2", {}, title), scroller, note !== "" && html("p", { class: "quiet" }, note));
}

/** What has not changed stays, with its focus and its selection. @param {string} id @param {Node[]} children */
function update(id, ...children) {
  const fresh = html("div", { id }, ...children);
  if (!fresh.isEqualNode(byId(id))) byId(id).replaceWith(fresh);
}

async function showStandings() {
  /** @type {{summary: string[], sections: Table[]}} */
  const { summary, sections } = await get("standings");
  const [title = "", ...lines] = summary;
  byId("title").textContent = document.title = title;
  update("standings", ...lines.map((line) => html("p", {}, line)), ...sections.map(section));
}

/** @param {SeatResult} seat */
function seatCell({ name, score, win, forfeit }) {
  const outcome = forfeit ? `forfeit (${forfeit})` : `${score}${win ? ", won" : ""}`;
  return html(win ? "strong" : "span", {}, html("bdi", {}, name), `: ${outcome}`);
}

async function showGames() {
  const wanted = fields().get("page");
  /** @type {{page: number, pageCount: number, games: {number: number, seats: SeatResult[]}[]}} */
  const { page, pageCount, games } = await get(`games?${new URLSearchParams({ page: wanted ?? "1" })}`);
  if (wanted !== fields().get("page")) return;
  const seats = games[0]?.seats.map((_, index) => `Seat ${index + 1}`) ?? [];
  const rows = games.map(({ number, seats }) => [
    html("a", { href: `#game=${number}` }, `Game ${number}`),
    ...seats.map(seatCell),
  ]);
  /** @param {string} label @param {number} to */
  const link = (label, to) => to >= 1 && to <= pageCount && to !== page && html("a", { href: `#page=${to}` }, label);
  const place = html("span", {}, `Page ${page} of ${pageCount}`);
  const links = [link("First", 1), link("Previous", page - 1), place, link("Next", page + 1), link("Last", pageCount)];
  const textColumns = seats.map((_, index) => index + 1);
  const table = section({ title: "Games", header: ["Replay", ...seats], rows, textColumns, note: "" });
  update("games", table, html("nav", { "aria-label": "Pages of games" }, ...links));
}

/** The game takes this address's place in the history, so that Back leads to the list. @param {string} number */
async function replay(number) {
  const { text } = await get(`games/${encodeURIComponent(number)}`);
  location.replace(`./#${new URLSearchParams({ check: checkOf(text), position: text })}`);
}

async function show() {
  const given = fields();
  const [token, game] = [given.get("token"), given.get("game")];
  if (token !== null) {
    if (/^[!-~]+$/.test(token)) prefer({ token });
    given.delete("token");
    history.replaceState(null, "", `#${given}`);
  }
  try {
    await (game ? replay(game) : Promise.all([showStandings(), showGames()]));
    notify();
  } catch (error) {
    notify(messageOf(error));
  }
}

async function keepShowing() {
  await show();
  setTimeout(function again() {
    if (document.hidden) setTimeout(again, REFRESH_MILLISECONDS);
    else keepShowing();
  }, REFRESH_MILLISECONDS);
}

addEventListener("hashchange", show);
keepShowing();
