// A game against the engine.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Player } from "ziggurat-hex";
import type { Mark } from "../../../render/board.js";
import { searcher, think } from "../engine/engines";
import { Task } from "../engine/task";
import { newGame, storedGames } from "../game/library";
import { endOfLine, pathTo, type Node } from "../game/tree";
import { act, addLine, goTo, isOpen, mode, show, subjectAt, view, type View } from "../game/view";
import { EDGES, NAMES, percent } from "../words";
import { judge, marksOf } from "./judge";

const MOVE_SECONDS = 1.5;

export interface Terms {
  columns: number;
  rows: number;
  human: Player;
  level: number;
  swapRule: boolean;
}

function lastTerms(): Terms {
  const { columns = 11, rows = 11, swapRule = false, play } = storedGames().find((game) => game.play) ?? {};
  return { columns, rows, swapRule, human: "B", level: 3, ...play };
}

export const terms = signal(lastTerms());
export const replying = new Task();
export const advising = new Task();
const advice = signal<{ node: Node; text: string; marks: Mark[] } | null>(null);
export const shownAdvice = computed(() => (advice.value?.node === view.value.node ? advice.value : null));

const humanOf = ({ game, position }: View) => game.play?.human ?? position.currentPlayer;
export const humansTurn = (now: View): boolean => !now.position.winner && humanOf(now) === now.position.currentPlayer;
const isHumans = (now: View) => (node: Node) => node.step.move?.[0] === humanOf(now);
export const lastOwnMove = (now: View): Node | undefined => pathTo(now.node).findLast(isHumans(now));

export function startGame(): void {
  const { columns, rows, swapRule, human, level } = terms.peek();
  const game = { ...newGame(columns, rows), swapRule: swapRule && columns === rows, play: { human, level } };
  act(() => show(game, game.root, "move", "play"));
}

/** A new level applies at once, and so does the rest until the player has moved. */
export function changeTerms(change: Partial<Terms>): void {
  terms.value = { ...terms.value, ...change };
  act(async (now) => {
    const { game, node } = now;
    if (change.level && game.play) game.play.level = change.level;
    if (!change.level && !pathTo(endOfLine(game.root)).some(isHumans(now))) startGame();
    else await show(game, node, "reply");
  });
}

/** In a game that was not against the engine, this plays on in a copy. */
export function playMove(move: string): void {
  act(async (now) => {
    if (!humansTurn(now) || !isOpen(now.position, move)) return;
    if (now.game.play) return addLine(now, [move], "move");
    const { columns, rows, swapRule } = now.game;
    const steps = pathTo(now.node).map(({ step }) => ({ ...step, properties: undefined }));
    const game = {
      ...newGame(columns, rows, steps),
      swapRule,
      play: { human: humanOf(now), level: terms.peek().level },
    };
    await addLine({ ...now, game, node: endOfLine(game.root) }, [move], "move");
  });
}

export const takeBack = (): void => goTo(() => lastOwnMove(view.peek())?.parent);

export const playOn = (): void => act(({ game, node }) => show(game, node, "move"));

export function hint(): void {
  const { game, node } = view.peek();
  advising.start(async (signal) => {
    const [best] = (await think(subjectAt(game, node), 1, signal)).moveInfos;
    if (!best) return;
    const outlook = { win: "It is proved to win.", loss: "But against perfect play, every move now loses." };
    if (game.swapRule && !node.parent) outlook.loss = "Against perfect play, every first move loses to the swap rule.";
    const reason =
      best.result === "unknown" ? `It gives you a chance of ${percent(best.winrate)}%.` : outlook[best.result];
    advice.value = { node, text: `Try ${best.move}. ${reason}`, marks: marksOf([best.move], "hint") };
  });
}

/** Of the player's last move up to the board's position. */
export function explain(): void {
  const now = view.peek();
  const { game, node } = now;
  const played = node.parent && node.step.move?.[1] === "resign" ? node.parent : node;
  const { parent, step } = lastOwnMove({ ...now, node: played }) ?? {};
  const move = step?.move;
  if (!parent || !move) return;
  advising.start(async (signal) => {
    const verdict = await judge(game, parent, move, signal);
    const text = `${verdict.effect} ${verdict.advice}`;
    advice.value = verdict.good
      ? { node: view.peek().node, text, marks: [] }
      : { node: parent, text, marks: verdict.marks };
    if (!verdict.good) goTo(() => parent);
  });
}

export function playStatus(now: View): string {
  const { position, node, game } = now;
  const human = humanOf(now);
  if (position.winner) {
    const how = position.chain.length > 0 ? `by joining ${EDGES[position.winner]}` : "by resignation";
    return `${game.play ? (position.winner === human ? "You win" : "ziggurat wins") : `${NAMES[position.winner]} wins`} ${how}.`;
  }
  if (!humansTurn(now)) return replying.running.value ? "ziggurat is thinking…" : "It was ziggurat's turn here.";
  if (game.play && node.step.move?.[1] === "swap-pieces")
    return "ziggurat swapped: your stone is now its own, mirrored. Your turn.";
  const news = position.last ? `${NAMES[node.step.move?.[0] ?? human]} played ${position.last}.` : "";
  return `${news} Your turn: join ${EDGES[human]} with ${NAMES[human].toLowerCase()}.`;
}

// The engine leaves alone a position that the reader has only gone back to.
effect(() => {
  const now = view.value;
  const { game, node, position, cause } = now;
  const due = mode.value === "play" && !position.winner && !humansTurn(now) && (cause === "move" || !node.children[0]);
  untracked(() => {
    replying.stop();
    if (cause !== "reply") advising.stop();
    if (!due) return;
    replying.start(async (signal) => {
      const query = { ...subjectAt(game, node), level: game.play?.level, maxTime: MOVE_SECONDS };
      const { move } = await searcher.ask({ action: "choose_move", ...query }, signal);
      act((latest) => (latest === now ? addLine(now, [move], "reply") : undefined));
    });
  });
});
