// What a tool said. Hosts strip or replace parts of a result, so each part is tried.

import type { Delivery } from "../host.js";
import { fields, type Fields, reasonOf, text, tryParse } from "../json.js";

/** A tool's `status` is the one that the server's HTTP route would give. */
interface Refusal {
  status: number;
  errors: unknown[];
}

const CLOSED: Record<number, "unknown" | "answered" | "expired"> = { 404: "unknown", 409: "answered", 410: "expired" };

function texts(result: Fields): string[] {
  const blocks: unknown[] = Array.isArray(result.content) ? result.content : [];
  return blocks.flatMap((block) => text(fields(block).text) ?? []);
}

/** The JSON object in a text, also where a sentence stands around it. */
function objectIn(prose: string): Fields {
  return fields(tryParse(prose.slice(prose.indexOf("{"), prose.lastIndexOf("}") + 1)));
}

/** The tool's own JSON, such as `{pending, token, tier}`. */
export function bodyOf(result: Fields): Fields {
  const { renderedTier: tier, token } = fields(fields(result._meta).elicitkit);
  const parts = [{ tier, token }, ...texts(result).map(objectIn), fields(result.structuredContent)];
  return parts.reduce((body, part) => ({ ...body, ...part }));
}

/** Why the tool refused, if it did. */
export function refusalOf(result: Fields): Refusal | undefined {
  const { ok, errors, status } = bodyOf(result);
  if (result.isError !== true && ok !== false) return undefined;
  return { status: typeof status === "number" ? status : 422, errors: Array.isArray(errors) ? errors : texts(result) };
}

/** Whether the server no longer has the round. */
export function isGone(refusal: Refusal | undefined): boolean {
  const cause = refusal && CLOSED[refusal.status];
  return cause === "unknown" || cause === "expired";
}

export function deliveryOf(result: Fields): Delivery {
  const refusal = refusalOf(result);
  if (!refusal) return { kind: "accepted" };
  const cause = CLOSED[refusal.status];
  if (cause) return { kind: "closed", cause };
  const errors = refusal.errors.filter((error) => (text(error) ?? text(fields(error).message)) !== undefined);
  if (refusal.status === 422 && errors.length > 0) return { kind: "refused", errorsJson: JSON.stringify(errors) };
  return { kind: "failed", reason: errors.map(problemLine).join("; ") || `status ${refusal.status}` };
}

/** A text, or a `{path, message}`, as one line. */
export function problemLine(problem: unknown): string {
  return [fields(problem).path, reasonOf(problem)].filter(Boolean).join(": ");
}
