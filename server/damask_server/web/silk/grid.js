// The names and the geometry of tiles, sides and corners.

/** East and south, in tiles. @type {Record<string, [number, number]>} */
const OFFSETS = { n: [0, -1], e: [1, 0], s: [0, 1], w: [-1, 0] };
export const WAYS = Object.keys(OFFSETS);
/** @type {Record<string, string>} */
export const WAY_WORDS = { n: "north", e: "east", s: "south", w: "west" };

/** "leafy" for SILK_PASTURE_LEAFY. @param {string} label */
export const lastWord = (label) => label.slice(label.lastIndexOf("_") + 1).toLowerCase();

/** @param {string} direction As the protocol spells it. */
export const wayOf = (direction) => lastWord(direction).charAt(0);

/** @param {SilkPlace} place */
export const tileName = ({ column, row }) => `${String.fromCharCode(96 + column)}${row}`;

/** @param {string} name Of a tile or a corner. @returns {SilkPlace} */
export const placeOf = (name) => ({ column: name.charCodeAt(name.length - 2) - 96, row: Number(name.at(-1)) });

/** @param {SilkPlace | undefined} one @param {SilkPlace | undefined} other */
export const isSame = (one, other) => one !== undefined && one.column === other?.column && one.row === other.row;

/** It may lie beyond the rim, or between tiles. @param {SilkPlace} place @param {string} way @returns {SilkPlace} */
export function shifted({ column, row }, way, distance = 1) {
  const [east, south] = OFFSETS[way] ?? [0, 0];
  return { column: column + east * distance, row: row + south * distance };
}

/** A place beyond the rim is that on the opposite side. @param {SilkPosition} position @param {SilkPlace} place */
export const wrapped = ({ board: { columnCount, rowCount } }, { column, row }) => ({
  column: ((column + columnCount - 1) % columnCount) + 1,
  row: ((row + rowCount - 1) % rowCount) + 1,
});

/** @param {SilkPosition} position @param {SilkPlace} place */
export const isInside = (position, place) => isSame(wrapped(position, place), place);

/** A side as the server names it: east or south of a tile. @param {SilkPlace} place @param {string} way */
export const sideName = (place, way) =>
  "es".includes(way) ? `${tileName(place)} ${way}` : `${tileName(shifted(place, way))} ${way === "n" ? "s" : "e"}`;

/** @param {SilkWall} wall */
export const wallName = ({ tile, side }) => sideName(tile, wayOf(side));

/** Where a corner is drawn. @param {SilkPlace} corner @returns {SilkPlace} */
export const cornerPoint = ({ column, row }) => ({ column: column - 0.5, row: row - 0.5 });

/** Each corner that two or four tiles share, and its name in words. @param {SilkPosition} position */
export function cornersOf({ board: { columnCount, rowCount } }) {
  const corners = [];
  for (let row = 1; row <= rowCount + 1; row++) {
    for (let column = 1; column <= columnCount + 1; column++) {
      const [isEast, isSouth] = [column > columnCount, row > rowCount];
      if ((column === 1 || isEast) && (row === 1 || isSouth)) continue;
      const tile = tileName({ column: column - Number(isEast), row: row - Number(isSouth) });
      const words = `the ${isSouth ? "south" : "north"}-${isEast ? "east" : "west"} corner of ${tile}`;
      corners.push({ corner: { column, row }, words });
    }
  }
  return corners;
}

/** The figures on the board. The Ookami's seat is 0. @param {SilkPosition} position */
export const figuresOf = ({ seats, ookami }) =>
  [
    ...seats.flatMap(({ shepherd, mastiff }, index) => [
      { kind: "shepherd", seat: index + 1, place: shepherd },
      { kind: "mastiff", seat: index + 1, place: mastiff },
    ]),
    { kind: "ookami", seat: 0, place: ookami },
  ].flatMap(({ kind, seat, place }) => (place ? [{ kind, seat, place }] : []));

/** @param {SilkPosition} position @param {{kind: string, seat: number}} figure */
export const isBumped = ({ bump }, { kind, seat }) =>
  bump !== undefined && lastWord(bump.figure.kind) === kind && bump.figure.seat === seat;
