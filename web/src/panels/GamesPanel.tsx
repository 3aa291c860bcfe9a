import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { hashOf } from "../game/address";
import { discard, keep, restored, revision, storedGames, type Stored } from "../game/library";
import { exportGames } from "../game/records";
import { endOfLine, follow, moveNumber } from "../game/tree";
import { act, show, view } from "../game/view";
import { clearBoard } from "../modes/setup";
import { tell, tellOf } from "../notices";
import { titleOf } from "../words";

const games = signal<Stored[]>([]);

function open(item: Stored) {
  const game = restored(item);
  act(() =>
    show(
      game,
      follow(game.root, game.at) ?? game.root,
      "jump",
      game.play ? "play" : game.template ? "setup" : "analyse",
    ),
  );
}

function remove(item: Stored) {
  discard(item.id);
  if (view.peek().game.id === item.id) clearBoard(item.columns, item.rows); // Or its next step would store it again.
  tell("The game was deleted.", () => keep(restored(item)));
}

function Item(item: Stored) {
  const game = restored(item);
  const when = new Date(item.changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <li class="row spread" aria-current={view.value.game.id === game.id ? "true" : undefined}>
      <button class="link" onClick={() => open(item)}>
        {titleOf(game) || (game.template ? "Template" : "Analysis")}
        <small class="quiet">
          {game.columns}×{game.rows} · {moveNumber(endOfLine(game.root))} moves · {when}
        </small>
      </button>
      <button onClick={() => remove(item)}>Delete</button>
    </li>
  );
}

export function GamesPanel() {
  const { game, position } = view.value;
  useEffect(() => revision.subscribe(() => (games.value = storedGames())), []);
  const link = new URL(hashOf(position.link), location.href).href;
  const copy = async () => {
    await navigator.clipboard.writeText(link);
    tell("The link is copied.");
  };
  return (
    <>
      <section aria-label="Share">
        <h2>This game</h2>
        <input
          readOnly
          aria-label="Link to this position"
          value={link}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
        <div class="row">
          {isSecureContext && <button onClick={() => void copy().catch(tellOf)}>Copy link</button>}
          <button onClick={() => void exportGames([game]).catch(tellOf)}>Export SGF</button>
        </div>
      </section>
      <section aria-label="Saved games">
        <div class="row spread">
          <h2>On this device</h2>
          {games.value.length > 0 && (
            <button onClick={() => void exportGames(games.value.map(restored)).catch(tellOf)}>Export all</button>
          )}
        </div>
        <ul class="list">
          {games.value.map((item) => (
            <Item {...item} />
          ))}
        </ul>
        <p class="quiet">
          Games are kept in this browser, and nothing is sent anywhere. Clearing its data deletes them.
        </p>
      </section>
    </>
  );
}
