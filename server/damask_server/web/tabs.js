// Keeps a tab up with the others.

import { allTabs, PREFIX } from "./storage.js";
import { PREFERENCES, preferences, stored } from "./store.js";

const AT_REST = "2/at-rest";

/** Other tabs follow only once a person is needed, so that two of them do not play one bot's turn.
 * @param {Scene} scene */
export function tellTabs({ session, awaiting }) {
  if (!session.seats[(awaiting.seat ?? 0) - 1]?.bot) allTabs.save(AT_REST, [session.id, session.revision]);
}

/** @param {() => Session | undefined} current @param {(session: Session) => void} open @param {() => void} onToken */
export function followTabs(current, open, onToken) {
  function catchUp() {
    const session = current();
    const latest = session && stored(session.id);
    if (latest && latest.revision > session.revision) open(latest);
  }
  addEventListener("storage", ({ key }) => {
    if (key === PREFIX + AT_REST) catchUp();
    if (key !== PREFIX + PREFERENCES) return;
    const { token } = preferences;
    if (Object.assign(preferences, allTabs.load(PREFERENCES)).token !== token) onToken();
  });
  // A tab that was asleep has heard nothing.
  for (const waking of ["focus", "pageshow"]) addEventListener(waking, catchUp);
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
}
