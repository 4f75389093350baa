// The script of panel.html. Both engines are inside the page, compressed.

import { startEngine, type Translated } from "./engine.js";

declare global {
  var askpanelTranslated: Translated | undefined;
}

function slot(name: string): string {
  return document.getElementById(`askpanel-${name}`)?.textContent ?? "";
}

/** Avoids `fetch("data:…")`, which chat hosts block. */
function unpack(name: string): Response {
  const binary = atob(slot(name));
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/** Runs as an inline script, which policies that forbid `eval` still allow. */
async function loadTranslated(): Promise<Translated> {
  const script = document.createElement("script");
  script.textContent = await unpack("js").text();
  document.head.append(script);
  script.remove();
  if (!globalThis.askpanelTranslated) throw new Error("this page may run neither WebAssembly nor inline scripts");
  return globalThis.askpanelTranslated;
}

function showFailure(parent: HTMLElement, error: unknown): void {
  const message = document.createElement("p");
  message.className = "page-message";
  message.role = "alert";
  message.dataset.state = "error";
  message.textContent = `askpanel could not start (${String(error)}). Try a current browser.`;
  parent.append(message);
}

async function start(parent: HTMLElement): Promise<void> {
  const { api, isWasm } = await startEngine({
    wasm: async (imports) => (await WebAssembly.instantiate(await unpack("wasm").arrayBuffer(), imports)).instance,
    js: loadTranslated,
  });
  api.startPage(parent, slot("request"), isWasm);
}

const main = document.querySelector("main") ?? document.body;
start(main).catch((error: unknown) => {
  showFailure(main, error);
});
