// Puts styles, script and both engines into one file, and writes the policy that admits just those.

import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";

import { Zstd } from "@hpcc-js/wasm-zstd";
import { build, type BuildOptions } from "esbuild";

import { COMMON, stylesheet } from "./bundling.js";

const MAX_PAGE_BYTES = 1024 * 1024;

async function bundle(options: BuildOptions): Promise<string> {
  // ASCII, as a host may decode the page as Latin-1, and `render` escapes what could reorder a line.
  const result = await build({ ...COMMON, charset: "ascii", ...options, write: false });
  return result.outputFiles.map((file) => file.text).join("");
}

const zstd = await Zstd.load();
const pack = (content: string | Buffer): string =>
  Buffer.from(zstd.compress(Buffer.from(content), 19)).toString("base64");
const hash = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const style = await stylesheet(["www/page/page.css"]);
const script = await bundle({
  entryPoints: ["www/page/main.ts"],
  alias: { ...COMMON.alias, "#lazy": "./www/page/packed-lazy.ts" },
});
const packedScript = (contents: string): Promise<string> =>
  bundle({ stdin: { contents, resolveDir: "." }, charset: "utf8" });
const translated = await packedScript(`import js from "#translated"; askpanelPacked.js = js;`);
const lazy = await packedScript(`import { load } from "#lazy"; askpanelPacked.lazy = load;`);
const parts: Record<string, string> = {
  icon: `data:image/svg+xml;base64,${await readFile("www/icon.svg", "base64")}`,
  wasm: pack(await readFile("target/web/engine.wasm")),
  js: pack(translated),
  lazy: pack(lazy),
  style,
  script,
};
const page = (await readFile("www/page/page.html", "utf8")).replace(
  /{{(\w+)}}/g,
  (_, name: string) => parts[name] ?? "",
);

const size = Buffer.byteLength(page);
if (size > MAX_PAGE_BYTES) throw new Error(`panel.html has ${size} bytes, and some chat hosts take only 1 MiB`);

const policy = [
  "default-src 'none'",
  `script-src ${hash(script)} ${hash(translated)} ${hash(lazy)} 'wasm-unsafe-eval'`,
  `style-src ${hash(style)}`,
  "img-src data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
];
await writeFile("target/web/panel.csp", policy.join("; "));
await writeFile("target/web/panel.html", page);
