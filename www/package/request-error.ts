import type { Problem } from "./types.js";

/** A request that cannot be shown. */
export class RequestError extends Error {
  override readonly name = "RequestError";
  /** Every problem, each with its path. */
  readonly errors: Problem[];

  constructor(errors: Problem[]) {
    super(errors.map(({ path, message }) => (path ? `${path}: ${message}` : message)).join("\n"));
    this.errors = errors;
  }
}
