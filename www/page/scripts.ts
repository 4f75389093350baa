// Runs the page's further scripts, each when it is first needed.

import { parts } from "#parts";

import type { Translated } from "../engine.js";
import type { Load } from "../lazy.js";
import type { ScriptName } from "./parts.js";

/** What each script leaves in `askpanelScripts`. */
interface Exports {
  js: Translated;
  lazy: Load;
}

declare global {
  var askpanelScripts: Partial<Exports> | undefined;
}

const exported: Partial<Exports> = (globalThis.askpanelScripts ??= {});

/** Runs it inline, which a policy can allow by its hash, and which needs no `eval`. */
export async function importScript<Name extends ScriptName>(name: Name): Promise<Exports[Name]> {
  const source = exported[name] ? "" : await parts.source(name);
  // Another caller may have run it in the meantime.
  if (!exported[name]) {
    const script = Object.assign(document.createElement("script"), { textContent: source });
    document.head.append(script);
    script.remove();
  }
  const result = exported[name];
  if (!result) throw new Error("this page may not run inline scripts");
  return result;
}
