import { endOfLine, type Node } from "../game/tree";
import { act, addLine, goTo, revealBoard, view } from "../game/view";
import { findings, mistakeShown, progress, reviewing, startReview, stopReview, type Findings } from "../modes/review";
import { startTrial } from "../modes/trial";
import { Legend } from "../parts/BoardView";
import { Graph } from "../parts/Graph";
import { MoveTree } from "../parts/MoveTree";
import { OpenRecord } from "../parts/OpenRecord";
import { moveName, NAMES, other } from "../words";

const SHOWN_PLIES = 10;
const DEEPER = 3;

function showNode(node: Node) {
  goTo(() => node);
  revealBoard();
}

function showLine(from: Node, line: string[]) {
  showNode(from);
  act((now) => addLine(now, line, "move", 1));
}

function MistakeItem(mistake: Findings["mistakes"][number]) {
  const { at, before, number, player, move, better, text } = mistake;
  const line = mistake.line.length > 0 ? mistake.line.slice(0, SHOWN_PLIES) : better ? [better] : [];
  return (
    <li aria-current={mistakeShown.value?.at === at ? "true" : undefined}>
      <button class="link" onClick={() => showNode(at)}>
        Move {number}, {NAMES[player === "black" ? "B" : "W"]} {moveName(move)}
      </button>
      <p>{text}</p>
      {better && (
        <div class="row slight">
          <button onClick={() => showLine(before, line)}>
            Better line: {line.slice(0, 4).map(moveName).join(" ")}
          </button>
          <button onClick={() => startTrial(before, { kind: "puzzle", played: move, better })}>
            Retry as a puzzle
          </button>
        </div>
      )}
    </li>
  );
}

function Conclusions({ positions, mistakes }: Findings) {
  const { proof, seconds = 0 } = view.value.game.review ?? {};
  const decided = proof && positions[proof.position];
  const winner = proof?.winner === "black" ? "B" : "W";
  return (
    <>
      <h2>{mistakes.length > 0 ? "The worst mistakes" : "No mistake was found"}</h2>
      <ol class="mistakes">
        {mistakes.map((mistake) => (
          <MistakeItem {...mistake} />
        ))}
      </ol>
      {mistakes.length > 0 && <Legend kinds={["fault", "hint"]} />}
      <p>
        {decided
          ? `From ${decided.number > 0 ? `move ${decided.number} on` : "the start"}, ${NAMES[other(winner)]} is proved lost.`
          : "The last position was not proved."}
      </p>
      <div class="row">
        {decided && (
          <button onClick={() => startTrial(decided.at, { kind: "proof", winner })}>Play against the proof</button>
        )}
        <button onClick={() => startReview(DEEPER * seconds)}>Look deeper</button>
      </div>
    </>
  );
}

export function ReviewPanel() {
  const { game } = view.value;
  const [found, running] = [findings.value, reviewing.running.value];
  const current =
    !progress.value && found?.positions.some((each) => [each?.at, each?.at.children[0]].includes(endOfLine(game.root)));
  return (
    <>
      {game.root.children.length > 0 && (
        <section aria-label="Review">
          {found && <Graph {...found} />}
          {running ? (
            <div class="row">
              <progress aria-label="Positions reviewed" value={progress.value?.done} max={progress.value?.total} />
              <button onClick={stopReview}>Stop</button>
            </div>
          ) : (
            !current && (
              <button class="primary" onClick={() => startReview()}>
                Review this game
              </button>
            )
          )}
          {found && !progress.value && <Conclusions {...found} />}
        </section>
      )}
      <MoveTree />
      <OpenRecord />
    </>
  );
}
