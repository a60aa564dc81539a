type Schemas = import("./api").components["schemas"];

/** Short names for the server's types. */
declare namespace Api {
  type Analysis = Schemas["Analysis"];
  type ArmyPosition = Schemas["ArmyPosition"];
  type ChexsPosition = Schemas["ChexsPosition"];
  type Clock = Schemas["Clock"];
  type GamePage = Schemas["GamePage"];
  type HexPosition = Schemas["HexPosition"];
  type Imported = Schemas["Imported"];
  type Inbox = Schemas["Inbox"];
  type Leaderboard = Schemas["Leaderboard"];
  type LogEntry = Schemas["LogEntry"];
  type Me = Schemas["Me"];
  type Member = Schemas["Member"];
  type MemberPage = Schemas["MemberPage"];
  type Message = Schemas["Message"];
  type Notice = Schemas["Notice"];
  type Offer = Schemas["Offer"];
  type Openings = Schemas["Openings"];
  type Outcome = Schemas["Outcome"];
  type Piece = Schemas["Piece"];
  type PlayedMove = Schemas["PlayedMove"];
  type Player = Schemas["Player"];
  type PlayerList = Schemas["PlayerList"];
  type Position = Schemas["Position"];
  type Profile = Schemas["Profile"];
  type Rating = Schemas["Rating"];
  type Report = Schemas["Report"];
  type Request = Schemas["Request"];
  type Role = Schemas["Role"];
  type Rules = Schemas["Rules"];
  type Score = Schemas["Score"];
  type SecretLink = Schemas["SecretLink"];
  type Seeks = Schemas["Seeks"];
  type Session = Schemas["Session"];
  type State = Schemas["State"];
  type Summary = Schemas["Summary"];
  type Tournament = Schemas["Tournament"];
  type TournamentGame = Schemas["TournamentGame"];
  type TournamentPage = Schemas["TournamentPage"];
  type TournamentStanding = Schemas["TournamentStanding"];
  type TournamentSummary = Schemas["TournamentSummary"];
  type Webhook = Schemas["Webhook"];
}

type Words = string | number | false | null | undefined;
/** A function is a binding: see `ui/dom.js`. */
type Child = Node | Words | (() => Words) | Child[];
/** A function is a listener if its name starts with `on`, and otherwise a binding. */
type Attributes = Record<string, Words | boolean | ((event: never) => unknown)>;

/** A page. Its work stops when `signal` aborts. */
type View = (params: URLSearchParams, signal: AbortSignal) => Promise<HTMLElement> | HTMLElement;
/** A page that must ask the server first. */
type SlowView = (...args: Parameters<View>) => Promise<HTMLElement>;

/** The token with which this browser has subscribed to Web Push, and the language of its notifications. */
interface PushSetting {
  token?: string;
  language?: string;
}

interface Point {
  x: number;
  y: number;
}

/** A cell and its centre, in units of a cell's side. */
interface Cell extends Point {
  name: string;
}

/** A position, and the seat on turn in it. */
interface Frame {
  position: Api.Position;
  turn: number | null;
}

/** An entry of the record, and what it did. */
interface Entry {
  move: string;
  seat: number | undefined;
  /** For the move list, as in `i2×h3`. */
  label: string;
  /** Who did what, as a sentence. */
  text: string;
  /** What else followed from it. A major note changes who plays what. */
  notes: { text: string; major?: boolean }[];
  piece?: { letter: string; army: number };
  captured?: { letter: string; army: number; cell: string };
}

/** Everything that a board draws. */
interface Scene extends Frame {
  /** The record that led here. */
  moves: string[];
  /** The entries to mark, oldest first. */
  recent: Entry[];
  /** Whether the viewer may move for the seat on turn, choose a move for their next turn, or neither. */
  input: "move" | "premove" | null;
  /** A move that is chosen but not sent, as it waits to be confirmed or for the viewer's turn. */
  planned: { move: string; waitsFor: "confirmation" | "turn" } | null;
  legal: string[];
  costly: Record<string, number[]>;
  result: Api.Outcome | null;
  /** The viewer's seat, or -1. */
  seat: number;
  names: string[];
}

/** How a move was chosen: on a cell smaller than a finger, on a larger one, or by its name. */
type Aim = "rough" | "precise" | "named";

/** What a board tells of the viewer's wishes. */
interface BoardListener {
  /** `confirmed` says that the viewer has agreed to lose armies by it. */
  choose(move: string, aim: Aim, confirmed?: boolean): void;
  cancel(): void;
}

interface Board {
  surface: import("../js/board/surface.js").Surface;
  /** Buttons for the moves that are not on a cell. */
  buttons: Child;
  /** A key to the board's signs. */
  legend: Child;
  /** Explains those buttons, if there is need. */
  hint(): string;
  /** Plays a typed move, or throws the reason why not. */
  enter(text: string): void;
  turn(): void;
}

/** The state of a game's page, which all its parts read. */
interface TablePage {
  table: import("../js/table/table.js").Table;
  playback: import("../js/table/playback.js").Playback;
  input: import("../js/table/move-input.js").MoveInput;
  offers: import("../js/table/offers.js").OfferSlot;
  scene: Scene;
  board: Board;
}

/** What differs between the games. */
interface GameKind {
  createBoard(rules: Api.Rules, scene: () => Scene, listener: BoardListener): Board;
  /** The position after the last of `moves`. Without the server's `facts` it may lack some consequences. */
  advance(rules: Api.Rules, before: Api.Position, moves: string[], facts?: Api.PlayedMove): Api.Position;
  /** The position after any record, if it can be told without the server. */
  replay?(rules: Api.Rules, moves: string[]): Api.Position;
  /** Whether the seat on turn may play a move. */
  allows(game: Api.State, move: string): boolean;
  /** Tells what a move did. `frames` gives those before and after it, where they are known. */
  explain(
    move: string,
    seat: number | undefined,
    names: string[],
    frames: () => (Frame | undefined)[],
  ): Entry;
  /** The seat's badge. */
  mark(position: Api.Position, seat: number): Element;
  /** What the seat commands. */
  side(position: Api.Position, seat: number, names: string[]): Child;
  isOut(position: Api.Position, seat: number): boolean;
  record: "sgf" | "pgn";
}
