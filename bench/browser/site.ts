// Serves one scene on loopback, from memory.

import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";

import { bundlePage } from "./bundle.js";
import type { Scene } from "./scene.js";

/** Bodies by path. */
export type Files = Map<string, Uint8Array>;

export interface Site {
  url: string;
  /** Every body sent so far. */
  sent: Uint8Array[];
  close(): void;
}

const TYPES: Record<string, string> = { ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };
const IMPORT_MAP = '<script type="importmap">{"imports":{"askpanel":"/lib/index.js"}}</script>';

function html(scene: Scene, hasStyles: boolean): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,">
${scene.engine ? IMPORT_MAP : ""}${hasStyles ? '<link rel="stylesheet" href="/main.css">' : ""}
<script type="module" src="/main.js"></script>
<body style="margin:0"><div id="root"></div>
<script type="application/json" id="input">${JSON.stringify(scene.input()).replaceAll("</", "<\\/")}</script>`;
}

export async function filesOf(scene: Scene): Promise<Files> {
  const files: Files = new Map();
  for (const [name, body] of await bundlePage(scene.page)) files.set(`/${name}`, body);
  for (const name of scene.engine ? await readdir("lib") : []) files.set(`/lib/${name}`, await readFile(`lib/${name}`));
  return files.set("/", Buffer.from(html(scene, files.has("/main.css"))));
}

/** Without `allowsWasm`, the policy forbids compiling WebAssembly, as some chat hosts do. */
export async function serve(files: Files, allowsWasm: boolean): Promise<Site> {
  const sent: Uint8Array[] = [];
  const server = createServer(({ url = "" }, response) => {
    const body = files.get(url);
    if (!body) return void response.writeHead(404).end();
    sent.push(body);
    if (!allowsWasm) response.setHeader("content-security-policy", "script-src 'self' 'unsafe-inline'");
    response.setHeader("content-type", TYPES[extname(url)] ?? "text/html").end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return { url, sent, close: () => server.close().closeAllConnections() };
}
