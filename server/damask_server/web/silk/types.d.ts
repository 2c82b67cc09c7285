// The parts of silk.proto that the page reads, and the shapes that Silk's modules share.

interface SilkPlace {
  column: number;
  row: number;
}

interface SilkTile {
  place: SilkPlace;
  pasture: string;
  den: boolean;
  barren: boolean;
  worms: number[];
  name: string;
  value: number;
}

interface SilkWall {
  tile: SilkPlace;
  side: string;
}

interface SilkSeat {
  points: number;
  supply?: number;
  captured: number;
  shepherd?: SilkPlace;
  mastiff?: SilkPlace;
  nurseries: SilkPlace[];
  markers: string[];
}

interface SilkFigure {
  kind: string;
  seat: number;
}

interface SilkStep {
  source: SilkPlace;
  direction: string;
  destination?: SilkPlace;
  overRim: boolean;
  captured: boolean;
}

interface SilkPosition {
  options: { pastureValues: number[]; roundLimit: number };
  phase: string;
  tiles: SilkTile[];
  walls: SilkWall[];
  seats: SilkSeat[];
  ookami?: SilkPlace;
  turn: number;
  round: number;
  triggeredBy?: number;
  dice: number[];
  face?: number;
  bump?: { figure: SilkFigure };
  push?: { source: SilkPlace; worms: number[] };
  board: {
    columnCount: number;
    rowCount: number;
    targetPoints: number;
    nurseryCount: number;
    wormsPerTile: number;
    markers: { marker: string; points: number; words: string }[];
    notice: string;
  };
  wallsLeft: number;
  enclosures: { tiles: SilkPlace[]; controller?: number; points: number }[];
}

interface SilkEffect {
  price: number;
  points: number[];
  step?: SilkStep;
  bumpedFigure?: SilkFigure;
  pushedWorms: number[];
  nextSteps: SilkStep[];
  capturedWorms: number[];
  tile?: SilkPlace;
}

interface Position {
  silk?: SilkPosition;
}

interface Effect {
  silk?: SilkEffect;
}

interface GameEvent {
  silk?: { tile?: SilkPlace; corner?: SilkPlace; wall?: SilkWall; die: number; face: number; step?: SilkStep };
}

/** What is in the player's hand: `Scene.picked`. */
interface SilkPick {
  /** The die of the last step, with the dice and the `use` actions that there were before it. */
  die?: { shows: number; face?: number; dice: number[]; uses: Action[] };
  /** The tile that is to get a wall, or whose figure is to step. */
  tile?: string;
  /** The verb of the starting piece that is to be placed. */
  piece?: string;
  /** The owner of the worm that is to be pushed next. */
  worm?: number;
  /** The places that the last piece could have had instead. */
  others?: Action[];
}

/** How a tile looks and answers now. */
interface SilkTouch {
  tap(): void;
  label: string;
  /** A class, such as "inviting". */
  state?: string;
  /** Drawn on the tile. */
  extras?: (Node | false | undefined)[];
  /** Shown on the field while the tile is pointed at. */
  onward?: SilkStep[];
}
