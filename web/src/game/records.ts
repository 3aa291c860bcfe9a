// Records in and out. The engine reads and writes them.

import type { RecordText, Replies } from "ziggurat-hex";
import { rules } from "../engine/engines";
import { newGame, type Game, type Stored } from "./library";

const MOST_MEGABYTES = 16;

export type Collection = Replies["read_record"];

function checkSize(bytes: number): void {
  if (bytes > MOST_MEGABYTES * 2 ** 20) throw new Error(`That is too large: the limit is ${MOST_MEGABYTES} MiB.`);
}

export function readGames(source: RecordText): Promise<Collection> {
  if ("record" in source) checkSize(source.record.length);
  return rules.ask({ action: "read_record", ...source, includeNodes: true });
}

export function gameOf(read: Collection["games"][number] | undefined): Game {
  if (!read || "error" in read) throw new Error(read?.error ?? "There is no game.");
  return newGame(read.boardXSize, read.boardYSize, read.nodes);
}

/** As bytes, since the record itself says how its text is encoded. */
export async function contentOf(file: File): Promise<RecordText> {
  checkSize(file.size);
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file.slice());
  });
  return { recordBase64: (reader.result as string).split(",")[1] ?? "" };
}

export async function exportGames(games: Pick<Stored, "columns" | "rows" | "nodes">[]): Promise<void> {
  const written = await Promise.all(
    games.map(({ columns, rows, nodes }) =>
      rules.ask({ action: "write_record", boardXSize: columns, boardYSize: rows, nodes }),
    ),
  );
  const file = new Blob(
    written.map(({ sgf }) => sgf),
    { type: "application/x-go-sgf" },
  );
  const download = games.length > 1 ? "hex-games.sgf" : "hex-game.sgf";
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download }).click();
}
