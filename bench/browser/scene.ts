import type { Locator } from "./protocol.js";

/** One contender with one input. */
export interface Scene {
  contender: string;
  /** Says what the input is. */
  subject: string;
  /** A file of `pages/`, without its extension. */
  page: string;
  input: () => unknown;
  /** Content that a person can use: the first question's box, or coloured code. */
  first: Locator;
  /** The end of the input. Left out for a page that mounts only what is near the screen. */
  last?: Locator;
  /** Which of askpanel's engines must run. */
  engine?: "wasm" | "js";
}
