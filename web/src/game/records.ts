// Records in and out. The engine reads and writes them.

import type { RecordNode, RecordText, Replies } from "ziggurat-hex";
import { rules } from "../engine/engines";
import { other } from "../words";
import { newGame, type Game } from "./library";
import { endOfLine, toList } from "./tree";
import { positionAt } from "./view";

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

/** A game against the engine names its players and its winner, so that `ziggurat review --player You` takes it. */
async function nodesOf(game: Game): Promise<RecordNode[]> {
  const nodes = toList(game.root);
  if (!game.play) return nodes;
  const { human, level } = game.play;
  const { winner, chain } = await positionAt(game, endOfLine(game.root));
  const properties = {
    [`P${human}`]: ["You"],
    [`P${other(human)}`]: [`ziggurat level ${level}`],
    ...(winner && { RE: [`${winner}+${chain.length > 0 ? "" : "R"}`] }),
  };
  return nodes.with(0, { ...nodes[0], properties });
}

export async function exportGames(games: Game[]): Promise<void> {
  const written = await Promise.all(
    games.map(async (game) =>
      rules.ask({
        action: "write_record",
        boardXSize: game.columns,
        boardYSize: game.rows,
        nodes: await nodesOf(game),
      }),
    ),
  );
  const file = new Blob(
    written.map(({ sgf }) => sgf),
    { type: "application/x-go-sgf" },
  );
  const download = games.length > 1 ? "hex-games.sgf" : "hex-game.sgf";
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download }).click();
}
