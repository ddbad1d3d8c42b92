// Numbers and names as the page writes them.

import { html } from "../common/dom.js";

const ALGORITHM_NAMES = {
  isodata: "ISODATA",
  forgy: "Forgy",
  kmeans: "Cosine k-means",
  aco: "Ant colony",
  "ant-heap": "Ant heap",
  "ant-forage": "Ant foraging",
};

export const algorithmName = (name) => ALGORITHM_NAMES[name] ?? name;

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const quoted = (text) => ["“", html("bdi", {}, text), "”"];

export const counted = (count, noun) =>
  `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

/** A measurement: three significant digits, or all of its whole ones. */
export const measured = (value) =>
  value.toLocaleString(undefined, {
    maximumSignificantDigits: 3,
    maximumFractionDigits: 0,
    roundingPriority: "morePrecision",
  });
