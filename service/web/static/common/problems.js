// Failures, and the words that tell a reader what happened.

const TITLES = {
  unreachable: "The search service cannot be reached",
  job_failed: "The topics could not be made",
  invalid_query: "The query has a mistake",
  unknown_collection: "There is no such collection",
  401: "A valid key is needed",
  403: "This is not allowed",
  404: "This is no longer there",
  422: "The request cannot be run",
  429: "Too many requests",
  503: "The search service is unavailable",
};

/** `code` is the API's own, "unreachable" or "job_failed". `message` says what to do. */
export class Problem extends Error {
  constructor(code, message, status = 0) {
    super(message);
    this.code = code;
    this.status = status;
    this.title = TITLES[code] ?? TITLES[status] ?? "Something went wrong";
  }

  /** Whether the same request might succeed later. */
  get isPassing() {
    return ![400, 403, 413, 422].includes(this.status) && this.code !== "unknown_collection";
  }
}

export const unreachable = () =>
  new Problem("unreachable", "Check your connection, or try again in a moment.");

export const jobFailed = (job) =>
  new Problem("job_failed", job.error?.message ?? "The job was cancelled.");

export async function refusal(response) {
  // A proxy in front of the service answers with a page of its own.
  const { code, detail } = await response.json().catch(() => ({}));
  return code ? new Problem(code, detail, response.status) : unreachable();
}
