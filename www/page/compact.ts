// The parts of panel.html. Each is in a slot, as base 91 of Zstandard. The browser's own gzip would not fit 1 MiB.

import { decompress } from "fzstd";

import { sleep } from "../waiting.js";
import { fromBase91 } from "./base91.js";
import type { Parts } from "./parts.js";
import { importScript } from "./scripts.js";
import { readPart } from "./slots.js";

async function unpack(name: string): Promise<string> {
  const packed = await readPart(name);
  // A message to the host leaves only once its task has ended, and the answer should come while the engine starts.
  await sleep(0);
  return new TextDecoder().decode(decompress(fromBase91(packed)));
}

export const parts: Parts = {
  // It is packed with the engine, which makes it a fifth of the size.
  glue: () =>
    importScript("js").then(() => askpanelScripts?.glue ?? Promise.reject(new Error("this page has no glue"))),

  source: unpack,
  // This page has no first screen, so it has no style for the panel until the engine brings one.
  onEngine({ api }) {
    document.head.prepend(Object.assign(document.createElement("style"), { textContent: api.stylesheet() }));
  },
};
