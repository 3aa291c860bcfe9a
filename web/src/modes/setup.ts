// Setting up a position or an edge template, and solving it.

import { computed, signal } from "@preact/signals";
import type { Link, Player } from "ziggurat-hex";
import { cellsOf, type Mark } from "../../../render/board.js";
import type { EngineClient } from "../engine/client";
import { longJob } from "../engine/engines";
import { Task } from "../engine/task";
import { isBareSetUp, newGame, type Game, type Template } from "../game/library";
import { act, show, subjectAt, view, type View } from "../game/view";
import { isCell, moveName, NAMES, other } from "../words";
import { marksOf } from "./judge";

/** The solver goes on from round to round until it is stopped. */
const ROUND_SECONDS = 20;

export type Tool = "black" | "white" | "erase" | "from" | "to" | "region";

interface Draft {
  black: string[];
  white: string[];
  toMove: Player;
  template: Template | undefined;
}

interface Outcome {
  text: string;
  winner?: Player;
  winning?: string[];
  losing?: string[];
  needed?: string[];
}

export const tool = signal<Tool>("black");
export const solving = new Task();
export const outcome = signal<Outcome | null>(null);

/** A game with moves is left as it is, and the change goes to a copy of its position. */
export function edit(change: (draft: Draft) => Partial<Draft>): void {
  act(({ game, position }) => {
    const { black, white, currentPlayer } = position;
    const draft = { black, white, toMove: currentPlayer, template: game.template };
    const { template, ...step } = { ...draft, ...change(draft) };
    const edited: Game = { ...newGame(game.columns, game.rows, [step]), template };
    if (isBareSetUp(game)) edited.id = game.id;
    return show(edited, edited.root, "move");
  });
}

/** The stones that fit stay, as does a template that fits. The former board is kept among the games. */
export function resize(columns: number, rows: number): void {
  const cells = new Set(cellsOf(columns, rows));
  const fits = (name: string) => !isCell(name) || cells.has(name);
  act(({ game: { template }, position }) => {
    const [black, white] = [position.black.filter(fits), position.white.filter(fits)];
    const steps = black.length + white.length > 0 ? [{ black, white, toMove: position.currentPlayer }] : [];
    const game = newGame(columns, rows, steps);
    if (template && [template.from, template.to, ...template.region].every(fits)) game.template = template;
    return show(game, game.root, "move");
  });
}

export function clearBoard(columns: number, rows: number): void {
  const game = newGame(columns, rows);
  act(() => show(game, game.root, "move"));
}

export function showZiggurat(): void {
  const template = { from: "d5", to: "south", region: ["e5", "c6", "d6", "e6", "b7", "c7", "d7", "e7"] };
  const game = { ...newGame(7, 7, [{ black: ["d5"], toMove: "W" }]), template };
  act(() => show(game, game.root, "move"));
}

export function useTool(cell: string): void {
  const without = (cells: string[]) => cells.filter((each) => each !== cell);
  const toggled = (cells: string[]) => (cells.includes(cell) ? without(cells) : [...cells, cell]);
  const used = tool.peek();
  edit(({ black, white, template }) => {
    if (template && used === "region") return { template: { ...template, region: toggled(template.region) } };
    if (template && (used === "from" || used === "to")) return { template: { ...template, [used]: cell } };
    return {
      black: (used === "black" ? toggled : without)(black),
      white: (used === "white" ? toggled : without)(white),
    };
  });
}

const listed = (moves: string[]) => moves.map(moveName).join(", ");

