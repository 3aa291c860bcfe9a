// What the app has to tell, above the board.

import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  undo?: () => void;
}

export const notice = signal<Notice | null>(null);

export function tell(text: string, undo?: () => void): void {
  notice.value = { text, undo };
}

/** For work that fails. To be called off is no failure. */
export function tellOf(error: unknown): void {
  if (error instanceof Error && error.name === "AbortError") return;
  tell(error instanceof Error ? error.message : String(error));
}
