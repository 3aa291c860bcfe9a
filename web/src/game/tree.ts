// A game's moves and variations. Whether a move is legal is for the engine to say.

import type { RecordNode } from "ziggurat-hex";

export type Step = Omit<RecordNode, "parent">;

export interface Node {
  step: Step;
  parent: Node | null;
  /** The first goes on with the line. */
  children: Node[];
}

/** The way from the root to a node, which other variations do not change. */
export type Route = string[];

export function addChild(parent: Node, step: Step): Node {
  const child = { step, parent, children: [] };
  parent.children.push(child);
  return child;
}

export const childWith = (parent: Node, move: Step["move"]): Node | undefined =>
  parent.children.find(({ step }) => step.move?.join() === move?.join());

/** From the root to the node. */
export function pathTo(node: Node): Node[] {
  const path = [];
  for (let each: Node | null = node; each; each = each.parent) path.push(each);
  return path.reverse();
}

/** An empty node ends the main line where the game ended, so that tries from there are variations. */
export const isEndMark = ({ step, parent, children }: Node): boolean =>
  parent !== null && children.length === 0 && Object.keys(step).length === 0;

export function endOfLine(node: Node): Node {
  while (node.children[0] && !isEndMark(node.children[0])) node = node.children[0];
  return node;
}

export const moveNumber = (node: Node): number => pathTo(node).filter(({ step }) => step.move).length;

export function makeMainLine(node: Node): void {
  for (const each of pathTo(node)) {
    if (each.parent) each.parent.children = [each, ...each.parent.children.filter((child) => child !== each)];
  }
}

const moveKey = ({ step }: Node) => step.move?.join("") ?? "";

/** A record may have the same move twice, or several set-ups. */
function keyOf(node: Node): string {
  const twins = node.parent?.children.filter((child) => moveKey(child) === moveKey(node)) ?? [];
  return moveKey(node) + "'".repeat(twins.indexOf(node));
}

export const routeTo = (node: Node): Route => pathTo(node).slice(1).map(keyOf);

export const follow = (root: Node, route: Route): Node | undefined =>
  route.reduce<Node | undefined>((node, key) => node?.children.find((child) => keyOf(child) === key), root);

export function fromList(list: RecordNode[]): Node {
  const nodes: Node[] = [];
  for (const { parent: place = nodes.length - 1, ...step } of list) {
    const parent = nodes[place];
    nodes.push(parent ? addChild(parent, step) : { step, parent: null, children: [] });
  }
  return nodes[0] ?? { step: {}, parent: null, children: [] };
}

export function toList(root: Node): RecordNode[] {
  const list: RecordNode[] = [];
  const waiting = [{ node: root, parent: -1 }];
  for (let next; (next = waiting.pop());) {
    const { node, parent } = next;
    for (const child of node.children.toReversed()) waiting.push({ node: child, parent: list.length });
    list.push(parent === list.length - 1 ? node.step : { ...node.step, parent });
  }
  return list;
}
