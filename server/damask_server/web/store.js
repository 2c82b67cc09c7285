// The library of games, and the player's preferences. Each variation has a key of its own, so a tab writes only the
// one that it plays, and nothing leaves the library unless the player deletes it.

import { notify } from "./dom.js";
import { beginsWith, rewound, split } from "./record.js";
import { allTabs, thisTab } from "./storage.js";

export const PREFERENCES = "1/preferences";
const [SESSIONS, TITLES, CURRENT] = ["2/session/", "2/title/", "2/current"];

/** @type {{token: string, tutor: boolean, obvious: boolean, pace: number}} */
export const preferences = { token: "", tutor: false, obvious: true, pace: 700, ...allTabs.load(PREFERENCES) };

/** @param {Partial<typeof preferences>} changes */
export const prefer = (changes) =>
  allTabs.save(PREFERENCES, Object.assign(preferences, allTabs.load(PREFERENCES), changes));

/** @param {any} value @returns {value is Session} */
export const isSession = (value) =>
  typeof value?.text === "string" && Array.isArray(value.seats) && Array.isArray(value.marks);

/** The place in the library of a new game, or of a new variation of `game`. @param {string} [game] */
export function newPlace(game, variation = "") {
  // crypto.randomUUID is missing from a page that is served over plain HTTP, as with --lan.
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { id, game: game ?? id, variation, revision: 0, updated: Date.now() };
}

/** A new variation that starts after `moveCount` moves. It joins the library when it is opened.
 * @param {Session} session @param {number} moveCount @returns {Session} */
export const branch = (session, moveCount) => ({
  ...rewound(structuredClone(session), moveCount),
  ...newPlace(session.game, `Replay from move ${moveCount + 1}`),
  marks: [],
});

/** @param {string} id */
export const stored = (id) => [allTabs.load(SESSIONS + id)].find(isSession);

/** Says whether it worked. @param {Session} session */
export const write = (session) => allTabs.save(SESSIONS + session.id, session);

/** @param {string} id */
export function makeCurrent(id) {
  for (const storage of [thisTab, allTabs]) storage.save(CURRENT, id);
}

/** This tab's game; for a new tab, the one last played in any. */
export const keptGame = () => stored(thisTab.load(CURRENT)) ?? stored(allTabs.load(CURRENT));

/** Stores a game, and makes it this tab's. It never writes over moves that another tab has made.
 * @param {Session} session */
export function keep(session) {
  const other = stored(session.id);
  if (other && other.revision !== session.revision && !beginsWith(session.text, other.text)) {
    if (beginsWith(other.text, session.text)) return makeCurrent(session.id);
    Object.assign(session, newPlace(session.game, `From another tab, at move ${split(session.text).moves.length}`));
    notify("This game went on in another tab, so your moves here are kept as a variation. Both are under More.");
  }
  if (JSON.stringify(other) !== JSON.stringify(session)) {
    const stamp = { revision: (other?.revision ?? 0) + 1, updated: Date.now() };
    if (!write({ ...session, ...stamp })) return;
    Object.assign(session, stamp);
  }
  makeCurrent(session.id);
}

/** Every game, the latest played first, as its variations, the main line first. */
export function library() {
  const sessions = allTabs.loadAll(SESSIONS).filter(isSession);
  const games = Map.groupBy(
    sessions.sort((one, other) => other.updated - one.updated),
    (session) => session.game,
  );
  return [...games.values()].map((lines) => lines.sort((one, other) => +!!one.variation - +!!other.variation));
}

/** The name that the player gave the game, if any. @param {Session} session @returns {string} */
export const titleOf = ({ game }) => String(allTabs.load(TITLES + game) ?? "");

/** @param {Session} session @param {string} title */
export const rename = ({ game }, title) => allTabs.save(TITLES + game, title || undefined);

/** Deletes one variation. @param {Session} session */
export function forget(session) {
  allTabs.save(SESSIONS + session.id);
  if (!library().some(([first]) => first?.game === session.game)) rename(session, "");
}
