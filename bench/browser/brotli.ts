import { brotliCompressSync } from "node:zlib";

// The best quality is slow, and each run sends the same bodies.
const sizes = new WeakMap<Uint8Array, number>();

/** What the bodies would weigh from a server that compresses each as well as brotli can. */
export function brotliSize(bodies: Uint8Array[]): number {
  let total = 0;
  for (const body of bodies) {
    const size = sizes.get(body) ?? brotliCompressSync(body).length;
    sizes.set(body, size);
    total += size;
  }
  return total;
}
