// The address has the position in HexWorld's syntax. Its entry in the history also names the game and the mode.

import { effect, signal } from "@preact/signals";
import { tell } from "../notices";
import { isBareSetUp, newGame, restored, stored, storedGames, type Game, type Template } from "./library";
import { gameOf, readGames } from "./records";
import { endOfLine, follow, type Route, type Step } from "./tree";
import { act, mode, positionAt, show, view, type Mode, type View } from "./view";

interface SetUp {
  columns: number;
  rows: number;
  step: Step;
  template: Template | undefined;
}

interface Entry {
  id: string;
  route: Route;
  mode: Mode;
  setUp: SetUp | undefined;
}

/** Browsers limit how often the history may change, and a held key would pass that. */
const STEPPING_MS = 300;

export const hashOf = (link: string): string => link.slice(link.indexOf("#"));

/** Whether the empty board that shows while the engine loads is the right one. */
export const blankStart = signal(false);

/** The address is ahead of the view meanwhile. */
let restoring = 0;

const setUpOf = ({ columns, rows, root, template }: Game): SetUp => ({ columns, rows, step: root.step, template });

const isSame = (one?: SetUp, another?: SetUp) => JSON.stringify(one) === JSON.stringify(another);

function gameOfEntry({ id, setUp }: Entry, now: View): Game | undefined {
  const item = stored(id);
  const game = now.game.id === id ? now.game : item && restored(item);
  if (!setUp || (game && isSame(setUp, setUpOf(game)))) return game;
  const earlier = { ...newGame(setUp.columns, setUp.rows, [setUp.step]), template: setUp.template };
  return game && isBareSetUp(game) ? { ...earlier, id } : earlier;
}

async function showEntry(entry: Entry, hash: string, now: View): Promise<boolean> {
  const game = gameOfEntry(entry, now);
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
    const setUp = isBareSetUp(game) && !game.play ? setUpOf(game) : undefined;
    const entry: Entry = { id: game.id, route: game.at, mode: mode.value, setUp };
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
    const last = history.state as Entry | null;
    const fresh = moved && (hash !== location.hash || last?.id !== game.id || !isSame(last.setUp, setUp));
    history[fresh ? "pushState" : "replaceState"](entry, "", hash);
    return undefined;
  });
  addEventListener("popstate", restore);
  restore();
}
