// Changes to the JavaScript that wasm-bindgen writes for an engine. docs/building.md says what each is worth.

import { readFile } from "node:fs/promises";

import { replaceEach, replaceOnce } from "./patch.js";

/** What wasm-opt prints when it shortens them. */
export interface ShortNames {
  imports: [module: string, old: string, short: string][];
  exports: [old: string, short: string][];
}

function renamed(glue: string, names: ShortNames): string {
  const exports = new Map(names.exports);
  const exported = (_: string, name: string): string => {
    const short = exports.get(name);
    if (short === undefined) throw new Error(`generated code has changed: the wasm exports no ${name}`);
    return `wasm.${short}`;
  };
  const imports = names.imports.map(([, old, short]) => `${old} as ${short}`);
  const calling = replaceEach(glue, /\bwasm\.(\w+)/g, exported);
  const body = replaceEach(calling, /^export (?=function __wb(?!g_set_wasm))/gm, () => "");
  return `${body}\nexport { ${imports.join(", ")} };\n`;
}

/** Where a module's initial data starts and ends. The stack is below it, the heap above, and no text in it changes. */
function dataRange(wasm: Uint8Array<ArrayBuffer>): [number, number] {
  const unused = new Proxy({}, { get: () => () => undefined });
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(wasm), { "./engine_bg.js": unused });
  const bytes = new Uint8Array((exports.memory as WebAssembly.Memory).buffer);
  return [bytes.findIndex(Boolean), bytes.findLastIndex(Boolean)];
}

/** Most strings that leave the engine are names of tags, attributes and classes. Each is decoded once. */
function keepingConstants(glue: string, [start, end]: [number, number]): string {
  const cached = `const constants = new Map();
    function getStringFromWasm0(ptr, len) {
      if (ptr < ${start} || ptr > ${end} || len > 255) return decodeAt(ptr, len);
      const key = (ptr << 8) | len;
      let text = constants.get(key);
      if (text === undefined) constants.set(key, (text = decodeAt(ptr, len)));
      return text;
    }
    function decodeAt(`;
  return replaceOnce(glue, /function getStringFromWasm0\((?=ptr, len\))/, cached);
}

/** wasm-bindgen copies a string letter by letter, which for a large request takes longer than reading it. */
function encodingLongStrings(glue: string): string {
  const atOnce = `if (len > 1000) {
      const { read, written } = cachedTextEncoder.encodeInto(arg, getUint8ArrayMemory0().subarray(ptr, ptr + len));
      const rest = cachedTextEncoder.encode(arg.slice(read));
      WASM_VECTOR_LEN = written + rest.length;
      if (rest.length > 0) ptr = realloc(ptr, len, WASM_VECTOR_LEN, 1) >>> 0;
      getUint8ArrayMemory0().set(rest, ptr + written);
      return ptr;
    }`;
  // The lookahead holds the glue to the names that are used above.
  const allocation =
    /let ptr = malloc\(len, 1\) >>> 0;(?=[^]{0,99}getUint8ArrayMemory0\(\)[^]{0,999}cachedTextEncoder[^]{0,999}WASM_VECTOR_LEN)/;
  return replaceOnce(glue, allocation, `$& ${atOnce}`);
}

/** The glue in one of wasm-bindgen's folders, for its module once that is optimised. */
export async function tunedGlue(folder: string, names: ShortNames): Promise<string> {
  const [glue, wasm] = [await readFile(`${folder}/engine_bg.js`, "utf8"), await readFile(`${folder}/engine_bg.wasm`)];
  return renamed(encodingLongStrings(keepingConstants(glue, dataRange(wasm))), names);
}
