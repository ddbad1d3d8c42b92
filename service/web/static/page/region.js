// Redraws a part of the page without losing the keyboard's place in it.

import { fill } from "../common/dom.js";

/** Gives a function that replaces `node`'s contents, and aborts what the last ones were loading. */
export function region(node) {
  let drawing = new AbortController();
  return (draw) => {
    drawing.abort();
    drawing = new AbortController();
    refill(node, draw?.(drawing.signal));
  };
}

export function refill(node, ...children) {
  const focused = document.activeElement;
  fill(node, children);
  if (!focused.isConnected) twinOf(focused, node)?.focus({ preventScroll: true });
}

function twinOf(old, node) {
  const sameness = (each) => ["href", "name", "value"].map((name) => each.getAttribute(name));
  const wanted = old.id || sameness(old).join();
  const candidates = [...node.querySelectorAll(old.localName)];
  return candidates.find((each) => (each.id || sameness(each).join()) === wanted);
}
