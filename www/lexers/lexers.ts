// What the engine takes from JavaScript libraries. The Rust side is crates/engine/src/lexers.rs.

import { load } from "#lazy";

let colors: typeof import("./colors.js") | undefined;

/** None of these may throw. */
export const lexers = {
  /** Nothing if the grammars are there already. */
  loadColors: (): Promise<unknown> | undefined =>
    colors ? undefined : load("colors").then((loaded) => (colors = loaded)),

  colors: (path: string, text: string): Uint8Array | undefined => colors?.colorsOf(path, text),

  /** Puts the rendering of a text into an element. If that fails, what is there stays. */
  markdown(element: Element, text: string): void {
    const grammars = /^ *(```|~~~)\w/m.test(text) ? lexers.loadColors()?.catch(() => undefined) : undefined;
    Promise.all([load("markdown"), grammars])
      .then(([{ render }]) => {
        render(element, text, colors?.spansOf);
      })
      .catch(() => undefined);
  },
};

/** Fetches them beside the engine, and not after it. */
export function preloadLexers({ hasDiff, hasMarkdown }: { hasDiff: boolean; hasMarkdown: boolean }): void {
  if (hasDiff) lexers.loadColors()?.catch(() => undefined);
  if (hasMarkdown) load("markdown").catch(() => undefined);
}
