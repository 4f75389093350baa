// Draws Mermaid diagrams. Its wasm is inside it, so that a bundler and each packing of the page have one file to carry.

import init, { draw } from "#diagrams";
import wasm from "#diagrams-wasm";

let starting: Promise<unknown> | undefined;

/** Resolves with a function that gives the SVG of a diagram, if it can be drawn. */
export async function start(): Promise<(source: string) => string | undefined> {
  await (starting ??= init({ module_or_path: wasm }));
  return (source) => {
    try {
      return draw(source);
    } catch {
      // The library has panicked on it, and the source shows in its place.
      return undefined;
    }
  };
}
