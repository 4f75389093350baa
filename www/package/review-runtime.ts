// The runtime, bundled with the glue of crates/engine-review.

export * from "./runtime.js";
