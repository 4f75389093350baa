// Both engines are inside the page, compressed.

import { type Engine, startEngine, type Translated } from "../engine.js";

declare global {
  var askpanelTranslated: Translated | undefined;
}

export function slot(name: "request" | "wasm" | "js"): string {
  return document.getElementById(`askpanel-${name}`)?.textContent ?? "";
}

/** Avoids `fetch("data:…")`, which chat hosts block. */
function unpack(name: "wasm" | "js"): Response {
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

export function startEmbeddedEngine(): Promise<Engine> {
  return startEngine({
    wasm: async (imports) => (await WebAssembly.instantiate(await unpack("wasm").arrayBuffer(), imports)).instance,
    js: loadTranslated,
  });
}
