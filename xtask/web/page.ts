// Packs the page: as page.html, as panel.html and panel-full.html, and as the files that `askpanel` embeds.

import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { brotliCompressSync } from "node:zlib";

import { fullPanel, widgetPanel } from "./chat-pages.js";
import { gzip, html, minified, oneFile } from "./page-html.js";
import { bundle, furtherScript, lazyScript, mainScript, translatedScript, translationOf } from "./page-scripts.js";
import { withPlainData } from "./translate.js";

const MAX_PANEL_BYTES = 1024 * 1024;

const sha256 = (content: string | Buffer): Buffer => createHash("sha256").update(content).digest();

const servedStyle = await minified("target/web/inbox.css", "www/page/page.css");
const lazy = await lazyScript("engine");
const diagrams = await furtherScript(
  `import * as all from "./www/lexers/diagrams.ts"; askpanelScripts.diagrams = all;`,
);

/** An engine's translation to JavaScript, and all that a page with that engine loads, as gzip. */
async function partsOf(
  engine: string,
): Promise<{ translated: string; packed: Record<"wasm" | "lazy" | "js" | "diagrams", Buffer> }> {
  const translated = await translatedScript(withPlainData(await translationOf(engine)));
  const wasm = await readFile(`target/web/${engine}.wasm`);
  return { translated, packed: { wasm: gzip(wasm), lazy: gzip(lazy), js: gzip(translated), diagrams: gzip(diagrams) } };
}

/** Admits these scripts, the style, and requests to the page's own origin. */
function policy(scripts: string[]): string {
  const source = (text: string): string => `'sha256-${sha256(text).toString("base64")}'`;
  return [
    "default-src 'none'",
    `script-src ${scripts.map(source).join(" ")} 'wasm-unsafe-eval'`,
    `style-src ${source(servedStyle)}`,
    "img-src data:",
    "connect-src 'self'",
    // Only the scripts above can make one.
    "worker-src blob:",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}

/** What `askpanel setup` installs for an agent. */
const plugin = (agent: string): Promise<string> =>
  bundle({ entryPoints: [`www/package/${agent}.ts`], platform: "node", format: "esm", minify: false });

/** The command embeds these. Their engine alone has the inbox. */
async function writeServed(folder: string): Promise<void> {
  const { translated, packed } = await partsOf("inbox");
  const hash = sha256(Buffer.concat(Object.values(packed))).toString("hex", 0, 8);
  const script = await mainScript("served", "inbox");
  // Relative to /r/TOKEN, so that it holds behind a proxy's prefix.
  const preload = `<link id="askpanel-wasm" rel="preload" href="assets/${hash}/engine.wasm" as="fetch" crossorigin />`;
  // crates/assets fills them with the files below.
  const emptySlots = Object.fromEntries(Object.keys(packed).map((name) => [name, Buffer.alloc(0)]));
  const files = {
    "shell.html": html({ preload, script, style: servedStyle }),
    "one-file.html": await oneFile("packed", "inbox", emptySlots, servedStyle),
    "shell.csp": policy([script, translated, lazy, diagrams]),
    hash,
    "engine.wasm.br": brotliCompressSync(await readFile("target/web/inbox.wasm")),
    "lazy.js.br": brotliCompressSync(lazy),
    "engine.wasm.gz": packed.wasm,
    "engine.js.gz": packed.js,
    "lazy.js.gz": packed.lazy,
    "diagrams.js.gz": packed.diagrams,
    "opencode.js": await plugin("opencode"),
    "pi.js": await plugin("pi"),
  };
  await mkdir(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) await writeFile(`${folder}/${name}`, content);
}

const panel = await widgetPanel();
const size = Buffer.byteLength(panel);
if (size > MAX_PANEL_BYTES) throw new Error(`panel.html has ${size} bytes, and some chat hosts take only 1 MiB`);

await writeFile("target/web/panel-full.html", await fullPanel());
await writeServed("target/web/served");
await writeFile("target/web/page.html", await oneFile("packed", "engine", (await partsOf("engine")).packed));
// Last, as its date tells that the others are whole.
await writeFile("target/web/panel.html", panel);
