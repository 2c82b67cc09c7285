// Draws a typed position of Carcassonne as an SVG. Every shape and place comes from the position itself.
import {
  CarcassonneMark,
  type CarcassonnePiece,
  type CarcassonnePosition,
  type CarcassonneSpot,
  CarcassonneTerrain,
  type CarcassonneTile,
} from "./gen/damask_ai/v1/carcassonne_pb.js";

const SIDE = 100;
const LINE = 40;
const SEAT_COLOURS = ["#d62828", "#1d4ed8", "#facc15", "#111827", "#9333ea", "#f472b6"];
// In the order of painting.
const PAINTS = new Map([
  [CarcassonneTerrain.FIELD, 'fill="#8fbf6a" stroke="#8fbf6a"'],
  [CarcassonneTerrain.ROAD, 'fill="none" stroke="#f8f4e8" stroke-width="9"'],
  [CarcassonneTerrain.CITY, 'fill="#d2a56d"'],
  [CarcassonneTerrain.CLOISTER, 'fill="#a23b2a"'],
]);

/** Names are people's own text. */
const escaped = (text: string) => text.replace(/[<>&]/g, (letter) => `&#${letter.charCodeAt(0)};`);

/** Puts what is drawn on an unturned tile where the tile lies. */
const onTile = ({ x, y, rotation }: CarcassonneTile, shapes: string) =>
  `<g transform="translate(${x * SIDE} ${y * SIDE}) rotate(${rotation * 90} ${SIDE / 2} ${SIDE / 2})">${shapes}</g>`;

function face(spots: CarcassonneSpot[]) {
  const shapes = [...PAINTS].flatMap(([terrain, paint]) =>
    spots.filter((spot) => spot.terrain === terrain).map(({ path }) => `<path d="${path}" ${paint}/>`),
  );
  const marks = spots.map(({ mark, markAnchor: at }) =>
    mark && at
      ? `<rect x="${at.x - 6}" y="${at.y - 6}" width="12" height="12" fill="#334e8c"><title>${CarcassonneMark[mark]}</title></rect>`
      : "",
  );
  const frame = `<rect class="tile" width="${SIDE}" height="${SIDE}" fill="none" stroke="#000" stroke-opacity="0.25"/>`;
  return [...shapes, ...marks, frame].join("");
}

const counter = (seat: number, x: number, y: number, kind: string) =>
  `<circle class="${kind}" cx="${x}" cy="${y}" r="11" fill="${SEAT_COLOURS[seat - 1]}" stroke="#fff" stroke-width="3"/>`;

export function draw({ kinds, tiles, pieces, seats }: CarcassonnePosition, names: string[]) {
  const spotsOf = (tile: CarcassonneTile) => kinds.find((kind) => kind.name === tile.kind)?.spots ?? [];
  const standing = ({ seat, x, y, spot }: CarcassonnePiece) => {
    const tile = tiles.find((each) => each.x === x && each.y === y);
    const at = tile && spotsOf(tile).find((each) => each.name === spot)?.anchor;
    return at ? onTile(tile, counter(seat, at.x, at.y, "piece")) : "";
  };
  const [xs, ys] = [tiles.map(({ x }) => x * SIDE), tiles.map(({ y }) => y * SIDE)];
  const [left, top, bottom] = [Math.min(...xs), Math.min(...ys), Math.max(...ys) + SIDE];
  const [width, height] = [Math.max(...xs) + SIDE - left, bottom - top + LINE * (seats.length + 0.5)];
  const scores = seats.map(({ score }, index) => {
    const y = bottom + LINE * (index + 0.75);
    const words = escaped(`${names[index] || `Seat ${index + 1}`}: ${score}`);
    return `${counter(index + 1, left + 20, y, "key")}<text x="${left + 40}" y="${y + 9}" font-size="26">${words}</text>`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${left} ${top} ${width} ${height}" font-family="sans-serif">`,
    `<rect x="${left}" y="${top}" width="${width}" height="${height}" fill="#fff"/>`,
    ...tiles.map((tile) => onTile(tile, face(spotsOf(tile)))),
    ...pieces.map(standing),
    ...scores,
    "</svg>\n",
  ].join("\n");
}
