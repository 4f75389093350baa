// What the page's script needs beside itself. packed.ts and compact.ts find it in the page, and served.ts on a server.

import type { Engine, Translated } from "../engine.js";

/** `js` is the engine as translated to JavaScript. `lazy` has the languages and the grammars. panel.html has no `diagrams`. */
export type ScriptName = "js" | "lazy" | "diagrams";

export interface Parts {
  /** wasm-bindgen's JavaScript for the engine. */
  glue(): Promise<Engine["api"]>;
  /** Left out by a page that has no wasm. */
  wasm?(): Promise<WebAssembly.Module>;
  /** The engine's translation, if that is more than the script `js`. */
  js?: (() => Promise<Translated>) | undefined;
  source(name: ScriptName): Promise<string>;
  /** Starts the engine in the text of panel-full.html. Only a page with a smaller engine has this. */
  startEngineOf?: ((page: string) => Promise<Engine>) | undefined;
  /** Called once an engine runs. */
  onEngine?(engine: Engine): void;
  /** The server of an inbox, if that is what the page's request slot stands for. */
  inbox?(embedded: string): object | undefined;
}
