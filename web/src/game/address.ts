// The address has the position in HexWorld's syntax. Its entry in the history also names the game and the mode.

import { effect, signal } from "@preact/signals";
import { tell } from "../notices";
import { restored, stored, storedGames } from "./library";
import { gameOf, readGames } from "./records";
import { endOfLine, follow, type Route } from "./tree";
import { act, mode, positionAt, show, view, type Mode, type View } from "./view";

interface Entry {
  id: string;
  route: Route;
  mode: Mode;
}

/** Browsers limit how often the history may change, and a held key would pass that. */
const STEPPING_MS = 300;

export const hashOf = (link: string): string => link.slice(link.indexOf("#"));

/** Whether the empty board that shows while the engine loads is the right one. */
export const blankStart = signal(false);

/** The address is ahead of the view meanwhile. */
let restoring = 0;

async function showEntry(entry: Entry, hash: string, now: View): Promise<boolean> {
  const item = stored(entry.id);
  const game = now.game.id === entry.id ? now.game : item && restored(item);
  const node = game && follow(game.root, entry.route);
  if (!node || hashOf((await positionAt(game, node)).link) !== hash) return false;
  await show(game, node, "restore");
  return true;
}

async function showLatest(): Promise<void> {
  const [item] = storedGames();
  const game = item ? restored(item) : view.peek().game;
  await show(game, follow(game.root, game.at) ?? game.root, "restore");
}

function restore(): void {
  const { hash } = location;
  const entry = history.state as Entry | null;
  const [latest] = entry || hash ? [] : storedGames();
  blankStart.value = !hash && !latest;
  restoring++;
  mode.value = entry?.mode ?? (hash || (latest && !latest.play) ? "analyse" : "play");
  act(async (now) => {
    restoring--;
    if (entry && (await showEntry(entry, hash, now))) return;
    if (!hash) return showLatest();
    try {
      const game = gameOf((await readGames({ record: `https://hexworld.org/board/${hash}` })).games[0]);
      await show(game, endOfLine(game.root), "restore");
    } catch (error) {
      tell(`The link ${hash.slice(0, 200)} cannot be opened: ${(error as Error).message}`);
      if (!now.position.link) await showLatest();
    }
  });
}

export function followAddress(): void {
  let lastStep = -Infinity;
  let lastView = view.peek();
  effect(() => {
    const { game, position, cause } = view.value;
    const entry: Entry = { id: game.id, route: game.at, mode: mode.value };
    const hash = hashOf(position.link);
    const moved = view.value !== lastView && cause !== "reply" && cause !== "restore";
    lastView = view.value;
    if (!position.link || restoring > 0) return undefined;
    const hurried = cause === "step" && performance.now() - lastStep < STEPPING_MS;
    if (cause === "step") lastStep = performance.now();
    if (hurried) {
      const timer = setTimeout(() => history.replaceState(entry, "", hash), STEPPING_MS);
      return () => clearTimeout(timer);
    }
    const fresh = moved && (hash !== location.hash || (history.state as Entry | null)?.id !== game.id);
    history[fresh ? "pushState" : "replaceState"](entry, "", hash);
    return undefined;
  });
  addEventListener("popstate", restore);
  restore();
}
