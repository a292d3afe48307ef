// A program as an indented tree, with the running branch lit.

import { byId, make } from "./dom.js";

/** @typedef {{name: string, kind: string, level: number, branch: string}} Node */

/** @type {HTMLElement[]} */
let labels = [];
/** @type {number[]} */
let parents = [];
/** @type {HTMLElement[]} */
let lit = [];

/** @param {Node[]} nodes In prefix order. */
export function showTree(nodes) {
  /** @type {HTMLElement[]} */
  const rows = [];
  /** The latest node at each level. @type {number[]} */
  const above = [];
  [labels, parents] = [[], []];
  nodes.forEach(({ name, kind, level, branch }, index) => {
    const parent = above[level - 1];
    above[level] = index;
    parents.push(parent);
    labels.push(make("span", { className: kind }, branch && make("small", {}, branch), name));
    // A function of two actions fits on one row.
    if (level === 0 || nodes[parent + 1].kind !== "action" || nodes[parent + 2].kind !== "action") {
      rows.push(make("div", {}));
      rows[rows.length - 1].style.setProperty("--level", `${level}`);
    }
    rows[rows.length - 1].append(labels[index]);
  });
  byId("tree").replaceChildren(...rows);
}

/** Scrolls the tree, and nothing around it, to a label that is out of sight. @param {HTMLElement} label */
function reveal(label) {
  const tree = byId("tree");
  const [box, view] = [label.getBoundingClientRect(), tree.getBoundingClientRect()];
  if (box.top < view.top || box.bottom > view.top + tree.clientHeight) tree.scrollTop += box.top - view.top - tree.clientHeight / 2;
  if (box.left < view.left || box.right > view.left + tree.clientWidth) tree.scrollLeft += box.right - view.left - tree.clientWidth + 8;
}

/**
 * Lights the way from the root to a node, or nothing. While the walk plays, a pointer on the tree holds it still.
 * @param {number | null | undefined} node @param {boolean} isPlaying
 */
export function light(node, isPlaying) {
  lit.forEach((label) => label.classList.remove("lit"));
  lit = [];
  for (let at = node ?? -1; labels[at]; at = parents[at]) lit.push(labels[at]);
  lit.forEach((label) => label.classList.add("lit"));
  if (lit[0] && !(isPlaying && byId("tree").matches(":hover"))) reveal(lit[0]);
}
