// The parts of a page that `askpanel` serves. They are files in one folder, which the page's preload names.

import * as glue from "#glue";

import { InboxServer } from "./inbox.js";
import type { Parts, ScriptName } from "./parts.js";

const { href: wasmUrl } = document.getElementById("askpanel-wasm") as HTMLLinkElement;
const FILES = { js: "engine.js", lazy: "lazy.js", diagrams: "diagrams.js" };
const sources = new Map<ScriptName, Promise<string>>();

async function fetchSource(name: ScriptName): Promise<string> {
  const response = await fetch(new URL(FILES[name], wasmUrl));
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${FILES[name]}`);
  return response.text();
}

export const parts: Parts = {
  glue: () => Promise.resolve(glue),
  wasm: () => WebAssembly.compileStreaming(fetch(wasmUrl)),

  source(name) {
    const source = sources.get(name) ?? fetchSource(name);
    sources.set(name, source);
    // The server may be back for the next caller.
    source.catch(() => sources.delete(name));
    return source;
  },

  // `askpanel ask` exits once it has the answers, and the summary may be the first to want a grammar.
  onEngine() {
    void parts.source("lazy");
  },

  inbox: (embedded) => (embedded === '{"inbox":true}' ? new InboxServer() : undefined),
};
