// Loads the engine from the package's files, once, when it is first needed.

import { compileIfAllowed } from "../compile.js";
import type { Engine } from "../engine.js";
import { lexers } from "../lexers/lexers.js";

type Loaded = Engine & { styles: string };

let loading: Promise<Loaded> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  // Bundlers know this form, and copy the file.
  const url = new URL("./engine.wasm", import.meta.url);
  if (url.protocol === "file:") {
    // An import of node:fs would trouble a bundler that builds for browsers.
    return WebAssembly.compile(await process.getBuiltinModule("node:fs/promises").readFile(url));
  }
  const response = await fetch(url);
  const canStream = response.headers.get("content-type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

async function load(): Promise<Loaded> {
  const wasm = compileIfAllowed(compile);
  let translated: Promise<typeof import("#translated")> | undefined;
  const js = async () => (await (translated ??= import("#translated"))).default;
  // Where wasm is forbidden, the other engine need not wait for the runtime either.
  wasm.catch(js).catch(() => undefined);
  const { startEngine, styles } = await import("./runtime.js");
  return { ...(await startEngine({ wasm, js, lexers })), styles };
}

export function loadEngine(): Promise<Loaded> {
  loading ??= load().catch((error: unknown) => {
    // The network may be back for the next panel.
    loading = undefined;
    throw error;
  });
  return loading;
}
