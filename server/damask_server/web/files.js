// Game files and links.

import { apply, call, TEXT_ONLY, viewOf } from "./api.js";
import { formFor } from "./boards.js";
import { html } from "./dom.js";
import { readHeader, withHeader } from "./header.js";
import { FIRST_OPPONENT } from "./levels.js";
import { gameOf } from "./record.js";
import { isView, newSession } from "./setup.js";
import { rename, titleOf } from "./store.js";

const MAX_FILE_BYTES = 1 << 20;

/** @param {Session} session */
export function download(session) {
  const text = withHeader(session, titleOf(session));
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  html("a", { href, download: `${gameOf(text)}-${new Date().toISOString().slice(0, 10)}.txt` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {File} file */
export async function readFile(file) {
  if (file.size > MAX_FILE_BYTES) throw new Error("a game file is at most 1 MiB");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** Whether a file is a log from Board Game Arena, which the server reads as it does a game file. @param {string} file */
export const isLog = (file) => file.trimStart().startsWith("{") && file.includes('"playTile"');

/** Unless the file gives its seats, the player takes the one to move, against bots. A view goes on as at a real table,
 * and a log keeps its people.
 * @param {string} file */
export async function sessionFrom(file) {
  if (!file.trim()) throw new Error("it is empty");
  const { position, scores, awaiting } = await call("ListActions", { position: { text: file }, ...TEXT_ONLY });
  const { text } = position;
  const [header, isPartial] = [readHeader(file, scores.length), await isView(text)];
  const views = isPartial ? await Promise.all(scores.map((_, index) => viewOf(text, index + 1))) : [];
  const own = views.indexOf(text) + 1 || awaiting.seat || 1;
  const seats = scores.map((_, index) => ({
    name: position.names[index] ?? "",
    bot: header?.seats[index]?.bot ?? (isPartial || isLog(file) || index + 1 === own ? "" : FIRST_OPPONENT),
    hidden: header?.seats[index]?.hidden ?? (isPartial && index + 1 !== own),
  }));
  const session = await newSession(text, isPartial || Boolean(header?.atTable), seats);
  if (header) rename(session, header.title);
  return session;
}

/** A link that has lost its end could still be a position, so each carries a check. @param {string} text */
export const checkOf = (text) =>
  [...text].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1_000_003, 1).toString(36);

/** A link to the position as the player sees it. @param {Scene} scene */
export async function linkTo({ position, viewer, session, awaiting }) {
  let seen = position;
  const isPerson = (/** @type {Seat | undefined} */ seat) => seat && !seat.bot && !seat.hidden;
  const own = isPerson(session.seats[(awaiting.seat ?? 0) - 1]) ? awaiting.seat : session.seats.findIndex(isPerson) + 1;
  // With no seat of the player's own, it is one seat's view of another's, which holds nobody's secrets.
  const viewers = own ? [own] : [1, 2].slice(0, session.seats.length);
  for (const each of own && viewer ? [] : viewers)
    seen = (await apply(seen.text, [], { viewer: each, ...formFor(session) })).position;
  // The typed form has no moves, which keeps the link short.
  const { text } = seen.damask ? (await call("ListActions", { position: { damask: seen.damask } })).position : seen;
  return new URL(`#${new URLSearchParams({ check: checkOf(text), position: text })}`, location.href).href;
}

/** @param {URLSearchParams} fields */
export function readLink(fields) {
  const text = fields.get("position") ?? "";
  if (fields.get("check") !== checkOf(text)) throw new Error("it is damaged or cut short");
  return sessionFrom(text);
}
