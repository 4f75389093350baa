// Translates an engine to JavaScript, for places that forbid wasm. docs/building.md says what each patch is worth.

import { readFile } from "node:fs/promises";

import { binaryen, FOR_SIZE } from "./binaryen.js";
import { replaceOnce } from "./patch.js";

const LOWERINGS = ["--llvm-nontrapping-fptoint-lowering", "--signext-lowering"];

/**
 * The glue sees that memory has grown by its old buffer being detached, as a real one is.
 * wasm2js leaves the old buffer whole, and the glue would go on writing to it.
 */
function detachOnGrowth(script: string): string {
  return replaceOnce(script, /\bbuffer = newBuffer;/, "structuredClone(buffer, { transfer: [buffer] }); $&");
}

/** wasm2js copies all of the memory for each page that is added. Room to spare keeps a large form linear. */
function growInStrides(script: string): string {
  const counted = replaceOnce(
    script,
    /(function __wasm_memory_size\(\) {\s+return )(buffer.byteLength >> 16;)/,
    "var pages = $2 $1pages;",
  );
  return replaceOnce(
    counted,
    /(var newBuffer = new ArrayBuffer)\(newPages << 16\)/,
    "if ((pages = newPages) * 65536 <= buffer.byteLength) return oldPages; $1(pages * 1.5 * 65536)",
  );
}

/** A function in parentheses is parsed at once. Without them, a browser skims these two first, and then again. */
function parsedAtOnce(script: string): string {
  const inner = replaceOnce(script, /^function asmFunc\(imports\) {/m, "var asmFunc = (function (imports) {");
  const closed = replaceOnce(inner, /}\s+return asmFunc\(info\);\s+}/, "}); return asmFunc(info); });");
  return replaceOnce(closed, /^function instantiate\(info\)/, "var instantiate = (function (info)");
}

/** Writes each segment of static data with `write`, and has `copy` bring that into `bytes` at `offset`. */
function withSegments(script: string, write: (base64: string) => string, copy: string): string {
  const written = script.replace(
    /(base64DecodeToExistingUint8Array\(bufferView, \d+, )"([^"]*)"/g,
    (_, call: string, base64: string) => call + write(base64),
  );
  return replaceOnce(
    written,
    /var base64ReverseLookup = [^]*?return uint8Array;\s+}/,
    `function base64DecodeToExistingUint8Array(bytes, offset, segment) { ${copy} }`,
  );
}

/**
 * Most static data is text, which compresses far better as itself than as base64.
 * This is for the page alone. Another's bundle may be decoded as Latin-1, which would corrupt the data.
 */
export function withPlainData(script: string): string {
  const copy = "for (var at = 0; at < segment.length; at++) bytes[offset + at] = segment.charCodeAt(at);";
  return withSegments(script, (base64) => JSON.stringify(atob(base64)), copy);
}

/** As bytes it compresses better still. The script then expects them in `askpanelScripts.data`. */
export function withDataApart(script: string): { script: string; data: Buffer } {
  let data = Buffer.alloc(0);
  const write = (base64: string): string => {
    const start = data.length;
    data = Buffer.concat([data, Buffer.from(base64, "base64")]);
    return `[${start}, ${data.length}]`;
  };
  const copy = "bytes.set(askpanelScripts.data.subarray(...segment), offset);";
  return { script: withSegments(script, write, copy), data };
}

/** Returns a module whose default export makes an instance. The steps between go into `folder`. */
export async function translate(wasm: string, folder: string): Promise<string> {
  await binaryen("wasm-opt", wasm, `${folder}/lowered.wasm`, LOWERINGS);
  await binaryen("wasm2js", `${folder}/lowered.wasm`, `${folder}/translated.js`, [...FOR_SIZE, "--emscripten"]);
  const script = parsedAtOnce(growInStrides(detachOnGrowth(await readFile(`${folder}/translated.js`, "utf8"))));
  return `${script}\nexport default instantiate;\n`;
}
