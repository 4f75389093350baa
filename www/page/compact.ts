// The parts of panel.html. Each is in a slot, as base64 of Zstandard. The browser's own gzip would not fit 1 MiB.

import { decompress } from "fzstd";

import type { Parts } from "./parts.js";
import { readBytes } from "./slots.js";

export const parts: Parts = {
  wasm: () => Promise.reject(new Error("this page has no wasm part")),
  source: async (name) => new TextDecoder().decode(decompress(await readBytes(name))),
};
