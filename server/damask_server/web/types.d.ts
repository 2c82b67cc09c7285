// The parts of the protocol's JSON that the page reads, and the page's own shared shapes.

interface DamaskCard {
  first: string;
  second: string;
  pattern: string;
}

interface DamaskSeat {
  coins?: number;
  overstock: string[];
  looms: { damask: DamaskCard; cubes: string[] }[];
  favours: string[];
  mounted: DamaskCard[];
}

interface DamaskPosition {
  options: { spokes: number; passes: number };
  phase: string;
  fashion: { colour: string; pattern: string }[];
  season: number;
  toSpoke: number;
  toTax: number;
  wheel: string[];
  supply: DamaskCard[];
  favourDiscards: string[];
  offer?: DamaskCard;
  seats: DamaskSeat[];
  guild?: DamaskSeat;
  target: number;
}

interface Position {
  text: string;
  names: string[];
  damask?: DamaskPosition;
}

interface Action {
  text: string;
  words: string;
  effect?: Effect;
}

interface Effect {
  endsTurn: boolean;
  probability?: number;
  damask?: { wheelIndexes: number[]; coins: number; spentFavours: string[]; tax: number; savesNothing: boolean };
}

interface Score {
  total: number;
  parts: { name: string; points: number }[];
}

interface Awaiting {
  seat?: number;
  draws?: { kind: string; count: number; seat?: number; words: string };
  result?: { scores: Score[]; winners: number[]; words: string };
}

interface Listing {
  actions: Action[];
  awaiting: Awaiting;
  position: Position;
  scores: Score[];
}

interface GameEvent {
  words: string;
  kind: string;
  seat?: number;
  points?: number;
}

interface Outcome {
  position: Position;
  awaiting: Awaiting;
  events: GameEvent[];
}

interface Suggestion {
  actions: Action[];
  words: string;
  winChance: number;
  lead: number;
  reasons: string[];
  closeToBest: boolean;
}

interface TurnReview {
  number: number;
  seat: number;
  moveIndex: number;
  words: string;
  verdict: string;
  loss: number;
  best?: Suggestion;
  bestMoveIndex: number;
  winChances: number[];
  luck: number[];
}

interface SeatReview {
  turnCount: number;
  loss: number;
  luck?: number;
  inaccuracyCount: number;
  mistakeCount: number;
  blunderCount: number;
}

interface GameOption {
  name: string;
  summary: string;
  defaultValue: string;
  minimum: number;
  maximum: number;
  type: string;
  choices: string[];
}

interface GameInfo {
  name: string;
  title: string;
  summary: string;
  options: GameOption[];
}

interface Replies {
  ListGames: { games: GameInfo[] };
  ListBots: { bots: { name: string }[] };
  NewGame: Outcome;
  ListActions: Listing;
  ApplyActions: Outcome;
  RenderPosition: { svg: string };
  PlayTurn: Outcome & { actions: Action[] };
  Analyze: { suggestions: Suggestion[]; final: boolean };
  ReviewGame: {
    turn: TurnReview;
    turnCount: number;
    seats: SeatReview[];
    search: { cutShort: boolean };
    final: boolean;
  };
}

interface Seat {
  name: string;
  /** Empty for a person. */
  bot: string;
  /** At a real table: the page is not told this seat's secrets. */
  hidden: boolean;
}

/** All that is kept of one variation of a game. */
interface Session {
  id: string;
  /** The same for all of a game's variations. */
  game: string;
  /** How it came about. Empty for the main line. */
  variation: string;
  /** Counts the writes, so that a tab can tell that it is behind. */
  revision: number;
  /** When it last changed, in milliseconds since 1970. */
  updated: number;
  /** The file's start as it was before a draw widened an option, and the number of moves before that draw. */
  widened?: { start: string; after: number };
  /** The game file, as the server writes it. */
  text: string;
  seats: Seat[];
  /** Whether people enter the draws. */
  atTable: boolean;
  seed: number;
  /** The number of moves before each entry, for Undo. */
  marks: number[];
}

/** A position in the editor, and what becomes of it: a new game, or a variation of `game`. */
interface Editing {
  position: Position;
  seats: Seat[];
  game?: string;
  variation?: string;
}

/** What may be on the screen now. */
interface Scene extends Outcome {
  session: Session;
  /** Empty unless a person is to choose. */
  legal: Action[];
  viewer: number | undefined;
  /** A person is to move, and has not yet asked to see their secrets. */
  covered: boolean;
  /** The viewer's turn is over, but they have yet to put away what its last move showed them. */
  lingers: boolean;
  /** All that has happened since the reader's last move. */
  news: GameEvent[];
  /** For a game with no board of its own. */
  svg: string;
  /** What the board has passed to `Hands.pick`. */
  picked?: unknown;
  /** Moves that do not count yet. `position` and `legal` are after them, while `awaiting` stays the real one. */
  tried?: { moves: string[]; events: GameEvent[]; from: Position };
}

/** How a board hands the player's wishes to the page. */
interface Hands {
  /** Makes the previewed moves count, and then these. */
  play(moves: string[]): void;
  /** Plays the only action, or lets the player pick: among several, or even one if `ask` is set. */
  choose(actions: Action[], ask?: boolean): void;
  /** Draws the scene again with a piece in hand, in place of any other. Undefined puts it down. */
  pick(picked: unknown): void;
  /** Draws the scene after further moves, or `instead` of the last step. Moves that are not legal get a tip that says why. */
  preview(moves: string[], how?: { instead?: boolean; picked?: unknown }): void;
  /** Takes away the last pick or preview. */
  back(): void;
}

interface Board {
  /** Whether a turn may bring a secret though none is held yet, so that the screen is always handed over. */
  dealsSecrets?: boolean;
  /** Whether a person's only legal action plays itself. */
  playsForced?: boolean;
  /** Whether, at a real table, the only possible draw enters itself. */
  drawsForced?: boolean;
  draw(scene: Scene, hands: Hands): Node;
  prompt(scene: Scene): string;
  controls(scene: Scene, hands: Hands): Node[];
  /** The drawn things that a plan touches, in order. `legal` has the effects of the actions that are legal now.
   * Each has the class `piece`. A board may add pieces for a plan with the class `ghost`, which last until the next marks. */
  targets(root: Element, actions: Action[], legal: Action[]): Element[];
  /** Actions that go without saying, now that the mover has made `last`. */
  obvious?(listing: Listing, last: string): string[];
  /** The same game with room for a real draw that it has refused, and what to tell the player. */
  widen?(text: string, draw: string): { text: string; words: string } | undefined;
  /** Lets the player set up or correct a position, and passes on its game file. */
  edit?(position: Position, done: (text: string) => Promise<void>): Promise<void>;
  /** A refusal without the game file's notation. */
  plainly?(refusal: string): string;
  /** The server's words, with a picture in place of each name that the board does not show. It follows `draw`. */
  illustrated?(words: string): (string | Node)[];
  help?(): Node[];
  /** How New game words an option and its values, by the option's name. */
  optionWords?: Record<string, { label: string; choices?: Record<string, string>; summary?: string }>;
}
