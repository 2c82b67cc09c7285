/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} points */
export const signed = (points) => `${points <= -0.05 ? "−" : "+"}${Math.abs(points).toFixed(1)}`;

/** @param {number} chance */
export const percent = (chance) => `${Math.round(chance * 100)}%`;

/** @param {Seat[]} seats @param {number} number Counted from 1. */
export function nameOf(seats, number) {
  const seat = seats[number - 1];
  if (seat?.name) return seat.name;
  if (!seat?.bot) return `Player ${number}`;
  const isAlone = seats.filter((other) => other.bot === seat.bot).length === 1;
  return `${capitalised(seat.bot.replace(":level=", " "))} bot${isAlone ? "" : ` ${number}`}`;
}

/** The server's words, with a name for each "seat 2". @param {string} words @param {Seat[]} seats */
export const named = (words, seats) => words.replace(/\bseat (\d)\b/gi, (_, number) => nameOf(seats, Number(number)));

/** The first word of an action's notation. @param {string} notation */
export const verbOf = (notation) => notation.split(" ")[0] ?? "";
