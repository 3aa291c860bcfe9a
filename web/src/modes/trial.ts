// The reader tries a mistake again as a puzzle, or plays against a proof. The tries become variations.

import { effect, signal, untracked } from "@preact/signals";
import type { Player } from "ziggurat-hex";
import { prove, searcher } from "../engine/engines";
import { Task } from "../engine/task";
import { pathTo, type Node } from "../game/tree";
import { act, addLine, goTo, isOpen, mode, revealBoard, subjectAt, view, type Mode, type View } from "../game/view";
import { moveName, NAMES, other } from "../words";
import { judge } from "./judge";

const WIN_SECONDS = 0.3; // To find a short way, once the win is proved.

type Kind = { kind: "puzzle"; played: string; better: string } | { kind: "proof"; winner: Player };

export const trial = signal<(Kind & { start: Node; mode: Mode }) | null>(null);
const answering = new Task();
const answer = signal("");

export function startTrial(start: Node, kind: Kind): void {
  goTo(() => start);
  act(() => {
    trial.value = { ...kind, start, mode: mode.peek() };
    revealBoard();
  });
}

export function playInTrial(move: string): void {
  act((now) => {
    const tried = trial.peek();
    const ours = tried?.kind === "proof" ? now.position.currentPlayer !== tried.winner : now.node === tried?.start;
    return ours && isOpen(now.position, move) ? addLine(now, [move], "move") : undefined;
  });
}

export function trialStatus({ node, position }: View): string {
  const tried = trial.value;
  if (!tried) return "";
  if (tried.kind === "puzzle") {
    if (node === tried.start)
      return `Find a better move for ${NAMES[position.currentPlayer]} than ${moveName(tried.played)}.`;
    return answer.value || "Looking at your move…";
  }
  const [winner, loser] = [NAMES[tried.winner], NAMES[other(tried.winner)]];
  if (position.winner && position.chain.length > 0)
    return `${NAMES[position.winner]} has won${position.winner === tried.winner ? ", as was proved" : ""}. Go back to try another defence.`;
  if (position.currentPlayer === tried.winner)
    return answering.running.value ? `${winner} is finding the proved answer…` : `It was ${winner}'s turn here.`;
  return `${node === tried.start ? "" : `${winner} answers ${moveName(node.step.move?.[1] ?? "")}. `}Try any move for ${loser}: ${winner} has a proved win.`;
}

async function answerPuzzle({ game, node }: View, { played, better }: Kind & { kind: "puzzle" }, signal: AbortSignal) {
  const { parent, step } = node;
  if (!parent || !step.move) return;
  if (step.move[1] === better) answer.value = `Right: ${moveName(better)} is the review's choice.`;
  else if (step.move[1] === played) answer.value = "That is the move of the game. Try another.";
  else {
    const { good, effect } = await judge(game, parent, step.move, signal);
    answer.value = `${good ? "" : "Not that. "}${effect}`;
  }
}

async function answerByProof(now: View, signal: AbortSignal) {
  const subject = subjectAt(now.game, now.node);
  const proof = await prove(subject, signal);
  if (proof.result !== "win") throw new Error("The proof does not cover this line.");
  const quick = await searcher.ask({ action: "choose_move", ...subject, level: 10, maxTime: WIN_SECONDS }, signal);
  const move = quick.result === "win" ? quick.move : (proof.move ?? quick.move);
  act((latest) => (latest === now ? addLine(now, [move], "reply") : undefined));
}

effect(() => {
  const [now, tried, inMode] = [view.value, trial.value, mode.value];
  untracked(() => {
    const { node, position, cause } = now;
    answering.stop();
    answer.value = "";
    if (!tried) return;
    const within =
      tried.kind === "proof" ? pathTo(node).includes(tried.start) : [node, node.parent].includes(tried.start);
    if (inMode !== tried.mode || !within) trial.value = null;
    else if (tried.kind === "puzzle") {
      if (node !== tried.start) answering.start((signal) => answerPuzzle(now, tried, signal));
    } else if (position.currentPlayer === tried.winner && position.chain.length === 0) {
      if (cause === "move" || node === tried.start || !node.children[0])
        answering.start((signal) => answerByProof(now, signal));
    }
  });
});
