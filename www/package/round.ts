// Telling whether an element has been given another round.

import { fields, tryParse } from "../json.js";

/** The same for the same content, whatever its spacing or its order of keys. */
function contentOf(json: string): string {
  const sorted = (_: string, value: unknown): unknown =>
    value === fields(value) && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(fields(value)).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  try {
    return JSON.stringify(tryParse(json) ?? json, sorted);
  } catch {
    // Nested too deeply; the engine will say so.
    return json;
  }
}

/** What makes one round another than the last: its request, and its dialect, mode, token and draft key. */
export interface Round {
  json: string;
  others: string;
}

export function isSame(one: Round, other: Round): boolean {
  return one.others === other.others && (one.json === other.json || contentOf(one.json) === contentOf(other.json));
}
