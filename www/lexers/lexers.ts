// What the engine takes from libraries that load on demand. The Rust side is crates/engine/src/lexers.rs.

import { load, loadDiagrams } from "#lazy";

import { allowsWasm } from "../compile.js";
import { text } from "../json.js";

let colors: typeof import("./colors.js") | undefined;
/** By source: its SVG, nothing if it cannot be drawn, or the work on it. */
const diagrams = new Map<string, string | undefined | Promise<unknown>>();

/** None of these may throw. */
export const lexers = {
  /** Nothing if the grammars are there already. */
  loadColors: (): Promise<unknown> | undefined =>
    colors ? undefined : load("colors").then((loaded) => (colors = loaded)),

  colors: (path: string, text: string): Uint8Array | undefined => colors?.colorsOf(path, text),

  /** Nothing if it has been drawn already, or cannot be. */
  drawDiagram(source: string): Promise<unknown> | undefined {
    if (!diagrams.has(source) && allowsWasm()) {
      const drawing = loadDiagrams().then(({ draw }) => draw(source));
      diagrams.set(
        source,
        drawing.catch(() => undefined).then((svg) => diagrams.set(source, svg)),
      );
    }
    const work = diagrams.get(source);
    return work instanceof Promise ? work : undefined;
  },

  diagram: (source: string): string | undefined => text(diagrams.get(source)),
};

/** Has the grammars loaded anew, once a script with more of them has run. */
export function forgetColors(): void {
  colors = undefined;
}

/** Fetches them beside the engine, and not after it. */
export function preloadLexers({ hasDiff }: { hasDiff: boolean }): void {
  if (hasDiff) lexers.loadColors()?.catch(() => undefined);
}
