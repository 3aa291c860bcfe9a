import type { ComponentType } from "preact";
import type { Frame, Mark } from "../../render/board.js";
import { blankStart } from "./game/address";
import { goTo, mode, view, type Mode, type View } from "./game/view";
import { analysisMarks, analysisStrands, tryMove } from "./modes/analysis";
import { marksOf } from "./modes/judge";
import { humansTurn, playMove, playStatus, shownAdvice } from "./modes/play";
import { findings, mistakeShown, reviewMarks } from "./modes/review";
import { setupMarks, useTool } from "./modes/setup";
import { playInTrial, trial, trialStatus } from "./modes/trial";
import { notice } from "./notices";
import { AnalysePanel } from "./panels/AnalysePanel";
import { GamesPanel } from "./panels/GamesPanel";
import { PlayPanel } from "./panels/PlayPanel";
import { ReviewPanel } from "./panels/ReviewPanel";
import { SetupPanel } from "./panels/SetupPanel";
import { BoardView } from "./parts/BoardView";
import { blacksChance } from "./parts/Graph";
import { Steps } from "./parts/Steps";
import { moveName, NAMES, percent, titleOf } from "./words";

interface Screen {
  Panel: ComponentType;
  onCell: (cell: string) => void;
  status: (now: View) => string;
  marks?: () => Mark[];
}

function plainStatus({ node, position }: View): string {
  const [player, move] = node.step.move ?? [];
  const news = player && move ? `${NAMES[player]}: ${moveName(move)}. ` : "";
  return news + (position.winner ? `${NAMES[position.winner]} has won.` : `${NAMES[position.currentPlayer]} to move.`);
}

function reviewStatus(now: View): string {
  const known = findings.value?.positions.find((each) => each?.at === now.node);
  if (mistakeShown.value) return mistakeShown.value.text;
  if (!known || now.position.winner) return plainStatus(now);
  const chance = blacksChance(known);
  const outlook =
    known.result === "unknown" ? `Black ${percent(chance)}%.` : `Proved: ${chance ? "Black" : "White"} wins.`;
  return `${plainStatus(now)} ${outlook}`;
}

function TrialPanel() {
  const again = () => goTo(() => trial.value?.start);
  return (
    <section class="row" aria-label="Trial">
      <button class="primary" onClick={again}>
        Try again
      </button>
      {view.value.position.maySwap && view.value.game.swapRule && (
        <button onClick={() => playInTrial("swap")}>Swap</button>
      )}
      <button
        onClick={() => {
          again();
          trial.value = null;
        }}
      >
        Done
      </button>
    </section>
  );
}

const SCREENS: Record<Mode, Screen & { name: string }> = {
  play: {
    name: "Play",
    Panel: PlayPanel,
    onCell: playMove,
    status: playStatus,
    marks: () => shownAdvice.value?.marks ?? [],
  },
  analyse: { name: "Analyse", Panel: AnalysePanel, onCell: tryMove, status: plainStatus, marks: analysisMarks },
  review: { name: "Review", Panel: ReviewPanel, onCell: tryMove, status: reviewStatus, marks: reviewMarks },
  setup: { name: "Set up", Panel: SetupPanel, onCell: useTool, status: plainStatus, marks: setupMarks },
  games: { name: "Games", Panel: GamesPanel, onCell: tryMove, status: plainStatus },
};
const TRIAL: Screen = { Panel: TrialPanel, onCell: playInTrial, status: trialStatus };

const screen = (): Screen => (trial.value ? TRIAL : SCREENS[mode.value]);
const onCell = (cell: string) => screen().onCell(cell);

function frame(): Frame {
  const { game, position } = view.value;
  const { black, white, last, chain, currentPlayer } = position;
  const waiting = chain.length > 0 || (mode.value === "play" && !humansTurn(view.value));
  return {
    columns: game.columns,
    rows: game.rows,
    black,
    white,
    turn: waiting ? undefined : currentPlayer,
    marks: [...marksOf(chain, "chain"), ...marksOf([last], "last"), ...(screen().marks?.() ?? [])],
    strands: screen() === SCREENS.analyse ? analysisStrands() : [],
  };
}

function Notice() {
  const { text, undo } = notice.value ?? {};
  const dismiss = () => (notice.value = null);
  return (
    <div role="alert">
      {text && (
        <div class="notice">
          <p>{text}</p>
          {undo && (
            <button
              onClick={() => {
                dismiss();
                undo();
              }}
            >
              Undo
            </button>
          )}
          <button aria-label="Dismiss" onClick={dismiss}>
            ×
          </button>
        </div>
      )}
    </div>
  );
}

const Status = () => <p role="status">{screen().status(view.value)}</p>;

/** When the focused button goes, the keyboard carries on from the panel, and not from the top of the page. */
function keepFocusIn(panel: HTMLElement | null) {
  if (!panel) return;
  let focused: Node = panel;
  panel.addEventListener("focusin", ({ target }) => (focused = target as Node));
  new MutationObserver(() => {
    if (focused.isConnected) return;
    focused = panel;
    if (document.activeElement === document.body) panel.focus({ preventScroll: true });
  }).observe(panel, { childList: true, subtree: true });
}

export function App() {
  const { Panel } = screen();
  const { game, node, position } = view.value;
  const comment = node.step.properties?.C?.join("\n");
  return (
    <>
      <header>
        <h1>ziggurat</h1>
        <nav aria-label="Modes">
          {(Object.keys(SCREENS) as Mode[]).map((each) => (
            <button aria-current={mode.value === each ? "page" : undefined} onClick={() => (mode.value = each)}>
              {SCREENS[each].name}
            </button>
          ))}
        </nav>
      </header>
      <Notice />
      <main aria-busy={!position.link} class={position.link || blankStart.value ? "" : "loading"}>
        <div class="table">
          <Status />
          <BoardView frame={frame} onCell={onCell} />
          <Steps />
        </div>
        <div class="panel" tabIndex={-1} ref={keepFocusIn}>
          {!game.play && titleOf(game) && <h2>{titleOf(game)}</h2>}
          <Panel />
          {comment && !trial.value && (
            <section class="comment" aria-label="Comment">
              {comment}
            </section>
          )}
        </div>
      </main>
    </>
  );
}
