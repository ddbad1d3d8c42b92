// The page's whole state lives in its address, so Back, reload and shared links all work.

const DEFAULTS = {
  q: null, // null on the home page; empty matches everything
  collection: "",
  mode: "keywords",
  algorithm: "isodata",
  preset: "tuned",
  k: "",
  size: "200",
  from: "",
  to: "",
  view: "list",
  topic: "",
  page: "1",
  term: "",
  compare: "aco,forgy,isodata",
  shelf: "", // one of the whole collection's topics
  near: "", // a text, whose nearest shelves are searched
  threshold: "",
};

/** A filter is `filter.NAME` in the address, since a collection may declare any name. */
export const FILTER = "filter.";

/** The changes that leave one list of hits for another. */
export const NEW_HITS = { topic: "", page: "1", term: "" };

export const readState = () => ({
  ...DEFAULTS,
  ...Object.fromEntries(new URLSearchParams(location.search)),
});

/** The address of a state. Defaults are left out. */
export function addressOf(state) {
  const given = Object.entries(state).filter(([name, value]) =>
    name === "q" ? value !== null : value && String(value) !== DEFAULTS[name],
  );
  return location.pathname + (given.length ? `?${new URLSearchParams(given)}` : "");
}

/** The address of the present state with some changes. */
export const addressWith = (changes) => addressOf({ ...readState(), ...changes });

export const pageNumber = (state) => Math.max(1, Number.parseInt(state.page, 10) || 1);

/** Emits "addresschange", whose detail is the state before. */
export function go(address) {
  const detail = readState();
  if (address !== location.pathname + location.search) history.pushState(null, "", address);
  dispatchEvent(new CustomEvent("addresschange", { detail }));
}

/** Calls `show` for each new address, and follows this page's own links without a reload. */
export function watchAddress(show) {
  addEventListener("addresschange", show);
  addEventListener("popstate", show);
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    const { origin, pathname, search, hash } = new URL(link.getAttribute("href"), location);
    if (origin !== location.origin || pathname !== location.pathname || hash) return;
    event.preventDefault();
    go(pathname + search);
  });
}

/** The state's filters, as the API takes them. */
export function filtersOf(state) {
  const filters = Object.entries(state)
    .filter(([name, value]) => name.startsWith(FILTER) && value)
    .map(([name, value]) => [name.slice(FILTER.length), value]);
  const { from, to } = state;
  if (from || to) filters.push(["year", { gte: from || undefined, lte: to || undefined }]);
  return Object.fromEntries(filters);
}
