// Calls the public API, and follows a job to its end.

import { jobFailed, refusal, unreachable } from "./problems.js";

const POLL_SECONDS = 0.5; // an answer comes as soon as the job ends; this paces the progress bar
const TIMEOUT_MS = 60_000;
const MAX_RESENDS = 2;

/** The service that this file came from, with any path that a proxy puts before it. */
export const OWN_SERVICE = new URL("../..", import.meta.url).href;

/** `token` is a string, or a function that gives a current one. Rejects with a Problem. */
export async function call({ service, token }, path, { method, params, body, signal } = {}) {
  const url = new URL(path, new URL(service.replace(/\/?$/, "/"), document.baseURI));
  for (const [name, value] of Object.entries(params ?? {})) {
    if ((value ?? "") !== "") url.searchParams.set(name, value);
  }
  const credential = typeof token === "function" ? await token() : token;
  const response = await fetch(url, {
    method: method ?? (body ? "POST" : "GET"),
    headers: credential ? { Authorization: `Bearer ${credential}` } : {},
    body: body && JSON.stringify(body),
    signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), signal].filter(Boolean)),
  }).catch(() => {
    throw unreachable();
  });
  if (!response.ok) throw await refusal(response);
  return response;
}

export async function callForJson(connection, path, options) {
  const response = await call(connection, path, options);
  return response.json().catch(() => {
    throw unreachable();
  });
}

/** Starts a job and resolves to its last reply. `onReply` hears of every reply before that. */
export async function runJob(connection, request, { signal, onReply } = {}) {
  for (let resends = 0; ; resends++) {
    try {
      return await follow(connection, request, signal, onReply);
    } catch (error) {
      if (error.code !== "unknown_job" || resends === MAX_RESENDS) throw error;
    }
  }
}

async function follow(connection, { path, params, body }, signal, onReply) {
  let reply = await callForJson(connection, path, { params: { ...params, wait: 0 }, body, signal });
  const job = `jobs/${reply.job.id}`;
  try {
    while (["queued", "running"].includes(reply.job.status)) {
      onReply?.(reply);
      reply = await callForJson(connection, job, { params: { wait: POLL_SECONDS }, signal });
    }
  } finally {
    // Frees the worker. If that fails, the job merely runs to its end.
    if (signal?.aborted) call(connection, job, { method: "DELETE" }).catch(() => {});
  }
  if (reply.job.status === "done") return reply;
  onReply?.(reply);
  throw jobFailed(reply.job);
}
