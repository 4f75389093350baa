// What the engine takes from libraries that load on demand. The Rust side is crates/engine/src/lexers.rs.

import { load, loadDiagrams } from "#lazy";

import { allowsWasm } from "../compile.js";

let colors: typeof import("./colors.js") | undefined;
let draw: ((source: string) => string | undefined) | undefined;

/** None of these may throw. */
export const lexers = {
  /** Nothing if the grammars are there already. */
  loadColors: (): Promise<unknown> | undefined =>
    colors ? undefined : load("colors").then((loaded) => (colors = loaded)),

  colors: (path: string, text: string): Uint8Array | undefined => colors?.colorsOf(path, text),

  /** Nothing if that code is there already, or could not run. */
  loadDiagrams: (): Promise<unknown> | undefined =>
    draw || !allowsWasm() ? undefined : loadDiagrams().then(async ({ start }) => (draw = await start())),

  diagram: (source: string): string | undefined => draw?.(source),
};

/** Has the grammars loaded anew, once a script with more of them has run. */
export function forgetColors(): void {
  colors = undefined;
}

/** Fetches them beside the engine, and not after it. */
export function preloadLexers({ hasDiff }: { hasDiff: boolean }): void {
  if (hasDiff) lexers.loadColors()?.catch(() => undefined);
}
