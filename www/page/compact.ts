// The parts of panel.html. Each is in a slot, as base 91 of Zstandard. The browser's own gzip would not fit 1 MiB.

import { decompress } from "fzstd";

import { fromBase91 } from "./base91.js";
import type { Parts } from "./parts.js";
import { readPart } from "./slots.js";

export const parts: Parts = {
  wasm: () => Promise.reject(new Error("this page has no wasm part")),
  source: async (name) => new TextDecoder().decode(decompress(fromBase91(await readPart(name)))),
};
