import type { Problem } from "./types.js";

/** A request that cannot be shown. */
export class RequestError extends Error {
  override readonly name = "RequestError";
  /** Every problem, each with its path. */
  readonly errors: Problem[];
  /** What to tell the caller, in a dialect that has a reply for this. */
  readonly reply: unknown;

  constructor(errors: Problem[], reply?: unknown) {
    super(errors.map(({ path, message }) => (path ? `${path}: ${message}` : message)).join("\n"));
    this.errors = errors;
    this.reply = reply;
  }
}
