// Optimises the lean engine. It has no translation: where wasm is forbidden, the full engine runs.

import { readFile, writeFile } from "node:fs/promises";

import { optimise } from "./binaryen.js";

interface NewNames {
  imports: [module: string, old: string, short: string][];
  exports: [old: string, short: string][];
}

// wasm-bindgen's names end in hashes, which do not compress, and both the wasm and its glue spell them.
const printed = await optimise("target/web/lean/engine_bg.wasm", "target/web/lean.wasm", [
  "--minify-imports-and-exports-and-modules",
]);
const names = JSON.parse(printed) as NewNames;
const exports = new Map(names.exports);

let glue = await readFile("target/web/lean/engine_bg.js", "utf8");
glue = glue.replace(/\bwasm\.(\w+)/g, (use, name: string) =>
  exports.has(name) ? `wasm.${exports.get(name) ?? ""}` : use,
);
glue = glue.replace(/^export (?=function __wb(?!g_set_wasm))/gm, "");
glue += `\nexport { ${names.imports.map(([, old, short]) => `${old} as ${short}`).join(", ")} };\n`;
await writeFile("target/web/lean/glue.js", glue);
