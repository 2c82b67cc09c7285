// Sets up or corrects a table: pick a piece, and tap where it is.

import { button, html } from "../dom.js";
import { choiceField, editTyped, numberField } from "../frame/editor.js";
import { capitalised } from "../words.js";
import { ground, icon, pictureOf, wall, worm } from "./art.js";
import { tileWords } from "./describe.js";
import { PASTURES } from "./draws.js";
import { cornerButton, field, sideButtons } from "./field.js";
import { cornersOf, isSame, lastWord, placeOf, sideName, tileName, WAY_WORDS, wallName } from "./grid.js";

/** @typedef {(redraw?: boolean) => void} Changed */
/** @typedef {{tool: string, seat: number, tile?: string}} Brush */

/** What a tap does with each tool. @type {Record<string, string>} */
const TOOLS = {
  ...Object.fromEntries(PASTURES.map((name) => [name, `Tap each tile of ${name} pasture.`])),
  den: "Tap the Ookami's den.",
  barren: "Tap a tile to turn it barren, or back.",
  worm: "Tap a tile for each worm.",
  clear: "Tap a tile to take its worms off.",
  shepherd: "Tap the shepherd's tile.",
  mastiff: "Tap the mastiff's tile.",
  ookami: "Tap the Ookami's tile.",
  nursery: "Tap a corner to add a nursery, or to take it away.",
  wall: "Tap a tile and then a side, to add a wall or to take it away.",
};
const STAGES = {
  flock: "first worms",
  camp: "first figures",
  hatch: "start of a turn",
  roll: "about to roll",
  die: "dice to use",
};

/** @param {string} name */
const phaseOf = (name) => `SILK_PHASE_${name.toUpperCase()}`;

/** @template T @param {T[]} items @param {T} item @param {(each: T) => boolean} isIt */
const toggled = (items, item, isIt) => (items.some(isIt) ? items.filter((each) => !isIt(each)) : [...items, item]);

/** @param {SilkPosition} typed @param {SilkTile} tile @param {Brush} brush */
function paint(typed, tile, brush) {
  const { tool } = brush;
  const seat = typed.seats[brush.seat - 1];
  if (tool === "den") for (const each of typed.tiles) each.den = false;
  if (tool === "den" || PASTURES.includes(tool)) {
    tile.den = tool === "den";
    tile.pasture = `SILK_PASTURE_${tile.den ? "NORMAL" : tool.toUpperCase()}`;
  }
  if (tool === "barren") tile.barren = !tile.barren;
  if (tool === "worm") tile.worms = [...tile.worms, brush.seat].slice(-typed.board.wormsPerTile);
  if (tool === "clear") tile.worms = [];
  if (tool === "ookami") typed.ookami = tile.place;
  if (seat && (tool === "shepherd" || tool === "mastiff"))
    seat[tool] = isSame(seat[tool], tile.place) ? undefined : tile.place;
  if (tool === "wall") brush.tile = brush.tile === tile.name ? undefined : tile.name;
  tile.value = tile.barren ? 0 : (typed.options.pastureValues[PASTURES.indexOf(lastWord(tile.pasture))] ?? 0);
}

/** @param {SilkPosition} typed @param {Brush} brush @param {Changed} changed */
function overlays(typed, brush, changed) {
  const seat = typed.seats[brush.seat - 1];
  if (brush.tool === "nursery" && seat) {
    return cornersOf(typed).map(({ corner, words }) => {
      const isIt = (/** @type {SilkPlace} */ each) => isSame(each, corner);
      function tap() {
        const owner = typed.seats.find(({ nurseries }) => nurseries.some(isIt)) ?? seat;
        if (owner) owner.nurseries = toggled(owner.nurseries, corner, isIt);
        changed();
      }
      return cornerButton(corner, `nursery +${tileName(corner)}`, {
        tap,
        label: `Nursery at ${words}`,
        state: "silk-other",
      });
    });
  }
  if (!brush.tile) return [];
  const tile = placeOf(brush.tile);
  return sideButtons(typed, tile, (way) => {
    function tap() {
      const side = `SILK_DIRECTION_${WAY_WORDS[way]?.toUpperCase()}`;
      typed.walls = toggled(typed.walls, { tile, side }, (each) => wallName(each) === sideName(tile, way));
      brush.tile = undefined;
      changed();
    }
    return { tap, label: `Wall at ${brush.tile}`, state: "inviting", extras: [icon(wall())] };
  });
}

