// The ant heap's grid: where the ants left each document.

import { picture } from "../charts/frame.js";
import { html, svg } from "../common/dom.js";
import { topicTag, topicsByDocument } from "../page/colours.js";
import { counted } from "../page/words.js";

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const LARGEST = 680; // pixels

export function heapView({ reply, topic: chosen, collection }) {
  const topics = topicsByDocument(reply.clusters);
  const members = new Set(chosen?.documents ?? topics.keys());
  const cells = Map.groupBy(topics.keys(), (id) => String(reply.grid[id]));
  const side = Object.values(reply.grid).reduce((most, cell) => Math.max(most, ...cell), 0) + 1;
  const label = `${counted(topics.size, "result")} on ${counted(cells.size, "cell")} of the grid`;

  function draw(width, height) {
    const step = (height - 2) / side;
    const lines = Array.from({ length: side + 1 }, (_, index) => 1 + index * step);
    const grid = lines.map((at) => `M1 ${at}H${height - 1}M${at} 1V${height - 1}`).join("");
    const dots = [...cells.values()].flatMap((ids) =>
      ids.map((id, index) => {
        // Documents that share a cell are set out like a sunflower's seeds.
        const r = (0.4 * step) / Math.sqrt(ids.length === 1 ? 1 : 1.6 * ids.length);
        const reach = ids.length === 1 ? 0 : 1.2 * r * Math.sqrt(index + 0.5);
        const [column, row] = reply.grid[id].map((at) => 1 + (at + 0.5) * step);
        const cx = column + reach * Math.cos(index * GOLDEN_ANGLE);
        const cy = row + reach * Math.sin(index * GOLDEN_ANGLE);
        const { topic, style } = topics.get(id);
        const kind = members.has(id) ? "dot" : "dot faint";
        return svg("circle", { class: kind, cx, cy, r, style }, svg("title", {}, topic.label));
      }),
    );
    return [svg("path", { class: "rule", d: grid }), dots];
  }

  const heightAt = (width) => Math.min(width, LARGEST);
  const legend = [...new Set(topics.values())].map((each) => topicTag(each, collection.language));
  return [
    html(
      "p",
      { class: "caption" },
      "Ants carried the results about this grid, and dropped each among others like it. ",
      "Every dot is a result, and the heaps that grew became the topics.",
    ),
    html(
      "div",
      { class: "heap" },
      picture({ role: "img", "aria-label": label, heightAt }, draw),
      html("ul", { class: "legend" }, legend.map((tag) => html("li", {}, tag))),
    ),
  ];
}
