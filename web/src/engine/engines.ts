// A worker hears nothing while it thinks, unless the host sends headers that let it share memory. So the rules have a
// worker that never thinks, the search goes on in short slices, and a long job has a worker that can be ended.

import type { Analysis, Game, Limits, Solution } from "ziggurat-hex";
import { EngineClient } from "./client";

const SLICE_SECONDS = 0.06;
const LONGEST_PROOF_SLICE_SECONDS = 1;

export type Subject = Game & Pick<Limits, "allowSwap">;

export const rules = new EngineClient(1);
export const searcher = new EngineClient(48);

/** Searches for that long, or until `enough` says so. By default a proof is enough. */
export async function think(
  subject: Subject,
  seconds: number,
  signal: AbortSignal,
  enough = (analysis: Analysis) => analysis.rootInfo.result !== "unknown",
): Promise<Analysis> {
  for (let spent = SLICE_SECONDS; ; spent += SLICE_SECONDS) {
    const query = { ...subject, maxTime: SLICE_SECONDS, keepSearch: true };
    const analysis = await searcher.ask({ action: "analyze", ...query }, signal);
    if (enough(analysis) || spent >= seconds) return analysis;
  }
}

export async function prove(subject: Subject, signal: AbortSignal): Promise<Solution> {
  for (let maxTime = SLICE_SECONDS; ; maxTime = Math.min(2 * maxTime, LONGEST_PROOF_SLICE_SECONDS)) {
    const solution = await searcher.ask({ action: "solve", ...subject, maxTime }, signal);
    if (solution.result !== "unknown") return solution;
  }
}

export async function longJob(signal: AbortSignal, job: (engine: EngineClient) => Promise<void>): Promise<void> {
  const engine = new EngineClient(32);
  signal.addEventListener("abort", () => engine.close());
  await job(engine).finally(() => engine.close());
}
