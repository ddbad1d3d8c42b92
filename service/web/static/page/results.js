// The results of a search. The widget runs the job; everything here is drawn from its reply.

import "../../widget.js";
import { fill, html } from "../common/dom.js";
import { pathTo } from "../common/topics.js";
import { compareView } from "../views/compare.js";
import { heapView } from "../views/heap.js";
import { listView } from "../views/list.js";
import { mapView } from "../views/map.js";
import { termsView } from "../views/terms.js";
import { addressOf, addressWith, filtersOf, go } from "./address.js";
import { fileName, save } from "./export.js";
import { PAGE_SIZE } from "./hits.js";
import { connection } from "./key.js";
import { action, notice, placeholder, problemNotice } from "./notices.js";
import { refill, region } from "./region.js";
import { algorithmName, counted, quoted } from "./words.js";

const VIEWS = [
  { name: "list", title: "Results", draw: listView },
  { name: "map", title: "Map", draw: mapView },
  { name: "terms", title: "Details", draw: termsView },
  { name: "heap", title: "Ant heap", draw: heapView, isOffered: (reply) => reply?.grid },
  { name: "compare", title: "Compare", draw: compareView },
];

const byId = (id) => document.getElementById(id);
const drawView = region(byId("view"));

export const widget = document.querySelector("antheap-topics");

widget.addEventListener("antheap-select", ({ detail }) =>
  go(addressWith({ topic: detail.topic?.id, page: 1, term: "" })),
);
// Searching again for the same thing leaves the address as it is, but should mend a failure.
document.addEventListener("submit", () => widget.error && widget.reload());
byId("export").addEventListener("click", ({ target }) => target.value && exportAs(target.value));

/** Asks the widget for the state's search. It sends nothing if that has not changed. */
export function search(state, collection) {
  const { q: query, mode, algorithm, size, k, preset } = state;
  const parameters = { filters: filtersOf(state), preset, page_size: PAGE_SIZE };
  const { name, language } = collection;
  Object.assign(widget, { query, mode, algorithm, size, k, parameters, language });
  Object.assign(widget, { collection: name, token: connection.token });
  widget.update();
  widget.selected = state.topic;
}

/** What takes the results' place when there are none. */
export function obstacle(state) {
  if (widget.error && !widget.reply) return problemNotice(widget.error, () => widget.reload());
  if (widget.reply?.total !== 0) return null;
  const { q, mode, collection } = state;
  const isFiltered = Object.keys(filtersOf(state)).length > 0;
  return notice(
    "No results",
    "A record must match every word and filter. Check the spelling, or use fewer or broader words.",
    isFiltered && action("Remove the filters", addressOf({ q, mode, collection })),
    mode === "simple" && action("Search the full text", addressWith({ mode: "keywords" })),
    action("Browse the topics", addressOf({ collection })),
  );
}

export function hideResults() {
  byId("results").hidden = true;
  drawView();
}

/** Draws the results, and gives a sentence that sums them up. */
export function showResults(state, collection, algorithms) {
  const { reply, error } = widget;
  const path = pathTo(reply?.clusters, state.topic);
  const scene = { state, collection, algorithms, widget, reply, path, topic: path.at(-1) };
  const views = VIEWS.filter(({ isOffered }) => !isOffered || isOffered(reply));
  const view = views.find(({ name }) => name === state.view) ?? VIEWS[0];
  const [heading, summary] = headline(scene, error);

  byId("results").hidden = false;
  fill(byId("heading"), heading);
  fill(byId("summary"), summary);
  refill(byId("trail"), trail(scene));
  refill(
    byId("tabs"),
    views.map((each) => tab(each, each === view)),
  );
  fill(byId("alert"), reply?.clusters && state.topic && !scene.topic && lostTopic());
  for (const button of byId("export").querySelectorAll("button"))
    button.disabled = !reply?.clusters;

  // Only the whole list can be shown before the topics, or in spite of their failure.
  const needsTopics = view.name !== "list" || state.topic;
  drawView((signal) => {
    if (reply?.clusters || (reply && !needsTopics)) return view.draw({ ...scene, signal });
    return error ? problemNotice(error, () => widget.reload()) : placeholder();
  });
  return `${byId("heading").textContent}. ${byId("summary").textContent}`;
}

function headline({ state, collection, reply, topic }, error) {
  if (!reply) return ["Searching…"];
  if (topic) {
    const phrase = (text) => html("bdi", { lang: collection.language }, text);
    const others = topic.phrases.map((text) => [" · ", phrase(text)]);
    return [phrase(topic.label), [counted(topic.size, "result"), others]];
  }
  const heading = [counted(reply.total, "result"), state.q && [" for ", quoted(state.q)]];
  if (!reply.clusters) return [heading, error ? "No topics" : "Finding topics…"];
  const named = reply.clusters.filter(({ other }) => !other);
  if (!named.length) return [heading, "These results do not fall into topics"];
  const topics = counted(named.length, "topic");
  const scope =
    reply.clustered < reply.total ? ` in the top ${reply.clustered.toLocaleString()}` : "";
  return [heading, `${topics}${scope} · ${algorithmName(state.algorithm)}`];
}

function trail({ path, collection }) {
  const step = (topic, text) =>
    html("a", { href: addressWith({ topic, page: 1, term: "" }) }, text);
  const label = (topic) => html("bdi", { lang: collection.language }, topic.label);
  return (
    path.length && [step("", "All topics"), path.slice(0, -1).map((t) => step(t.id, label(t)))]
  );
}

function tab({ name, title }, isCurrent) {
  const href = addressWith({ view: name, page: 1 });
  return html("a", { id: `tab-${name}`, href, "aria-current": isCurrent && "page" }, title);
}

const lostTopic = () =>
  html("p", { class: "aside" }, "The linked topic is not among these results, so all are shown.");

async function exportAs(format) {
  const topic = pathTo(widget.reply?.clusters, widget.selected).at(-1);
  fill(byId("alert"));
  try {
    const response = await widget.read("export", { format, topic: topic?.id });
    await save(response, fileName(topic?.label ?? widget.query, format));
  } catch (error) {
    fill(
      byId("alert"),
      problemNotice(error, () => exportAs(format)),
    );
  }
}
