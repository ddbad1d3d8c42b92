// What the charts share: drawing at the width there is, and axes.

import { fill, html, svg } from "../common/dom.js";
import { measured } from "../page/words.js";

const MARGIN = { top: 10, right: 18, bottom: 42, left: 54 };

/**
 * An SVG drawn in real pixels, so that its text keeps its size on a phone.
 * `draw(width, height)` is called again whenever the width changes.
 */
export function picture({ heightAt, ...attributes }, draw) {
  const holder = html("div", { class: "picture" });
  let drawnAt = 0;
  const observer = new ResizeObserver(() => {
    const width = holder.clientWidth;
    if (!holder.isConnected) observer.disconnect();
    if (!width || width === drawnAt) return;
    drawnAt = width;
    const height = heightAt(width);
    const drawing = svg("svg", { width, height, ...attributes }, draw(width, height));
    requestAnimationFrame(() => fill(holder, drawing));
  });
  observer.observe(holder);
  return holder;
}

/** Round values from zero to `highest` or just past it. */
export function roundTicks(highest, leastStep = 0) {
  const rough = Math.max((highest || 1) / 4, leastStep);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * [1, 2, 5, 10].find((factor) => unit * factor >= rough);
  return Array.from({ length: Math.ceil((highest || 1) / step) + 1 }, (_, index) => index * step);
}

/**
 * A chart with axes. `across` has the `span` and `title` of the x axis, and `ticks(width)`,
 * which gives [value, text] pairs. `up` lists the y ticks. `draw(x, y)` gets both scales.
 */
export function chart({ label, across, up }, draw) {
  return picture({ role: "img", "aria-label": label, heightAt: () => 230 }, (width, height) => {
    const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
    const x = scale(across.span, [MARGIN.left, right]);
    const y = scale([0, up.at(-1)], [bottom, MARGIN.top]);
    const text = (content, attributes) => svg("text", attributes, content);
    return [
      up.map((value) => [
        svg("line", { class: "rule", x1: MARGIN.left, x2: right, y1: y(value), y2: y(value) }),
        text(tickText(value), { class: "up", x: MARGIN.left - 8, y: y(value) }),
      ]),
      across.ticks(width).map(([value, name]) => text(name, { x: x(value), y: bottom + 17 })),
      text(across.title, { x: (MARGIN.left + right) / 2, y: height - 5 }),
      draw(x, y),
    ];
  });
}

const tickText = (value) =>
  value >= 1e4 ? value.toLocaleString(undefined, { notation: "compact" }) : measured(value);

const scale =
  ([low, high], [from, to]) =>
  (value) =>
    from + ((value - low) / (high - low)) * (to - from);
