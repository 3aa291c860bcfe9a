// The buttons and keys that step through the game.

import { endOfLine, pathTo, type Node } from "../game/tree";
import { goTo, view } from "../game/view";

const sibling = (by: number) => (node: Node) => node.parent?.children[node.parent.children.indexOf(node) + by];

const STEPS = [
  { key: "Home", name: "First", face: "«", target: (node: Node) => pathTo(node)[0] },
  { key: "ArrowLeft", name: "Previous", face: "‹", target: (node: Node) => node.parent },
  { key: "ArrowRight", name: "Next", face: "›", target: (node: Node) => node.children[0] },
  { key: "End", name: "Last", face: "»", target: endOfLine },
  { key: "ArrowUp", target: sibling(-1) },
  { key: "ArrowDown", target: sibling(1) },
];

addEventListener("keydown", (event) => {
  const step = STEPS.find(({ key }) => key === event.key);
  const typing = (event.target as Element).matches("input:not([type=checkbox]), select, textarea");
  if (!step || typing || event.altKey || event.ctrlKey || event.metaKey) return;
  if (step.name ?? step.target(view.peek().node)) event.preventDefault();
  goTo(step.target, "step");
});

export function Steps() {
  const { node } = view.value;
  return (
    <div class="steps" role="group" aria-label="Step through the game">
      {STEPS.filter(({ name }) => name).map(({ name, face, target }) => (
        <button
          aria-label={name}
          title={name}
          aria-disabled={(target(node) ?? node) === node}
          onClick={() => goTo(target, "step")}
        >
          {face}
        </button>
      ))}
    </div>
  );
}
