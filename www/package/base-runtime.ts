// The runtime, bundled with the glue of the small engine, crates/engine-base.

export * from "./runtime.js";
