import { html } from "../dom.js";
import { lesson } from "../frame/help.js";
import { arrow, die, ground, icon, mastiff, nursery, ookami, pen, pictureOf, shepherd, wall, worm } from "./art.js";
import { FACES } from "./dice.js";
import { PASTURES } from "./draws.js";

/** @param {Node} art @param {string} words */
const shown = (art, words) => html("span", { class: "silk-sample" }, icon(art), words);

const faces = () =>
  FACES.map(({ name, art, words }, index) =>
    html(
      "p",
      { class: "silk-rule" },
      icon(die(index + 1)),
      icon(pictureOf(art, 1)),
      html("span", {}, html("b", {}, `${name}. `), words),
    ),
  );

export const help = () => [
  lesson(
    "The aim",
    `Herd your silkworms onto rich pasture, graze it, and wall it in. The highest score wins. The number on a tile is what
    a worm there is worth.`,
    ...[...PASTURES, "barren"].map((look) => shown(ground(look), look)),
  ),
  lesson(
    "Setting up",
    `Take turns to put seven worms each on dry pasture. Then place your shepherd and your mastiff on empty tiles, and a
    nursery at a corner beside your worms. A tile holds one figure or up to three worms, and nurseries stand at least two
    sides apart.`,
    ...["worm", "shepherd", "mastiff", "nursery"].map((name) => shown(pictureOf(name, 1), name)),
  ),
  lesson(
    "A turn",
    `Place a worm if you can, as for a 1. Then two dice are rolled, and each gives one action. Tap a die, then a place. To
    turn a die, tap another face: each step up or down costs 1 point. For a wall, tap a tile and then its side. Nothing
    counts until you confirm, and Back takes away one step.`,
  ),
  ...faces(),
  lesson(
    "Bumps and pushes",
    `A shepherd bumps a mastiff, a mastiff the Ookami, and the Ookami a shepherd. You steer whatever you bump or push,
    whoever owns it. Only shepherds cross walls. A figure that steps off the board comes back on the far side. A worm
    pushed off it, or with nowhere to go, returns to its supply, and one pushed to the Ookami is captured.`,
    ...[shepherd(1), arrow(), mastiff(2), arrow(), ookami(), arrow(), shepherd(2)].map(icon),
  ),
  lesson(
    "Markers",
    "Each of the four markers pays its points once, to the first player to earn it.",
    shown(worm(), "empty your supply"),
    shown(wall(), "join two nurseries by five walls"),
    shown(pen(), "enclose three tiles"),
    shown(nursery(), "build your fourth nursery"),
  ),
  lesson(
    "Points and score",
    `Points are what you earn as you play, from grazing, walls and markers, and what you spend on turning dice. Your score
    is your points, plus the pasture under each of your worms, plus your enclosures, less 1 for each captured worm. An
    enclosure is two or more tiles with walls all round; the rim is no wall. It pays whoever has the most nurseries on
    it: its tiles times those nurseries.`,
  ),
  lesson(
    "The end",
    `When someone reaches the target in points (30, 40 or 50 for two, three or four players), or the walls or the pasture
    run out, each other player has one more turn. Then the scores decide, and equal scores share the win.`,
  ),
];