/** @param {SilkPosition} typed @param {Brush} brush @param {Changed} changed */
function palettes(typed, brush, changed) {
  /** @param {Node} art @param {string} label @param {boolean} isChosen @param {Partial<Brush>} change */
  function option(art, label, isChosen, change) {
    const choose = () => {
      Object.assign(brush, change, { tile: undefined });
      changed();
    };
    return button([icon(art), label], choose, { "data-key": label, "aria-pressed": String(isChosen) });
  }
  const artOf = (/** @type {string} */ tool) => {
    if (tool === "den" || tool === "clear") return ground(tool === "den" ? "normal" : "unspecified", tool === "den");
    return [...PASTURES, "barren"].includes(tool) ? ground(tool) : pictureOf(tool, brush.seat);
  };
  const seats = typed.seats.map((_, at) =>
    option(worm(at + 1), `Seat ${at + 1}`, brush.seat === at + 1, { seat: at + 1 }),
  );
  const tools = Object.keys(TOOLS).map((tool) => option(artOf(tool), capitalised(tool), brush.tool === tool, { tool }));
  return [seats, tools].map((options) => html("div", { class: "palette silk-palette" }, ...options));
}

/** @param {SilkPosition} typed @param {Changed} changed */
function turnFields(typed, changed) {
  const seats = typed.seats.map((_, at) => [String(at + 1), `Seat ${at + 1}`]);
  const stage = lastWord(typed.phase);
  const stages = [...Object.entries(STAGES), ...(stage in STAGES ? [] : [[stage, "as it is"]])];
  /** @param {Partial<SilkPosition>} change */
  function set(change, redraw = true) {
    Object.assign(typed, change);
    changed(redraw);
  }
  const restage = (/** @type {string} */ name) =>
    set({
      phase: phaseOf(name),
      dice: name === "die" ? [1, 1] : [],
      face: undefined,
      bump: undefined,
      push: undefined,
    });
  const faces = ["1", "2", "3", "4", "5", "6"].map((face) => [face]);
  const dice = ["First die", "Second die"].map((label, at) =>
    choiceField(label, at ? [["0", "used"], ...faces] : faces, String(typed.dice[at] ?? 0), (face) =>
      set({ dice: [typed.dice[0] ?? 0, typed.dice[1] ?? 0].with(at, Number(face)).filter(Boolean) }),
    ),
  );
  return html(
    "fieldset",
    {},
    html("legend", {}, "The turn"),
    choiceField("To move", seats, String(typed.turn), (seat) => set({ turn: Number(seat) })),
    choiceField("Stage", stages, stage, restage),
    ...(stage === "die" ? dice : []),
    numberField("Round", typed.round, (round) => set({ round }, false)),
    choiceField("End triggered by", [["0", "nobody"], ...seats], String(typed.triggeredBy ?? 0), (seat) =>
      set({ triggeredBy: Number(seat) || undefined }),
    ),
    ...typed.board.markers.map(({ marker }) => {
      const holder = typed.seats.findIndex(({ markers }) => markers.includes(marker)) + 1;
      return choiceField(
        `${capitalised(lastWord(marker))} marker`,
        [["0", "nobody"], ...seats],
        String(holder),
        (chosen) => {
          for (const [at, seat] of typed.seats.entries()) {
            seat.markers = [
              ...seat.markers.filter((each) => each !== marker),
              ...(at + 1 === Number(chosen) ? [marker] : []),
            ];
          }
          changed();
        },
      );
    }),
  );
}

/** @param {SilkSeat} seat @param {number} number @param {Changed} changed */
function seatFields(seat, number, changed) {
  const count = (/** @type {string} */ label, /** @type {"points" | "captured"} */ key) =>
    numberField(label, seat[key], (value) => {
      seat[key] = value;
      changed(false);
    });
  return html(
    "fieldset",
    {},
    html("legend", {}, `Seat ${number}`),
    count("Points", "points"),
    count("Captured worms", "captured"),
  );
}

/** Leaves to the server what follows from the pieces. @param {SilkPosition} typed */
function sent({ phase, turn, seats, ...rest }) {
  const stage = lastWord(phase);
  return {
    ...rest,
    phase: stage === "hatch" ? undefined : phase,
    turn: ["flock", "camp"].includes(stage) ? undefined : turn,
    seats: seats.map((seat) => ({ ...seat, supply: undefined })),
  };
}

/** @type {NonNullable<Board["edit"]>} */
export async function edit({ silk }, done) {
  if (!silk) return;
  const isBare = lastWord(silk.phase) === "setup";
  /** @type {Brush} */
  const brush = { tool: isBare ? "den" : "worm", seat: 1 };
  const start = { ...silk, enclosures: [], phase: isBare ? phaseOf("hatch") : silk.phase };
  /** @param {SilkPosition} typed @param {Changed} changed */
  function fields(typed, changed) {
    const touch = (/** @type {SilkTile} */ tile) => ({
      tap() {
        paint(typed, tile, brush);
        changed();
      },
      label: tileWords(typed, tile),
      state: tile.name === brush.tile ? "picked" : "",
    });
    const table = html(
      "div",
      { class: "silk-editing" },
      html("div", {}, ...palettes(typed, brush, changed), html("p", { role: "status" }, TOOLS[brush.tool])),
      field(typed, touch, overlays(typed, brush, changed)),
    );
    return [table, ...typed.seats.map((seat, at) => seatFields(seat, at + 1, changed)), turnFields(typed, changed)];
  }
  editTyped("silk", start, done, fields, sent);
}
