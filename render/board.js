// The board that the app and the program's pages draw. It knows no rules. board.css says how each mark looks.

/** What each kind of mark means, for legends and screen readers. */
export const MEANINGS = {
  last: "Last move",
  fault: "Mistake",
  hint: "Better move",
  best: "Best move, with its chance",
  other: "Other moves",
  win: "Proved to win",
  loss: "Proved to lose",
  "must-play": "Must-play: any other move loses",
  dead: "Dead: matters to neither player",
  "captured-black": "Captured: as good as Black's",
  "captured-white": "Captured: as good as White's",
  needed: "Cells that the win needs",
  region: "A region in play",
  chain: "Winning chain",
  end: "An end of the link",
  chosen: "Tap again to play",
  number: "Move number",
  "ghost-black": "Black's expected move",
  "ghost-white": "White's expected move",
  full: "Connected, whoever moves first",
  semi: "Connected after a move on the dot",
};

/**
 * @typedef {keyof typeof MEANINGS} Kind
 * @typedef {{cell: string, kind: Kind, text?: string, color?: string}} Mark
 * @typedef {[number, number]} Point
 * @typedef {{player: "B" | "W", path: Point[]}} Strand A connection, through points of [column, row].
 * @typedef {object} Frame
 * @property {number} columns
 * @property {number} rows
 * @property {string[]} black
 * @property {string[]} white
 * @property {Mark[]} [marks]
 * @property {Strand[]} [strands]
 * @property {"B" | "W" | undefined} [turn] Whose stone a click would place.
 */

/** These colour the whole cell, under the stones. */
const TINTS = new Set(["must-play", "needed", "region", "chain"]);
const UNIT = 100; // Between neighbouring cells.
const ROW_HEIGHT = Math.sqrt(3) / 2;
const RIM = 1.36; // From the outermost cells' centres to the outside of the edges, in columns or rows.
const LABEL = 0.98; // And to the coordinates.
const [ROOMY_PIXELS, MOST_PIXELS] = [34, 80]; // For a cell.
/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(column: number, row: number) => string} */
const cellName = (column, row) => String.fromCharCode(97 + column) + String(row + 1);

/**
 * In row order.
 * @type {(columns: number, rows: number) => string[]}
 */
export const cellsOf = (columns, rows) =>
  Array.from({ length: columns * rows }, (_, index) => cellName(index % columns, Math.floor(index / columns)));

/** @type {(cell: string) => Point} */
const columnAndRow = (cell) => [cell.charCodeAt(0) - 97, Number(cell.slice(1)) - 1];

/** @type {(tag: string, attributes?: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @type {(center: Point, upright: boolean) => string} */
function hexagon([x, y], upright) {
  const radius = UNIT / Math.sqrt(3);
  const angles = [0, 2, 4, 6, 8, 10].map((twelfths) => ((twelfths + (upright ? 0 : 1)) * Math.PI) / 6);
  return angles.map((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)].join()).join(" ");
}

/** @type {(mark: Omit<Mark, "cell">, center: Point, upright: boolean) => SVGElement} */
function drawMark({ kind, text, color }, [x, y], upright) {
  const body = TINTS.has(kind) ? shape("polygon", { points: hexagon([0, 0], upright) }) : shape("circle", { r: 42 });
  if (color) body.style.fill = color;
  const made = shape("g", { class: `mark ${kind}`, transform: `translate(${[x, y].join()})` }, body);
  if (text) made.append(shape("text", { dy: ".35em" }, text));
  return made;
}

/** @type {(player: string, points: Point[]) => SVGElement} */
function drawStrand(player, points) {
  const line = () => shape("polyline", { points: points.join(" ") });
  const key = points.length === 3 ? points[1] : undefined;
  const second = key ? shape("circle", { cx: key[0], cy: key[1], r: 12 }) : line();
  return shape("g", { class: `strand ${key ? "semi" : "full"} of-${player}` }, line(), second);
}

