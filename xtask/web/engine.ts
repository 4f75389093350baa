// Turns what wasm-bindgen has left in target/web/NAME into NAME.wasm, its translation NAME.js, their glue, and NAME.css.

import { readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";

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

interface Glue extends WebAssembly.ModuleImports {
  __wbg_set_wasm(exports: WebAssembly.Exports): void;
  stylesheet(): string;
}

/** The engine is asked for it, as only its list of parts knows. */
async function stylesheet(folder: string): Promise<string> {
  const glue = (await import(pathToFileURL(`${folder}/engine_bg.js`).href)) as Glue;
  const wasm = await readFile(`${folder}/engine_bg.wasm`);
  glue.__wbg_set_wasm((await WebAssembly.instantiate(wasm, { "./engine_bg.js": glue })).instance.exports);
  return glue.stylesheet();
}

const name = `target/web/${process.argv[2] ?? ""}`;
await writeFile(`${name}.css`, await stylesheet(name));
const printed = await binaryen("wasm-opt", `${name}/engine_bg.wasm`, `${name}.wasm`, OPTIMISATIONS);
await writeFile(`${name}/glue.js`, await tunedGlue(name, JSON.parse(printed) as ShortNames));
await writeFile(`${name}.js`, await translate(`${name}.wasm`, name));
