// wasm-bindgen's JavaScript for an engine, with the types of the full one. One copy serves the wasm and its translation.
declare module "#glue" {
  export * from "#engine-types";
  export function __wbg_set_wasm(exports: WebAssembly.Exports): void;
}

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
}
