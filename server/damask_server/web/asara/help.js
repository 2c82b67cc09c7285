import { html } from "../dom.js";
import { lesson } from "../frame/help.js";
import { AREAS } from "./about.js";
import { buyer, coin, emblem, pair, plainTower, section, tower } from "./art.js";
import { BUYERS, COLOURS, SHAPES } from "./names.js";

/** @param {Node} picture @param {string} caption */
const figure = (picture, caption) => html("span", { class: "asara-figure" }, picture, html("small", {}, caption));

export const help = () => [
  lesson(
    "The aim",
    `You have four years to raise towers. Building earns prestige as you go, and at the end the tallest towers and the
    largest number of them win prizes. Whoever has the most points wins.`,
    ...COLOURS.map((colour, index) => figure(plainTower(colour, ["window", "trunk"].slice(0, index % 3)), colour)),
  ),
  lesson(
    "A turn",
    `Tap a buyer in your hand, then an empty space, and then what you want there. Nothing counts until you confirm, and
    Back takes away one step. Tap anything else to learn what it is.`,
    ...BUYERS.map(buyer),
  ),
  lesson(
    "Match the colour",
    `The year's first buyer in an area decides which colour it takes. If you hold none of that colour, you can still go
    there by laying any two buyers face down, which costs you a turn later on.`,
    figure(buyer("B"), "first"),
    figure(buyer("B"), "matches"),
    figure(pair(), "has no B"),
  ),
  lesson(
    "Buy sections",
    `There is a market for each shape. ${AREAS.market} It goes to your stock. Brown is the cheapest colour and white the
    dearest, but a dearer colour has larger prizes.`,
    ...SHAPES.map((shape) => figure(section(`red-${shape}`), shape)),
    figure(section("red-trunk-gold"), "with gold"),
  ),
  lesson(
    "Build towers",
    `Go to the building circle. ${AREAS.circle} A tower starts as a base and a turret of one colour, and grows by trunks
    and windows of that colour. Tap a section in your stock to build it; if it could go to several towers, tap one.`,
    figure(plainTower("green"), "new"),
    figure(plainTower("green", ["trunk"]), "height 3"),
    figure(tower(["green-base", "green-trunk", "green-window-gold", "green-turret"]), "height 4"),
  ),
  lesson(
    "The other areas",
    `The bank: ${AREAS.bank} The spies: ${AREAS.spies} The caliph: ${AREAS.caliph} The coffer: ${AREAS.coffer}`.replaceAll(
      ": A",
      ": a",
    ),
    figure(coin("+12"), "bank"),
    figure(coin(3), "bribe"),
    figure(emblem("patronage"), "patronage"),
    figure(emblem("coffer"), "coffer"),
  ),
  lesson(
    "The end of a year",
    `When all hands are empty, you gain 1 prestige for each of your towers, 1 for each gold section in them, and 1 for the
    patronage. Then the spaces are cleared, the markets are refilled, and everyone gets new buyers and 20 coins.`,
    figure(emblem("prestige"), "prestige"),
  ),
  lesson(
    "The final score",
    `After the fourth year, add to your prestige 1 point for every 10 coins, and your prizes. There is a first and a second
    prize for the tallest towers of each colour, for the tallest of all, and for having the most towers. Ties share them.
    The board shows who would win each prize now. Sections left in your stock are worth nothing.`,
  ),
];
