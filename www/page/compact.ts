// The parts of panel.html and panel-full.html. Each is in a slot, as base 91 of Zstandard, as the browser's own gzip is too large.

import { decompress } from "fzstd";

import { type Engine, startEngine, type Translated } from "../engine.js";
import { forgetColors, lexers } from "../lexers/lexers.js";
import { sleep } from "../waiting.js";
import { fromBase91 } from "./base91.js";
import type { Parts } from "./parts.js";
import { importScript, run } from "./scripts.js";
import { readPart } from "./slots.js";

/** By then a request that was ready is on the screen, and the person has yet to act on it. */
const REST_AFTER_MS = 500;

const style = document.createElement("style");

/** A part is the length of its data in four bytes, that data, and a script. Returns the script. */
function unpack(packed: string): string {
  const bytes = decompress(fromBase91(packed));
  const dataEnd = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0);
  if (dataEnd > 4) (globalThis.askpanelScripts ??= {}).data = bytes.slice(4, dataEnd);
  return new TextDecoder().decode(bytes.subarray(dataEnd));
}

/** It is packed with the engine, which makes it a fifth of the size. */
const glue = (): Promise<Engine["api"]> =>
  importScript("js").then(() => askpanelScripts?.glue ?? Promise.reject(new Error("this page has no glue")));

function startEngineOf(page: string): Promise<Engine> {
  // Its scripts take the place of this page's own.
  for (const name of ["js", "lazy"]) {
    // Base 91 has no `<`.
    const packed = RegExp(`id="askpanel-${name}" type="[^"]*">([^<]+)`).exec(page)?.[1];
    if (packed === undefined) throw new Error("it is not panel-full.html");
    run(unpack(packed));
  }
  forgetColors();
  return startEngine({ glue: glue(), wasm: undefined, js: () => importScript("js"), lexers });
}

/** The engine of panel.html is split. Its rest is unpacked after a moment, or as soon as the engine calls for it. */
async function splitEngine(): Promise<Translated> {
  const [first, packed] = await Promise.all([importScript("js"), readPart("rest")]);
  const loadRest = (): unknown => {
    if (!askpanelScripts?.rest) run(unpack(packed));
    return askpanelScripts?.rest;
  };
  setTimeout(loadRest, REST_AFTER_MS);
  return (imports) => first(imports, loadRest);
}

export const parts: Parts = {
  glue,
  js: HAS_FULL_ENGINE ? undefined : splitEngine,
  async source(name) {
    const packed = await readPart(name);
    // A message to the host leaves only once its task has ended, and the answer should come while the engine starts.
    await sleep(0);
    return unpack(packed);
  },
  startEngineOf: HAS_FULL_ENGINE ? undefined : startEngineOf,
  // This page has no first screen, so it has no style for the panel until the engine brings one.
  onEngine({ api }) {
    style.textContent = api.stylesheet();
    document.head.prepend(style);
  },
};