async function solvePosition({ game, node, position }: View, engine: EngineClient, signal: AbortSignal) {
  const mover = position.currentPlayer;
  const query = { ...subjectAt(game, node), maxTime: ROUND_SECONDS, reportDuringSearchEvery: 0.2, allMoves: true };
  for (let nodes = 0, done = false; !done;) {
    const solution = await engine.ask({ action: "solve", ...query }, signal, (report) => {
      const { winningMoves: winning = [], losingMoves: losing } = report;
      const news = winning.length > 0 ? `Proved: ${NAMES[mover]} wins. Trying the other moves` : "Solving";
      outcome.value = {
        text: `${news}: ${(nodes + report.nodes).toLocaleString()} positions so far.`,
        winning,
        losing,
      };
    });
    const { winningMoves: winning = [], losingMoves: losing, unknownMoves = [], result } = solution;
    nodes += solution.nodes;
    done = unknownMoves.length === 0;
    if (!done) continue;
    const winner = result === "win" ? mover : other(mover);
    const how =
      winning.length === 0
        ? `, whatever ${NAMES[other(winner)]} does`
        : winning.length > 8
          ? `, by any of ${winning.length} moves`
          : `, by ${listed(winning)}`;
    outcome.value = { text: `Proved: ${NAMES[winner]} wins${how}.`, winner, winning, losing };
  }
}

async function solveTemplate(
  { game, node, position }: View,
  template: Template,
  engine: EngineClient,
  signal: AbortSignal,
) {
  const mover = position.currentPlayer;
  const { from, to } = template;
  const check = async (...moves: string[]): Promise<Link> => {
    const subject = subjectAt(game, node, ...moves.map((cell) => ({ move: [mover, cell] as [Player, string] })));
    const region = template.region.length > 0 ? template.region : undefined;
    for (let maxTime = ROUND_SECONDS; ; maxTime *= 2) {
      const link = await engine.ask({ action: "check_link", ...subject, from, to, region, maxTime }, signal);
      if (link.connection !== "unknown") return link;
    }
  };
  const { player, connection, key, blockedBy, carrier } = await check();
  const [owner, rival] = [NAMES[player], NAMES[other(player)]];
  const text = {
    full: `Proved: ${owner} joins ${from} to ${to}, whoever moves first.`,
    semi: `Proved: whoever moves first wins. ${owner} joins ${from} to ${to} by ${key ?? ""}, and ${rival} blocks by ${blockedBy ?? ""}.`,
  }[connection as string];
  outcome.value = {
    text: text ?? `Proved: ${owner} cannot join ${from} to ${to}, even by moving first.`,
    needed: carrier,
  };
  if (connection !== "semi") return;

  const taken = [...position.black, ...position.white, from, to];
  const [winning, losing]: [string[], string[]] = [[], []];
  for (const cell of new Set([
    ...carrier,
    ...(template.region.length > 0 ? template.region : cellsOf(game.columns, game.rows)),
  ])) {
    if (taken.includes(cell)) continue;
    ((await check(cell)).connection === (mover === player ? "full" : "none") ? winning : losing).push(cell);
    outcome.value = { text: `${text ?? ""} The marks are for ${NAMES[mover]}'s moves.`, winning, losing };
  }
}

export function solve(): void {
  act((now) => {
    const { template } = now.game;
    if (template && !(template.from && template.to)) throw new Error("Choose both ends of the link first.");
    outcome.value = null;
    solving.start((signal) =>
      longJob(signal, (engine) =>
        template ? solveTemplate(now, template, engine, signal) : solvePosition(now, engine, signal),
      ),
    );
  });
}

export function setupMarks(): Mark[] {
  const { from, to, region = [] } = view.value.game.template ?? {};
  const { winning = [], losing = [], needed } = outcome.value ?? {};
  return [
    ...(needed?.length ? marksOf(needed, "needed") : marksOf(region, "region")),
    ...marksOf([from, to], "end"),
    ...marksOf(winning, "win", "✓"),
    ...marksOf(losing, "loss", "×"),
  ];
}

computed(() => view.value.node).subscribe(() => {
  solving.stop();
  outcome.value = null;
});

computed(() => view.value.game.template).subscribe((template) => {
  if (!template && ["from", "to", "region"].includes(tool.peek())) tool.value = "black";
});
