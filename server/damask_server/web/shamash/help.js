import { html } from "../dom.js";
import { lesson } from "../frame/help.js";
import { back, face, icon } from "./cards.js";
import { menorah } from "./menorah.js";

/** @type {ShamashCard} */
const SAMPLE = {
  candles: 2,
  litPoints: 2,
  handPoints: 1,
  shamashPoints: 3,
  handlePoints: 2,
  objective: { words: "you light more candles than your rival" },
};

/** @param {Node} picture @param {string} caption */
const figure = (picture, caption) => html("span", { class: "shamash-figure" }, picture, html("small", {}, caption));

/** @param {[Parameters<typeof icon>[0] | "objective", string][]} lines */
const key = (lines) =>
  html(
    "ul",
    { class: "shamash-key" },
    ...lines.map(([name, words]) =>
      html("li", {}, html("span", { "data-value": name }, name === "objective" ? "+2" : icon(name)), words),
    ),
  );

export const help = () => [
  lesson(
    "The aim",
    `Score more than your rival. First you each draft four of the eleven cards, and then you play them to light eight
    candles. The other three cards stay covered: one under each player's Handle, and one under the Shamash. They decide
    the bonuses, so find out what they are, and change them to suit your hand.`,
    figure(back(), "Face down, unseen"),
    figure(face(7, SAMPLE, "down"), "Face down, but you know it"),
    figure(face(7, SAMPLE), "Face up"),
  ),
  lesson(
    "A turn of the draft",
    `Take one card, and make one peek, flip or swap, in either order. Tap a card to choose. Nothing counts, and nothing is
    shown, until you confirm. To do nothing, peek at a card that you know. An eye beneath a card shows who has seen it.`,
    key([
      ["take", "Take: put any uncovered card into your hand."],
      ["peek", "Peek: look at any card on the table, in secret."],
      ["flip", "Flip: turn any two cards over, for both players to see."],
      [
        "swap",
        `Swap: exchange two cards on the table without looking, or one there for one in your hand, which you lay face up
        or down. No swap may reach your rival's Handle.`,
      ],
    ]),
  ),
  lesson(
    "The lighting",
    `After four turns each, take turns to play one card, which lights its candles. You cannot pass. The game ends as soon
    as eight or more are lit, or when both hands are empty.`,
    menorah([1, 1, 2, 1, 2]),
  ),
  lesson(
    "Scoring",
    "A card has four values, and where it ends up decides which one counts. The higher total wins, and equal totals draw.",
    figure(face(7, SAMPLE, "played"), "Played"),
    key([
      ["lit", "For you, if you played it."],
      ["hand", "For you, if you still hold it."],
      ["shamash", "If it is under the Shamash: for whoever lights the eighth candle."],
      ["objective", "If it is under your Handle: for you, if you meet its objective."],
    ]),
  ),
  html(
    "p",
    { class: "quiet" },
    "The usual point values and objectives here are stand-ins, not the published ones. New game takes your own cards, and has other rulings.",
  ),
];
