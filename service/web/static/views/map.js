// The topic map: a cell for each topic, as large as its membership, beside those most like it.

import { between, divide } from "../charts/cells.js";
import { LINE_HEIGHT, fitText } from "../charts/fitting.js";
import { picture } from "../charts/frame.js";
import { html, svg } from "../common/dom.js";
import { addressWith } from "../page/address.js";
import { colourOf } from "../page/colours.js";
import { counted } from "../page/words.js";
import { caption } from "./parts.js";

const CORNER = 12; // pixels
const HINTS = { most: 4, height: 18, leastWidth: 170 }; // subtopics, named under a label

export const mapView = (scene) => [
  caption(
    "A cell's area is its topic's size, and similar topics lie close together. ",
    "Choose a cell to go into its subtopics, and then to its results.",
  ),
  topicMap(scene, (width) => (width < 600 ? 1.25 : 0.54)),
];

/** Shows the chosen topic's subtopics, or if it has none, the topic among its siblings. */
export function topicMap({ reply, path, topic: chosen, collection }, shapeAt) {
  const parent = path.findLast(({ clusters }) => clusters.length);
  const topics = parent?.clusters ?? reply.clusters;
  const colour = (topic, rank) =>
    parent
      ? { ...colourOf(path[0], reply.clusters.indexOf(path[0])), "--shade": (rank % 5) - 2 }
      : colourOf(topic, rank);
  const heightAt = (width) => Math.round(width * shapeAt(width));
  return picture({ class: "map", role: "group", "aria-label": "Topic map", heightAt }, (w, h) =>
    divide(topics, w, h).map((cell, rank) => {
      const topic = topics[rank];
      const name = `${topic.label}, ${counted(topic.size, "result")}`;
      const view = topic.clusters.length ? {} : { view: "list" };
      const link = {
        href: addressWith({ topic: topic.id, page: 1, term: "", ...view }),
        style: colour(topic, rank),
        "aria-label": name,
        "aria-current": topic === chosen && "true",
      };
      const shape = svg("path", { d: rounded(cell.corners) });
      return svg("a", link, svg("title", {}, name), shape, label(topic, cell, collection.language));
    }),
  );
}

function rounded(corners) {
  const towards = (corner, other) => {
    const length = Math.hypot(other[0] - corner[0], other[1] - corner[1]);
    return between(corner, other, Math.min(0.5, CORNER / length));
  };
  const turns = corners.map((corner, index) => {
    const [before, after] = [corners.at(index - 1), corners[(index + 1) % corners.length]];
    return `${index ? "L" : "M"}${towards(corner, before)}Q${corner} ${towards(corner, after)}`;
  });
  return turns.length ? `${turns.join("")}Z` : "";
}

function label(topic, cell, lang) {
  const { size, width, height, lines, spare } = fitText(topic.label, cell) ?? {};
  if (!size) return null; // the tooltip still names it
  const text = html(
    "div",
    { style: { "font-size": `${size}px`, "line-height": LINE_HEIGHT, "--lines": lines } },
    html("bdi", { lang }, topic.label),
    " ",
    html("small", {}, topic.size.toLocaleString()),
    width >= HINTS.leastWidth && hints(topic, spare, lang),
  );
  const [x, y] = [cell.centre[0] - width / 2, cell.centre[1] - height / 2];
  return svg("foreignObject", { x, y, width, height }, text);
}

function hints({ clusters }, room, lang) {
  const count = Math.min(HINTS.most, Math.floor(room / HINTS.height) - 1);
  const named = clusters.filter(({ other }, index) => !other && index < count);
  const names = named.map(({ label }) => html("bdi", { lang }, label));
  return names.length && html("p", {}, names);
}
