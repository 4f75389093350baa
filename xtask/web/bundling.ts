// What the page and the npm package are both built from.

import type { BuildOptions } from "esbuild";

/** Puts values in place of a template's `{{names}}`. */
export const fill = (template: string, values: Record<string, string>): string =>
  template.replace(/{{(\w+)}}/g, (_, name: string) => values[name] ?? "");

/** Provides the modules that www/modules.d.ts declares. */
export const COMMON: BuildOptions = {
  bundle: true,
  minify: true,
  charset: "utf8",
  target: "es2022",
  logLevel: "warning",
  define: { HAS_FULL_ENGINE: "true" },
  loader: { ".wasm": "binary" },
  alias: {
    "#diagram-worker": "./target/web/diagram-worker.txt",
    "#diagrams": "./target/web/diagrams/diagrams.js",
    "#diagrams-wasm": "./target/web/diagrams.wasm",
    "#glue": "./target/web/engine/glue.js",
    "#translated": "./target/web/engine.js",
    "#translated-base": "./target/web/base.js",
    "#translated-review": "./target/web/review.js",
    "#translated-questions": "./target/web/questions.js",
    "#page-writer": "./target/web/page-writer/writer.js",
    "#lazy": "./www/lazy.ts",
    "#package": "./package.json",
  },
};
