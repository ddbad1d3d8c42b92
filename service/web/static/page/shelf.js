// Browses one of the whole collection's topics.

import { callForJson } from "../common/client.js";
import { html } from "../common/dom.js";
import { pathTo } from "../common/topics.js";
import { addressOf } from "./address.js";
import { hitPage, paging } from "./hits.js";
import { connection } from "./key.js";
import { action, deferred, notice } from "./notices.js";
import { counted } from "./words.js";

export const topicsPath = ({ name }) => `collections/${encodeURIComponent(name)}/topics`;

export const shelfAddress = (state, shelf) => addressOf({ collection: state.collection, shelf });

export function shelfView(scene) {
  const { state, collection, signal } = scene;
  const get = (rest, params) =>
    callForJson(connection, topicsPath(collection) + rest, { params, signal });
  return deferred(async () => {
    const path = pathTo((await get("", { wait: 0 })).clusters, state.shelf);
    if (!path.length) {
      const advice = "The collection's topics have been built again since this link was made.";
      return notice("This topic is gone", advice, action("See the topics", shelfAddress(state)));
    }
    const found = await get("/documents", { topic: state.shelf, ...paging(state) });
    const topic = path.at(-1);
    return shelfPage(scene, {
      trail: path.slice(0, -1),
      heading: html("bdi", { lang: collection.language }, topic.label),
      summary: `${counted(found.total, "record")}, the most typical first`,
      topics: topic.clusters,
      content: hitPage(found, collection.language),
    });
  });
}

/** Records under a heading, with links to broader topics (`trail`) and to related `topics`. */
export function shelfPage({ state, collection }, { trail, heading, summary, topics, content }) {
  const link = ({ id, label }, count) =>
    html(
      "a",
      { href: shelfAddress(state, id) },
      html("bdi", { lang: collection.language }, label),
      count,
    );
  const chip = (topic) =>
    html("li", {}, link(topic, [" ", html("small", {}, topic.size.toLocaleString())]));
  return html(
    "div",
    { class: "reading" },
    html(
      "nav",
      { class: "trail", "aria-label": "Broader topics" },
      html("a", { href: shelfAddress(state) }, "Topics in this collection"),
      trail.map((topic) => link(topic)),
    ),
    html(
      "div",
      { class: "heading" },
      html("div", {}, html("h2", {}, heading), html("p", {}, summary)),
    ),
    html("ul", { class: "chips" }, topics.map(chip)),
    content,
  );
}
