// The hits, of the whole search or of the chosen topic, with a small map beside them.

import { html } from "../common/dom.js";
import { NEW_HITS, addressWith } from "../page/address.js";
import { topicTag, topicsByDocument } from "../page/colours.js";
import { PAGE_SIZE, hitPage, paging } from "../page/hits.js";
import { deferred } from "../page/notices.js";
import { topicMap } from "./map.js";
import { termBars } from "./terms.js";

const MORE_HITS = 5; // times as many

export function listView(scene) {
  const { reply, topic } = scene;
  const glance = reply.clusters?.some(({ other }) => !other) && [
    html("h3", {}, "Topic map"),
    topicMap(scene, () => 1.1),
    topic?.terms.length && [html("h3", {}, "Top terms"), termBars(topic.terms.slice(0, 6), scene)],
  ];
  return html(
    "div",
    { class: "listing" },
    html("div", {}, hits(scene)),
    html("div", { class: "glance" }, glance),
  );
}

function hits(scene) {
  const { state, widget, reply, topic, signal } = scene;
  const { offset, limit } = paging(state);
  if (!topic && offset === 0) {
    return page({ hits: reply.hits, offset, total: Math.min(reply.total, state.size) }, scene);
  }
  return deferred(
    async () => {
      const response = await widget.read("documents", { topic: topic?.id, offset, limit }, signal);
      return page(await response.json(), scene);
    },
    () => widget.reload(),
  );
}

function page(found, scene) {
  const { collection, reply, topic } = scene;
  const topics = topicsByDocument(topic ? [] : (reply.clusters ?? []));
  const tagOf = ({ id }) => topics.has(id) && topicTag(topics.get(id), collection.language);
  const isLast = found.offset + PAGE_SIZE >= found.total;
  return [hitPage(found, collection.language, tagOf), isLast && moreHits(scene)];
}

function moreHits({ state, algorithms, reply }) {
  const limit = algorithms.find(({ name }) => name === state.algorithm)?.max_size;
  const size = Math.min(state.size * MORE_HITS, reply.total, limit);
  if (!(size > state.size)) return null;
  return html(
    "p",
    { class: "aside" },
    `Only the top ${Number(state.size).toLocaleString()} results were sorted. `,
    html(
      "a",
      { href: addressWith({ ...NEW_HITS, size }) },
      `Sort the top ${size.toLocaleString()}`,
    ),
  );
}
