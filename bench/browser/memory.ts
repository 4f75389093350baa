import type { Page } from "@playwright/test";

/** Bytes that are alive after a collection. DOM nodes live outside both. */
export async function memoryOf(page: Page): Promise<{ heap: number; wasm: number }> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize } = await devtools.send("Runtime.getHeapUsage");
  // Searching the heap finds every memory, with no hook in the page.
  const prototype = await devtools.send("Runtime.evaluate", { expression: "WebAssembly.Memory.prototype" });
  const { objects } = await devtools.send("Runtime.queryObjects", {
    prototypeObjectId: prototype.result.objectId as string,
  });
  const { result } = await devtools.send("Runtime.callFunctionOn", {
    objectId: objects.objectId,
    functionDeclaration: "function () { return this.reduce((sum, { buffer }) => sum + buffer.byteLength, 0) }",
  });
  await devtools.detach();
  return { heap: usedSize, wasm: result.value as number };
}
