// Puts styles, script and both engines into one file, and writes the policy that admits just those.

import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";

import { build, type BuildOptions } from "esbuild";

import { COMMON, stylesheet } from "./bundling.js";

const MAX_PAGE_BYTES = 1024 * 1024;

async function bundle(options: BuildOptions): Promise<string> {
  // ASCII, as a host may decode the page as Latin-1, and `render` escapes what could reorder a line.
  const result = await build({ ...COMMON, ...options, charset: "ascii", write: false });
  return result.outputFiles.map((file) => file.text).join("");
}

const pack = (content: string | Buffer): string => gzipSync(content, { level: 9 }).toString("base64");
const hash = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const style = await stylesheet("www/page/page.css");
const script = await bundle({ entryPoints: ["www/page/main.ts"] });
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
const page = (await readFile("www/page/page.html", "utf8")).replace(
  /{{(\w+)}}/g,
  (_, name: string) => parts[name] ?? "",
);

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
