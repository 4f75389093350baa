// Builds lib/, the files of the npm package.

import { execFileSync } from "node:child_process";
import { copyFile, mkdir, rm } from "node:fs/promises";

import { build } from "esbuild";

import { COMMON } from "./bundling.js";

const ENTRIES = ["index", "element", "server"];
const PUBLIC_TYPES = [
  ...ENTRIES,
  "ask",
  "element-types",
  "options",
  "request-error",
  "string-names",
  "types",
  "validate",
];

await rm("lib", { recursive: true, force: true });
await mkdir("lib");
await build({
  ...COMMON,
  entryPoints: ENTRIES.map((name) => `www/package/${name}.ts`),
  outdir: "lib",
  format: "esm",
  splitting: true,
  external: ["node:*"],
});

const emit = [
  "--noEmit",
  "false",
  "--declaration",
  "--emitDeclarationOnly",
  "--rootDir",
  ".",
  "--outDir",
  "target/web/types",
];
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "www", ...emit], { stdio: "inherit" });
for (const name of PUBLIC_TYPES) await copyFile(`target/web/types/www/package/${name}.d.ts`, `lib/${name}.d.ts`);

await copyFile("target/web/engine.wasm", "lib/engine.wasm");
// Last, as its date tells that the folder is whole.
await copyFile("target/web/panel.html", "lib/panel.html");
