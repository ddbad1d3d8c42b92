// One term's weight in each of the hits, which shows the topics that it belongs to.

import { columnChart } from "../charts/columns.js";
import { html } from "../common/dom.js";
import { addressWith, go } from "../page/address.js";
import { topicsByDocument } from "../page/colours.js";
import { deferred } from "../page/notices.js";
import { counted, quoted } from "../page/words.js";
import { bars, caption, card } from "./parts.js";

const HEAVIEST = 5;

export function weightsCard(scene) {
  const { state, reply, topic, widget, signal } = scene;
  const known = [topic ?? [], reply.clusters].flat().flatMap(({ terms }) => terms);
  const term = state.term || known[0]?.stem;
  const word = known.find(({ stem }) => stem === term)?.word ?? term;
  const weights = async () => {
    try {
      const response = await widget.read("weights", { term }, signal);
      return figure((await response.json()).documents, word, scene);
    } catch (error) {
      if (error.code !== "invalid_term") throw error;
      return caption("Give a single word. Very common ones, such as “the”, have no weight.");
    }
  };
  return card("A term's weight across the results", termForm(word), term && deferred(weights));
}

function termForm(word) {
  const field = html("input", { id: "term", value: word, dir: "auto", required: true });
  const submit = (event) => {
    event.preventDefault();
    go(addressWith({ term: field.value.trim() }));
  };
  return html(
    "form",
    { class: "inline", on: { submit } },
    html("label", {}, "Term", field),
    html("button", {}, "Show"),
  );
}

function figure(documents, word, { reply, topic, collection }) {
  const topics = topicsByDocument(reply.clusters);
  const members = new Set(topic?.documents ?? topics.keys());
  const ranks = new Map([...topics.keys()].map((id, index) => [id, index + 1]));
  const columns = documents
    .filter(({ id, weight }) => weight > 0 && topics.has(id))
    .map(({ id, title, weight }) => ({
      at: ranks.get(id),
      value: weight,
      name: title || "Untitled",
      text: weight.toFixed(2),
      title: `${title}: ${weight.toFixed(2)}`,
      style: topics.get(id).style,
      isFaint: !members.has(id),
    }));
  if (!columns.length) {
    return caption(
      quoted(word),
      " has no weight here. The query's own words, and rare ones, get none.",
    );
  }
  const label = `The weight of ${word} in each result. The heaviest are listed below.`;
  const heaviest = columns.toSorted((a, b) => b.value - a.value).slice(0, HEAVIEST);
  return [
    caption(
      quoted(word),
      ` has weight in ${columns.length.toLocaleString()} of ${counted(documents.length, "result")}.`,
    ),
    columnChart(columns, { label, title: "Results, grouped by topic", span: [1, ranks.size] }),
    html("div", { class: "heaviest" }, bars(heaviest, {}, collection.language)),
  ];
}
