// The worker that draws diagrams. The build makes one text of it, with its wasm inside.

import { draw, initSync } from "#diagrams";
import wasm from "#diagrams-wasm";

initSync({ module: wasm });

addEventListener("message", ({ data }: MessageEvent<string>) => {
  postMessage(draw(data));
});
