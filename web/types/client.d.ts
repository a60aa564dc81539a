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
  type Leaderboard = Schemas["Leaderboard"];
  type Message = Schemas["Message"];
  type MoveList = Schemas["MoveList"];
  type Offer = Schemas["Offer"];
  type Openings = Schemas["Openings"];
  type Outcome = Schemas["Outcome"];
  type Player = Schemas["Player"];
  type Position = Schemas["Position"];
  type Profile = Schemas["Profile"];
  type Rating = Schemas["Rating"];
  type Request = Schemas["Request"];
  type Rules = Schemas["Rules"];
  type Score = Schemas["Score"];
  type Session = Schemas["Session"];
  type State = Schemas["State"];
  type Summary = Schemas["Summary"];
}

type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>;

/** A page. Its work stops when `signal` aborts. */
type View = (params: URLSearchParams, signal: AbortSignal) => Promise<HTMLElement> | HTMLElement;
/** A page that must ask the server first. */
type SlowView = (...args: Parameters<View>) => Promise<HTMLElement>;

/** A part of the game page that follows the game. */
interface Panel {
  el: HTMLElement;
  update(): void;
}

interface Point {
  x: number;
  y: number;
}

/** A cell and its centre, in units of a cell's side. */
interface Cell extends Point {
  name: string;
}

/** Everything that a board draws. */
interface Scene {
  position: Api.Position;
  /** The record that led here. */
  moves: string[];
  turn: number | null;
  /** Whether the viewer may move for the seat on turn. */
  playable: boolean;
  legal: string[];
  costly: Record<string, number[]>;
  result: Api.Outcome | null;
  /** The viewer's seat, or -1. */
  seat: number;
  names: string[];
}

interface Board {
  el: HTMLElement;
  /** Buttons and notes that belong under the board. */
  extras: HTMLElement;
  show(scene: Scene): void;
  /** Plays a typed move. */
  enter(text: string): void;
  focus(): void;
  turn(): void;
  zoom(factor: number): void;
}

/** What a board calls with the move that was chosen. */
type Play = (move: string, confirmed?: boolean) => void;

/** What differs between the games. */
interface GameKind {
  createBoard(rules: Api.Rules, play: Play): Board;
  /** The position after the last of `moves`, as far as it can be told without the server. */
  advance(rules: Api.Rules, before: Api.Position, moves: string[]): Api.Position;
  /** The position after any record, if it can be told without the server. */
  replay?(rules: Api.Rules, moves: string[]): Api.Position;
  /** The colour of a seat's mark. */
  colourOf(position: Api.Position, seat: number): string;
  /** A seat's badge, and what it commands. */
  side(position: Api.Position, seat: number, names: string[]): { mark: Element; detail: Child; out: boolean };
  /** What a change of position means, beyond the move itself. */
  news(before: Api.Position, after: Api.Position, names: string[]): { text: string; major: boolean }[];
  record: "sgf" | "pgn";
}
