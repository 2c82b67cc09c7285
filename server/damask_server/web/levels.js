// The ladder of bots, and the next rung after a game.

export const LEVELS = ["beginner", "novice", "casual", "club", "expert", "master"];
export const FIRST_OPPONENT = "beginner";
export const DIAL = { least: 0, most: 20, middle: 10, step: 2 };

/** @param {number | string} level */
export const onDial = (level) => `skill:level=${level}`;

/** Undefined for a bot that is not on the dial. @param {string} bot */
export function dialOf(bot) {
  const found = /^skill(?::level=(\d+))?$/.exec(bot);
  return found ? Number(found[1] ?? DIAL.middle) : undefined;
}

/** One rung up or down. At either end, and off the ladder, it is the same bot. @param {string} bot @param {1 | -1} way */
export function nextLevel(bot, way) {
  const level = dialOf(bot);
  if (level !== undefined) return onDial(Math.min(DIAL.most, Math.max(DIAL.least, level + way * DIAL.step)));
  return (LEVELS.includes(bot) && LEVELS[LEVELS.indexOf(bot) + way]) || bot;
}
