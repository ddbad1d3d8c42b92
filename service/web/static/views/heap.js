// The ant heap's grid: where the ants left each document.

import { picture } from "../charts/frame.js";
import { html, svg } from "../common/dom.js";
import { topicTag, topicsByDocument } from "../page/colours.js";
import { counted } from "../page/words.js";
import { caption } from "./parts.js";

const TALLEST = 560; // pixels
const BORDER = 2; // empty cells shown around the heaps

export function heapView({ reply, topic: chosen, collection }) {
  const topics = topicsByDocument(reply.clusters);
  const members = new Set(chosen?.documents ?? topics.keys());
  const [across, down] = [0, 1].map((axis) => span(Object.values(reply.grid), axis));
  const stepAt = (width) => Math.min((width - 1) / across.length, TALLEST / down.length);

  function draw(width) {
    const step = stepAt(width);
    const dot = ([id, { topic, style }]) => {
      const [x, y] = reply.grid[id];
      const centre = { cx: (x - across.first + 0.5) * step, cy: (y - down.first + 0.5) * step };
      const look = { class: members.has(id) ? "dot" : "dot faint", r: 0.4 * step, style };
      return svg("circle", { ...centre, ...look }, svg("title", {}, topic.label));
    };
    return [gridLines(across.length, down.length, step), [...topics].map(dot)];
  }

  const heightAt = (width) => Math.ceil(stepAt(width) * down.length) + 1;
  const label = `${counted(topics.size, "result")} in heaps on a grid, coloured by topic`;
  const legend = [...new Set(topics.values())].map((each) => topicTag(each, collection.language));
  return [
    caption(
      "Ants carried the results about this grid, and dropped each among others like it. ",
      "Every dot is a result, and the heaps that grew became the topics.",
    ),
    html(
      "ul",
      { class: "legend" },
      legend.map((tag) => html("li", {}, tag)),
    ),
    picture({ role: "img", "aria-label": label, heightAt }, draw),
  ];
}

/** The occupied part of one axis. */
function span(cells, axis) {
  const places = cells.map((cell) => cell[axis]);
  const first = Math.min(...places) - BORDER;
  return { first, length: Math.max(...places) + BORDER + 1 - first };
}

function gridLines(columns, rows, step) {
  const edges = (count) => Array.from({ length: count + 1 }, (_, index) => index * step + 0.5);
  const verticals = edges(columns).map((x) => `M${x} 0v${rows * step}`);
  const horizontals = edges(rows).map((y) => `M0 ${y}h${columns * step}`);
  return svg("path", { class: "rule", d: [...verticals, ...horizontals].join("") });
}
