// wasm-bindgen's JavaScript for crates/engine. One copy serves both engines.
declare module "#glue" {
  export * from "#engine-types";
  export function __wbg_set_wasm(exports: WebAssembly.Exports): void;
}
