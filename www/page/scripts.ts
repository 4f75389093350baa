// Runs the page's further scripts, each when it is first needed.

import { parts } from "#parts";

import type { Engine, Translated } from "../engine.js";
import type { Load } from "../lazy.js";
import type { ScriptName } from "./parts.js";

/** What each script leaves in `askpanelScripts`. */
interface Exports {
  js: Translated;
  lazy: Load;
  diagrams: typeof import("../lexers/diagrams.js");
  /** From `js`, where the page's own script does not have it. */
  glue: Engine["api"];
  /** The static data of `js`, where that is packed beside it. */
  data: Uint8Array;
  /** The functions that `js` lacks, where the engine is split. */
  rest: unknown;
}

declare global {
  var askpanelScripts: Partial<Exports> | undefined;
}

const exported: Partial<Exports> = (globalThis.askpanelScripts ??= {});

const running = new Map<ScriptName, Promise<void>>();

/** Runs it inline, which a policy can allow by its hash, and which needs no `eval`. */
export function run(source: string): void {
  const script = Object.assign(document.createElement("script"), { textContent: source });
  document.head.append(script);
  script.remove();
}

export async function importScript<Name extends ScriptName>(name: Name): Promise<Exports[Name]> {
  if (!exported[name]) {
    // If its source could not be had, the next caller tries again.
    const started =
      running.get(name) ??
      parts
        .source(name)
        .then(run)
        .finally(() => running.delete(name));
    await running.set(name, started).get(name);
  }
  const result = exported[name];
  if (!result) throw new Error("this page may not run inline scripts");
  return result;
}
