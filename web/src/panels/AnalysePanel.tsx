import type { Analysis, MoveInfo } from "ziggurat-hex";
import type { Kind } from "../../../render/board.js";
import { act, addLine, amend, view } from "../game/view";
import { analyse, analysing, analysis, bestMoves, engineOn, layers, preview, tryMove } from "../modes/analysis";
import { clearBoard } from "../modes/setup";
import { startTrial } from "../modes/trial";
import { Legend } from "../parts/BoardView";
import { Check, Choice, range } from "../parts/fields";
import { MoveTree } from "../parts/MoveTree";
import { NAMES, other, percent } from "../words";

const SHOWN_PLIES = 10;

const LAYERS = [
  { name: "Connections", on: layers.connections, kinds: ["full", "semi"] },
  { name: "Must-play", on: layers.mustPlay, kinds: ["must-play"] },
  { name: "Dead cells", on: layers.deadCells, kinds: ["dead", "captured-black", "captured-white"] },
] as const;

function Outlook({ currentPlayer, winrate, result, visits }: Analysis["rootInfo"]) {
  const black = percent(currentPlayer === "B" ? winrate : 1 - winrate);
  const winner = result === "win" ? currentPlayer : other(currentPlayer);
  return (
    <>
      <div class="row spread">
        {result === "unknown" ? (
          <>
            <strong>
              Black {black}% · White {100 - black}%
            </strong>
            {analysing.running.value ? (
              <span class="quiet">{visits.toLocaleString()} visits</span>
            ) : (
              <button onClick={analyse}>Think on</button>
            )}
          </>
        ) : (
          <>
            <strong class="proved">✓ Proved: {NAMES[winner]} wins</strong>
            {view.value.game.swapRule && view.value.position.black.length === 0 ? null : (
              <button onClick={() => startTrial(view.value.node, { kind: "proof", winner })}>
                Play against the proof
              </button>
            )}
          </>
        )}
      </div>
      <div class="bar" aria-hidden="true">
        <div style={{ width: `${black}%` }} />
      </div>
    </>
  );
}

/** A click adds the whole line as a variation, so that it can be stepped through. */
function Line({ pv, result, winrate }: MoveInfo) {
  const line = pv.slice(0, SHOWN_PLIES);
  const { node } = view.value;
  const point = (plies: number) => () => (preview.value = line.slice(0, plies));
  return (
    <>
      <b class={result}>{result === "unknown" ? `${percent(winrate)}%` : result === "win" ? "wins" : "loses"}</b>
      {line.map((move, index) => (
        <button
          class="move"
          tabIndex={index === 0 ? 0 : -1}
          onPointerEnter={point(index + 1)}
          onFocus={point(index === 0 ? line.length : index + 1)}
          onPointerLeave={point(0)}
          onBlur={point(0)}
          onClick={() => act((now) => (now.node === node ? addLine(now, line, "move", index + 1) : undefined))}
        >
          {move}
        </button>
      ))}
    </>
  );
}

export function AnalysePanel() {
  const { game, position } = view.value;
  const kinds: Kind[] = engineOn.value ? ["best", "other", "win", "loss"] : [];
  const over = position.chain.length > 0;
  return (
    <>
      {engineOn.value && (
        <section aria-label="Analysis">
          <div class="outlook">
            {analysis.value ? (
              <Outlook {...analysis.value.rootInfo} />
            ) : (
              <p class="quiet">{over ? "The game is over." : "Thinking…"}</p>
            )}
          </div>
          <ol class="lines" aria-label={`Best moves for ${NAMES[position.currentPlayer]}`}>
            {range(0, 4).map((order) => {
              const move = bestMoves.value[order];
              return <li>{move && <Line {...move} />}</li>;
            })}
          </ol>
        </section>
      )}
      <MoveTree />
      <section aria-label="Display">
        <div class="row">
          <Check checked={engineOn.value} onChange={(on) => (engineOn.value = on)}>
            Engine
          </Check>
          {LAYERS.map(({ name, on }) => (
            <Check checked={on.value} onChange={(checked) => (on.value = checked)}>
              {name}
            </Check>
          ))}
        </div>
        <Legend kinds={[...kinds, ...LAYERS.flatMap((layer) => (layer.on.value ? layer.kinds : []))]} />
      </section>
      <section class="row" aria-label="Board">
        <Choice label="Size" value={game.columns} options={range(1, 19)} onChange={(side) => clearBoard(side, side)} />
        <button onClick={() => clearBoard(game.columns, game.rows)}>Empty board</button>
        <button disabled={over} onClick={() => tryMove("pass")}>
          Pass
        </button>
        {position.maySwap && <button onClick={() => tryMove("swap")}>Swap</button>}
        <Check
          checked={game.swapRule}
          disabled={game.columns !== game.rows}
          onChange={(on) => amend((each) => (each.swapRule = on))}
        >
          Swap rule
        </Check>
      </section>
    </>
  );
}
