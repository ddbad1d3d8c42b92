// Pieces that several views use.

import { html } from "../common/dom.js";

export const caption = (...text) => html("p", { class: "caption" }, text);

export const card = (title, ...content) =>
  html("section", { class: "card" }, html("h3", {}, title), content);

/** A bar for each row's `value`, between its `name` and its `text`. A row may have an `href`. */
export function bars(rows, style, lang) {
  const highest = Math.max(...rows.map(({ value }) => value));
  const item = (row) =>
    html(
      "li",
      { style: { ...style, ...row.style, "--share": row.value / highest } },
      html(
        row.href ? "a" : "span",
        { href: row.href, lang, dir: "auto", "aria-current": row.isCurrent && "true" },
        String(row.name),
      ),
      html("span", { class: "bar" }),
      html("span", { class: "figure" }, row.text),
    );
  return html("ol", { class: "bars" }, rows.map(item));
}
