// Starts the renderer: as WebAssembly where that is allowed, else as its translation to JavaScript.

import * as glue from "#glue";

import type { lexers } from "./lexers/lexers.js";

export type Imports = Record<string, WebAssembly.ModuleImports>;

/** Makes an instance of the translated module, and returns its exports. */
export type Translated = (imports: Imports) => WebAssembly.Exports;

export interface Sources {
  /** Rejects where a policy forbids it, or where a bundler has left the module behind. */
  wasm: Promise<WebAssembly.Module>;
  js: () => Promise<Translated>;
  lexers: typeof lexers;
}

export interface Engine {
  api: typeof glue;
  isWasm: boolean;
}

export async function startEngine(sources: Sources): Promise<Engine> {
  const imports = { "./engine_bg.js": glue } as unknown as Imports;
  const instance = await sources.wasm.then((module) => WebAssembly.instantiate(module, imports)).catch(() => undefined);
  glue.__wbg_set_wasm(instance?.exports ?? (await sources.js())(imports));
  glue.useLexers(sources.lexers);
  return { api: glue, isWasm: instance !== undefined };
}
