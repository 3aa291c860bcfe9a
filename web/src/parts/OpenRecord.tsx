// The form for a link, a list or a file, and the games of a collection.

import { signal } from "@preact/signals";
import { contentOf, gameOf } from "../game/records";
import { collection, openGame, openRecord, reading } from "../modes/review";
import { inAppTerms } from "../words";
import { Choice, range } from "./fields";

const text = signal("");
const listSize = signal(0);
const filter = signal("");

const size = () => (listSize.value ? { boardXSize: listSize.value } : {});
const openFile = (file: File | undefined) =>
  file && openRecord(contentOf(file).then((bytes) => ({ ...bytes, ...size() })));

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (event.dataTransfer?.files[0]) event.preventDefault();
  openFile(event.dataTransfer?.files[0]);
});
addEventListener("paste", ({ target, clipboardData }) => {
  const record = clipboardData?.getData("text");
  if (record && !(target as Element).matches("input, textarea")) openRecord({ record, ...size() });
});

const reveal = (section: HTMLElement | null) => section?.scrollIntoView({ block: "nearest" });

function Collection() {
  if (!collection.value) return null;
  const { games, first, more, source } = collection.value;
  const rows = games.map((game, index) => {
    const about =
      "error" in game
        ? inAppTerms(game.error)
        : `${game.black || "Black"} against ${game.white || "White"}, ${game.boardXSize}×${game.boardYSize}, ${game.moves.length} moves`;
    return { game, label: `${first + index}. ${about}` };
  });
  return (
    <section aria-label="Collection" ref={reveal}>
      <h2>Choose a game</h2>
      <input
        type="search"
        aria-label="Find a player"
        placeholder="Find a player"
        value={filter}
        onInput={({ currentTarget }) => (filter.value = currentTarget.value)}
      />
      <ul class="list">
        {rows
          .filter(({ label }) => label.toLowerCase().includes(filter.value.toLowerCase()))
          .map(({ game, label }) => (
            <li>
              {"error" in game ? (
                <span class="danger">{label}</span>
              ) : (
                <button class="link" onClick={() => openGame(gameOf(game))}>
                  {label}
                </button>
              )}
            </li>
          ))}
      </ul>
      <div class="row slight">
        {first > 1 && <button onClick={() => openRecord(source)}>The first games</button>}
        {more && <button onClick={() => openRecord(source, first + games.length)}>Later games</button>}
      </div>
    </section>
  );
}

export function OpenRecord() {
  const submit = (event: Event) => {
    event.preventDefault();
    openRecord({ record: text.value, ...size() });
  };
  return (
    <>
      <Collection />
      <form aria-label="Open a game" onSubmit={submit}>
        <h2>Open a game</h2>
        <textarea
          aria-label="A link, a list of moves or SGF"
          placeholder="Paste a HexWorld link, a list of moves or SGF. Or drop a file anywhere."
          rows={3}
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => (text.value = currentTarget.value)}
        />
        <div class="row">
          <button class="primary">{reading.running.value ? "Reading…" : "Open"}</button>
          <label class="file">
            Choose a file
            <input
              type="file"
              onChange={({ currentTarget }) => {
                openFile(currentTarget.files?.[0]);
                currentTarget.value = "";
              }}
            />
          </label>
          <Choice
            label="Size of a list"
            value={listSize.value}
            options={range(0, 19)}
            name={(side) => (side ? String(side) : "As it says")}
            onChange={(side) => (listSize.value = side)}
          />
        </div>
      </form>
    </>
  );
}
