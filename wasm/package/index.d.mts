// The JSON protocol of `ziggurat api`. Chances and results are the mover's.

export type Player = "B" | "W";
/** A win or a loss is proved. */
export type Result = "win" | "loss" | "unknown";

/** A step of a record. Its set-up, move and `toMove` take effect in that order. */
export interface RecordNode {
  /** Its parent's place in the list. By default that is the node before. */
  parent?: number;
  black?: string[];
  white?: string[];
  empty?: string[];
  /** A cell, `swap-pieces`, `swap-sides`, `pass`, `resign` or `forfeit`. */
  move?: [Player, string];
  toMove?: Player;
  /** Notes under SGF's names, such as `C` and `PB`. */
  properties?: Record<string, string[]>;
}

export interface Size {
  boardXSize: number;
  boardYSize?: number;
}

/** The text of SGF, links or move lists, or a file's bytes. */
export type RecordText = ({ record: string } | { recordBase64: string }) & Partial<Size> & { game?: number };

export type Game =
  | (Size & { initialStones?: [Player, string][]; initialPlayer?: Player; moves?: (string | [Player, string])[] })
  | (Size & { nodes: RecordNode[] })
  | RecordText;

export interface Limits {
  maxVisits?: number;
  /** In seconds, as is the next. */
  maxTime?: number;
  reportDuringSearchEvery?: number;
  allowSwap?: boolean;
  /** Go on from the last query's search. */
  keepSearch?: boolean;
}

export interface MoveInfo {
  move: string;
  order: number;
  visits: number;
  winrate: number;
  prior: number;
  result: Result;
  pv: string[];
}

export interface Analysis {
  turnNumber: number;
  moveInfos: MoveInfo[];
  rootInfo: { currentPlayer: Player; visits: number; nodes: number; winrate: number; result: Result };
  policy?: number[];
}

export interface SolverReport {
  nodes: number;
  pv: string[];
  winningMoves?: string[];
  losingMoves?: string[];
}

export interface Solution extends SolverReport {
  currentPlayer: Player;
  result: Result;
  move: string | null;
  proofSet: string[];
  unknownMoves?: string[];
}

export interface Link {
  player: Player;
  connection: "full" | "semi" | "none" | "unknown";
  key: string | null;
  blockedBy: string | null;
  carrier: string[];
}

export interface Inspection {
  currentPlayer: Player;
  result: Result;
  dead: string[];
  capturedByBlack: string[];
  capturedByWhite: string[];
  mustPlay: string[] | null;
  connections: {
    player: Player;
    from: string;
    to: string;
    carrier: string[];
    key: string | null;
    path: [number, number][];
  }[];
}

export interface Position {
  currentPlayer: Player;
  black: string[];
  white: string[];
  last: string | null;
  maySwap: boolean;
  winner: Player | null;
  chain: string[];
  link: string;
}

export interface ReviewedPosition {
  node: number;
  number: number;
  move: string | null;
  mover: "black" | "white";
  chance: number;
  result: Result;
  best: string | null;
  line: string[];
}

export interface Mistake {
  position: number;
  number: number;
  player: "black" | "white";
  move: string;
  better: string | null;
  cost: number;
  proved: boolean;
  losing: boolean;
  unsure: boolean;
  text: string;
}

export interface ReviewReport {
  done: number;
  total: number;
  positions: (ReviewedPosition | null)[];
}

export interface Review {
  black: string;
  white: string;
  columns: number;
  rows: number;
  winner: "black" | "white" | null;
  positions: ReviewedPosition[];
  mistakes: Mistake[];
  proof: { position: number; winner: "black" | "white"; text: string[] } | null;
  advice: string;
}

export interface Written {
  sgf: string;
  link: string | null;
}

export interface ReadGame extends Written, Required<Size> {
  black: string;
  white: string;
  initialStones: [Player, string][];
  initialPlayer: Player;
  moves: [Player, string][];
  nodes?: RecordNode[];
}

type Restriction = { player: Player; moves: string[] }[];

export interface Fields {
  analyze: Game & Limits & { allowMoves?: Restriction; avoidMoves?: Restriction; includePolicy?: boolean };
  solve: Game & Limits & { allMoves?: boolean };
  check_link: Game & Limits & { from: string; to: string; region?: string[] };
  choose_move: Game & Limits & { level?: number };
  review: Game & Limits;
  inspect: Game & Limits;
  position: Game;
  read_record: RecordText & { includeNodes?: boolean };
  write_record: Game;
  clear_cache: object;
  query_version: object;
}

export interface Replies {
  analyze: Analysis;
  solve: Solution;
  check_link: Link;
  choose_move: { currentPlayer: Player; move: string; result: Result };
  review: Review;
  inspect: Inspection;
  position: Position;
  read_record: { games: (ReadGame | { error: string })[]; more: boolean };
  write_record: Written;
  clear_cache: object;
  query_version: { name: string; version: string };
}

export type Action = keyof Fields;
export type Query<A extends Action> = { action: A } & Fields[A];
export type Report<A extends Action> = ({ analyze: Analysis; solve: SolverReport; review: ReviewReport } & Record<
  Action,
  unknown
>)[A];

export class QueryError extends Error {
  constructor(reply: { error: string; field?: string });
  /** The field that was at fault, if one was. */
  field: string | undefined;
}

/** Both calls return once the work is done. */
export interface Engine {
  /** Throws a QueryError for a bad query. */
  ask<A extends Action>(query: Query<A>, onReport?: (report: Report<A>) => void): Replies[A];
  /** The protocol as it is: a line of JSON in, and each line of the replies out. */
  send(line: string, onReply: (line: string) => void): void;
}

export interface EngineOptions {
  /** Megabytes for the tables, up to 1024. The default is 64. */
  memory?: number;
  /** With a seed and limits on visits, the same queries get the same answers. */
  seed?: number;
  /** library.wasm, if it is compiled already. */
  module?: WebAssembly.Module;
}

export function createEngine(options?: EngineOptions): Promise<Engine>;
