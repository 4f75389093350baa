// Makes target/web/diagrams.wasm of what wasm-bindgen has left in target/web/diagrams.

import { binaryen, FOR_SIZE } from "./binaryen.js";

await binaryen("wasm-opt", "target/web/diagrams/diagrams_bg.wasm", "target/web/diagrams.wasm", [
  ...FOR_SIZE,
  "--strip-debug",
]);
