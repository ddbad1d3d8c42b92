// Algorithms side by side on the reader's own query: time, variance and SSE as the hits grow.

import { lineChart, lineSample } from "../charts/lines.js";
import { call, runJob } from "../common/client.js";
import { fill, html } from "../common/dom.js";
import { NEW_HITS, addressWith, filtersOf, go } from "../page/address.js";
import { fileName, save } from "../page/export.js";
import { connection } from "../page/key.js";
import { deferred, problemNotice, progressIn } from "../page/notices.js";
import { algorithmName, counted, measured } from "../page/words.js";
import { caption, card } from "./parts.js";

const SIZES = [50, 100, 200, 500, 750]; // paper 1's
const MEASURES = {
  time_ms: "Time (ms)",
  variance: "Variance",
  sse: "Sum of squared errors",
};

export function compareView(scene) {
  const ranks = new Map(scene.algorithms.map(({ name }, rank) => [name, rank]));
  const chosen = scene.state.compare.split(",").filter((name) => ranks.has(name));
  return [
    caption(
      "Each algorithm sorts more and more of this search's top results. Lower is better in all ",
      "three charts; variance is that within topics, over that between them. ",
      otherPreset(scene.state),
    ),
    choiceOfAlgorithms(ranks, chosen),
    chosen.length && deferred((holder) => comparison(holder, chosen, ranks, scene)),
  ];
}

function otherPreset({ preset }) {
  const [other, name] = preset === "paper" ? ["tuned", "tuned"] : ["paper", "published"];
  const href = addressWith({ ...NEW_HITS, preset: other });
  return html("a", { href }, `Compare with the ${name} parameters`);
}

function choiceOfAlgorithms(ranks, chosen) {
  const change = ({ currentTarget }) => {
    const ticked = [...currentTarget.querySelectorAll(":checked")].map(({ value }) => value);
    go(addressWith({ compare: ticked.join() || "none" }));
  };
  const choice = ([value, rank]) =>
    html(
      "label",
      {},
      html("input", { type: "checkbox", value, checked: chosen.includes(value) }),
      algorithmName(value),
      lineSample(rank),
    );
  const attributes = { class: "choices", "aria-label": "Algorithms to compare", on: { change } };
  return html("fieldset", attributes, [...ranks].map(choice));
}

/** The published sizes; for a shorter list, even steps up to its length. */
function sizesFor(total) {
  const steps = SIZES.map((_, index) => Math.ceil((total * (index + 1)) / SIZES.length));
  return total >= SIZES.at(-1) ? SIZES : [...new Set(steps)];
}

async function comparison(holder, algorithms, ranks, { state, collection, reply, signal }) {
  const body = {
    query: state.q,
    collection: collection.name,
    mode: state.mode,
    filters: filtersOf(state),
    preset: state.preset,
    k: state.k || null,
    page_size: 0,
    algorithms,
    sizes: sizesFor(reply.total),
  };
  const run = (options) => runJob(connection, { path: "compare", body }, { signal, ...options });
  const { comparison: rows } = await run({ onReply: progressIn(holder, "Comparing…") });
  return [
    html("div", { class: "cards narrow" }, charts(rows, ranks)),
    table(rows),
    exportButton(run, state.q),
  ];
}

function charts(rows, ranks) {
  const runs = [...Map.groupBy(rows, ({ algorithm }) => algorithm)];
  return Object.entries(MEASURES).map(([measure, name]) => {
    const point = ({ algorithm, documents, [measure]: value }) => ({
      at: documents,
      value,
      title: `${algorithmName(algorithm)}, ${counted(documents, "document")}: ${measured(value)}`,
    });
    const series = runs.map(([each, own]) => ({ rank: ranks.get(each), points: own.map(point) }));
    const label = `${name} against number of documents. The table below has the figures.`;
    return card(name, lineChart(series, { label, title: "Documents" }));
  });
}

function table(rows) {
  const columns = { documents: "Documents", topics: "Topics", ...MEASURES };
  const headings = ["Algorithm", ...Object.values(columns)];
  const row = (run) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, algorithmName(run.algorithm)),
      Object.keys(columns).map((name) => html("td", {}, measured(run[name]))),
    );
  const head = html(
    "tr",
    {},
    headings.map((text) => html("th", { scope: "col" }, text)),
  );
  return html(
    "section",
    { class: "card scrolls", tabindex: 0, "aria-label": "The comparison's figures" },
    html("table", {}, html("thead", {}, head), html("tbody", {}, rows.map(row))),
  );
}

function exportButton(run, query) {
  const alert = html("div");
  async function click() {
    fill(alert);
    try {
      const { job } = await run(); // from the cache, unless the service has lost it
      const response = await call(connection, `jobs/${job.id}`, { params: { format: "csv" } });
      await save(response, fileName(`${query} comparison`, "csv"));
    } catch (error) {
      fill(alert, problemNotice(error, click));
    }
  }
  return [html("button", { type: "button", on: { click } }, "Save the table as CSV"), alert];
}
