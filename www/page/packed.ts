// The parts of page.html. Each is in a slot, as base64 of gzip.

import * as glue from "#glue";

import type { Parts } from "./parts.js";
import { readBytes } from "./slots.js";

async function unpack(name: string): Promise<Response> {
  const bytes = await readBytes(name);
  // Not a Blob's stream, whose bytes take a detour through another process.
  const packed = new ReadableStream<BufferSource>({
    start(stream) {
      stream.enqueue(bytes);
      stream.close();
    },
  });
  // The type lets the wasm compile while it is unpacked.
  const headers = { "content-type": name === "wasm" ? "application/wasm" : "text/javascript" };
  return new Response(packed.pipeThrough(new DecompressionStream("gzip")), { headers });
}

export const parts: Parts = {
  glue: () => Promise.resolve(glue),
  wasm: async () => WebAssembly.compileStreaming(unpack("wasm")),
  source: async (name) => (await unpack(name)).text(),
};
