// The engine's running opinion of the board's position.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Analysis, Inspection } from "ziggurat-hex";
import type { Mark } from "../../../render/board.js";
import { searcher, think } from "../engine/engines";
import { Task } from "../engine/task";
import { act, addLine, isOpen, mode, subjectAt, view } from "../game/view";
import { isCell, percent } from "../words";
import { marksOf } from "./judge";

/** It then rests, to spare a battery. */
const LONGEST_SECONDS = 120;
const SLICES_AFTER_PROOF = 40;
const REDRAW_MS = 250;
const SHOWN_MOVES = 5;

export const engineOn = signal(true);
export const layers = { connections: signal(false), mustPlay: signal(false), deadCells: signal(false) };
export const analysing = new Task();
export const analysis = signal<Analysis | null>(null);
/** The moves of a line that the reader points at. */
export const preview = signal<string[]>([]);
const inspection = signal<Inspection | null>(null);
const inspecting = new Task();

const visible = signal(!document.hidden);
document.addEventListener("visibilitychange", () => (visible.value = !document.hidden));

export const bestMoves = computed(() => analysis.value?.moveInfos.slice(0, SHOWN_MOVES) ?? []);

export function analyse(): void {
  const { game, node } = view.peek();
  let redrawn = -Infinity;
  let slicesProved = 0;
  analysing.start(async (signal) => {
    analysis.value = await think(subjectAt(game, node), LONGEST_SECONDS, signal, (latest) => {
      // The lines hold still while one is pointed at.
      if (performance.now() - redrawn > REDRAW_MS && preview.peek().length === 0) {
        analysis.value = latest;
        redrawn = performance.now();
      }
      if (latest.rootInfo.result === "unknown") return false;
      return ++slicesProved > SLICES_AFTER_PROOF || latest.moveInfos.every(({ result }) => result !== "unknown");
    });
  });
}

export function tryMove(move: string): void {
  act((now) => (isOpen(now.position, move) ? addLine(now, [move], "move") : undefined));
}

export function analysisMarks(): Mark[] {
  const seen = inspection.value;
  const marks = layers.mustPlay.value ? marksOf(seen?.mustPlay ?? [], "must-play") : [];
  if (seen && layers.deadCells.value) {
    marks.push(...marksOf(seen.dead, "dead"), ...marksOf(seen.capturedByBlack, "captured-black"));
    marks.push(...marksOf(seen.capturedByWhite, "captured-white"));
  }
  const blackFirst = view.value.position.currentPlayer === "B";
  if (isCell(preview.value[0])) {
    const kind = (index: number) => ((index % 2 === 0) === blackFirst ? "ghost-black" : "ghost-white");
    return [...marks, ...preview.value.flatMap((cell, index) => marksOf([cell], kind(index), String(index + 1)))];
  }
  for (const { move, order, result, winrate } of bestMoves.value) {
    if (result !== "unknown") marks.push(...marksOf([move], result, result === "win" ? "✓" : "×"));
    else marks.push(...marksOf([move], order === 0 ? "best" : "other", String(percent(winrate))));
  }
  return marks;
}

export const analysisStrands = () => (layers.connections.value ? (inspection.value?.connections ?? []) : []);

/** A new view of the same position leaves the search running. */
const question = computed(() => {
  const { game, node, position } = view.value;
  const open = mode.value === "analyse" && position.link && position.chain.length === 0;
  return open ? JSON.stringify(subjectAt(game, node)) : null;
});

effect(() => {
  const wanted = question.value !== null && Object.values(layers).some((layer) => layer.value);
  untracked(() => {
    inspecting.stop();
    inspection.value = null;
    if (!wanted) return;
    const query = { ...subjectAt(view.value.game, view.value.node), keepSearch: true };
    inspecting.start(async (signal) => {
      inspection.value = await searcher.ask({ action: "inspect", ...query }, signal);
    });
  });
});

effect(() => {
  const wanted = question.value !== null && engineOn.value && visible.value;
  untracked(() => {
    analysing.stop();
    analysis.value = null;
    preview.value = [];
    if (wanted) analyse();
  });
});
