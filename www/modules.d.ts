// wasm-bindgen's JavaScript for an engine, with the types of the full one. One copy serves the wasm and its translation.
declare module "#glue" {
  export * from "#engine-types";
  export function __wbg_set_wasm(exports: WebAssembly.Exports): void;
}

/** The build sets it to false for panel.html, and leaves out what that has no room for. */
declare const HAS_FULL_ENGINE: boolean;
/** The same for the pages for chat hosts, which never have a first screen. */
declare const MAY_HAVE_FIRST_SCREEN: boolean;

declare module "#package" {
  export const version: string;
}

// An engine as wasm2js translated it.
declare module "#translated*" {
  const translated: import("./engine.js").Translated;
  export default translated;
}

// packed.ts, compact.ts or served.ts in www/page.
declare module "#parts" {
  export const parts: import("./page/parts.js").Parts;
}

// www/lazy.ts, or in the page www/page/lazy.ts.
declare module "#lazy" {
  export const load: import("./lazy.js").Load;
  export const loadDiagrams: typeof import("./lazy.js").loadDiagrams;
}

// crates/engine-diagrams: wasm-bindgen's JavaScript for it, and its bytes.
declare module "#diagrams" {
  export function initSync(options: { module: BufferSource }): unknown;
  export function draw(source: string): string | undefined;
}

// www/lexers/diagram-worker.ts, bundled.
declare module "#diagram-worker" {
  const source: string;
  export default source;
}

declare module "#diagrams-wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
