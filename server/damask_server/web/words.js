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

/** Keeps a name that is written from right to left from reordering the sentence round it. @param {string} name */
const isolated = (name) => (/[\p{sc=Arabic}\p{sc=Hebrew}\p{Bidi_Control}]/u.test(name) ? `\u2068${name}\u2069` : name);

/** The server's words, with names for "seat 2" and "seats 1 and 3". It makes one pass, so a name is never read as a seat.
 * @param {string} words @param {Seat[]} seats */
export const named = (words, seats) =>
  words.replace(/\bseat (\d)\b|\bseats (\d(?:, \d)*,? and \d)\b/gi, (whole, one, several) => {
    const numbers = String(one ?? several);
    if (numbers.match(/\d/g)?.some((number) => !seats[Number(number) - 1])) return whole;
    return numbers.replace(/\d/g, (number) => isolated(nameOf(seats, Number(number))));
  });

/** The first word of an action's notation. @param {string} notation */
export const verbOf = (notation) => notation.split(" ")[0] ?? "";
