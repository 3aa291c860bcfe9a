import type { Template } from "../game/library";
import { view } from "../game/view";
import { clearBoard, edit, outcome, resize, showZiggurat, solve, solving, tool, type Tool } from "../modes/setup";
import { startTrial } from "../modes/trial";
import { Legend } from "../parts/BoardView";
import { Check, Choice, SizeChoice } from "../parts/fields";
import { NAMES } from "../words";

const EDGES = ["north", "south", "west", "east"];

function Tools({ names }: { names: Partial<Record<Tool, string>> }) {
  return (Object.keys(names) as Tool[]).map((each) => (
    <button aria-pressed={tool.value === each} onClick={() => (tool.value = each)}>
      {names[each]}
    </button>
  ));
}

function toggleTemplate(on: boolean) {
  edit(({ black }) => ({ template: on ? { from: black[0] ?? "", to: "south", region: [] } : undefined }));
  tool.value = on ? "from" : "black";
}

function TemplateTools({ template }: { template: Template }) {
  const { from, to, region } = template;
  return (
    <>
      <div class="row">
        <Tools names={{ from: `From ${from || "…"}`, to: "To a cell", region: "Region" }} />
        <Choice
          label="To"
          value={to}
          options={[...new Set([...EDGES, to])]}
          onChange={(to) => edit(() => ({ template: { ...template, to } }))}
        />
      </div>
      <p class="quiet">
        Can the owner of the two ends join them, with{" "}
        {region.length > 0 ? "only the region's empty cells" : "the whole board"}? Black has north and south.
      </p>
    </>
  );
}

export function SetupPanel() {
  const { game, node, position } = view.value;
  const { text, winner } = outcome.value ?? {};
  const running = solving.running.value;
  return (
    <>
      <section aria-label="Stones">
        <div class="row">
          <Tools names={{ black: "Black", white: "White", erase: "Erase" }} />
          <button onClick={() => clearBoard(game.columns, game.rows)}>Empty board</button>
        </div>
        <div class="row">
          <SizeChoice columns={game.columns} rows={game.rows} onChange={resize} />
          <Choice
            label="To move"
            value={position.currentPlayer}
            options={["B", "W"] as const}
            name={(player) => NAMES[player]}
            onChange={(toMove) => edit(() => ({ toMove }))}
          />
        </div>
      </section>
      <section aria-label="Solver">
        <div class="row">
          <button class="primary" onClick={running ? () => solving.stop() : solve}>
            {running ? "Stop" : "Solve"}
          </button>
          {winner && position.chain.length === 0 && (
            <button onClick={() => startTrial(node, { kind: "proof", winner })}>Play against the proof</button>
          )}
        </div>
        <p class={text?.startsWith("Proved") ? "proved" : "quiet"} aria-live={running ? "off" : "polite"}>
          {text ?? (running ? "Solving…" : "Boards up to 7×7 take seconds. Larger ones need stones on them.")}
        </p>
        <Legend kinds={game.template ? ["win", "loss", "end", "needed"] : ["win", "loss"]} />
      </section>
      <section aria-label="Template">
        <div class="row spread">
          <Check checked={game.template !== undefined} onChange={toggleTemplate}>
            Edge template or link
          </Check>
          <button class="link" onClick={showZiggurat}>
            Example
          </button>
        </div>
        {game.template && <TemplateTools template={game.template} />}
      </section>
    </>
  );
}
