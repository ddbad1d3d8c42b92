// What a topic is made of: its top terms, years and facets, and one term's weight in each hit.

import { columnChart } from "../charts/columns.js";
import { html } from "../common/dom.js";
import { FILTER, NEW_HITS, addressWith } from "../page/address.js";
import { colourOf, topicTag } from "../page/colours.js";
import { capitalised, counted } from "../page/words.js";
import { bars, card } from "./parts.js";
import { weightsCard } from "./weights.js";

const TERMS_IN_OVERVIEW = 5;

export function termsView(scene) {
  const { reply, topic, collection } = scene;
  if (topic) {
    const terms = topic.terms.length && card("Top terms", termBars(topic.terms, scene));
    return [
      html("div", { class: "cards" }, terms, yearsCard([topic], scene)),
      weightsCard(scene),
      html("div", { class: "cards narrow" }, facetCards(scene)),
    ];
  }
  const overview = reply.clusters.map((each, rank) => {
    const terms = termBars(each.terms.slice(0, TERMS_IN_OVERVIEW), { ...scene, path: [each] });
    return card(topicTag({ topic: each, style: colourOf(each, rank) }, collection.language), terms);
  });
  return [
    weightsCard(scene),
    yearsCard(reply.clusters, scene),
    html("div", { class: "cards narrow" }, overview),
  ];
}

const sceneColour = ({ reply, path: [top] }) => top && colourOf(top, reply.clusters.indexOf(top));

/** Each term links to its weight across the documents. */
export function termBars(terms, scene) {
  const rows = terms.map(({ stem, word, weight }) => ({
    name: word,
    value: weight,
    text: weight.toFixed(3),
    href: addressWith({ view: "terms", term: stem, page: 1 }),
    isCurrent: stem === scene.state.term,
  }));
  return bars(rows, sceneColour(scene), scene.collection.language);
}

function yearsCard(topics, scene) {
  const counts = new Map();
  for (const { value, count } of topics.flatMap(({ facets }) => facets.year ?? [])) {
    counts.set(value, (counts.get(value) ?? 0) + count);
  }
  if (!counts.size) return null;
  const columns = [...counts]
    .sort(([year], [other]) => year - other)
    .map(([at, value]) => ({
      at,
      value,
      title: `${at}: ${counted(value, "result")}`,
      style: sceneColour(scene),
    }));
  const label = `Results by year. ${columns.map(({ title }) => title).join(", ")}`;
  const span = [columns[0].at, columns.at(-1).at];
  return card("Years", columnChart(columns, { label, title: "Year", span, leastStep: 1 }));
}

/** Each value links to the search filtered by it. */
function facetCards(scene) {
  const facets = Object.entries(scene.topic.facets).filter(([name]) => name !== "year");
  return facets.map(([name, counts]) => {
    const rows = counts.map(({ value, count }) => ({
      name: value,
      value: count,
      text: count.toLocaleString(),
      href: addressWith({ ...NEW_HITS, view: "list", [FILTER + name]: value }),
    }));
    return rows.length && card(capitalised(name), bars(rows, sceneColour(scene)));
  });
}
