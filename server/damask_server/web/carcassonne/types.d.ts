// The parts of carcassonne.proto that the board reads.

interface CarcassonnePoint {
  x: number;
  y: number;
}

interface CarcassonneSpot {
  name: string;
  terrain: string;
  sides: number[];
  cities: string[];
  path: string;
  anchor: CarcassonnePoint;
  mark: string;
  markAnchor?: CarcassonnePoint;
}

interface CarcassonneKind {
  name: string;
  copies: number;
  edges: string[];
  spots: CarcassonneSpot[];
}

interface CarcassonneTile extends CarcassonnePoint {
  kind: string;
  rotation: number;
}

interface CarcassonnePart extends CarcassonnePoint {
  spot: string;
}

interface CarcassonnePiece extends CarcassonnePart {
  seat: number;
  kind: string;
}

type CarcassonneGoods = Record<"wine" | "grain" | "cloth", number>;

interface CarcassonneFeature {
  terrain: string;
  parts: CarcassonnePart[];
  size: number;
  complete: boolean;
  gaps: number;
  shields: number;
  boosted: boolean;
  goods?: CarcassonneGoods;
  worth: number;
  holders: { seat: number; strength: number; leads: boolean; points: number }[];
}

interface CarcassonneSpace extends CarcassonnePoint {
  edges: string[];
  fittingKinds: string[];
}

interface CarcassonneSeat {
  points: number;
  cityPoints: number;
  roadPoints: number;
  cloisterPoints: number;
  goods: CarcassonneGoods;
  supply: { followers: number; bigFollowers: number; builders: number; pigs: number };
  score: number;
}

interface CarcassonnePosition {
  options: { innsCathedrals: boolean; tradersBuilders: boolean; smallCityPoints: number; farmers: boolean };
  phase: string;
  turn: number;
  drawn: string;
  secondTile: boolean;
  tiles: CarcassonneTile[];
  pieces: CarcassonnePiece[];
  discards: string[];
  seats: CarcassonneSeat[];
  bag: { kind: string; count: number }[];
  features: CarcassonneFeature[];
  spaces: CarcassonneSpace[];
  kinds: CarcassonneKind[];
}

interface Position {
  carcassonne?: CarcassonnePosition;
}

interface Effect {
  carcassonne?: {
    completed: CarcassonneFeature[];
    goods?: CarcassonneGoods;
    earnsTile: boolean;
    feature?: CarcassonneFeature;
  };
}

interface GameEvent {
  carcassonne?: { tile?: CarcassonneTile; pieces: CarcassonnePiece[]; feature?: CarcassonneFeature };
}
