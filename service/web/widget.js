// <antheap-topics>: the topics of a query, or of hits that the host supplies. See docs/page.md.

import { OWN_SERVICE, call, runJob } from "./static/common/client.js";
import { fill, html } from "./static/common/dom.js";
import { pathTo } from "./static/common/topics.js";
import { MESSAGES, markChosen, progressBar, retryButton, topicTree } from "./static/widget/list.js";
import { STYLES } from "./static/widget/styles.js";

const ATTRIBUTES = ["service", "query", "collection", "mode", "algorithm", "size", "k", "language"];
const PROPERTIES = ["documents", "parameters", "token", "messages"];

class TopicsElement extends HTMLElement {
  static observedAttributes = [...ATTRIBUTES, "token"];

  // Attributes are properties too, and a change to any of them schedules one update.
  static {
    for (const name of ATTRIBUTES) {
      Object.defineProperty(this.prototype, name, {
        get() {
          return this.getAttribute(name);
        },
        set(value) {
          if (value === null || value === undefined) this.removeAttribute(name);
          else this.setAttribute(name, value);
        },
      });
    }
    for (const name of PROPERTIES) {
      Object.defineProperty(this.prototype, name, {
        get() {
          return this.#properties[name];
        },
        set(value) {
          this.#properties[name] = value;
          this.#schedule();
        },
      });
    }
  }

  #properties = {};
  #status = html("p", { role: "status", part: "status" });
  #body = html("div");
  #isScheduled = false;
  #asked = null; // what the topics on show answer, as JSON
  #running = new AbortController();
  #reply = null;
  #error = null;
  #selected = null;

  constructor() {
    super();
    fill(this.attachShadow({ mode: "open" }), this.#status, this.#body);
    this.shadowRoot.adoptedStyleSheets = [STYLES];
  }

  connectedCallback() {
    // What a host set before this module loaded would hide the accessors.
    for (const name of [...ATTRIBUTES, ...PROPERTIES].filter((each) => Object.hasOwn(this, each))) {
      const value = this[name];
      delete this[name];
      this[name] = value;
    }
    this.#schedule();
  }

  disconnectedCallback() {
    this.#schedule();
  }

  attributeChangedCallback() {
    this.#schedule();
  }

  get reply() {
    return this.#reply;
  }

  get error() {
    return this.#error;
  }

  get selected() {
    return this.#selected;
  }

  set selected(id) {
    this.#selected = id;
    markChosen(this.#body, pathTo(this.#reply?.clusters, id));
  }

  /** Applies changed attributes and properties now, and not at the end of the current task. */
  update() {
    this.#isScheduled = false;
    const asked = JSON.stringify([this.#connection, this.#request, this.messages]);
    if (asked === this.#asked) return;
    this.#asked = asked;
    this.#selected = null;
    this.reload();
  }

  /** Sends the request again. Replies to any earlier one are dropped. */
  async reload() {
    this.#running.abort();
    const { signal } = (this.#running = new AbortController());
    const onReply = (reply, error = null) => signal.aborted || this.#show(reply, error);
    const request = this.#request;
    onReply(null);
    if (!request) return;
    try {
      onReply(await runJob(this.#connection, request, { signal, onReply }));
    } catch (error) {
      onReply(this.#reply, error);
    }
  }

  /** Calls one of the job's own routes, such as "documents" or "export". Gives the Response. */
  async read(route, params, signal) {
    const [connection, request, { job }] = [this.#connection, this.#request, this.#reply];
    const get = () => call(connection, `jobs/${job.id}/${route}`, { params, signal });
    try {
      return await get();
    } catch (error) {
      if (error.code !== "unknown_job") throw error;
      Object.assign(job, (await runJob(connection, request, { signal })).job);
      return get();
    }
  }

  get #connection() {
    return {
      service: this.service ?? OWN_SERVICE,
      token: this.token ?? this.getAttribute("token"),
    };
  }

  get #request() {
    const { documents, query, language, collection, mode, size, k } = this;
    if (!this.isConnected || (!documents && query === null)) return null;
    const source = documents ? { documents, language } : { collection, mode, size };
    const given = Object.entries({ ...source, query, k }).filter(([, value]) => value);
    return {
      path: documents ? "cluster" : "search",
      params: { cluster: this.algorithm },
      body: { page_size: 0, ...Object.fromEntries(given), ...this.parameters },
    };
  }

  #schedule() {
    this.#isScheduled = true;
    queueMicrotask(() => this.#isScheduled && this.update());
  }

  #show(reply, error) {
    [this.#reply, this.#error] = [reply, error];
    const [status, body] = this.#contents({ ...MESSAGES, ...this.messages });
    // A screen reader would repeat an unchanged status at every poll.
    if (status !== this.#status.textContent) fill(this.#status, status);
    fill(this.#body, body);
    this.selected = this.#selected;
    this.#emit("antheap-change", { reply, error });
  }

  #contents(messages) {
    const { reply, error, language } = this;
    if (error) {
      const retry = error.isPassing !== false && retryButton(messages, () => this.reload());
      return [[html("strong", {}, error.title), " ", error.message], retry];
    }
    if (!this.#request) return [];
    if (reply?.total === 0) return [messages.empty];
    if (!reply?.clusters) {
      return [reply?.job.message ?? messages.working, progressBar(reply?.job, messages)];
    }
    return ["", topicTree(reply, { messages, language, choose: (topic) => this.#choose(topic) })];
  }

  #choose(topic) {
    this.selected = topic?.id ?? null;
    this.#emit("antheap-select", { topic, documents: topic?.documents ?? null });
  }

  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}

if (!customElements.get("antheap-topics")) customElements.define("antheap-topics", TopicsElement);
