// The runtime, bundled with the glue of crates/engine-questions.

export * from "./runtime.js";
