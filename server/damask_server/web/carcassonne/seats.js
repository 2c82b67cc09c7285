// Each player's points, supply and goods.

import { button, html } from "../dom.js";
import { scoreBadge, seatPanel } from "../frame/seats.js";
import { explain } from "../frame/tips.js";
import { counted, nameOf } from "../words.js";
import { figure, icon, PIECE_WORDS } from "./figures.js";

/** @param {string | undefined} label @param {Node} picture */
const labelled = (label, picture) => html("span", { role: "img", "aria-label": label }, picture);

/** @param {Scene} scene @param {CarcassonnePosition} position @param {(parts: CarcassonnePart[]) => void} light */
export function seatPanels(scene, { seats, features }, light) {
  const isOver = Boolean(scene.awaiting.result);
  return seats.map(({ points, score, supply, goods }, index) => {
    const seat = index + 1;
    const others = { big: supply.bigFollowers, builder: supply.builders, pig: supply.pigs };
    const pieces = Object.entries(others).flatMap(([piece, count]) => (count ? [piece] : []));
    const wares = Object.entries(goods).filter(([, count]) => count);
    const held = [
      counted(supply.followers, "follower"),
      ...pieces.map((piece) => `the ${PIECE_WORDS[piece]}`),
      ...wares.map(([name, count]) => `${count} ${name}`),
    ];
    const total = isOver ? counted(score, "point") : `${counted(points, "point")}, and ${score} if the game ended now`;
    const words = `${nameOf(scene.session.seats, seat)} has ${total}. In hand: ${held.join(", ")}.`;
    const tell = () => {
      const own = features.filter(({ holders }) => holders.some((holder) => holder.seat === seat));
      light(own.flatMap(({ parts }) => parts));
      explain(words, own.length > 0 && " All that its followers stand on is lit.");
    };
    const things = [
      html("span", {}, labelled("follower", figure("follower", seat)), `×${supply.followers}`),
      ...pieces.map((piece) => labelled(PIECE_WORDS[piece], figure(piece, seat))),
      ...wares.map(([name, count]) => html("span", {}, labelled(name, icon(name)), String(count))),
      !isOver && html("small", {}, `${score} if it ended`),
    ];
    const stock = button(things, tell, { class: "stock", "data-key": `seat ${seat}` });
    return seatPanel(scene, seat, scoreBadge(String(isOver ? score : points)), stock);
  });
}
