// The search form: it shows the address's state, and submitting it makes a new address.

import { fill, html } from "../common/dom.js";
import { FILTER, NEW_HITS, addressOf, addressWith, go, readState } from "./address.js";
import { algorithmName, capitalised } from "./words.js";

const PROMPTS = {
  keywords: "Any words",
  simple: "A title or an author",
  advanced: 'title:filter AND "low pass"',
};
const YEARS = { from: "From year", to: "To year" };

const form = document.querySelector("#search");
const options = form.querySelector("#options");
const opener = form.querySelector("#open-options");
const { elements } = form;

export function setUpForm({ collections, algorithms }) {
  fill(
    elements.collection,
    collections.map(({ name }) => new Option(name)),
  );
  fill(
    elements.algorithm,
    algorithms.map(({ name }) => new Option(algorithmName(name), name)),
  );
  document.querySelector("#collection-choice").hidden = collections.length < 2;
  form.hidden = false;

  for (const type of ["change", "restore"]) form.addEventListener(type, () => explain(algorithms));
  form.addEventListener("submit", submit);
  // The browser cannot point at a faulty field while it is folded away.
  options.addEventListener("invalid", () => unfoldOptions(true), { capture: true });
  opener.addEventListener("click", () => unfoldOptions(options.hidden));
  elements.collection.addEventListener("change", () => {
    const { q, mode } = readState();
    go(addressOf({ q, mode, collection: elements.collection.value }));
  });
}

export function showForm(state, collection) {
  fill(form.querySelector("#filters"), collection.filters.map(filterFields));
  for (const { name } of elements) {
    if (name) elements[name].value = state[name] ?? "";
  }
  elements.collection.value = collection.name;
  fill(form.querySelector("#active-filters"), activeFilters(state));
  form.dispatchEvent(new Event("restore"));
}

/** Offers the values that the present hits have, as a filter is typed. */
export function suggestFilters(topics) {
  for (const list of form.querySelectorAll("datalist")) {
    const counts = topics.flatMap((topic) => topic.facets[list.dataset.facet] ?? []);
    const values = new Set(counts.sort((a, b) => b.count - a.count).map(({ value }) => value));
    fill(
      list,
      [...values].map((value) => new Option(value)),
    );
  }
}

function submit(event) {
  event.preventDefault();
  const { view, compare } = readState();
  const given = Object.fromEntries(new FormData(form));
  if (!options.hidden) unfoldOptions(false);
  go(addressOf({ ...given, view, compare }));
}

function unfoldOptions(isOpen) {
  if (!isOpen && options.contains(document.activeElement)) opener.focus();
  options.hidden = !isOpen;
  opener.ariaExpanded = String(isOpen);
}

function explain(algorithms) {
  const algorithm = algorithms.find(({ name }) => name === elements.algorithm.value);
  form.querySelector("#algorithm-summary").textContent = algorithm?.summary;
  form.querySelector("#syntax").hidden = elements.mode.value !== "advanced";
  elements.size.max = algorithm?.max_size ?? "";
  elements.q.placeholder = PROMPTS[elements.mode.value] ?? "";
  elements.q.setAttribute("aria-describedby", elements.mode.value === "advanced" ? "syntax" : "");
}

function filterFields(facet, position) {
  if (facet === "year") {
    const year = ([name, label]) =>
      html("label", {}, label, html("input", { name, type: "number", min: 0, max: 9998 }));
    return html("div", { class: "years" }, Object.entries(YEARS).map(year));
  }
  const list = `values-${position}`;
  return [
    html(
      "label",
      {},
      capitalised(facet),
      html("input", { name: FILTER + facet, list, dir: "auto" }),
    ),
    html("datalist", { id: list, "data-facet": facet }),
  ];
}

function activeFilters(state) {
  const inForce = ([name, value]) =>
    value && (name.startsWith(FILTER) || Object.hasOwn(YEARS, name));
  return Object.entries(state)
    .filter(inForce)
    .map(([name, value]) => {
      const label = YEARS[name] ?? capitalised(name.slice(FILTER.length));
      const link = html(
        "a",
        { class: "removable", href: addressWith({ ...NEW_HITS, [name]: "" }) },
        html("span", { class: "unseen" }, "Remove the filter "),
        `${label}: `,
        html("bdi", {}, value),
      );
      return html("li", {}, link);
    });
}
