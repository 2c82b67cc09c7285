// After a game against bots, offers the next one at a level that suits the result.

import { call } from "./api.js";
import { button, html } from "./dom.js";
import { nextLevel } from "./levels.js";
import { split } from "./record.js";
import { newSession, rememberSetup } from "./setup.js";
import { nameOf } from "./words.js";

/** @param {Scene} scene @param {GameInfo | undefined} info @param {(session: Session) => void} open @returns {Node[]} */
export function rematch({ session, awaiting: { result } }, info, open) {
  const people = session.seats.flatMap((seat, index) => (seat.bot ? [] : [index + 1]));
  if (!result || !info || session.atTable || [0, session.seats.length].includes(people.length)) return [];
  const ahead = result.winners.filter((seat) => people.includes(seat)).length;
  const [hasWon, isTied] = [ahead > 0, ahead > 0 && ahead < result.winners.length];
  const seats = session.seats.map((seat) =>
    seat.bot && !isTied ? { ...seat, bot: nextLevel(seat.bot, hasWon ? 1 : -1) } : seat,
  );
  const changed = seats.find((seat, index) => seat.bot !== session.seats[index]?.bot);
  const keys = [...split(session.text).start.matchAll(/^([\w-]+): (.*)$/gm)].map(([, key, value]) => [key, value]);
  const options = Object.fromEntries(keys.filter(([key]) => info.options.some(({ name }) => name === key)));
  const play = async () => {
    const { position } = await call("NewGame", { game: info.name, options });
    rememberSetup(false, info.name, options, seats);
    open(await newSession(position.text, false, seats));
  };
  const advice = hasWon ? "Ready for a stronger opponent?" : "An easier opponent may make a closer game.";
  const label = changed ? `Play ${nameOf([{ ...changed, name: "" }], 1)}` : "Play again";
  return [html("div", { id: "rematch", class: "row" }, changed && html("p", {}, advice), button(label, play))];
}
