// The parts of shamash.proto that the board reads, and the board's own shapes.

interface ShamashCard {
  candles: number;
  litPoints: number;
  handPoints: number;
  shamashPoints: number;
  handlePoints: number;
  objective: { words: string };
}

interface ShamashSlot {
  occupied: boolean;
  faceUp: boolean;
  card?: number;
  possibleCards: number[];
  seenBy: number[];
  underShamash: boolean;
  underHandle?: number;
}

interface ShamashSeat {
  handCount: number;
  hand: number[];
  possibleCards: number[];
  played: number[];
  candlesLit: number;
}

interface ShamashAction {
  take?: number;
  peek?: { slots: number[] };
  flip?: { slots: number[] };
  swapTable?: { slots: number[] };
  swapHand?: { slot?: number; give?: { card?: number }; lay?: string };
  play?: number;
  deal?: { card?: number };
  see?: number;
}

interface ShamashPosition {
  options: { lastPlayedPays: boolean; shamashNeedsEight?: boolean; swapKeepsFacing: boolean };
  viewer?: number;
  moves: ShamashAction[];
  cards: ShamashCard[];
  slots: ShamashSlot[];
  seats: ShamashSeat[];
  phase: string;
  round: number;
  turn?: number;
  hasTaken: boolean;
  hasActed: boolean;
  unfinished?: ShamashAction;
  sightsOwed: number;
  candlesLit: number;
  candlesToEnd: number;
  notice: string;
}

/** What the player has touched so far: a slot or a card in the hand, and then what to do with it. */
interface ShamashPick {
  slot?: number;
  /** The place in the mover's hand, since the card there may be unknown. */
  held?: number;
  verb?: "flip" | "swap";
  /** A previewed hand swap, all but how the card lies. */
  swap?: string[];
}

interface Position {
  shamash?: ShamashPosition;
}

interface Effect {
  shamash?: { slots: number[]; nextSlots: number[] };
}

interface GameEvent {
  shamash?: { slots: number[]; card?: number };
}