/** @type {(kinds: Kind[]) => HTMLElement} */
export function legend(kinds) {
  const list = Object.assign(document.createElement("ul"), { className: "legend", ariaLabel: "Legend" });
  for (const kind of kinds) {
    /** @type {(...places: number[]) => SVGElement} */
    const strand = (...places) =>
      drawStrand(
        "B",
        places.map((x) => /** @type {Point} */ ([x, 0])),
      );
    const sample =
      kind === "full" ? strand(-45, 45) : kind === "semi" ? strand(-45, 0, 45) : drawMark({ kind }, [0, 0], false);
    const cell = shape("polygon", { class: "cell", points: hexagon([0, 0], false) });
    const item = list.appendChild(document.createElement("li"));
    item.append(shape("svg", { class: "board", viewBox: "-60 -60 120 120", "aria-hidden": "true" }, cell, sample));
    item.append(MEANINGS[kind]);
  }
  return list;
}

export class Board {
  #svg = shape("svg", { class: "board", role: "group" });
  #tints = shape("g", { "aria-hidden": "true" });
  #stones = shape("g", { "aria-hidden": "true" });
  #marks = shape("g", { "aria-hidden": "true" });
  /** @type {Map<string, SVGElement>} */
  #cells = new Map();
  /** @type {Frame | undefined} */
  #frame;
  #layout = "";
  #upright = false;
  #onCell;

