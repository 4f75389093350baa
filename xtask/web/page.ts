// Puts styles, script and both engines into one file, and writes the policy that admits just those.

import { createHash } from "node:crypto";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";

import { build, type BuildOptions, transform } from "esbuild";

const MAX_PAGE_BYTES = 1024 * 1024;

async function bundle(options: BuildOptions): Promise<string> {
  const result = await build({
    bundle: true,
    minify: true,
    target: "es2022",
    alias: { "#glue": "./target/web/pkg/engine_bg.js" },
    ...options,
    write: false,
  });
  return result.outputFiles.map((file) => file.text).join("");
}

async function stylesheet(): Promise<string> {
  const paths = (await readdir("www/styles")).sort().map((name) => `www/styles/${name}`);
  const sheets = await Promise.all([...paths, "www/page.css"].map((path) => readFile(path, "utf8")));
  return (await transform(sheets.join(""), { loader: "css", minify: true })).code;
}

const pack = (content: string | Buffer): string => gzipSync(content, { level: 9 }).toString("base64");
const hash = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const style = await stylesheet();
const script = await bundle({ entryPoints: ["www/page.ts"] });
const translated = await bundle({
  stdin: {
    contents: `import translated from "./engine.js"; globalThis.askpanelTranslated = translated;`,
    resolveDir: "target/web",
  },
});
const parts: Record<string, string> = {
  icon: `data:image/svg+xml;base64,${await readFile("www/icon.svg", "base64")}`,
  wasm: pack(await readFile("target/web/engine.wasm")),
  js: pack(translated),
  style,
  script,
};
const page = (await readFile("www/page.html", "utf8")).replace(/{{(\w+)}}/g, (_, name: string) => parts[name] ?? "");

const size = Buffer.byteLength(page);
if (size > MAX_PAGE_BYTES) throw new Error(`panel.html has ${size} bytes, and some chat hosts take only 1 MiB`);

const policy = [
  "default-src 'none'",
  `script-src ${hash(script)} ${hash(translated)} 'wasm-unsafe-eval'`,
  `style-src ${hash(style)}`,
  "img-src data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
];
await writeFile("target/web/panel.csp", policy.join("; "));
await writeFile("target/web/panel.html", page);
