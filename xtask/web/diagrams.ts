// Makes target/web/diagram-worker.txt, the script of a worker, of what wasm-bindgen has left in target/web/diagrams.

import { build } from "esbuild";

import { binaryen, FOR_SIZE } from "./binaryen.js";
import { COMMON } from "./bundling.js";

const flags = [...FOR_SIZE, "--strip-debug"];
await binaryen("wasm-opt", "target/web/diagrams/diagrams_bg.wasm", "target/web/diagrams.wasm", flags);
await build({ ...COMMON, entryPoints: ["www/lexers/diagram-worker.ts"], outfile: "target/web/diagram-worker.txt" });
