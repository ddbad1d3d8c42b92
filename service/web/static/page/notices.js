// What stands in for content that is late, missing or refused.

import { fill, html } from "../common/dom.js";
import { addressOf, addressWith, readState } from "./address.js";
import { askForKey } from "./key.js";

export const action = (text, href) => html("a", { class: "button", href }, text);

const button = (text, click) => html("button", { type: "button", on: { click } }, text);

export const notice = (title, advice, ...actions) =>
  html(
    "div",
    { class: "notice" },
    html("h2", {}, title),
    html("p", {}, advice),
    html("div", { class: "actions" }, actions),
  );

export function problemNotice(problem, retry) {
  const [advice, ...actions] = remedy(problem, retry);
  const title = problem.title ?? "Something went wrong";
  return html("div", { role: "alert" }, notice(title, advice, actions));
}

function remedy({ code, status, message, isPassing }, retry) {
  if (status === 401) {
    const advice = code === "key_required" ? "This library is not public." : message;
    return [advice, button("Enter a key", askForKey)];
  }
  if (code === "unknown_collection") {
    const advice = "It may have been renamed or removed, or it may need a key.";
    return [advice, action("Go to the home page", addressOf({})), button("Enter a key", askForKey)];
  }
  if (code === "invalid_query") {
    const instead = action("Search for these words instead", addressWith({ mode: "keywords" }));
    return [message.replace(/^query: /, ""), instead];
  }
  if (isPassing !== false) return [message, button("Try again", retry)];
  const { q, collection } = readState();
  return [message, action("Reset filters and options", addressOf({ q, collection }))];
}

export const placeholder = () =>
  html("div", { class: "placeholder" }, html("span", { class: "unseen" }, "Loading…"));

/** Gives a function that shows a job's progress in `holder`, from each reply. */
export function progressIn(holder, words) {
  const [text, bar] = [html("span"), html("progress")];
  const label = html("label", { class: "working" }, text, bar);
  return ({ job }) => {
    text.textContent = job.message ?? words;
    if (job.progress) bar.value = job.progress;
    if (!label.isConnected) fill(holder, label);
  };
}

/** An element that fills itself when `load` resolves, or says why it could not. */
export function deferred(load, retry) {
  const holder = html("div");
  async function attempt() {
    fill(holder, placeholder()).ariaBusy = "true";
    const content = await load(holder).catch((error) => problemNotice(error, retry ?? attempt));
    fill(holder, content).ariaBusy = null;
  }
  attempt();
  return holder;
}
