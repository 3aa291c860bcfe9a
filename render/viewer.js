// What the program's pages share. It follows board.js in one script, and the page's own code follows it.
/* global Board, legend */

export const byId = (id) => document.getElementById(id);
export const data = JSON.parse(byId("data").textContent);

// Strings among the children become text, never markup.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function table([heads, ...rows]) {
  const made = element("table", {}, element("tr", {}, ...heads.map((head) => element("th", {}, head))));
  for (const values of rows) {
    const cells = values.map((value) => element("td", {}, value));
    cells.forEach((cell, column) => (cell.dataset.head = heads[column]));
    made.append(element("tr", {}, ...cells));
  }
  return element("div", { className: "scroll" }, made);
}

export function markCurrent(items, current) {
  for (const item of items) item.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "true");
}

// A link to a place in the page, such as {game: 3, move: 12}.
export const linkTo = (place, text) =>
  element(
    "a",
    { href: `#${new URLSearchParams(place)}`, onclick: () => byId("viewer").scrollIntoView({ block: "nearest" }) },
    text,
  );

// Calls `go` with the place that the address names, now and whenever that changes.
export function followAddress(go) {
  const follow = () => {
    const pairs = [...new URLSearchParams(location.hash.slice(1))].filter(([, value]) => /^\d+$/.test(value));
    go(Object.fromEntries(pairs.map(([key, value]) => [key, Number(value)])));
  };
  addEventListener("hashchange", follow);
  follow();
}

// A board with a legend, and with buttons and keys for stepping through `frames`. `onShow` gives the place shown.
export class Viewer {
  frames = [];

  constructor(host, kinds, onShow) {
    this.onShow = onShow;
    this.board = new Board(host.appendChild(element("div", { id: "board" })));
    this.slider = element("input", { type: "range", min: 0, ariaLabel: "Move" });
    this.slider.oninput = () => this.step(this.slider.valueAsNumber);
    const steps = [
      ["Home", "First", "«", () => 0],
      ["ArrowLeft", "Back", "‹", () => this.index - 1],
      ["ArrowRight", "Forward", "›", () => this.index + 1],
      ["End", "Last", "»", () => Infinity],
    ];
    const buttons = steps.map(([, name, face, target]) =>
      element("button", { title: name, ariaLabel: name, onclick: () => this.step(target()) }, face),
    );
    host.append(element("div", { className: "controls" }, ...buttons, this.slider), legend(kinds));
    document.addEventListener("keydown", (event) => {
      const step = steps.find(([key]) => key === event.key);
      if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.step(step[3]());
    });
  }

  show(index) {
    this.slider.max = this.frames.length - 1;
    this.index = this.slider.value = Math.max(0, Math.min(index, this.frames.length - 1));
    this.board.show(this.frames[this.index]);
    return this.onShow(this.index);
  }

  step(index) {
    const place = this.show(index);
    history.replaceState(null, "", `#${new URLSearchParams(place)}`);
  }
}
