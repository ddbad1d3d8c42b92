// The widget's contents: the tree of topics, and what stands in for it until it arrives.

import { html, setAttributes } from "../common/dom.js";

export const MESSAGES = {
  all: "All topics",
  other: "Other topics",
  subtopics: "Subtopics of",
  working: "Finding topics…",
  empty: "No results to sort into topics.",
  retry: "Try again",
};

const CHOICE = "[part~=topic]";

export function topicTree({ clusters, clustered }, { messages, language, choose }) {
  function choice(topic, label, size) {
    return html(
      "button",
      { type: "button", part: "topic", value: topic?.id, on: { click: () => choose(topic) } },
      html("span", { part: topic && !topic.other ? "marker" : "marker plain" }),
      html("bdi", { part: "label", lang: topic && !topic.other && language }, label),
      " ",
      html("span", { part: "count" }, size.toLocaleString()),
    );
  }

  function item(topic, style) {
    const label = topic.other ? messages.other : topic.label;
    const row = html("div", {}, choice(topic, label, topic.size));
    if (!topic.clusters?.length) return html("li", { style }, row);
    const toggle = html("button", {
      type: "button",
      part: "toggle",
      "aria-label": `${messages.subtopics} ${label}`,
      "aria-expanded": "false",
      on: { click: () => unfold(row, toggle.ariaExpanded === "false") },
    });
    row.append(toggle);
    const subtopics = topic.clusters.map((subtopic) => item(subtopic));
    return html("li", { style }, row, html("ul", { hidden: true }, subtopics));
  }

  return html(
    "ul",
    { part: "list" },
    html("li", {}, html("div", {}, choice(null, messages.all, clustered))),
    clusters.map((topic, rank) => item(topic, { "--antheap-rank": rank })),
  );
}

/** Marks the last topic of `path` and unfolds down to it, in place, so that focus stays put. */
export function markChosen(tree, path) {
  const ids = path.map((topic) => topic.id);
  for (const button of tree.querySelectorAll(CHOICE)) {
    const isChosen = button.value === (ids.at(-1) ?? "");
    setAttributes(button, { "aria-pressed": String(isChosen) });
    button.part.toggle("chosen", isChosen);
    if (ids.includes(button.value)) unfold(button.parentNode, true);
  }
}

function unfold(row, isOpen) {
  if (!row.nextSibling) return;
  row.lastChild.ariaExpanded = String(isOpen);
  row.nextSibling.hidden = !isOpen;
}

export const progressBar = (job, messages) =>
  html("progress", { "aria-label": messages.working, value: job?.progress || null });

export const retryButton = (messages, click) =>
  html("button", { type: "button", part: "retry", on: { click } }, messages.retry);
