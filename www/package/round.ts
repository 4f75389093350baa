// Telling whether an element has been given another round.

import { contentOf } from "../json.js";

/** What makes one round another than the last: its request, and its dialect, mode, token and draft key. */
export interface Round {
  json: string;
  others: string;
}

export function isSame(one: Round, other: Round): boolean {
  return one.others === other.others && (one.json === other.json || contentOf(one.json) === contentOf(other.json));
}
