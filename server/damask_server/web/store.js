// What the browser keeps: the game, the last few before it, and the player's preferences.

import { notify } from "./dom.js";
import { beginsWith } from "./record.js";

const PREFIX = "damask-ai/1/";
const SHELF_LENGTH = 10;

/** @param {string} key @returns {any} */
function load(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

let hasWarned = false;

/** @param {string} key @param {unknown} value */
function save(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    if (!hasWarned) notify("This browser will not keep the game through a reload. Save it as a file from More.");
    hasWarned = true;
  }
}

/** @param {any} value @returns {value is Session} */
const isSession = (value) =>
  typeof value?.text === "string" && Array.isArray(value.seats) && Array.isArray(value.marks);

/** @type {{token: string, tutor: boolean, obvious: boolean, pace: number}} */
export const preferences = { token: "", tutor: false, obvious: true, pace: 700, ...load("preferences") };

/** @param {Partial<typeof preferences>} changes */
export const prefer = (changes) => save("preferences", Object.assign(preferences, changes));

export const keptGame = () => [load("game")].find(isSession);

/** @param {Session} session */
export const keep = (session) => save("game", session);

export const shelf = () => [load("shelf")].flat().filter(isSession);

/** Puts a game aside, unless it is only the beginning of one that is there. @param {Session} session */
export function shelve(session) {
  if (shelf().some((other) => beginsWith(other.text, session.text))) return;
  save("shelf", [session, ...shelf().filter((other) => !beginsWith(session.text, other.text))].slice(0, SHELF_LENGTH));
}
