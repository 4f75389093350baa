// Packs the page: as page.html, as panel.html and panel-full.html, and as the files that `askpanel` embeds.

import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { Zstd } from "@hpcc-js/wasm-zstd";
import { build, type BuildOptions, type Plugin, transform } from "esbuild";

import { toBase91 } from "../../www/page/base91.js";
import { COMMON, fill } from "./bundling.js";
import { replaceOnce } from "./patch.js";
import { withDataApart, withPlainData } from "./translate.js";

const MAX_PANEL_BYTES = 1024 * 1024;

async function bundle(options: BuildOptions): Promise<string> {
  // ASCII, as a host may decode the page as Latin-1, and `render` escapes what could reorder a line.
  const result = await build({ ...COMMON, charset: "ascii", ...options, write: false });
  return result.outputFiles.map((file) => file.text).join("");
}

/** The page's own script, which finds its parts through one of these modules of www/page. */
function mainScript(parts: "packed" | "compact" | "served", engine: string): Promise<string> {
  const alias = {
    ...COMMON.alias,
    "#glue": `./target/web/${engine}/glue.js`,
    "#lazy": "./www/page/lazy.ts",
    "#parts": `./www/page/${parts}.ts`,
  };
  const define = { HAS_FULL_ENGINE: String(engine !== "widget"), MAY_HAVE_FIRST_SCREEN: String(parts !== "compact") };
  return bundle({ entryPoints: ["www/page/main.ts"], alias, define });
}

const furtherScript = (contents: string, options: BuildOptions = {}): Promise<string> =>
  bundle({ stdin: { contents, resolveDir: "." }, charset: "utf8", ...options });

/** Has the names of the texts once for all languages, which saves 7 kB even when compressed. */
const sharedNames: Plugin = {
  name: "shared-names",
  setup(build) {
    const read = async (path: string) => JSON.parse(await readFile(path, "utf8")) as Record<string, string>;
    const names = read("www/locales/de.json").then(Object.keys);
    build.onResolve({ filter: /^#names$/ }, ({ path }) => ({ path, namespace: "names" }));
    build.onLoad({ filter: /./, namespace: "names" }, async () => ({
      contents: `const names = "${(await names).join(" ")}".split(" ");
        export default (texts) => Object.fromEntries(texts.map((text, at) => [names[at], text]));`,
    }));
    build.onLoad({ filter: /locales.\w+\.json$/ }, async ({ path }) => {
      const texts = await read(path);
      const inOrder = (await names).map((name) => texts[name]).join("\t");
      return { contents: `import named from "#names"; export default named(${JSON.stringify(inOrder)}.split("\\t"));` };
    });
  },
};

const lazyScript = (engine: string): Promise<string> =>
  furtherScript(`import { load } from "#lazy"; askpanelScripts.lazy = load;`, {
    define: { HAS_FULL_ENGINE: String(engine !== "widget") },
    plugins: [sharedNames],
  });
const gzip = (content: string | Buffer): Buffer => gzipSync(content, { level: 9 });
const sha256 = (content: string | Buffer): Buffer => createHash("sha256").update(content).digest();

async function minified(...paths: string[]): Promise<string> {
  const sheets = await Promise.all(paths.map((path) => readFile(path, "utf8")));
  return (await transform(sheets.join(""), { loader: "css", minify: true })).code;
}

const template = await readFile("www/page/page.html", "utf8");
const icon = `data:image/svg+xml;base64,${await readFile("www/icon.svg", "base64")}`;
const style = await minified("target/web/engine.css", "www/page/page.css");
const servedStyle = await minified("target/web/inbox.css", "www/page/page.css");
const lazy = await lazyScript("engine");
const diagrams = await furtherScript(
  `import * as all from "./www/lexers/diagrams.ts"; askpanelScripts.diagrams = all;`,
);

const translationOf = (engine: string): Promise<string> => readFile(`target/web/${engine}.js`, "utf8");

function translatedScript(script: string): Promise<string> {
  // Statements that are left as they are take a little more room, but compress better.
  const options = { minify: false, minifyIdentifiers: true, minifyWhitespace: true };
  return furtherScript(replaceOnce(script, /export default/, "askpanelScripts.js ="), options);
}

/** An engine's translation to JavaScript, and all that a page with that engine loads, as gzip. */
async function partsOf(
  engine: string,
): Promise<{ translated: string; packed: Record<"wasm" | "lazy" | "js" | "diagrams", Buffer> }> {
  const translated = await translatedScript(withPlainData(await translationOf(engine)));
  const wasm = await readFile(`target/web/${engine}.wasm`);
  return { translated, packed: { wasm: gzip(wasm), lazy: gzip(lazy), js: gzip(translated), diagrams: gzip(diagrams) } };
}

function html(parts: { preload?: string; script: string; slots?: string; style?: string }): string {
  return fill(template, { icon, style, ...parts });
}

/** The script takes each part as soon as it is parsed, so the one that is needed first goes first. */
async function oneFile(
  packing: "packed" | "compact",
  engine: string,
  parts: Record<string, Buffer>,
  ownStyle = style,
): Promise<string> {
  const encode = packing === "compact" ? toBase91 : (bytes: Buffer) => bytes.toString("base64");
  const slots = Object.entries(parts).map(
    ([name, bytes]) => `<script id="askpanel-${name}" type="application/octet-stream">${encode(bytes)}</script>`,
  );
  const main = await mainScript(packing, engine);
  const define = { PACKED_MAIN: JSON.stringify(gzip(main).toString("base64")) };
  const script = packing === "compact" ? await bundle({ entryPoints: ["www/page/unpack-main.ts"], define }) : main;
  return html({ script, slots: slots.join("\n    "), style: ownStyle });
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
  const files = {
    "shell.html": html({ preload, script, style: servedStyle }),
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

const zstd = await Zstd.load();
/** www/page/compact.ts reads this. */
function compact(script: string, data: Buffer = Buffer.alloc(0)): Buffer {
  const length = Buffer.alloc(4);
  length.writeUint32BE(data.length);
  return Buffer.from(zstd.compress(Buffer.concat([length, data, Buffer.from(script)]), 22));
}

/** A page for chat hosts. Its engine is packed with its glue, so that another such page can run the two. */
async function chatPage(engine: string): Promise<string> {
  const glue = await furtherScript(
    `import * as glue from "./target/web/${engine}/glue.js"; askpanelScripts.glue = glue;`,
  );
  const { script, data } = withDataApart(await translationOf(engine));
  const parts = { js: compact((await translatedScript(script)) + glue, data), lazy: compact(await lazyScript(engine)) };
  return oneFile("compact", engine, parts, await minified("www/page/page.css"));
}

const panel = await chatPage("widget");
const size = Buffer.byteLength(panel);
if (size > MAX_PANEL_BYTES) throw new Error(`panel.html has ${size} bytes, and some chat hosts take only 1 MiB`);

await writeFile("target/web/panel-full.html", await chatPage("engine"));
await writeServed("target/web/served");
await writeFile("target/web/page.html", await oneFile("packed", "engine", (await partsOf("engine")).packed));
// Last, as its date tells that the others are whole.
await writeFile("target/web/panel.html", panel);
