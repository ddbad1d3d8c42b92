// A page of hits, and the links to the other pages.

import { html } from "../common/dom.js";
import { addressWith, pageNumber } from "./address.js";
import { action, notice } from "./notices.js";

export const PAGE_SIZE = 10;
const AUTHORS_SHOWN = 4;

export const paging = (state) => ({
  offset: (pageNumber(state) - 1) * PAGE_SIZE,
  limit: PAGE_SIZE,
});

/** `tagOf(hit)` may give an element that names the hit's topic. */
export function hitPage({ hits, total, offset }, language, tagOf) {
  if (!hits.length) {
    const first = action("Go to the first page", addressWith({ page: 1 }));
    return notice("There is nothing on this page", "The list is shorter than that.", first);
  }
  const items = hits.map((hit) => hitItem(hit, language, tagOf?.(hit)));
  const pages = Math.ceil(total / PAGE_SIZE);
  return [html("ol", { class: "hits" }, items), pages > 1 && pager(offset / PAGE_SIZE + 1, pages)];
}

function hitItem(hit, lang, tag) {
  const title = hit.title || "Untitled";
  const href = webAddress(hit.url);
  const authors = hit.authors.slice(0, AUTHORS_SHOWN).join("; ");
  const byline = hit.authors.length > AUTHORS_SHOWN ? `${authors} et al.` : authors;
  const facts = [byline, hit.year, hit.type, hit.subjects.slice(0, 2).join(", ")].filter(Boolean);
  return html(
    "li",
    { dir: "auto" },
    html("h3", { lang }, href ? html("a", { href }, title) : title),
    hit.snippet && html("p", { class: "snippet", lang, dir: "auto" }, highlighted(hit.snippet)),
    html(
      "p",
      { class: "facts" },
      facts.map((fact) => [html("span", {}, html("bdi", {}, String(fact))), " "]),
      tag,
    ),
  );
}

/** A record's link may have any scheme, and `javascript:` would run here. */
function webAddress(url) {
  return /^https?:\/\//i.test(url) && URL.canParse(url) ? url : null;
}

/** Only the snippet's text and the places of its marks are kept. */
function highlighted(snippet) {
  const { body } = new DOMParser().parseFromString(snippet, "text/html");
  return [...body.childNodes].map(({ localName, textContent }) =>
    localName === "mark" ? html("mark", {}, textContent) : textContent,
  );
}

function pager(current, last) {
  const link = (page, text, attributes) =>
    html("a", { href: addressWith({ page }), ...attributes }, text);
  const shown = [...new Set([1, current - 1, current, current + 1, last])].filter(
    (page) => page >= 1 && page <= last,
  );
  return html(
    "nav",
    { class: "pager", "aria-label": "Pages" },
    current > 1 && link(current - 1, "Previous", { rel: "prev" }),
    shown.map((page, index) => [
      page > shown[index - 1] + 1 && html("span", {}, "…"),
      link(page, String(page), {
        "aria-label": `Page ${page}`,
        "aria-current": page === current && "page",
      }),
    ]),
    current < last && link(current + 1, "Next", { rel: "next" }),
  );
}
