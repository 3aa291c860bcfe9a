// The games on this device: one item of localStorage for each, as docs/web.md describes it.

import { signal } from "@preact/signals";
import type { Player, RecordNode, Review } from "ziggurat-hex";
import { tell } from "../notices";
import { fromList, toList, type Node, type Route } from "./tree";

const PREFIX = "ziggurat.game.";
const VERSION = 1;

export interface Template {
  from: string;
  to: string;
  region: string[];
}

export interface Game {
  id: string;
  columns: number;
  rows: number;
  root: Node;
  swapRule: boolean;
  /** Of a game against the engine. */
  play?: { human: Player; level: number };
  review?: Review & { route: Route; seconds: number };
  template?: Template;
  /** Where the reader was. */
  at: Route;
}

export type Stored = Omit<Game, "root"> & { version: number; changed: number; nodes: RecordNode[] };

/** Counts the changes to the library, by this tab or another. */
export const revision = signal(0);
addEventListener("storage", () => revision.value++);

export function newGame(columns: number, rows: number, nodes: RecordNode[] = []): Game {
  const swapRule = nodes.some(({ move }) => move?.[1].startsWith("swap"));
  return {
    id: crypto.getRandomValues(new Uint32Array(2)).join("-"),
    columns,
    rows,
    root: fromList(nodes),
    swapRule,
    at: [],
  };
}

/** Nothing for an item that is missing, damaged or of a later version. Such an item is left as it is. */
export function stored(id: string): Stored | undefined {
  try {
    const item = JSON.parse(localStorage.getItem(PREFIX + id) ?? "{}") as Partial<Stored>;
    const whole = item.version === VERSION && item.id === id && Array.isArray(item.nodes) && Array.isArray(item.at);
    return whole ? (item as Stored) : undefined;
  } catch {
    return undefined;
  }
}

export const restored = ({ nodes, ...game }: Stored): Game => ({ ...game, root: fromList(nodes) });

/** The latest first. */
export function storedGames(): Stored[] {
  try {
    const ids = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
    return ids.flatMap((id) => stored(id) ?? []).sort((a, b) => b.changed - a.changed);
  } catch {
    return []; // The browser forbids storage, which keep() says when it matters.
  }
}

export function keep({ root, ...game }: Game): void {
  const item: Stored = { ...game, version: VERSION, changed: Date.now(), nodes: toList(root) };
  try {
    localStorage.setItem(PREFIX + game.id, JSON.stringify(item));
  } catch {
    tell("This game could not be kept: the browser's storage is full or switched off. Export it under Games.");
  }
  revision.value++;
}

export function discard(id: string): void {
  localStorage.removeItem(PREFIX + id);
  revision.value++;
}

export const isItemOf = (game: Game, key: string | null): boolean => key === PREFIX + game.id;

const contentOf = ({ root, swapRule, play, review, template }: Game) =>
  JSON.stringify([toList(root), swapRule, play, review, template]);

export const isSameBesidesPlace = (one: Game, another: Game): boolean => contentOf(one) === contentOf(another);

/** Only stones and perhaps a template. An edit replaces such a game, and the history keeps what it was. */
export const isBareSetUp = ({ root }: Game): boolean =>
  root.children.length === 0 && !root.step.move && !root.step.properties;
