import { basename } from "node:path";

import { build, type BuildOptions } from "esbuild";

const PRODUCTION = {
  bundle: true,
  minify: true,
  target: "es2022",
  define: { "process.env.NODE_ENV": '"production"' },
  write: false,
  outdir: "unwritten",
  logLevel: "error",
} satisfies BuildOptions;

/** A page's files by name. Split, so that what a library loads on demand is not fetched up front. */
export async function bundlePage(name: string): Promise<Map<string, Uint8Array>> {
  const { outputFiles } = await build({
    ...PRODUCTION,
    entryPoints: { main: `bench/pages/${name}.ts` },
    format: "esm",
    splitting: true,
    external: ["askpanel"],
  });
  return new Map(outputFiles.map(({ path, contents }) => [basename(path), contents]));
}

export async function bundleProbe(): Promise<string> {
  const { outputFiles } = await build({ ...PRODUCTION, entryPoints: ["bench/pages/probe.ts"], format: "iife" });
  return outputFiles.map(({ text }) => text).join("");
}
