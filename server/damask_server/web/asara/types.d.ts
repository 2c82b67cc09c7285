// The parts of asara.proto's JSON that the board reads, and the board's own shared shapes.

interface AsaraSection {
  colour: string;
  shape: string;
  gold: boolean;
  price?: number;
}

interface AsaraSpace {
  seat: number;
  pair: boolean;
  cost: number;
  payout: number;
}

interface AsaraArea {
  kind: string;
  colour: string;
  spaces: AsaraSpace[];
  sections: AsaraSection[];
  pile: AsaraSection[];
  buyerCount: number;
}

interface AsaraSeat {
  coins: number;
  prestige: number;
  hand: string[];
  faceDown: string[];
  stock: AsaraSection[];
  towers: { sections: AsaraSection[] }[];
  lacks: string[];
  score: number;
  yearlyPrestige: number;
}

interface AsaraContest {
  name: string;
  colour: string;
  firstPrize: number;
  secondPrize: number;
  points: number[];
}

interface AsaraPosition {
  viewer?: number;
  year: number;
  phase: string;
  turn?: number;
  patron: number;
  choosing: string;
  sentPair: boolean;
  toBuild: number;
  areas: AsaraArea[];
  seats: AsaraSeat[];
  contests: AsaraContest[];
  facts: { yearCount: number; handSize: number; yearlyCoins: number; cofferCoins: number; coinsPerPoint: number };
}

interface Position {
  asara?: AsaraPosition;
}

interface Effect {
  asara?: { spaceIndexes: number[]; coins: number };
}

interface GameEvent {
  asara?: { area: string; spaceIndex?: number; sections: AsaraSection[]; tower: number };
}

/** What the mover has picked, and has yet to make a move of. */
interface AsaraPick {
  buyer?: string;
  /** Where a pair is to go, once it has its second buyer. */
  area?: string;
  /** The index of the space that was tapped. */
  space?: number;
  /** A section of the stock. */
  section?: string;
  /** The market of a previewed purchase, where another section may take its place. */
  boughtIn?: string;
}

/** What a tap on a piece does now. A piece that has none explains itself. */
interface AsaraOffer {
  tap(): void;
  isInviting?: boolean;
  isPicked?: boolean;
  needsPair?: boolean;
}
