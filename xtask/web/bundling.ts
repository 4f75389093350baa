// What the page and the npm package are both built from.

import { readFile } from "node:fs/promises";

import { type BuildOptions, type Plugin, transform } from "esbuild";

type EngineName = "base" | "full";

/** The parts that src/component/styles.rs lists for an engine, and any more, as one small text. */
export async function stylesheet(engine: EngineName, more: string[] = []): Promise<string> {
  const list = await readFile("src/component/styles.rs", "utf8");
  const parts = [...list.matchAll(/"([\w/]+\.css)",( +\/\/ feature)?/g)]
    .filter(([, , feature]) => engine === "full" || !feature)
    .map(([, path = ""]) => `src/${path}`);
  const sheets = await Promise.all([...parts, ...more].map((path) => readFile(path, "utf8")));
  return (await transform(sheets.join(""), { loader: "css", minify: true })).code;
}

/** Puts values in place of a template's `{{names}}`. */
export const fill = (template: string, values: Record<string, string>): string =>
  template.replace(/{{(\w+)}}/g, (_, name: string) => values[name] ?? "");

export const styles = (engine: EngineName): Plugin => ({
  name: "styles",
  setup(build) {
    build.onResolve({ filter: /^#styles$/ }, ({ path }) => ({ path, namespace: "styles" }));
    build.onLoad({ filter: /./, namespace: "styles" }, async () => ({
      contents: await stylesheet(engine),
      loader: "text",
    }));
  },
});

/** Provides the modules that www/modules.d.ts declares. */
export const COMMON: BuildOptions = {
  bundle: true,
  minify: true,
  charset: "utf8",
  target: "es2022",
  logLevel: "warning",
  plugins: [styles("full")],
  alias: {
    "#glue": "./target/web/engine/glue.js",
    "#translated": "./target/web/engine.js",
    "#translated-base": "./target/web/base.js",
    "#page-writer": "./target/web/page-writer/writer.js",
    "#lazy": "./www/lazy.ts",
    "#package": "./package.json",
  },
};
