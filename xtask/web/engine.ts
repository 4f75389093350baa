// Turns what wasm-pack has left in target/web/NAME into NAME.wasm, its translation NAME.js, and their glue.

import { writeFile } from "node:fs/promises";

import { binaryen, FOR_SIZE } from "./binaryen.js";
import { type ShortNames, tunedGlue } from "./glue.js";
import { translate } from "./translate.js";

const OPTIMISATIONS = [
  // Merged functions are fewer bytes, but they compress worse.
  "--skip-pass=merge-similar-functions",
  // The stack is lowest and grows down, so only one that is about to overflow reaches the first kilobyte.
  "--low-memory-unused",
  "--zero-filled-memory",
  ...FOR_SIZE,
  // Binaryen's recipe for rebuilding the control flow, which leaves more to optimise.
  "--flatten",
  "--rereloop",
  "-Oz",
  "-Oz",
  // By name, similar functions stand together and compress better.
  "--reorder-functions-by-name",
  "--strip-debug",
  "--strip-producers",
  // wasm-bindgen's names end in hashes, which do not compress, and both the wasm and its glue spell them.
  "--minify-imports-and-exports-and-modules",
];

const name = `target/web/${process.argv[2] ?? ""}`;
const printed = await binaryen("wasm-opt", `${name}/engine_bg.wasm`, `${name}.wasm`, OPTIMISATIONS);
await writeFile(`${name}/glue.js`, await tunedGlue(name, JSON.parse(printed) as ShortNames));
await writeFile(`${name}.js`, await translate(`${name}.wasm`, name));
