// Each top-level topic has one colour, in the list and in every picture. base.css mixes it.

import { html } from "../common/dom.js";
import { addressWith } from "./address.js";

/** The custom properties that colour an element as the topic at this place in the list. */
export const colourOf = (topic, rank) => ({
  "--antheap-rank": rank,
  "--saturation": topic.other ? 0 : 1,
});

/** Each document's top-level topic and colour, by id. */
export const topicsByDocument = (topics) =>
  new Map(
    topics.flatMap((topic, rank) => {
      const entry = { topic, style: colourOf(topic, rank) };
      return topic.documents.map((id) => [id, entry]);
    }),
  );

/** A link that chooses the topic, behind a dot of its colour. */
export const topicTag = ({ topic, style }, lang) =>
  html(
    "a",
    { class: "tag", style, href: addressWith({ topic: topic.id, page: 1 }) },
    html("bdi", { lang }, topic.label),
  );
