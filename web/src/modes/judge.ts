// What the engine makes of one move.

import type { Mark } from "../../../render/board.js";
import { searcher, think } from "../engine/engines";
import type { Game } from "../game/library";
import type { Node, Step } from "../game/tree";
import { subjectAt } from "../game/view";
import { isCell, moveName, NAMES, other, percent } from "../words";

const SECONDS_EACH = 1;
const SLIGHT_COST = 0.07;
const SHOWN_REPLIES = 5;

export interface Verdict {
  good: boolean;
  /** What the move does, which gives no better one away. */
  effect: string;
  advice: string;
  /** For the position before the move. */
  marks: Mark[];
}

export const marksOf = (cells: readonly (string | null | undefined)[], kind: Mark["kind"], text?: string): Mark[] =>
  cells.filter(isCell).map((cell) => ({ cell, kind, text }));

export async function judge(
  game: Game,
  before: Node,
  move: NonNullable<Step["move"]>,
  signal: AbortSignal,
): Promise<Verdict> {
  const [player, cell] = [move[0], moveName(move[1])];
  const [name, rival] = [NAMES[player], NAMES[other(player)]];
  const now = await think(subjectAt(game, before), SECONDS_EACH, signal);
  const then = await think(subjectAt(game, before, { move }), SECONDS_EACH, signal);
  const best = now.moveInfos[0]?.move ?? cell;
  const [chance, left] = [now.rootInfo.winrate, 1 - then.rootInfo.winrate];

  const approve = (effect: string) => ({ good: true, effect, advice: "", marks: marksOf([cell], "hint") });
  if (left === 1) return approve(`${cell} is proved to win.`);
  if (chance === 0) return approve(`${name} was proved lost before ${cell}, so the mistake came earlier.`);
  if (best === cell) return approve(`${cell} is the engine's own choice.`);
  if (left > 0 && chance - left < SLIGHT_COST) return approve(`${cell} is fine: it leaves ${name} ${percent(left)}%.`);

  const { mustPlay, dead, capturedByBlack, capturedByWhite } = await searcher.ask(
    { action: "inspect", ...subjectAt(game, before), keepSearch: true },
    signal,
  );
  const ignored = mustPlay && isCell(cell) && !mustPlay.includes(cell) ? mustPlay : [];
  const replies = then.moveInfos[0]?.pv.slice(0, SHOWN_REPLIES).join(" ");
  const effect = [
    left === 0
      ? `${cell} is proved to lose.`
      : `${cell} takes ${name}'s chance from ${percent(chance)}% to ${percent(left)}%.`,
    [dead, capturedByBlack, capturedByWhite].flat().includes(cell) && "A stone there changes nothing.",
    ignored.length > 0 && `${rival} threatened to connect, and this move does not stand in the way.`,
    replies && `${rival} goes on with ${replies}.`,
  ];
  return {
    good: false,
    effect: effect.filter(Boolean).join(" "),
    advice: chance === 1 ? `${best} was proved to win.` : `Better was ${best}.`,
    marks: [...marksOf(ignored, "must-play"), ...marksOf([cell], "fault"), ...marksOf([best], "hint")],
  };
}
