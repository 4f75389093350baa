// Builds lib/, the files of the npm package.

import { execFileSync } from "node:child_process";
import { copyFile, mkdir, rm } from "node:fs/promises";
import { parse } from "node:path";

import { build, type Plugin } from "esbuild";

import { COMMON } from "./bundling.js";

const ENTRIES = ["index", "element", "server", "harness", "react", "ai-sdk", "node", "tool", "opencode", "pi"];
const PUBLIC_TYPES = [
  ...ENTRIES,
  "ai-sdk-chat",
  "ask",
  "bridge",
  "element-types",
  "options",
  "pi-api",
  "request-error",
  "string-names",
  "types",
  "validate",
];

/** Most of their functions run before the first frame. Told so, Chromium compiles them off the main thread. */
const RUN_AT_ONCE = ["index", "runtime", "base-runtime", "questions-runtime", "review-runtime", "colors"];

/**
 * Makes a module, and each that it imports dynamically, one whole file. Splitting would add shared
 * chunks, and every one of them is a further round trip before the first frame.
 */
async function bundle(entry: string): Promise<void> {
  const { name } = parse(entry);
  const smallEngine = /^(\w+)-runtime$/.exec(name)?.[1];
  const later: string[] = [];
  const apart: Plugin = {
    name: "apart",
    setup(build) {
      build.onResolve({ filter: /^\.\/index\.js$/ }, ({ path, importer }) =>
        importer.includes("node_modules") ? undefined : { path, external: true },
      );
      build.onResolve({ filter: /./ }, async ({ path, kind, resolveDir }) => {
        if (kind !== "dynamic-import") return undefined;
        const file = (await build.resolve(path, { kind: "import-statement", resolveDir })).path;
        later.push(file);
        return { path: `./${parse(file).name}.js`, external: true };
      });
    },
  };
  await build({
    ...COMMON,
    entryPoints: [entry],
    alias: { ...COMMON.alias, ...(smallEngine && { "#glue": `./target/web/${smallEngine}/glue.js` }) },
    outdir: "lib",
    entryNames: "[name]",
    format: "esm",
    banner: RUN_AT_ONCE.includes(name) ? { js: "//# allFunctionsCalledOnLoad" } : {},
    external: ["node:*", "react", "ai", "@ai-sdk/react"],
    // The translations are scripts by now.
    supported: { "import-attributes": false },
    plugins: [apart],
  });
  await Promise.all(later.map(bundle));
}

await rm("lib", { recursive: true, force: true });
await mkdir("lib");
await Promise.all([...ENTRIES, "command"].map((name) => bundle(`www/package/${name}.ts`)));

const emit = [
  "--noEmit",
  "false",
  "--declaration",
  "--stripInternal",
  "--emitDeclarationOnly",
  "--rootDir",
  ".",
  "--outDir",
  "target/web/types",
];
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "www", ...emit], { stdio: "inherit" });
for (const name of PUBLIC_TYPES) await copyFile(`target/web/types/www/package/${name}.d.ts`, `lib/${name}.d.ts`);

for (const name of ["engine.wasm", "base.wasm", "questions.wasm", "review.wasm", "page.html", "panel-full.html"])
  await copyFile(`target/web/${name}`, `lib/${name}`);
await copyFile("target/web/page-writer/writer_bg.wasm", "lib/page-writer.wasm");
// Last, as its date tells that the folder is whole.
await copyFile("target/web/panel.html", "lib/panel.html");
