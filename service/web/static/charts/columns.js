// Columns at whole-numbered places, such as years or ranks.

import { svg } from "../common/dom.js";
import { chart, roundTicks } from "./frame.js";

const TICK_ROOM = 70; // pixels
const WIDEST = 44;

/** Each column has `at`, `value`, `title`, `style` and perhaps `isFaint`. */
export function columnChart(columns, { label, title, span: [first, last], leastStep }) {
  const ticks = (width) => {
    const rough = ((last - first + 1) * TICK_ROOM) / width;
    const step = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find((each) => each >= rough) ?? 5000;
    const places = Array.from({ length: last - first + 1 }, (_, index) => first + index);
    return places.filter((at) => at % step === 0).map((at) => [at, String(at)]);
  };
  const across = { span: [first - 0.5, last + 0.5], title, ticks };
  const up = roundTicks(Math.max(...columns.map(({ value }) => value)), leastStep);
  return chart({ label, across, up }, (x, y) => {
    const width = Math.min(WIDEST, Math.max(1, 0.8 * (x(1) - x(0))));
    return columns.map(({ at, value, title, style, isFaint }) => {
      const box = { x: x(at) - width / 2, y: y(value), width, height: y(0) - y(value) };
      const kind = isFaint ? "column faint" : "column";
      return svg("rect", { class: kind, style, ...box }, svg("title", {}, title));
    });
  });
}
