// Starts the renderer: as WebAssembly where that is allowed, else as its translation to JavaScript.

import * as glue from "#glue";

export type Imports = Record<string, WebAssembly.ModuleImports>;

/** Makes an instance of the translated module, and returns its exports. */
export type Translated = (imports: Imports) => WebAssembly.Exports;

export interface Sources {
  wasm: (imports: Imports) => Promise<WebAssembly.Instance>;
  js: () => Promise<Translated>;
}

export interface Engine {
  api: typeof glue;
  isWasm: boolean;
}

const EMPTY_MODULE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

/** Only compiling tells: `WebAssembly.validate` passes even where a policy forbids wasm. */
function allowsWasm(): boolean {
  try {
    new WebAssembly.Module(new Uint8Array(EMPTY_MODULE));
    return true;
  } catch {
    return false;
  }
}

export async function startEngine(sources: Sources): Promise<Engine> {
  const imports = { "./engine_bg.js": glue } as unknown as Imports;
  // A policy may also forbid fetching the module, and a bundler may have left it behind.
  const instance = allowsWasm() ? await sources.wasm(imports).catch(() => undefined) : undefined;
  glue.__wbg_set_wasm(instance?.exports ?? (await sources.js())(imports));
  return { api: glue, isWasm: instance !== undefined };
}
