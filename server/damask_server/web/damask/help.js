import { html } from "../dom.js";
import { lesson } from "../frame/help.js";
import { COLOURS, card, cube, PATTERNS, swatch, token, wordsFor } from "./pieces.js";

/** @param {string} caption @param {...(Node | string)} things */
const figure = (caption, ...things) =>
  html("span", { class: "damask-figure" }, html("span", { class: "things" }, ...things), html("small", {}, caption));

/** @param {string} letters */
const cubes = (letters) => [...letters].map((colour) => cube(colour));

export const help = () => [
  lesson(
    "The aim",
    `Weave silk cubes into damasks, and mount them for coins. Matching damasks in a row pay the most, and the highest
    score wins. Tap anything on the board to learn what it is.`,
  ),
  html(
    "div",
    { class: "legend" },
    card("RY-fleur", ["R", "R", "Y"]),
    html("p", {}, ...COLOURS.map((colour) => html("span", { class: "things" }, cube(colour), wordsFor(colour)))),
  ),
  html(
    "p",
    {},
    "A damask also has one of four patterns, and is named by its colours and its pattern. The one above is the red and yellow fleur.",
  ),
  html("p", { class: "patterns" }, ...PATTERNS.map((name) => html("span", { class: "things" }, token(name), name))),
  lesson(
    "Start your turn",
    `Either take a run of cubes or take a damask from the supply (you have room for three). A run begins at any cube, goes
    either way round the wheel, and stops at the first colour that repeats. Pick a cube to see both runs.`,
    figure("This run ends with its second red", ...cubes("DRYPR")),
  ),
  lesson(
    "Weave",
    `A damask needs five cubes: three of one colour and two of another. Cubes with only one sensible place go there by
    themselves, and Undo takes them back. The rest wait in your overstock: pick one to place it.`,
    figure("Needs 2 more", card("DP-shield", [..."DDP"])),
    figure("Full", card("DP-shield", [..."DDDPP"])),
  ),
  lesson(
    "Then, if you like",
    `Mount a full damask, or steal one colour from a rival's overstock, which gives that rival a favour. Mounting pays
    1 coin, plus 1 for each colour and for the pattern that it shares with the last one you mounted. It earns a favour if
    it has the season's colour, and one if it has the season's pattern.`,
    figure("No match: 1 coin", swatch("RY-fleur"), "→", swatch("DP-shield")),
    figure("Pink and shield: 3 coins", swatch("KP-shield"), "→", swatch("DP-shield")),
  ),
  lesson(
    "Favours",
    `You may hold five. One stands in for a cube as you mount (its own colour, or any cube of its pattern), pays for a
    further mount, or replaces a column of the supply. Two save a coin of tax. Three buy a coin.`,
    figure("A red cube", token("R")),
    figure("Any cube of a fleur", token("fleur")),
    figure("A rival's", token("?")),
  ),
  lesson(
    "Seasons and tax",
    `Each cube taken moves the arm one spoke. An ornate spoke refills the wheel, and the last one of a season brings the
    tax: 1 coin for each colour in your overstock.`,
    figure("Two colours: 2 coins of tax", ...cubes("KKKL")),
  ),
  lesson(
    "Scoring",
    `After the last tax, add to your coins: 3 for having mounted all six colours and 3 for all four patterns (2 each in
    the short game), 1 for each loom with a colour complete, and 1 for every three favours. The highest score wins. A tie
    goes to whoever has more favours left over, then to whoever mounted more damasks, and is otherwise shared.`,
    figure("Every colour and pattern: 6", ...["KP-shield", "RY-fleur", "DL-square", "KY-concave"].map(swatch)),
    figure("Yellow is complete: 1", card("RY-square", [..."YY"])),
  ),
  lesson(
    "Hints",
    `A hint gives your chance of winning and your lead: the points by which you can expect to end ahead of the best rival,
    or alone, over the target. The facts in bold are those that set it apart from the other hints.`,
  ),
  lesson(
    "Alone",
    `The Weavers' Guild takes cubes for a damask that you choose for it, and pays you 4 coins and a favour when it
    finishes one. You need 36 to win.`,
  ),
];
