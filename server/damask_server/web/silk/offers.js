// What a tap on the field does now. The legal actions invite one; any other that makes sense is tried, so that the
// server says why not.

import { button, html } from "../dom.js";
import { named, verbOf } from "../words.js";
import { icon, nursery, pictureOf, said, wall, worm } from "./art.js";
import { along, arrowsOf, cornerButton, laid, sideButtons } from "./field.js";
import { cornersOf, isSame, placeOf, shifted, sideName, tileName, WAYS, wayOf, wrapped } from "./grid.js";

/**
 * @typedef {object} Offers
 * @property {string} prompt
 * @property {(tile: SilkTile) => Partial<SilkTouch> | undefined} [touch] Nothing for a tile that only explains itself.
 * @property {Node[]} [overlays]
 * @property {Node[]} [choices] Pieces to choose among, which lie beside the dice.
 *
 * @typedef {{scene: Scene, position: SilkPosition, picked: SilkPick, mover: number, hands: Hands}} Turn
 */

/** @param {Scene} scene */
export const pickOf = (scene) => /** @type {SilkPick} */ (scene.picked ?? {});

/** @param {Action[]} actions @param {string} text */
const find = (actions, text) => actions.find((action) => action.text === text);

/** @param {Turn} turn @param {Action} action */
const wordsOf = ({ scene }, { words }) => named(words, scene.session.seats);

/** The gist of an action's effect. @param {Turn} turn @param {Action | undefined} action */
function note({ mover }, action) {
  const effect = action?.effect?.silk;
  if (!effect) return;
  const { points, step, bumpedFigure, capturedWorms, pushedWorms } = effect;
  const isPush = verbOf(action.text) === "push";
  const words = [
    points[mover - 1] && `+${points[mover - 1]}`,
    step?.captured && "caught",
    bumpedFigure && "bump",
    !isPush && capturedWorms.length && `catch ${capturedWorms.length}`,
    !isPush && pushedWorms.length && `push ${pushedWorms.length}`,
  ].find(Boolean);
  return words ? html("span", { class: "silk-note" }, words) : undefined;
}

/** @param {Element} art */
function faint(art) {
  art.classList.add("silk-faint");
  return art;
}

/** @param {string} key @param {string} label @param {Node} art @param {boolean} isChosen @param {() => void} choose */
const choice = (key, label, art, isChosen, choose) =>
  button(icon(art), choose, {
    class: `piece silk-choice${isChosen ? " picked" : ""}`,
    "data-key": key,
    "aria-label": label,
    "aria-pressed": String(isChosen),
  });

/** @type {Record<string, string>} */
const PLACING = {
  worm: "place a worm",
  shepherd: "place your shepherd",
  mastiff: "place your mastiff",
  nursery: "pick a corner for a nursery",
  graze: "pick a tile to graze",
  regrow: "pick a tile to regrow",
};

/** Actions that name one tile or one corner. @param {Turn} turn @param {Action[]} actions @returns {Offers} */
function placing(turn, actions) {
  const { scene, position, picked, mover, hands } = turn;
  const verbs = [...new Set(actions.map(({ text }) => verbOf(text)))];
  const verb = picked.piece ?? verbs[0] ?? "";
  // Until the last piece of a move is confirmed, a tap on another of its places moves it there.
  const instead = !scene.legal.length;
  const isPiece = !["graze", "regrow"].includes(verb);
  const others = isPiece ? actions.filter(({ text }) => verbOf(text) === verb) : undefined;
  const put = (/** @type {string} */ text) => () => hands.preview([text], { instead, picked: { others } });
  const state = instead ? "silk-other" : "inviting";
  const pieces = verbs.map((piece) =>
    choice(`piece ${piece}`, `Your ${piece}`, pictureOf(piece, mover), piece === verb, () => hands.pick({ piece })),
  );
  const common = { prompt: PLACING[verb] ?? "", choices: verbs.length > 1 ? pieces : [] };
  if (verb === "nursery") {
    const overlays = cornersOf(position).flatMap(({ corner, words }) => {
      const text = `nursery +${tileName(corner)}`;
      const action = find(actions, text);
      if (instead && (!action || text === scene.tried?.moves.at(-1))) return [];
      const look = action && { state, extras: [nursery(mover), note(turn, action)] };
      return [cornerButton(corner, text, { tap: put(text), label: `Nursery at ${words}`, ...look })];
    });
    return { ...common, overlays };
  }
  /** @param {SilkTile} tile */
  function touch({ name }) {
    const text = `${verb} ${name}`;
    const action = find(actions, text);
    if (!action) return instead ? undefined : { tap: put(text) };
    const extras = instead ? [] : [verb === "worm" && faint(worm(mover)), note(turn, action)];
    return { tap: put(text), label: wordsOf(turn, action), state, extras, onward: action.effect?.silk?.nextSteps };
  }
  return { ...common, touch };
}

