// What is on the board, and the ways to change that.

import { batch, signal } from "@preact/signals";
import type { Position } from "ziggurat-hex";
import { rules, type Subject } from "../engine/engines";
import { notice, tell, tellOf } from "../notices";
import { other } from "../words";
import { isItemOf, isSameBesidesPlace, keep, newGame, restored, stored, type Game } from "./library";
import {
  addChild,
  childWith,
  endOfLine,
  follow,
  isEndMark,
  makeMainLine,
  pathTo,
  routeTo,
  type Node,
  type Step,
} from "./tree";

export type Mode = "play" | "analyse" | "review" | "setup" | "games";

/** How the view came about, which decides what becomes of the browser's history. */
export type Cause = "move" | "jump" | "step" | "reply" | "restore";

export interface View {
  game: Game;
  node: Node;
  position: Position;
  cause: Cause;
}

const EMPTY: Position = {
  currentPlayer: "B",
  black: [],
  white: [],
  last: null,
  maySwap: false,
  winner: null,
  chain: [],
  link: "",
};

function blankView(): View {
  const game = newGame(11, 11);
  return { game, node: game.root, position: EMPTY, cause: "restore" };
}

export const view = signal(blankView());
export const mode = signal<Mode>("play");

let queue = Promise.resolve();

/** Changes wait for the engine, so they take turns. Each sees the view that the last one left. */
export function act(change: (now: View) => Promise<void> | void): void {
  queue = queue.then(() => change(view.peek())).catch(tellOf);
}

/** The position at a node, or some moves later, as a query gives it. */
export function subjectAt(game: Game, node: Node, ...later: Step[]): Subject {
  const nodes = [...pathTo(node).map(({ step }) => ({ ...step, properties: undefined })), ...later];
  return { boardXSize: game.columns, boardYSize: game.rows, nodes, allowSwap: game.swapRule };
}

export const positionAt = (game: Game, node: Node, ...later: Step[]): Promise<Position> =>
  rules.ask({ action: "position", ...subjectAt(game, node, ...later) });

const isBlank = ({ root }: Game) => root.children.length === 0 && Object.keys(root.step).length === 0;

export async function show(game: Game, node: Node, cause: Cause, inMode?: Mode): Promise<void> {
  const position = await positionAt(game, node);
  game.at = routeTo(node);
  if (cause !== "restore" && !isBlank(game)) keep(game);
  batch(() => {
    mode.value = inMode ?? mode.peek();
    view.value = { game, node, position, cause };
  });
}

export function goTo(target: (node: Node) => Node | null | undefined, cause: Cause = "jump"): void {
  act(async ({ game, node }) => {
    const next = target(node);
    if (next && next !== node) await show(game, next, cause);
  });
}

/** Changes the game but for the line up to the board's position. */
export function amend(change: (game: Game, node: Node) => void): void {
  act(async ({ game, node }) => {
    change(game, node);
    await show(game, node, "reply");
  });
}

/** Whether the main line is a game's, and no analysis in progress. */
const wasPlayed = ({ play, review, root }: Game) =>
  !!(play ?? review ?? root.step.properties) || mode.peek() === "review";

/** Adds moves in turn, unless they are there, and shows the position after `shown` of them. */
export async function addLine({ game, node, position }: View, moves: string[], cause: Cause, shown = moves.length) {
  const steps = moves.map((move, index): Step => {
    const player = index % 2 === 0 ? position.currentPlayer : other(position.currentPlayer);
    return { move: [player, move === "swap" ? "swap-pieces" : move] };
  });
  if (cause === "move") notice.value = null;
  await positionAt(game, node, ...steps); // This refuses an illegal move.
  const playing = mode.peek() === "play";
  if (node.parent && isEndMark(node)) node = node.parent;
  if (playing) node.children = node.children.filter((child) => !isEndMark(child));
  if (!playing && node.children.length === 0 && node === endOfLine(game.root) && wasPlayed(game)) addChild(node, {});
  const added = steps.map((step) => (node = childWith(node, step.move) ?? addChild(node, step)));
  if (playing) makeMainLine(node);
  await show(game, added[shown - 1] ?? node, cause);
}

/** On a phone, a button may be a screen away from the board that it changes. */
export const revealBoard = (): void => document.querySelector(".table")?.scrollIntoView({ block: "nearest" });

export const isOpen = ({ black, white, chain }: Position, cell: string): boolean =>
  chain.length === 0 && !black.includes(cell) && !white.includes(cell);

export function removeBranch(): void {
  act(async ({ game, node }) => {
    const { parent } = node;
    if (!parent) return;
    const place = parent.children.indexOf(node);
    parent.children.splice(place, 1);
    keep(game);
    await show(game, parent, "jump");
    tell("The move and all after it were deleted.", () =>
      act(() => {
        parent.children.splice(place, 0, node);
        return show(game, node, "jump");
      }),
    );
  });
}

// Or the next move here would write over what another tab has added.
addEventListener("storage", ({ key }) =>
  act(async ({ game, node }) => {
    const item = isItemOf(game, key) && stored(game.id);
    if (!item) return;
    const latest = restored(item);
    if (isSameBesidesPlace(game, latest)) return;
    await show(latest, follow(latest.root, routeTo(node)) ?? latest.root, "restore");
  }),
);
