// Opening records, and the review of a game's main line.

import { computed, signal } from "@preact/signals";
import type { Mistake, RecordText, ReviewedPosition, ReviewReport } from "ziggurat-hex";
import type { Mark } from "../../../render/board.js";
import { longJob } from "../engine/engines";
import { Task } from "../engine/task";
import type { Game } from "../game/library";
import { gameOf, readGames, type Collection } from "../game/records";
import { endOfLine, follow, moveNumber, pathTo, routeTo, type Node, type Route } from "../game/tree";
import { act, amend, mode, revealBoard, show, subjectAt, view } from "../game/view";
import { notice } from "../notices";
import { marksOf } from "./judge";

const SECONDS_A_MOVE = 0.5;
const LONGEST_SECONDS = 40;

export const reviewing = new Task();
export const reading = new Task();
export const progress = signal<(ReviewReport & { route: Route }) | null>(null);
export const collection = signal<(Collection & { source: RecordText; first: number }) | null>(null);

export function startReview(seconds?: number): void {
  const { game } = view.peek();
  const last = endOfLine(game.root);
  const route = routeTo(last);
  const maxTime = seconds ?? Math.min(LONGEST_SECONDS, 2 + SECONDS_A_MOVE * moveNumber(last));
  const query = { ...subjectAt(game, last), maxTime, reportDuringSearchEvery: 0.1 };
  progress.value = { done: 0, total: route.length + 1, positions: [], route };
  reviewing.start((signal) =>
    longJob(signal, async (engine) => {
      const review = await engine.ask({ action: "review", ...query }, signal, (report) => {
        progress.value = { ...report, route };
      });
      amend((latest) => {
        if (latest.id === game.id) latest.review = { ...review, route, seconds: maxTime };
        progress.value = null;
      });
    }),
  );
}

/** An earlier review shows again, or else as much of this one as was done. */
export function stopReview(): void {
  reviewing.stop();
  if (view.peek().game.review) progress.value = null;
}

export function openGame(game: Game): void {
  notice.value = null;
  act(async () => {
    await show(game, endOfLine(game.root), "jump", "review");
    revealBoard();
    if (game.root.children.length > 0) startReview();
  });
}

/** One game is reviewed at once. Of several the reader chooses, among a thousand from `first` on. */
export function openRecord(content: Promise<RecordText> | RecordText, first = 1): void {
  reading.start(async () => {
    const source = await content;
    const read = await readGames({ ...source, game: first });
    const single = first === 1 && read.games.length === 1;
    notice.value = null;
    collection.value = single ? null : { ...read, source, first };
    if (single) openGame(gameOf(read.games[0]));
    else mode.value = "review";
  });
}

export interface Findings {
  /** With the node of each. Null where the review has not come yet. */
  positions: ((ReviewedPosition & { at: Node }) | null)[];
  mistakes: (Mistake & { at: Node; before: Node; line: string[] })[];
}

/** Nothing if the line that was reviewed has since been deleted. */
export const findings = computed((): Findings | null => {
  const { game } = view.value;
  const review = progress.value ? { mistakes: [], ...progress.value } : game.review;
  const last = review && follow(game.root, review.route);
  if (!last) return null;
  const path = pathTo(last);
  const positions = review.positions.map((each) => each && { ...each, at: path[each.node] ?? last });
  const mistakes = review.mistakes.flatMap((mistake) => {
    // A resignation leads to no position of its own.
    const gaveUp = mistake.move === "resign" || mistake.move === "forfeit";
    const [after, before] = [positions[mistake.position], positions[mistake.position - (gaveUp ? 0 : 1)]];
    return after && before ? { ...mistake, at: after.at, before: before.at, line: before.line } : [];
  });
  return { positions, mistakes };
});

export const mistakeShown = computed(() => findings.value?.mistakes.find(({ at }) => at === view.value.node));

export function reviewMarks(): Mark[] {
  const mistake = mistakeShown.value;
  return mistake ? [...marksOf([mistake.move], "fault"), ...marksOf([mistake.better], "hint")] : [];
}

computed(() => view.value.game.id).subscribe(() => {
  reviewing.stop();
  progress.value = null;
});
