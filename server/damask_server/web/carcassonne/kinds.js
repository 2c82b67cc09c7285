// The kinds of tile, as the server has described them, and where things lie on each. A tile is 100 by 100.

export const SIDES = ["north", "east", "south", "west"];
/** To the neighbour at each side. @type {[number, number][]} */
export const STEPS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

const TO_THE_CORNER = { path: "M0 100L0 0L100 0Q30 50 100 100Q50 40 0 100Z", anchor: { x: 36, y: 40 } };
const NARROW_BAND = { path: "M100 0L100 100Q50 12 0 100L0 0Q50 44 100 0Z", anchor: { x: 44, y: 38 } };
const [ABOVE_BAND, BELOW_BAND] = [{ anchor: { x: 50, y: 9 } }, { anchor: { x: 50, y: 66 } }];
/** Cities that part two fields at a corner, those that would leave an inner field too thin to see, and an inn that
 * would seem to belong to a whole junction.
 * @type {Record<string, Record<string, Partial<CarcassonneSpot>>>} */
const REDRAWN = {
  IC7: { cN: { path: "M0 0L100 0Q48 34 100 100Q28 62 0 0Z", anchor: { x: 48, y: 28 } } },
  IC14: { rE: { markAnchor: { x: 81, y: 28 } } },
  TB3: { cEW: NARROW_BAND, f01: ABOVE_BAND, fx: BELOW_BAND },
  TB4: { cEW: NARROW_BAND, f01: ABOVE_BAND, fx: BELOW_BAND },
  TB7: { cNW: TO_THE_CORNER },
  TB12: { cNW: TO_THE_CORNER },
  TB14: { cNW: { path: "M0 100L0 0L100 0Q34 34 0 100Z" }, cES: { path: "M100 0L100 100L0 100Q66 66 100 0Z" } },
  TB22: { cNW: TO_THE_CORNER },
};

/** A kind is the same in every game. @type {Map<string, CarcassonneKind>} */
const known = new Map();

/** @param {CarcassonnePosition} position */
export function learnKinds({ kinds }) {
  for (const kind of kinds.filter(({ name }) => !known.has(name))) {
    const spots = kind.spots.map((spot) => ({
      ...spot,
      ...(spot.name === "m" && { anchor: { x: 50, y: 50 } }),
      ...REDRAWN[kind.name]?.[spot.name],
    }));
    known.set(kind.name, { ...kind, spots });
  }
}

/** @param {string} name */
export function kindOf(name) {
  const kind = known.get(name);
  if (!kind) throw new Error(`This game has no tile ${name}`);
  return kind;
}

/** The last word of an enum's value, such as "city". @param {string} value */
export const wordOf = (value) => value.slice(value.lastIndexOf("_") + 1).toLowerCase();

/** @param {CarcassonneKind} kind @param {string} terrain */
export const spotsOf = (kind, terrain) => kind.spots.filter((spot) => wordOf(spot.terrain) === terrain);

/** @param {CarcassonnePoint} point @param {number} turns @returns {CarcassonnePoint} */
export const turned = ({ x, y }, turns) => (turns ? turned({ x: 100 - y, y: x }, turns - 1) : { x, y });

/** @param {CarcassonnePoint} cell */
export const keyOf = ({ x, y }) => `${x} ${y}`;

/** @param {CarcassonnePoint} cell */
export const boxOf = ({ x, y }) => ({ x, y, width: 1, height: 1 });

/** @template {CarcassonnePoint} T @param {T[]} things @param {CarcassonnePoint} cell */
export const findAt = (things, { x, y }) => things.find((thing) => thing.x === x && thing.y === y);

/** Where on the table a piece stands. @param {CarcassonneTile} tile @param {string} spot */
export function standOf(tile, spot) {
  const { anchor = { x: 50, y: 50 } } = kindOf(tile.kind).spots.find(({ name }) => name === spot) ?? {};
  const { x, y } = turned(anchor, tile.rotation);
  return { x: tile.x + x / 100, y: tile.y + y / 100 };
}

/** The pixels to a tile at which round targets of some size on its spots do not overlap.
 * @param {string} kind @param {string[]} spots @param {number} pixels */
export function scaleFor(kind, spots, pixels) {
  const points = kindOf(kind).spots.flatMap(({ name, anchor }) => (spots.includes(name) ? [anchor] : []));
  const gaps = points.flatMap((one, at) => points.slice(0, at).map(({ x, y }) => Math.hypot(one.x - x, one.y - y)));
  return Math.ceil((100 * pixels) / Math.min(36, ...gaps));
}
