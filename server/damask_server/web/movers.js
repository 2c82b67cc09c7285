// Who sits where, and who made which move of a game file as the server writes it.

/** The seats that no bot plays, counted from 1. @param {Session} session */
export const peopleOf = ({ seats }) => seats.flatMap((seat, index) => (seat.bot ? [] : [index + 1]));

/** Each move with its seat, which is 0 for a draw. @param {string} text */
export function movesBySeat(text) {
  const lines = (text.split(/^moves:\n/m)[1] ?? "").matchAll(/^([\d*]+): (.*)$/gm);
  return [...lines].flatMap(([, seat, moves = ""]) =>
    moves.split(", ").map((move) => ({ seat: Number(seat) || 0, move })),
  );
}

/** What has been drawn or shown since the last decision. @param {string} text */
export function lastDraws(text) {
  const moves = movesBySeat(text);
  return moves
    .slice(moves.findLastIndex(({ seat }) => seat) + 1)
    .map(({ move }) => move)
    .join();
}