  /**
   * @param {Element} host
   * @param {(cell: string, event: Event) => void} [onCell] Called for a click, Enter or Space.
   */
  constructor(host, onCell) {
    this.#onCell = onCell;
    host.append(this.#svg);
    addEventListener("resize", () => {
      if (this.#frame) this.show(this.#frame);
    });
    // A click leaves the arrow keys to the page.
    this.#svg.onmousedown = (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    };
  }

  /** @param {Frame} frame */
  show(frame) {
    this.#frame = frame;
    const { columns, rows, marks = [], strands = [] } = frame;
    // On a phone the board is turned by a twelfth, which makes its cells half as large again.
    this.#upright = innerHeight > innerWidth && innerWidth / (columns + rows / 2 + 2) < ROOMY_PIXELS;
    const layout = [columns, rows, this.#upright].join();
    if (layout !== this.#layout) this.#lay(columns, rows);
    this.#layout = layout;
    this.#svg.dataset.turn = frame.turn ?? "";

    /** @type {Map<string, string>} */
    const said = new Map();
    const stones = /** @type {const} */ (["black", "white"]).flatMap((color) =>
      frame[color].map((cell) => {
        said.set(cell, color);
        const [cx, cy] = this.#place(columnAndRow(cell));
        return shape("circle", { class: `stone ${color}`, cx, cy, r: 41 });
      }),
    );
    for (const [name, cell] of this.#cells) cell.classList.toggle("taken", said.has(name));
    this.#stones.replaceChildren(...stones);
    this.#tints.replaceChildren();
    this.#marks.replaceChildren(...strands.map(({ player, path }) => drawStrand(player, path.map(this.#place))));
    for (const mark of marks) {
      const drawn = drawMark(mark, this.#place(columnAndRow(mark.cell)), this.#upright);
      drawn.classList.toggle("on-black", frame.black.includes(mark.cell));
      (TINTS.has(mark.kind) ? this.#tints : this.#marks).append(drawn);
      said.set(mark.cell, `${said.get(mark.cell) ?? "empty"}, ${MEANINGS[mark.kind]} ${mark.text ?? ""}`.trim());
    }
    for (const [name, cell] of this.#cells) cell.setAttribute("aria-label", `${name}, ${said.get(name) ?? "empty"}`);
  }

  /** @type {(point: Point) => Point} */
  #place = ([column, row]) =>
    this.#upright
      ? [UNIT * column * ROW_HEIGHT, UNIT * (row + column / 2)]
      : [UNIT * (column + row / 2), UNIT * row * ROW_HEIGHT];

  /** @type {(columns: number, rows: number) => void} */
  #lay(columns, rows) {
    const grid = shape("g");
    const labels = shape("g", { "aria-hidden": "true" });
    /** @type {(point: Point, edge: string, text: string) => void} */
    const label = (point, edge, text) => {
      const [x, y] = this.#place(point);
      labels.append(shape("text", { class: `coordinate on-${edge}`, x, y, dy: ".35em" }, text));
    };
    this.#cells.clear();
    for (let row = 0; row < rows; ++row) {
      for (const column of [-LABEL, columns - 1 + LABEL]) label([column, row], "white", String(row + 1));
      for (let column = 0; column < columns; ++column) grid.append(this.#cell(column, row));
    }
    for (let column = 0; column < columns; ++column) {
      for (const row of [-LABEL, rows - 1 + LABEL]) label([column, row], "black", cellName(column, 0).charAt(0));
    }
    if (this.#onCell) this.#cells.get(cellName(columns >> 1, rows >> 1))?.setAttribute("tabindex", "0");

    const [inset, pad] = [0.55 * UNIT, 4]; // The sharp corners are rounded off.
    const [left, top] = this.#place([-RIM, -RIM]);
    const [right, bottom] = this.#place([columns - 1 + RIM, rows - 1 + RIM]);
    const [x, y] = this.#upright ? [left - pad, top + inset / 2] : [left + inset / 2, top - pad];
    this.#svg.setAttribute("viewBox", [x, y, right + left - 2 * x, bottom + top - 2 * y].join(" "));
    const pixels = this.#upright ? ROOMY_PIXELS : MOST_PIXELS;
    this.#svg.style.maxWidth = `${String(((right + left - 2 * x) / UNIT) * pixels)}px`;
    this.#svg.setAttribute("aria-label", `Board of ${String(columns)} by ${String(rows)}`);
    this.#svg.replaceChildren(...this.#edges(columns, rows), labels, grid, this.#tints, this.#stones, this.#marks);
  }

  /**
   * Four strips, which the cells partly cover. Each has half of a rounded corner at either end.
   * @type {(columns: number, rows: number) => SVGElement[]}
   */
  #edges(columns, rows) {
    return [0, 1, 2, 3].map((side) => {
      const [last, depth] = side % 2 === 0 ? [columns - 1, rows - 1] : [rows - 1, columns - 1];
      /** @type {(along: number, outward: number) => string} */
      const at = (along, outward) => {
        const across = side < 2 ? -outward : depth + outward;
        return this.#place(side % 2 === 0 ? [along, across] : [across, along]).join();
      };
      const [tip, bend, flat] = [RIM - 0.25, RIM - 0.5, RIM - 1];
      const d = `M${at(0, 0)} L${at(-tip, tip)} Q${at(-bend, RIM)} ${at(-flat, RIM)} L${at(last + flat, RIM)}
                 Q${at(last + bend, RIM)} ${at(last + tip, tip)} L${at(last, 0)} Z`;
      return shape("path", { class: `edge ${side % 2 === 0 ? "black" : "white"}`, d });
    });
  }

  /** @type {(column: number, row: number) => SVGElement} */
  #cell(column, row) {
    const name = cellName(column, row);
    const points = hexagon(this.#place([column, row]), this.#upright);
    const cell = shape("polygon", { class: "cell", "data-cell": name, points, role: this.#onCell ? "button" : "img" });
    this.#cells.set(name, cell);
    if (!this.#onCell) return cell;
    cell.setAttribute("tabindex", "-1");
    cell.onclick = (event) => this.#onCell?.(name, event);
    cell.onkeydown = (event) => {
      const step = ARROWS[event.key];
      if (event.altKey || event.ctrlKey || event.metaKey || !(step || ["Enter", " "].includes(event.key))) return;
      event.preventDefault();
      event.stopPropagation();
      if (step) this.#cells.get(cellName(column + step[0], row + step[1]))?.focus();
      else this.#onCell?.(name, event);
    };
    // Tab visits one cell, the last to have had the focus.
    cell.onfocus = () => {
      for (const each of this.#cells.values()) each.setAttribute("tabindex", each === cell ? "0" : "-1");
    };
    return cell;
  }
}
