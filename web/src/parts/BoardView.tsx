import { effect, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Board, legend, type Frame, type Kind } from "../../../render/board.js";
import { view } from "../game/view";

/** A finger cannot be sure of a narrower cell, so there a first tap only chooses it. */
const SURE_PIXELS = 22;

const chosen = signal<string | null>(null);
view.subscribe(() => (chosen.value = null));

function needsSecondTap(event: Event): boolean {
  const { width, height } = (event.target as Element).getBoundingClientRect();
  return (
    event instanceof MouseEvent && matchMedia("(pointer: coarse)").matches && Math.min(width, height) < SURE_PIXELS
  );
}

/** `frame` may read signals. Neither function may change. */
export function BoardView({ frame, onCell }: { frame: () => Frame; onCell: (cell: string) => void }) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const board = new Board(host.current ?? document.body, (cell, event) => {
      if (chosen.value !== cell && needsSecondTap(event)) chosen.value = cell;
      else onCell(cell);
    });
    return effect(() => {
      const shown = frame();
      board.show(
        chosen.value ? { ...shown, marks: [...(shown.marks ?? []), { cell: chosen.value, kind: "chosen" }] } : shown,
      );
    });
  }, [frame, onCell]);
  return (
    <div class="board-view" ref={host}>
      {chosen.value && <p class="confirm">Tap {chosen.value} again</p>}
    </div>
  );
}

export function Legend({ kinds }: { kinds: Kind[] }) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => host.current?.replaceChildren(legend(kinds)), [kinds.join()]);
  return <div ref={host} />;
}
