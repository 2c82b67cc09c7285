// Shamash's board. It draws the viewer's typed position, which holds no card that the viewer has not seen or deduced.

import { button, html } from "../dom.js";
import { NO_HANDS } from "../frame/preview.js";
import { controls, prompt } from "./controls.js";
import { showDeck } from "./deck.js";
import { edit } from "./editor.js";
import { help } from "./help.js";
import { targets } from "./marks.js";
import { seatOf } from "./seats.js";
import { table } from "./table.js";
import { Touch } from "./touch.js";
import { plainly } from "./words.js";

/** @param {Scene} scene @param {Hands} hands */
const touchOf = (scene, hands) => scene.position.shamash && new Touch(scene, scene.position.shamash, hands);

/** @type {Board} */
export const shamashBoard = {
  playsForced: true,
  drawsForced: true,

  draw(scene, hands) {
    const touch = touchOf(scene, hands);
    if (!touch) return html("div");
    const { position, mover } = touch;
    const [top, seats] = [table(touch), position.seats.map((seat, index) => seatOf(touch, seat, index + 1))];
    const next = touch.invitesHand(mover) ? seats[mover - 1] : top;
    if (touch.isLive && !touch.isAsking) next?.setAttribute("data-next", `${mover} ${position.round} ${prompt(touch)}`);
    const deck = button("All the cards", () => showDeck(position, scene.session.seats), { class: "small" });
    const foot = html("div", { class: "spread foot" }, html("p", {}, html("small", {}, position.notice)), deck);
    return html("div", { class: "shamash" }, top, ...seats, foot);
  },

  prompt(scene) {
    const touch = touchOf(scene, NO_HANDS);
    return touch ? prompt(touch) : "";
  },

  controls(scene, hands) {
    const touch = touchOf(scene, hands);
    return touch ? controls(touch, hands) : [];
  },

  targets,
  plainly,
  edit,
  help,
};
