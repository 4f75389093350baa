// Starts the renderer: as WebAssembly where that is allowed, else as its translation to JavaScript.

import type * as Glue from "#glue";

import type { lexers } from "./lexers/lexers.js";
import { guarded, type Trap } from "./trap.js";

type Imports = Record<string, WebAssembly.ModuleImports>;

/** Makes an instance of the translated module, and returns its exports. One that xtask/web/split.ts has split needs `loadRest`. */
export type Translated = (imports: Imports, loadRest?: () => unknown) => WebAssembly.Exports;

interface Sources {
  /** wasm-bindgen's JavaScript for the engine. */
  glue: Promise<typeof Glue>;
  /** Rejects where a policy forbids fetching it, or where a bundler has left it behind. */
  wasm: Promise<WebAssembly.Module> | undefined;
  js: () => Promise<Translated>;
  lexers: typeof lexers;
}

export interface Engine {
  api: typeof Glue;
  isWasm: boolean;
  trap: Trap;
}

export async function startEngine(sources: Sources): Promise<Engine> {
  const glue = await sources.glue;
  // The build shortens every name, that of the one imported module too.
  const imports = { a: glue } as unknown as Imports;
  const instance = await sources.wasm
    ?.then((module) => WebAssembly.instantiate(module, imports))
    .catch(() => undefined);
  const trap: Trap = { listeners: new Set() };
  glue.__wbg_set_wasm(guarded(instance?.exports ?? (await sources.js())(imports), trap));
  glue.useLexers(sources.lexers);
  return { api: glue, isWasm: instance !== undefined, trap };
}
