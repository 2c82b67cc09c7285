// Cuts and joins game files as the server writes them. Only the server says what they mean.

/** The start has no `result`, since that holds only after the last move. @param {string} text */
export function split(text) {
  const [start = "", lines = ""] = text.split(/^moves:\n/m);
  const moves = lines.split("\n").flatMap((line) => (line ? line.replace(/^[\d*]+: /, "").split(", ") : []));
  return { start: start.replace(/^result: .*\n/m, ""), moves };
}

/** The game after its first `count` moves. @param {string} text @param {number} count */
export function truncated(text, count) {
  const { start, moves } = split(text);
  return count ? `${start}moves:\n${moves.slice(0, count).join("\n")}\n` : start;
}

/** Takes moves back, and with them any option that one of them widened.
 * @param {Session} session @param {number} count @returns {Session} */
export function rewound(session, count) {
  const { widened, ...rest } = session;
  const text = truncated(session.text, count);
  if (!widened || count > widened.after) return { ...session, text };
  return { ...rest, text: widened.start + text.slice(split(text).start.length) };
}

/** @param {string} text @param {string} other */
export function beginsWith(text, other) {
  const { length } = split(other).moves;
  return truncated(text, length) === truncated(other, length);
}

/** @param {string} text */
export const gameOf = (text) => /^game: (.*)$/m.exec(text)?.[1] ?? "";
