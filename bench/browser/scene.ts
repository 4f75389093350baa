import type { Reaction } from "../trial.js";
import type { Action, Locator } from "./protocol.js";

interface Common {
  contender: string;
  /** Says what the input is. */
  subject: string;
  input: () => unknown;
  /** Content that a person can use: the first question's box, or coloured code. */
  first: Locator;
  /** The end of the input. Left out for a page that mounts only what is near the screen. */
  last?: Locator;
  /** Done in turn, once the page has come to rest. */
  actions?: [Reaction, Action][];
  /** Which of askpanel's engines must run. */
  engine?: "wasm" | "js";
  /** Runs it under the default policy of MCP Apps: as the whole page, or in the frame of a host. */
  chat?: "policy" | "frame";
}

/** A script that calls a library. */
export interface ScriptScene extends Common {
  /** A file of `pages/`, without its extension. */
  page: string;
  /** More HTML for the head. */
  head?: string;
}

/** askpanel's own page. */
export interface PackingScene extends Common {
  packing: "page.html" | "panel.html" | "served" | "hook";
}

/** One contender with one input. */
export type Scene = ScriptScene | PackingScene;
