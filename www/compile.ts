const EMPTY_MODULE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

/** Compiles the engine, but does not fetch or unpack it where a policy forbids WebAssembly. */
export async function compileIfAllowed(compile: () => Promise<WebAssembly.Module>): Promise<WebAssembly.Module> {
  // Only compiling tells: `WebAssembly.validate` passes even then.
  new WebAssembly.Module(new Uint8Array(EMPTY_MODULE));
  return compile();
}