/** A tile and then its side. Where the tiles are large, a side can be tapped at once. @param {Turn} turn @returns {Offers} */
function walling(turn) {
  const { scene, position, picked, hands } = turn;
  const at = (/** @type {SilkPlace} */ place, /** @type {string} */ way) =>
    find(scene.legal, `wall ${sideName(place, way)}`);
  const place = picked.tile ? placeOf(picked.tile) : undefined;
  const sites = scene.legal.flatMap((action) => {
    const side = action.text.slice("wall ".length);
    if (place) {
      const isNear = WAYS.some((way) => sideName(place, way) === side);
      return isNear ? [along(html("span", { class: "silk-site silk-near" }, note(turn, action)), side)] : [];
    }
    const edge = button([], () => hands.preview([action.text]), {
      class: "piece silk-edge inviting",
      "data-key": action.text,
      "aria-label": wordsOf(turn, action),
    });
    return [along(html("span", { class: "silk-site" }, note(turn, action)), side), along(edge, side)];
  });
  const sides = place
    ? sideButtons(position, place, (way) => ({
        tap: () => hands.preview([`wall ${sideName(place, way)}`]),
        label: `Wall at ${picked.tile}`,
        ...(at(place, way) && { state: "inviting", extras: [icon(wall())] }),
      }))
    : [];
  /** @param {SilkTile} tile */
  function touch({ name, place }) {
    if (name === picked.tile) return { tap: () => hands.back(), state: "picked" };
    const isOpen = !picked.tile && WAYS.some((way) => at(place, way));
    return { tap: () => hands.pick({ ...picked, tile: name }), state: isOpen ? "inviting silk-beside" : undefined };
  }
  return {
    prompt: place ? "pick a side for the wall" : "pick a tile, then a side for the wall",
    touch,
    overlays: [...sites, ...sides],
  };
}

/** The ways out of one tile. @param {Turn} turn @param {Action[]} actions They differ only in their last word.
 * @param {() => Element} [coming] What would arrive. */
function ways(turn, actions, coming) {
  const { position, hands } = turn;
  const steps = actions.flatMap((action) =>
    action.effect?.silk?.step ? [{ action, step: action.effect.silk.step }] : [],
  );
  const [source, stem] = [steps[0]?.step.source, actions[0]?.text.slice(0, -1)];
  const go = (/** @type {string} */ way) => () => hands.preview([`${stem}${way}`]);
  const overlays = steps.flatMap(({ action, step }) => {
    const way = wayOf(step.direction);
    if (step.destination) return arrowsOf(step);
    const attributes = { class: "piece silk-exit inviting", "data-key": `rim ${way}`, "data-way": way };
    const exit = button(["off", said(`: ${wordsOf(turn, action)}`)], go(way), attributes);
    return [laid(exit, shifted(step.source, way, 0.5))];
  });
  /** @param {SilkTile} tile */
  function touch({ place }) {
    const { action, step } = steps.find((each) => isSame(each.step.destination, place)) ?? {};
    if (action && step) {
      const extras = [coming && !step.captured && faint(coming()), note(turn, action)];
      const onward = coming ? [] : action.effect?.silk?.nextSteps;
      return { tap: go(wayOf(step.direction)), label: wordsOf(turn, action), state: "inviting", extras, onward };
    }
    const reach = (/** @type {SilkPlace} */ next) => (coming ? next : wrapped(position, next));
    const way = source && WAYS.find((each) => isSame(reach(shifted(source, each)), place));
    return way ? { tap: go(way) } : isSame(source, place) ? { state: "picked" } : undefined;
  }
  return { touch, overlays };
}

