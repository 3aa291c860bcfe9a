import { storedGames } from "../game/library";
import { mode, view } from "../game/view";
import {
  advising,
  changeTerms,
  explain,
  hint,
  humansTurn,
  lastOwnMove,
  playMove,
  playOn,
  replying,
  shownAdvice,
  startGame,
  takeBack,
  terms,
} from "../modes/play";
import { startReview } from "../modes/review";
import { Legend } from "../parts/BoardView";
import { Check, Choice, range, SizeChoice } from "../parts/fields";
import { MoveTree } from "../parts/MoveTree";
import { NAMES } from "../words";

const newcomer = storedGames().length === 0;

const levelName = (level: number) => `${level}${level === 1 ? ", beginner" : level === 10 ? ", full strength" : ""}`;

function reviewGame() {
  mode.value = "review";
  startReview();
}

export function PlayPanel() {
  const now = view.value;
  const { game, position } = now;
  const { columns, rows, human, level, swapRule } = terms.value;
  const [ours, moved, advice] = [humansTurn(now), lastOwnMove(now), shownAdvice.value];
  return (
    <>
      <section aria-label="This game">
        <div class="row">
          {ours && position.maySwap && game.swapRule && (
            <button class="primary" onClick={() => playMove("swap")}>
              Swap
            </button>
          )}
          {position.winner && (
            <button class="primary" onClick={reviewGame}>
              Review the game
            </button>
          )}
          {!ours && !position.winner && !replying.running.value && (
            <button class="primary" onClick={playOn}>
              Play on from here
            </button>
          )}
          <button disabled={!ours} onClick={hint}>
            Hint
          </button>
          <button disabled={!moved} onClick={takeBack}>
            Take back
          </button>
          <button disabled={!moved} onClick={explain}>
            Was my move bad?
          </button>
          <button disabled={!ours || !moved} onClick={() => playMove("resign")}>
            Resign
          </button>
        </div>
        <p aria-live="polite">{advising.running.value ? "Thinking…" : advice?.text}</p>
        {advice && advice.marks.length > 1 && <Legend kinds={[...new Set(advice.marks.map(({ kind }) => kind))]} />}
      </section>
      <details open={newcomer}>
        <summary>How to play</summary>
        <p>
          Take turns to put a stone on any empty cell. Black wins by joining the two black edges with a chain of
          touching stones, and White by joining the two white ones. Stones never move, and there are no draws.
        </p>
        <p>
          Moving first is a big advantage. Under the swap rule, White may take over Black's first stone in place of
          moving, so open with one that is neither good nor bad.
        </p>
      </details>
      <section aria-label="New game">
        <div class="row">
          <SizeChoice columns={columns} rows={rows} onChange={(columns, rows) => changeTerms({ columns, rows })} />
          <Choice
            label="Level"
            value={game.play?.level ?? level}
            options={range(1, 10)}
            name={levelName}
            onChange={(level) => changeTerms({ level })}
          />
          <Choice
            label="You play"
            value={human}
            options={["B", "W"] as const}
            name={(player) => NAMES[player]}
            onChange={(human) => changeTerms({ human })}
          />
        </div>
        <div class="row">
          <button class="primary" onClick={startGame}>
            New game
          </button>
          <Check
            checked={swapRule && columns === rows}
            disabled={columns !== rows}
            onChange={(swapRule) => changeTerms({ swapRule })}
          >
            Swap rule
          </Check>
        </div>
      </section>
      <MoveTree />
    </>
  );
}
