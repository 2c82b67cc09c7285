// Moves drawn on the field: those just made or previewed, and those of a plan.

import { html } from "../dom.js";
import { nursery } from "./art.js";
import { dieAndFace } from "./dice.js";
import { along, arrowFrom, arrowsOf, laid } from "./field.js";
import {
  cornerPoint,
  figuresOf,
  isBumped,
  isInside,
  isSame,
  placeOf,
  shifted,
  tileName,
  wallName,
  wrapped,
} from "./grid.js";

const ON_A_TILE = ["worm_placed", "figure_placed", "tile_grazed", "tile_regrown"];

/** These can happen to a seat in another's turn. */
const PASSIVE = ["points_scored", "worms_captured", "worms_returned"];

/** What the others just did. It stays on the field past the mover's own first worm, until a die is used.
 * @param {Scene} scene */
export function latest({ news, events, awaiting }) {
  const hatchedAt = events.length - news.length - 1;
  const hasHatched = events[hatchedAt]?.kind === "worm_placed" && events[hatchedAt]?.seat === awaiting.seat;
  if (!hasHatched || news.some(({ kind }) => kind !== "die_rolled")) return news;
  const before = events.slice(0, hatchedAt);
  const ownAt = before.findLastIndex(({ kind, seat }) => seat === awaiting.seat && !PASSIVE.includes(kind));
  return before.slice(ownAt + 1).filter(({ seat }) => seat !== awaiting.seat);
}

/** @param {GameEvent[]} events @param {boolean} withArrows */
export const trails = (events, withArrows) =>
  events.flatMap(({ kind, seat, silk, points }) => {
    const { tile, corner, wall, step } = silk ?? {};
    const mark = (/** @type {string} */ shape) => html("span", { class: `fresh silk-${shape}`, "data-seat": seat });
    if (kind === "points_scored") {
      const gain = html("span", { class: "silk-gain", "data-seat": seat }, `+${points}`);
      return wall ? [along(gain, wallName(wall))] : tile ? [laid(gain, shifted(tile, "n", 0.36))] : [];
    }
    if (step) {
      const arrows = withArrows ? arrowsOf(step, { class: "silk-arrow silk-past", "data-seat": seat }) : [];
      return [...arrows, ...(step.destination ? [laid(mark("patch"), step.destination)] : [])];
    }
    if (wall) return [along(mark("strip"), wallName(wall))];
    if (corner) return [laid(mark("ring"), cornerPoint(corner))];
    return tile && ON_A_TILE.includes(kind) ? [laid(mark("patch"), tile)] : [];
  });

/** The pieces that a plan touches. Its places come before its dice, so that a hint's number lies on the field.
 * @param {Element} board @param {SilkPosition} position @param {Action[]} actions */
export function planned(board, position, actions) {
  const drawn = (/** @type {string} */ key) => [...board.querySelectorAll(`.piece[data-key="${key}"]`)];
  /** @param {string} key @param {HTMLElement} part */
  function ghost(key, part) {
    part.classList.add("piece", "ghost");
    part.dataset.key = `plan ${key}`;
    if (!drawn(`plan ${key}`).length) board.querySelector(".silk-grid")?.append(part);
    return drawn(`plan ${key}`);
  }

  // A plan gives only directions, so the figures are followed as they step.
  const figures = figuresOf(position);
  let bumped = figures.find((figure) => isBumped(position, figure));
  let cleared = position.push?.source;
  /** @param {SilkPlace} source @param {string} way @param {SilkPlace} end */
  const step = (source, way, end) => [
    ...(isInside(position, end) ? drawn(tileName(end)) : drawn(tileName(source))),
    ...ghost(`${tileName(source)} ${way}`, arrowFrom(source, way)),
  ];

  /** @type {Element[]} */
  const dice = [];
  const places = actions.flatMap(({ text }) => {
    const [verb, first = ""] = text.split(" ");
    const way = text.slice(-1);
    if (verb === "use") {
      const { shows, face } = dieAndFace(text);
      dice.push(
        ...drawn(`die ${shows}`)
          .filter((each) => !dice.includes(each))
          .slice(0, 1),
        ...drawn(`face ${face}`),
      );
      return [];
    }
    if (verb === "wall") return ghost(text, along(html("span", { class: "silk-wall" }), `${first} ${way}`));
    if (verb === "nursery") {
      return ghost(
        text,
        laid(html("span", { class: "silk-house" }, nursery(position.turn)), cornerPoint(placeOf(first))),
      );
    }
    if (verb === "push") return cleared ? step(cleared, way, shifted(cleared, way)) : [];
    if (verb === "move" || verb === "bump") {
      const figure =
        verb === "bump"
          ? bumped
          : figures.find(({ kind, seat }) => kind === first && [0, position.turn].includes(seat));
      if (!figure) return [];
      const source = figure.place;
      cleared = wrapped(position, shifted(source, way));
      bumped = figures.find(({ place }) => isSame(place, cleared));
      figure.place = cleared;
      return step(source, way, cleared);
    }
    if (verb === "graze") cleared = placeOf(first);
    dice.push(...drawn(`piece ${verb}`));
    return drawn(first);
  });
  return [...new Set([...places, ...dice])];
}
