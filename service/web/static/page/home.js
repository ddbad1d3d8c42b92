// The first visit: queries to try, and the collection's own topics.

import { callForJson, runJob } from "../common/client.js";
import { html } from "../common/dom.js";
import { addressOf } from "./address.js";
import { colourOf } from "./colours.js";
import { connection } from "./key.js";
import { nearestForm, nearestView } from "./nearest.js";
import { deferred, notice, progressIn } from "./notices.js";
import { shelfAddress, shelfView, topicsPath } from "./shelf.js";
import { counted } from "./words.js";

const SAMPLE = 1500; // records that stand in for a collection whose topics were never built
const SUGGESTIONS = 5;
const SUBTOPICS = 4;

export function homeView(scene) {
  const { state, collection } = scene;
  if (state.near) return nearestView(scene);
  if (state.shelf) return shelfView(scene);
  if (collection.documents === 0) {
    const command = html("code", {}, `antheap index PATH --collection ${collection.name}`);
    return notice("This collection is empty", ["Add documents with ", command, "."]);
  }
  return deferred(async (holder) => {
    const shelves = (await builtTopics(scene)) ?? (await sampledTopics(scene, holder));
    const topics = shelves.topics.filter(({ other }) => !other);
    return topics.length && [suggestions(topics, scene), overview({ ...shelves, topics }, scene)];
  });
}

async function builtTopics({ state, collection, signal }) {
  const options = { params: { wait: 0 }, signal };
  const reply = await callForJson(connection, topicsPath(collection), options).catch((error) => {
    // They were never built, or this reader may see only a part of the collection.
    if (![403, 404].includes(error.status)) throw error;
  });
  if (!reply?.clusters) return null;
  return {
    topics: reply.clusters,
    scope: `All ${counted(reply.total, "record")}`,
    addressFor: ({ id }) => shelfAddress(state, id),
    search: nearestForm(state),
  };
}

async function sampledTopics({ state, collection, signal }, holder) {
  const body = { collection: collection.name, size: SAMPLE, page_size: 0 };
  const options = { signal, onReply: progressIn(holder, "Finding this collection's topics…") };
  const reply = await runJob(connection, { path: "search", body }, options);
  const { clusters, clustered, total } = reply;
  return {
    topics: clusters,
    scope: `${clustered < total ? "From the first" : "All"} ${counted(clustered, "record")}`,
    addressFor: ({ id }) =>
      addressOf({ q: "", collection: state.collection, size: SAMPLE, topic: id }),
  };
}

/** A large topic's label finds enough hits to have topics of its own. */
function suggestions(topics, { state, collection }) {
  const suggestion = ({ label: q }) => {
    const href = addressOf({ q, collection: state.collection });
    return html("li", {}, html("a", { href, lang: collection.language }, q));
  };
  return html(
    "nav",
    { class: "suggestions", "aria-label": "Queries to try" },
    html("span", {}, "Try"),
    html("ul", { class: "chips" }, topics.slice(0, SUGGESTIONS).map(suggestion)),
  );
}

function overview({ topics, scope, addressFor, search }, { collection }) {
  const link = (topic) =>
    html("a", { href: addressFor(topic), lang: collection.language }, topic.label);
  const shelf = (topic, rank) => {
    const subtopics = topic.clusters.filter(({ other }) => !other).slice(0, SUBTOPICS);
    const lines = subtopics.length ? subtopics.map(link) : topic.phrases;
    return html(
      "li",
      { class: "shelf", dir: "auto", style: colourOf(topic, rank) },
      html("h3", {}, link(topic)),
      html("p", {}, html("bdi", {}, counted(topic.size, "record"))),
      html(
        "ul",
        {},
        lines.map((line) => html("li", {}, line)),
      ),
    );
  };
  return html(
    "section",
    { class: "overview" },
    html("header", {}, html("h2", {}, "Topics in this collection"), html("p", {}, scope), search),
    html("ul", { class: "shelves" }, topics.map(shelf)),
  );
}
