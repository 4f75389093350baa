// What a server means by a refusal, over HTTP or as a tool's result.

import type { Delivery, RoundSnapshot } from "../host.js";
import { fields, type Fields, reasonOf, text } from "../json.js";

const CLOSED: Record<number, Delivery> = {
  404: { kind: "closed", cause: "unknown" },
  409: { kind: "closed", cause: "used" },
  410: { kind: "closed", cause: "expired" },
};

const GATEWAY_TIMEOUTS = [504, 524];

export function timeoutAfter(seconds: number): Delivery {
  return { kind: "unconfirmed", mayYetArrive: true, cause: "timeout", detail: String(seconds) };
}

export const snapshotIn = (body: Fields): RoundSnapshot | undefined =>
  typeof body.pending === "boolean" ? { ...body, pending: body.pending } : undefined;

/** What a refusal to say how a round stands has told of that. A server forgets a round whether or not it was answered. */
export function snapshotFor(status: number, { roundStatus }: Fields): RoundSnapshot | undefined {
  if (!CLOSED[status]) return undefined;
  return {
    pending: false,
    roundStatus: roundStatus ?? (status === 409 ? "answered" : "expired"),
    isPresumed: status === 404,
  };
}

/** Texts, or `{path, message}`. The spec has `errors`, and other servers have other habits. */
export function reasonsIn({ errors, error, message, reason, detail }: Fields): unknown[] {
  const readable = (given: unknown): unknown[] =>
    [given].flat().filter((one) => text(one) ?? text(fields(one).message));
  return [errors, error, message, reason, detail].map(readable).find((list) => list.length > 0) ?? [];
}

/** A text, or a `{path, message}`, as one line. */
export function problemLine(problem: unknown): string {
  return [fields(problem).path, reasonOf(problem)].filter(Boolean).join(": ");
}

export function deliveryFor(status: number, reasons: unknown[]): Delivery {
  const ending = CLOSED[status];
  if (ending) return ending;
  // A server can break after it has stored the answers, and a gateway cannot know whether it has.
  const kind = status >= 500 ? "unconfirmed" : "failed";
  const mayYetArrive = GATEWAY_TIMEOUTS.includes(status);
  if (reasons.length === 0) return { kind, mayYetArrive, cause: "status", detail: String(status) };
  if (status === 422) return { kind: "refused", json: JSON.stringify(reasons) };
  return { kind, mayYetArrive, cause: "reason", detail: reasons.map(problemLine).join("; ") };
}
