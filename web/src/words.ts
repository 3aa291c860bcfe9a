import type { Player } from "ziggurat-hex";
import type { Game } from "./game/library";

export const NAMES = { B: "Black", W: "White" } as const;
export const EDGES = { B: "top and bottom", W: "left and right" } as const;

export const other = (player: Player): Player => (player === "B" ? "W" : "B");

export const moveName = (move: string): string => (move === "swap-pieces" ? "swap" : move);

export const isCell = (move: string | null | undefined): move is string => /^[a-z]\d+$/.test(move ?? "");

/** Only a certainty is 0 or 100. */
export function percent(chance: number): number {
  return chance === 0 || chance === 1 ? 100 * chance : Math.min(99, Math.max(1, Math.round(100 * chance)));
}

/** Who played, if that is known. */
export function titleOf({ play, root }: Game): string {
  if (play) return `${NAMES[play.human]} against level ${play.level}`;
  const { PB: [black] = [], PW: [white] = [] } = root.step.properties ?? {};
  return black || white ? `${black ?? "Black"} against ${white ?? "White"}` : "";
}

/** The engine's messages name the program's flags. */
export const inAppTerms = (message: string): string =>
  message
    .replace(/^(record|nodes): /, "")
    .replace("give --size", "choose “Size of a list”")
    .replace("give --", "rewrite it with ziggurat convert --");
