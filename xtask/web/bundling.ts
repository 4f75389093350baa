// What the page and the npm package are both built from.

import { readdir, readFile } from "node:fs/promises";

import { type BuildOptions, type Plugin, transform } from "esbuild";

/** The files of www/styles, and any more, as one small text. */
export async function stylesheet(more: string[] = [], without: string[] = []): Promise<string> {
  const names = (await readdir("www/styles")).sort().filter((name) => !without.includes(name));
  const sheets = await Promise.all(
    [...names.map((name) => `www/styles/${name}`), ...more].map((path) => readFile(path, "utf8")),
  );
  return (await transform(sheets.join(""), { loader: "css", minify: true })).code;
}

export const styles = (without: string[] = []): Plugin => ({
  name: "styles",
  setup(build) {
    build.onResolve({ filter: /^#styles$/ }, ({ path }) => ({ path, namespace: "styles" }));
    build.onLoad({ filter: /./, namespace: "styles" }, async () => ({
      contents: await stylesheet([], without),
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
  plugins: [styles()],
  alias: {
    "#glue": "./target/web/engine/glue.js",
    "#translated": "./target/web/engine.js",
    "#translated-lean": "./target/web/lean.js",
    "#lazy": "./www/lazy.ts",
    "#package": "./package.json",
  },
};
