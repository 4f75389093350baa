// The parts of panel.html. Each is in a slot, as base 91 of Zstandard. The browser's own gzip would not fit 1 MiB.

import { decompress } from "fzstd";

import { fromBase91 } from "./base91.js";
import type { Parts } from "./parts.js";
import { readPart } from "./slots.js";

const unpack = async (name: string): Promise<string> =>
  new TextDecoder().decode(decompress(fromBase91(await readPart(name))));

/** This page has no first screen, so nothing needs the panel's style before the engine runs. */
const styled = unpack("style").then((textContent) => {
  document.head.append(Object.assign(document.createElement("style"), { textContent }));
});

export const parts: Parts = {
  wasm: () => Promise.reject(new Error("this page has no wasm part")),
  source: (name) => styled.then(() => unpack(name)),
};
