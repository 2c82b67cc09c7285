// Shows on the board what has happened since the player's last move.

import { html } from "../dom.js";
import { holding } from "../frame/seats.js";
import { counted, nameOf } from "../words.js";
import { cube, nameOfCard, nameOfEnum } from "./pieces.js";

/** Outlines a damask that has just been revealed, taken, woven or mounted.
 * @param {HTMLElement} element @param {string} name @param {Scene} scene */
export function withNews(element, name, { news }) {
  const event = news.findLast(({ damask }) => damask?.damask && nameOfCard(damask.damask) === name);
  if (event) element.classList.add("fresh");
  return element;
}

/** The cubes that a seat has just got, and the coins that it has gained or paid.
 * @param {number} number 0 for the Guild. @param {Scene} scene */
export function gains(number, { news, session }) {
  const events = news.filter(({ seat, kind }) => (kind === "guild_took" ? 0 : seat) === number);
  const hauls = events.flatMap(({ kind, damask }) => {
    if (!damask?.cubes.length || !["cubes_taken", "cubes_stolen", "guild_took"].includes(kind)) return [];
    const cubes = damask.cubes.map((each) => cube(nameOfEnum(each)));
    const deed = damask.fromSeat
      ? ["stole", ...cubes, ` from ${nameOf(session.seats, damask.fromSeat)}`]
      : ["took", ...cubes];
    return [html("span", { class: "things" }, ...deed)];
  });
  const coins = events.flatMap(({ points }) =>
    points ? [html("strong", {}, `${points < 0 ? "−" : "+"}${counted(Math.abs(points), "coin")}`)] : [],
  );
  const things = [...hauls, ...coins];
  return things.length > 0 && html("div", { class: "gains" }, holding("Just now", things));
}
