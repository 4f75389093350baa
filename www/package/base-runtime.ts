// The runtime, bundled with the glue of the base engine: crates/engine without its features.

export * from "./runtime.js";
