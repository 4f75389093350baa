const EMPTY_MODULE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

let isAllowed: boolean | undefined;

/** Only compiling tells: `WebAssembly.validate` passes even where a policy forbids wasm. */
export function allowsWasm(): boolean {
  try {
    return (isAllowed ??= Boolean(new WebAssembly.Module(new Uint8Array(EMPTY_MODULE))));
  } catch {
    return (isAllowed = false);
  }
}
