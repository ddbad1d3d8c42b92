// Fits a label, with one more line below it, into a cell of the map.

import { innerBox } from "./cells.js";

export const LINE_HEIGHT = 1.2;

const FONT_SIZES = [22, 19, 17, 15, 14, 13, 12, 11]; // pixels
const ASPECTS = [2.4, 1.6, 1.1, 0.8]; // of the boxes that a label may take
const FILL = 0.92; // of a box's width
const GAP = 2; // between cells
const LEAST_WIDTH = 30;
const BREAKS = /(?<=[\s\-\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}])/u;

const ruler = new OffscreenCanvas(1, 1).getContext("2d");

/**
 * The largest type `size`, and a box of `width`, `height` and `lines`, that hold all the text with
 * `spare` pixels below. Failing that, the box that holds most of it; or nothing.
 */
export function fitText(text, cell) {
  const sizes = FONT_SIZES.filter((size) => size <= 11 + Math.sqrt(cell.area) / 26);
  const padded = ([width, height]) => [FILL * width - GAP, height]; // lines have leading of their own
  const boxes = ASPECTS.map((aspect) => padded(innerBox(cell, aspect)));
  const roomiest = boxes.toSorted((a, b) => b[0] * b[1] - a[0] * a[1]);
  const whole = sizes.flatMap((size) => roomiest.map((box) => setting(text, size, box)));
  const cut = boxes
    .map((box) => setting(text, FONT_SIZES.at(-1), box))
    .sort((a, b) => b.width * b.lines - a.width * a.lines);
  return (
    whole.find(({ spare }) => spare >= 0) ??
    cut.find(({ width, lines }) => lines > 0 && width >= LEAST_WIDTH)
  );
}

function setting(text, size, [width, height]) {
  const lines = Math.floor(height / (size * LINE_HEIGHT)) - 1;
  const spare = (lines - linesOf(text, size, width)) * size * LINE_HEIGHT;
  return { size, width, height, lines, spare };
}

/** About how many lines the browser will break the text into. Infinite if a word is too long. */
function linesOf(text, size, width) {
  ruler.font = `500 ${size}px system-ui, sans-serif`; // as the style sheets have it
  const pieces = text.split(BREAKS);
  const overflows = (line) => ruler.measureText(line.trim()).width > width;
  if (pieces.some(overflows)) return Infinity;
  let [lines, line] = [1, ""];
  for (const piece of pieces) {
    if (overflows(line + piece)) [lines, line] = [lines + 1, ""];
    line += piece;
  }
  return lines;
}
