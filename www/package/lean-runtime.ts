// The runtime, bundled with the glue of the lean engine. crates/core/src/lean.rs says what that is.

export * from "./runtime.js";
