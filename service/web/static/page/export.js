// Saves a reply as a file. A plain link would not do, since it cannot carry a key.

import { html } from "../common/dom.js";

const KEEP_MS = 60_000; // the browser reads the file some time after the click

export async function save(response, name) {
  const href = URL.createObjectURL(await response.blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

export const fileName = (text, extension) =>
  `${
    text
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.slice(0, 8)
      .join("-") ?? "results"
  }.${extension}`;
