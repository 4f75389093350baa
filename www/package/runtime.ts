// The bulk of the package's script. It is fetched beside the wasm, and not before it.

export * as glue from "#glue";
export { startEngine } from "../engine.js";
export { showTrap } from "../stopped.js";
