import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { isEndMark, makeMainLine, pathTo, type Node } from "../game/tree";
import { amend, goTo, removeBranch, view } from "../game/view";
import { findings } from "../modes/review";
import { moveName, NAMES } from "../words";

/** Past these, variations that the reader is not in show only their first move, or nothing. */
const MOST_SHOWN = 1000;
const DEEPEST = 12;

export function MoveTree() {
  const { game, node: current } = view.value;
  const path = new Set(pathTo(current));
  const faults = new Set(findings.value?.mistakes.map(({ at }) => at));
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const button = box.current?.querySelector<HTMLElement>("[aria-current]");
    box.current?.scrollTo({ top: (button?.offsetTop ?? 0) - box.current.clientHeight / 2 });
  }, [current]);

  let shown = 0;
  const button = (node: Node, number: number) => {
    const [player, move] = node.step.move ?? [];
    shown++;
    return (
      <button
        class={`move ${player ?? ""} ${faults.has(node) ? "fault" : ""}`}
        aria-current={node === current ? "step" : undefined}
        aria-label={player && move ? `${number}. ${NAMES[player]} ${moveName(move)}` : undefined}
        tabIndex={node === current ? 0 : -1}
        onClick={() => goTo(() => node)}
      >
        {move && <small>{number}</small>}
        {move ? moveName(move) + (faults.has(node) ? "?" : "") : isEndMark(node) ? "End" : node.parent ? "…" : "Start"}
      </button>
    );
  };

  // A variation follows the move that it stands in for.
  const line = (first: Node, before: number, depth: number) => {
    const items: ComponentChildren[] = [];
    for (let node: Node | undefined = first, number = before; node;) {
      items.push(button(node, node.step.move ? number + 1 : number));
      const others = node === first || depth === DEEPEST ? [] : (node.parent?.children.slice(1) ?? []);
      for (const each of others) items.push(<div class="variation">{line(each, number, depth + 1)}</div>);
      if (node.step.move) number++;
      if (depth > 0 && shown > MOST_SHOWN && !path.has(first)) break;
      const children: Node[] = node.children;
      node = (depth === DEEPEST ? children.find((child) => path.has(child)) : undefined) ?? children[0];
    }
    return items;
  };

  if (game.root.children.length === 0) return null;
  const aside = [...path].some((node) => node.parent && node.parent.children[0] !== node);
  return (
    <section aria-label="Moves">
      <div class="tree" ref={box}>
        {line(game.root, 0, 0)}
      </div>
      <div class="row slight">
        {current.parent && <button onClick={removeBranch}>Delete from here</button>}
        {aside && <button onClick={() => amend((_, node) => makeMainLine(node))}>Make main line</button>}
      </div>
    </section>
  );
}
