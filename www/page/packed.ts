// The parts of the page that are compressed inside it.

import { decompress } from "fzstd";

import type { Translated } from "../engine.js";
import type { Load } from "../lazy.js";

/** What each packed script leaves in `askpanelPacked`. */
interface Scripts {
  js: Translated;
  lazy: Load;
}

declare global {
  var askpanelPacked: Partial<Scripts> | undefined;
}

export function slot(name: "request" | "wasm" | keyof Scripts): string {
  return document.getElementById(`askpanel-${name}`)?.textContent ?? "";
}

/** Zstandard, as gzip leaves the page over 1 MiB. Not through `fetch("data:…")`, which chat hosts block. */
export function unpack(name: "wasm" | keyof Scripts): Uint8Array<ArrayBuffer> {
  const binary = atob(slot(name));
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return decompress(bytes) as Uint8Array<ArrayBuffer>;
}

/** Runs once, as an inline script, which policies that forbid `eval` still allow. */
export function runPacked<Name extends keyof Scripts>(name: Name): Scripts[Name] {
  const results: Partial<Scripts> = (globalThis.askpanelPacked ??= {});
  if (!results[name]) {
    const script = document.createElement("script");
    script.textContent = new TextDecoder().decode(unpack(name));
    document.head.append(script);
    script.remove();
  }
  const result = results[name];
  if (!result) throw new Error("this page may not run inline scripts");
  return result;
}
