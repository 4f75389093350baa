// Loads an engine from the package's files, once, when it is first needed.

import { allowsWasm } from "../compile.js";
import type { Engine, Translated } from "../engine.js";
import { lexers } from "../lexers/lexers.js";

import type { EngineName } from "../needs.js";

type Runtime = typeof import("./runtime.js");
export type Loaded = Engine & Runtime;

/** Each has all that the base one has, and the full one has all. Bundlers know this form of URL, and copy the file. */
const ENGINES: Record<EngineName, () => Promise<Loaded>> = {
  base: () =>
    load(new URL("./base.wasm", import.meta.url), import("./base-runtime.js"), () => import("#translated-base")),
  questions: () =>
    load(
      new URL("./questions.wasm", import.meta.url),
      import("./questions-runtime.js"),
      () => import("#translated-questions"),
    ),
  review: () =>
    load(new URL("./review.wasm", import.meta.url), import("./review-runtime.js"), () => import("#translated-review")),
  full: () => load(new URL("./engine.wasm", import.meta.url), import("./runtime.js"), () => import("#translated")),
};

const started: Partial<Record<EngineName, Promise<Loaded>>> = {};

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

/** The engine of this name, or a larger one that is here already. If a smaller one fails, the full one stands in. */
export async function loadEngine(least: EngineName = "full"): Promise<Loaded> {
  const larger: EngineName[] = least === "base" ? ["full", "questions", "review"] : ["full"];
  const name = larger.find((name) => started[name] !== undefined) ?? least;
  const loading = (started[name] ??= ENGINES[name]().catch((error: unknown) => {
    // The network may be back for the next panel.
    started[name] = undefined;
    throw error;
  })).then(running);
  if (name === "full") return loading;
  return loading.catch(() => loadEngine());
}

function running(engine: Loaded): Loaded {
  if (engine.trap.cause) throw new Error("the engine has stopped; reload the page", { cause: engine.trap.cause });
  return engine;
}

/** Whether it can stream a request, take earlier answers and fold a summary. */
export const canChat = ({ api }: Loaded): boolean => "extend" in api;

export const isFull = ({ api }: Loaded): boolean => "validate" in api;
