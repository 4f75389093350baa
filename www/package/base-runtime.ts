// The runtime, bundled with the glue of crates/engine-base.

export * from "./runtime.js";
