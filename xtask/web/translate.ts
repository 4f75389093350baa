// Optimises the engine's wasm, and translates it to JavaScript for places that forbid wasm.

import { readFile, writeFile } from "node:fs/promises";

import { binaryen, optimise } from "./binaryen.js";

const LOWERINGS = ["--llvm-nontrapping-fptoint-lowering", "--signext-lowering"];

function replaceOnce(text: string, pattern: RegExp, replacement: string): string {
  const count = text.match(new RegExp(pattern, "g"))?.length ?? 0;
  if (count !== 1) throw new Error(`wasm2js's output has changed: ${pattern.source} matches ${count} times`);
  return text.replace(pattern, replacement);
}

/**
 * The glue sees that memory has grown by its old buffer being detached, as a real one is.
 * wasm2js leaves the old buffer whole, and the glue would go on writing to it.
 */
function detachOnGrowth(script: string): string {
  return replaceOnce(script, /\bbuffer = newBuffer;/, "structuredClone(buffer, { transfer: [buffer] }); $&");
}

await optimise("target/web/pkg/engine_bg.wasm", "target/web/engine.wasm");
await binaryen("wasm-opt", "target/web/engine.wasm", "target/web/lowered.wasm", LOWERINGS);
await binaryen("wasm2js", "target/web/lowered.wasm", "target/web/translated.js", ["-Oz", "--emscripten"]);
const script = detachOnGrowth(await readFile("target/web/translated.js", "utf8"));
await writeFile("target/web/engine.js", `${script}\nexport default instantiate;\n`);
