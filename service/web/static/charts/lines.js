// A line for each series. Markers and dashes tell them apart where colour cannot.

import { html, svg } from "../common/dom.js";
import { chart, roundTicks } from "./frame.js";

const MARKERS = [
  "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "m-3.5-3.5h7v7h-7z",
  "m0-5l5 9h-10z",
  "m0-5l5 5l-5 5l-5-5z",
  "m0 5l5-9h-10z",
  "m-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z",
];
const DASHES = ["none", "7 4", "2 4"];

/** Each series has a `rank`, which sets its look, and `points` with `at`, `value` and `title`. */
export function lineChart(series, { label, title }) {
  const points = series.flatMap((each) => each.points);
  const marks = roundTicks(Math.max(...points.map(({ at }) => at)), 1);
  const ticks = () => marks.map((at) => [at, at.toLocaleString()]);
  const across = { span: [0, marks.at(-1)], title, ticks };
  const up = roundTicks(Math.max(...points.map(({ value }) => value)));
  return chart({ label, across, up }, (x, y) =>
    series.map(({ rank, points }) => {
      const placed = points.map(({ at, value, title }) => ({ at: [x(at), y(value)], title }));
      return line(
        rank,
        placed.map(({ at }) => at),
        placed,
      );
    }),
  );
}

/** A sample of a series' look, for a legend. */
export const lineSample = (rank) =>
  html(
    "span",
    { "aria-hidden": "true" },
    svg(
      "svg",
      { width: 34, height: 12 },
      line(
        rank,
        [
          [0, 6],
          [34, 6],
        ],
        [{ at: [17, 6] }],
      ),
    ),
  );

function line(rank, corners, markers) {
  const marker = ({ at, title }) =>
    svg("path", { d: `M${at}${MARKERS[rank % MARKERS.length]}` }, svg("title", {}, title));
  return svg(
    "g",
    { class: "series", style: { "--antheap-rank": rank } },
    svg("polyline", {
      points: corners.join(" "),
      "stroke-dasharray": DASHES[rank % DASHES.length],
    }),
    markers.map(marker),
  );
}
