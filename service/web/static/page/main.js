// Loads what there is to choose from, then keeps the page in step with its address.

import { callForJson } from "../common/client.js";
import { html } from "../common/dom.js";
import { addressOf, readState, watchAddress } from "./address.js";
import { setUpForm, showForm, suggestFilters } from "./form.js";
import { homeView } from "./home.js";
import { connection } from "./key.js";
import { notice, problemNotice } from "./notices.js";
import { region } from "./region.js";
import { hideResults, obstacle, search, showResults, widget } from "./results.js";
import { counted } from "./words.js";

const byId = (id) => document.getElementById(id);
const drawSheet = region(byId("sheet"));

async function start() {
  const get = (path) => callForJson(connection, path);
  const choices = Object.assign(...(await Promise.all([get("collections"), get("algorithms")])));
  if (!choices.collections.length) return drawSheet(noCollections);

  let drawn;
  /** Polls bring replies that change nothing but the widget's progress bar. */
  function drawIfChanged() {
    const { reply, error } = widget;
    const now = JSON.stringify([location.search, reply?.hits, !reply?.clusters, error?.message]);
    if (now !== drawn) draw(choices);
    drawn = now;
  }
  function follow() {
    keepingFocus(() => {
      const state = readState();
      const collection = collectionOf(state, choices);
      showForm(state, collection);
      search(state, collection);
      drawIfChanged();
    });
  }
  setUpForm(choices);
  widget.addEventListener("antheap-change", () => keepingFocus(drawIfChanged));
  watchAddress(follow);
  addEventListener("addresschange", scrollToNewRecords);
  follow();
}

/** A name that is not listed is kept, so that the API's refusal explains it. */
function collectionOf(state, { collections }) {
  const named = collections.find(({ name }) => name === (state.collection || "default"));
  return named ?? (state.collection ? { name: state.collection, filters: [] } : collections[0]);
}

function draw(choices) {
  const state = readState();
  const collection = collectionOf(state, choices);
  const isHome = state.q === null;
  document.body.classList.toggle("compact", Boolean(!isHome || state.shelf || state.near));
  document.title = state.q ? `${state.q} – Antheap` : "Antheap";
  byId("brand").href = addressOf({ collection: state.collection });
  byId("tagline").textContent = collection.documents
    ? `${counted(collection.documents, "record")}, sorted into named topics as you search.`
    : "";

  const instead = !isHome && obstacle(state);
  drawSheet((signal) => (isHome ? homeView({ state, collection, signal }) : instead));
  if (isHome || instead) {
    hideResults();
    byId("announcement").textContent = widget.reply?.total === 0 ? "No results" : "";
  } else {
    byId("announcement").textContent = showResults(state, collection, choices.algorithms);
    suggestFilters(widget.reply?.clusters ?? []);
  }
}

const heading = () => byId(byId("results").hidden ? "main" : "heading");

/** If the control in use goes away, the keyboard continues from the new heading. */
function keepingFocus(change) {
  const hadFocus = document.activeElement !== document.body;
  change();
  const hasFocus =
    document.activeElement !== document.body && document.activeElement.checkVisibility();
  if (hadFocus && !hasFocus) heading().focus({ preventScroll: true });
}

/** A step to other records starts from their top. Back and Forward keep the browser's place. */
function scrollToNewRecords({ detail: before }) {
  const now = readState();
  const isNew = ["q", "size", "topic", "shelf", "near", "page"].some(
    (name) => now[name] !== before[name],
  );
  if (isNew && heading().getBoundingClientRect().top < 0) heading().scrollIntoView();
}

const noCollections = () =>
  notice("There is nothing to search yet", [
    "Add documents with ",
    html("code", {}, "antheap index PATH"),
    " and reload this page. If the library's collections are private, enter a key.",
  ]);

start().catch((error) => drawSheet(() => problemNotice(error, () => location.reload())));
