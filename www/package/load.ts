// Loads an engine from the package's files, once, when it is first needed.

import { allowsWasm } from "../compile.js";
import type { Engine, Translated } from "../engine.js";
import { lexers } from "../lexers/lexers.js";

type Runtime = typeof import("./runtime.js");
export type Loaded = Engine & Runtime;

let full: Promise<Loaded> | undefined;
let base: Promise<Loaded> | undefined;

async function compile(url: URL): Promise<WebAssembly.Module> {
  if (url.protocol === "file:") {
    // An import of node:fs would trouble a bundler that builds for browsers.
    return WebAssembly.compile(await process.getBuiltinModule("node:fs/promises").readFile(url));
  }
  const response = await fetch(url);
  const canStream = response.headers.get("content-type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

/** The wasm, or else its translation, is fetched beside the runtime and not after it. */
async function load(
  url: URL,
  loading: Promise<Runtime>,
  translation: () => Promise<{ default: Translated }>,
): Promise<Loaded> {
  const wasm = allowsWasm() ? compile(url) : undefined;
  const js = async () => (await translation()).default;
  (wasm ?? js()).catch(() => undefined);
  const runtime = await loading;
  return { ...runtime, ...(await runtime.startEngine({ glue: Promise.resolve(runtime.glue), wasm, js, lexers })) };
}

export async function loadEngine(): Promise<Loaded> {
  // Bundlers know this form of URL, and copy the file.
  full ??= load(new URL("./engine.wasm", import.meta.url), import("./runtime.js"), () => import("#translated")).catch(
    (error: unknown) => {
      // The network may be back for the next panel.
      full = undefined;
      throw error;
    },
  );
  return running(await full);
}

function running(engine: Loaded): Loaded {
  if (engine.trap.cause) throw new Error("the engine has stopped; reload the page", { cause: engine.trap.cause });
  return engine;
}

export const isFull = ({ api }: Loaded): boolean => "extend" in api;

/** The base engine, unless the full one is here already. */
export function loadBaseEngine(): Promise<Loaded> {
  if (full) return loadEngine();
  base ??= load(new URL("./base.wasm", import.meta.url), import("./base-runtime.js"), () => import("#translated-base"));
  return base.then(running).catch(loadEngine);
}
