// Game files and links.

import { apply, call, Refusal, TEXT_ONLY, viewOf } from "./api.js";
import { formFor } from "./boards.js";
import { html } from "./dom.js";
import { gameOf } from "./record.js";
import { newSession } from "./setup.js";

const MAX_FILE_BYTES = 1 << 20;

/** @param {Session} session */
export function download({ text }) {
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

/** The player takes the seat to move, against bots. Nobody can deal for a view, so that goes on as at a real table.
 * @param {string} file */
export async function sessionFrom(file) {
  if (!file.trim()) throw new Error("it is empty");
  const { position, scores, awaiting } = await call("ListActions", { position: { text: file }, ...TEXT_ONLY });
  const { text } = position;
  const isView = await apply(text, [], { deal: true }).then(
    () => false,
    (error) => (error instanceof Refusal ? true : Promise.reject(error)),
  );
  const views = isView ? await Promise.all(scores.map((_, index) => viewOf(text, index + 1))) : [];
  const own = views.indexOf(text) + 1 || awaiting.seat || 1;
  const seats = scores.map((_, index) => ({
    name: position.names[index] ?? "",
    bot: isView || index + 1 === own ? "" : "club",
    hidden: isView && index + 1 !== own,
  }));
  return newSession(text, isView, seats);
}

/** A link that has lost its end could still be a position, so each carries a check. @param {string} text */
export const checkOf = (text) =>
  [...text].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1_000_003, 1).toString(36);

/** A link to the position as the player sees it. @param {Scene} scene */
export async function linkTo({ position, viewer, session, awaiting }) {
  let seen = position;
  const isPerson = (/** @type {Seat | undefined} */ seat) => seat && !seat.bot && !seat.hidden;
  const own = isPerson(session.seats[(awaiting.seat ?? 0) - 1]) ? awaiting.seat : session.seats.findIndex(isPerson) + 1;
  if (own && !viewer) seen = (await apply(position.text, [], { viewer: own, ...formFor(session) })).position;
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
