// The parts of a page that is one file. Each is in a slot, as base64 of gzip.

import type { Parts } from "./parts.js";
import { readSlot } from "./slots.js";

/** Not through `fetch("data:…")`, which chat hosts block. */
function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const native = Uint8Array as { fromBase64?(text: string): Uint8Array<ArrayBuffer> };
  if (native.fromBase64) return native.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

async function unpack(name: string): Promise<Response> {
  const text = await readSlot(name);
  if (!text) throw new Error(`this page has no ${name} part`);
  // Not a Blob's stream, whose bytes take a detour through another process.
  const packed = new ReadableStream<BufferSource>({
    start(stream) {
      stream.enqueue(fromBase64(text));
      stream.close();
    },
  });
  // The type lets the wasm compile while it is unpacked.
  const headers = { "content-type": name === "wasm" ? "application/wasm" : "text/javascript" };
  return new Response(packed.pipeThrough(new DecompressionStream("gzip")), { headers });
}

export const parts: Parts = {
  wasm: async () => WebAssembly.compileStreaming(unpack("wasm")),
  source: async (name) => (await unpack(name)).text(),
};