/** @param {Turn} turn @returns {Offers} */
function stepping(turn) {
  const { scene, position, picked, hands } = turn;
  const byTile = Map.groupBy(scene.legal, ({ effect }) =>
    effect?.silk?.step ? tileName(effect.silk.step.source) : "",
  );
  const actions = byTile.size === 1 ? scene.legal : byTile.get(picked.tile ?? "");
  const out = actions && ways(turn, actions);
  /** @param {SilkTile} tile */
  function touch(tile) {
    const way = out?.touch(tile);
    if (way?.state === "inviting" || byTile.size === 1 || !byTile.has(tile.name)) return way;
    if (tile.name === picked.tile) return { tap: () => hands.back(), state: "picked" };
    return { tap: () => hands.pick({ ...picked, tile: tile.name }), state: actions ? undefined : "inviting" };
  }
  const figure = actions?.[0]?.text.split(" ")[1];
  const prompt = position.bump
    ? "steer the bumped figure"
    : figure
      ? `move ${figure === "ookami" ? "the Ookami" : `your ${figure}`}`
      : "pick a figure to move";
  return { prompt, touch, overlays: out?.overlays };
}

/** @param {Turn} turn @returns {Offers} */
function pushing(turn) {
  const { scene, position, picked, hands } = turn;
  const owners = [...new Set(position.push?.worms)];
  const owner = picked.worm ?? owners[0] ?? 0;
  const take = (/** @type {number | undefined} */ seat) => () => hands.pick({ ...picked, worm: seat });
  const actions = scene.legal.filter(({ text }) => text.startsWith(`push ${owner} `));
  const out = ways(turn, actions, () => worm(owner));
  const choices = owners.map((seat) =>
    choice(
      `worm of ${seat}`,
      named(`Push seat ${seat}'s worm next`, scene.session.seats),
      worm(seat),
      seat === owner,
      take(seat),
    ),
  );
  const next = { tap: take(owners[(owners.indexOf(owner) + 1) % owners.length]), state: "picked" };
  return {
    prompt: owner === turn.mover ? "push your worm" : named(`push seat ${owner}'s worm`, scene.session.seats),
    touch: (tile) => (owners.length > 1 && isSame(tile.place, position.push?.source) ? next : out.touch(tile)),
    overlays: out.overlays,
    choices: owners.length > 1 ? choices : [],
  };
}

/** @param {Scene} scene @param {SilkPosition} position @param {Hands} hands @returns {Offers} */
export function offersOf(scene, position, hands) {
  const { legal } = scene;
  const turn = { scene, position, picked: pickOf(scene), mover: scene.awaiting.seat ?? 0, hands };
  const verb = verbOf(legal[0]?.text ?? "");
  if (!verb) return { ...(turn.picked.others && placing(turn, turn.picked.others)), prompt: "confirm your move" };
  if (verb in PLACING) return placing(turn, legal);
  if (verb === "wall") return walling(turn);
  if (verb === "move" || verb === "bump") return stepping(turn);
  if (verb === "push") return pushing(turn);
  if (verb === "use")
    return { prompt: turn.picked.die && !turn.picked.die.face ? "turn the die to another face" : "pick a die" };
  if (verb === "den")
    return { prompt: "", touch: ({ name }) => ({ tap: () => hands.play([`den ${name}`]), state: "inviting" }) };
  const next = legal[0]?.effect?.silk?.tile;
  return { prompt: "your move", touch: ({ place }) => (isSame(place, next) ? { state: "picked" } : undefined) };
}
