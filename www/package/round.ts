// Telling whether an element has been given another round.

import { contentOf } from "../json.js";

/** What makes one round another than the last: its request, and its dialect, mode, token and draft key. */
export interface Round {
  json: string;
  others: string;
  isStreaming: boolean;
  /** The content of the answers that it shows as read-only, if it does. */
  summary: string | undefined;
}

export function isSame(one: Round, other: Round): boolean {
  return one.others === other.others && (one.json === other.json || contentOf(one.json) === contentOf(other.json));
}
