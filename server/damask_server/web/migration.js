// Moves what the first release's page stored, one game and a shelf of ten, into the library.

import { split } from "./record.js";
import { allTabs } from "./storage.js";
import { isSession, makeCurrent, newPlace, write } from "./store.js";

const [GAME, SHELF] = ["1/game", "1/shelf"];

export function migrate() {
  const current = allTabs.load(GAME);
  const old = [current, allTabs.load(SHELF)].flat().filter(isSession);
  const length = (/** @type {Session} */ { text }) => split(text).moves.length;
  let isWhole = true;
  // A replay kept its game's seed. The longest is taken for the main line.
  for (const [seed, lines] of Map.groupBy(old, (session) => session.seed)) {
    for (const [rank, session] of lines.sort((one, other) => length(other) - length(one)).entries()) {
      const age = old.indexOf(session);
      // The same key each time, so that a migration that ran out of room can run again.
      const id = `${seed}-${length(session)}-${age}`;
      const place = { ...newPlace(String(seed), rank ? `Replay ${rank}` : ""), id, updated: Date.now() - age };
      isWhole = write({ ...session, ...place }) && isWhole;
      if (session === current) makeCurrent(id);
    }
  }
  if (old.length && isWhole) for (const key of [GAME, SHELF]) allTabs.save(key);
}
