// What a scene's server holds.

import { readdir, readFile } from "node:fs/promises";

import { type AskSet, renderPanel } from "askpanel/server";

import { bundlePage } from "./bundle.js";
import { FRAMED_PATH } from "./protocol.js";
import type { PackingScene, Scene, ScriptScene } from "./scene.js";

/** Bodies by path. */
export type Files = Map<string, Uint8Array>;

const IMPORT_MAP = '<script type="importmap">{"imports":{"askpanel":"/lib/index.js"}}</script>';

function html(head: string, script: string, input: unknown): Buffer {
  return Buffer.from(`<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,">
${head}
<script type="module" src="${script}"></script>
<body style="margin:0"><div id="root"></div>
<script type="application/json" id="input">${JSON.stringify(input).replaceAll("</", "<\\/")}</script>`);
}

async function scriptFiles(scene: ScriptScene, path: string): Promise<Files> {
  const files: Files = new Map();
  for (const [name, body] of await bundlePage(scene.page)) files.set(`/${name}`, body);
  for (const name of scene.engine ? await readdir("lib") : []) files.set(`/lib/${name}`, await readFile(`lib/${name}`));
  const styles = files.has("/main.css") ? '<link rel="stylesheet" href="/main.css">' : "";
  return files.set(
    path,
    html((scene.engine ? IMPORT_MAP : "") + styles + (scene.head ?? ""), "/main.js", scene.input()),
  );
}

async function oneFile({ packing, chat, input }: PackingScene): Promise<Buffer> {
  // A host passes the request in.
  if (chat === "frame") return readFile(`lib/${packing}`);
  const channel = packing === "panel.html" ? "mcp-apps" : "url";
  return Buffer.from(await renderPanel(input() as AskSet, { channel }));
}

export async function filesOf(scene: Scene): Promise<Files> {
  const path = scene.chat === "frame" ? FRAMED_PATH : "/";
  const files = "page" in scene ? await scriptFiles(scene, path) : new Map([[path, await oneFile(scene)]]);
  if (scene.chat !== "frame") return files;
  const host = [...(await bundlePage("chat-host"))].map(([name, body]) => [`/host/${name}`, body] as const);
  return new Map([...files, ...host, ["/", html("", "/host/main.js", scene.input())]]);
}
