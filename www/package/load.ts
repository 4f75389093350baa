// Loads the engine from the package's files, once, when it is first needed.

import { type Engine, type Imports, startEngine } from "../engine.js";

let loading: Promise<Engine> | undefined;

async function instantiate(imports: Imports): Promise<WebAssembly.Instance> {
  // Bundlers know this form, and copy the file.
  const url = new URL("./engine.wasm", import.meta.url);
  if (url.protocol === "file:") {
    // An import of node:fs would trouble a bundler that builds for browsers.
    const bytes = await process.getBuiltinModule("node:fs/promises").readFile(url);
    return (await WebAssembly.instantiate(bytes, imports)).instance;
  }
  const response = await fetch(url);
  const canStream = response.headers.get("content-type") === "application/wasm";
  const result = canStream
    ? WebAssembly.instantiateStreaming(response, imports)
    : WebAssembly.instantiate(await response.arrayBuffer(), imports);
  return (await result).instance;
}

export function loadEngine(): Promise<Engine> {
  loading ??= startEngine({ wasm: instantiate, js: async () => (await import("#translated")).default }).catch(
    (error: unknown) => {
      // The network may be back for the next panel.
      loading = undefined;
      throw error;
    },
  );
  return loading;
}
