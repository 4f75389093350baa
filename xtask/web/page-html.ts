// Puts scripts, styles and packed parts into the page's template.

import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";

import { transform } from "esbuild";

import { toBase91 } from "../../www/page/base91.js";
import { fill } from "./bundling.js";
import { bundle, mainScript } from "./page-scripts.js";

export const gzip = (content: string | Buffer): Buffer => gzipSync(content, { level: 9 });

export async function minified(...paths: string[]): Promise<string> {
  const sheets = await Promise.all(paths.map((path) => readFile(path, "utf8")));
  return (await transform(sheets.join(""), { loader: "css", minify: true })).code;
}

const template = await readFile("www/page/page.html", "utf8");
const icon = `data:image/svg+xml;base64,${await readFile("www/icon.svg", "base64")}`;
const style = await minified("target/web/engine.css", "www/page/page.css");

export function html(parts: { preload?: string; script: string; slots?: string; style?: string }): string {
  return fill(template, { icon, style, ...parts });
}

/** The script can take each part as soon as it is parsed, so the order of `parts` matters. */
export async function oneFile(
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
