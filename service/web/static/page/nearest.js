// Retrieval by topic: the records most like a text, from the collection's topics nearest to it.

import { callForJson } from "../common/client.js";
import { html } from "../common/dom.js";
import { addressOf, go } from "./address.js";
import { hitPage, paging } from "./hits.js";
import { connection } from "./key.js";
import { deferred, notice } from "./notices.js";
import { shelfPage, topicsPath } from "./shelf.js";
import { counted, quoted } from "./words.js";

export function nearestView(scene) {
  const { state, collection, signal } = scene;
  const body = { query: state.near, threshold: state.threshold || undefined, ...paging(state) };
  return deferred(async () => {
    const found = await callForJson(connection, `${topicsPath(collection)}/search`, {
      body,
      signal,
    });
    const hits = found.total
      ? hitPage(found, collection.language)
      : notice("No record is similar enough", "Lower the least similarity, or say more.");
    return shelfPage(scene, {
      trail: [],
      heading: ["Topics nearest to ", quoted(state.near)],
      summary: `${counted(found.total, "record")}, the most similar first`,
      topics: found.topics.filter(({ size }) => size),
      content: [nearestForm(state, found.threshold), hits],
    });
  });
}

/** Once there are results, it also offers the threshold that they were cut at. */
export function nearestForm({ collection, near, threshold }, cutAt) {
  const submit = (event) => {
    event.preventDefault();
    go(addressOf({ collection, ...Object.fromEntries(new FormData(event.target)) }));
  };
  const text = { name: "near", value: near, dir: "auto", maxlength: 1000, required: true };
  const least = { name: "threshold", value: threshold, type: "number", min: 0, max: 1, step: 0.01 };
  return html(
    "form",
    { class: "inline", on: { submit } },
    html("label", {}, "Topics nearest to", html("input", { ...text, placeholder: "A few words" })),
    near &&
      html(
        "label",
        {},
        "Least similarity",
        html("input", { ...least, placeholder: cutAt.toFixed(2) }),
      ),
    html("button", {}, "Find"),
  );
}
