// Splits an engine's translation in two scripts: the functions that show a usual request, and the rest.
// A browser then has little more than half to unpack and parse before the first frame.
//
// The first script owns all state. It calls a function of the rest through the table of functions, where a stand-in
// waits until the rest is loaded. The rest takes what it needs from the first, and again whenever memory has grown.

import { transform } from "esbuild";

import { replaceEach, replaceOnce } from "./patch.js";

const START = "// EMSCRIPTEN_START_FUNCS\n;";
const END = "// EMSCRIPTEN_END_FUNCS";
const FUNCTION = /^ function ([\w$]+)\(.*\) {$[^]*?^ }$/gm;
const TABLE = /var FUNCTION_TABLE = \[(.*)\];/g;
const NAME = /(?<![\w$.])[A-Za-z_$][\w$]*/g;
/** The variables that functions assign to: the module's globals, and the upper half of a 64-bit result. */
const MUTABLE = /\b(global\$\d+|i64toi32_i32\$HIGH_BITS)\b/g;

const KNOWN_WORDS = /^(break|continue|default|export|function|Infinity|return|switch|while)$/;

/** Such functions cost little, and a request that is nearly usual often needs one of them. */
const TINY_CHARACTERS = 400;

interface Translation {
  head: string;
  /** Their sources, by name. */
  functions: Map<string, string>;
  tail: string;
}

function parse(script: string): Translation {
  const [, head = "", body = "", tail = ""] = RegExp(`^([^]*)${START}([^]*)${END}([^]*)$`).exec(script) ?? [];
  if (replaceEach(body, FUNCTION, () => "").trim()) throw new Error("generated code has changed: not all is functions");
  return {
    head,
    functions: new Map(Array.from(body.matchAll(FUNCTION), ([source, name = ""]) => [name, source])),
    tail,
  };
}

/** Has each function add its name to the global set `called` when it runs. */
export function withCallsNoted(script: string): string {
  const { head, functions, tail } = parse(script);
  const noting = Array.from(functions, ([name, source]) => source.replace("{", () => `{ noted.add("${name}");`));
  return `${head} var noted = called; ${noting.join("\n")}${tail}`;
}

/** Makes the mutable variables fields of one object, which both scripts can have. */
function withSharedGlobals(script: string): string {
  const names = [...new Set(script.match(MUTABLE))];
  // A minifier leaves the names of fields alone, and these are in most functions.
  const letterOf = (name: string): string => String.fromCharCode("a".charCodeAt(0) + names.indexOf(name));
  const undeclared = replaceEach(script, RegExp(`var (?=${MUTABLE.source})`, "g"), () => "");
  const shared = undeclared.replace(MUTABLE, (name) => `globals.${letterOf(name)}`);
  return replaceOnce(shared, /var asmFunc = \(function \(imports\) {/, "$& var globals = {};");
}

/** A name that the rest fails to borrow would show only on the rare path that uses it. */
export async function checkIsWhole(rest: string): Promise<void> {
  // A minifier shortens every name that is declared.
  const { code } = await transform(rest, { minifyIdentifiers: true, minifyWhitespace: true, format: "esm" });
  const [unknown] = code.match(NAME)?.filter((name) => name.length > 4 && !KNOWN_WORDS.test(name)) ?? [];
  if (unknown) throw new Error(`generated code has changed: the rest of the engine lacks ${unknown}`);
}

/** `entries` is a list with a hole for each function of the rest, and `lent` names what those need. */
const tableWithStandIns = (entries: string, lent: string): string => `
  var holes = [], borrow;
  var FUNCTION_TABLE = Array.from([${entries},], (known, place) =>
    known !== undefined ? known : (holes.push(place), (...parts) => (link(), FUNCTION_TABLE[place](...parts))));
  function link() {
    if (borrow) return;
    var instantiateRest = loadRest(), [own, borrowFrom] = instantiateRest();
    own.forEach((loaded, at) => (FUNCTION_TABLE[holes[at]] = loaded));
    (borrow = () => borrowFrom([${lent}]))();
  }`;

/**
 * The first script's default export takes a second argument, which it calls once it needs the rest. That must
 * return the default export of the rest.
 */
export function split(script: string, usual: ReadonlySet<string>): { first: string; rest: string } {
  const { head, functions, tail } = parse(withSharedGlobals(script));
  const isInRest = (name: string): boolean => !usual.has(name) && (functions.get(name)?.length ?? 0) > TINY_CHARACTERS;
  const sourcesOf = (names: string[]): string => names.map((name) => functions.get(name)).join("\n");
  const early = sourcesOf([...functions.keys()].filter((name) => !isInRest(name)));
  const late = sourcesOf([...functions.keys()].filter(isInRest));

  const table = [...tail.matchAll(TABLE)].flatMap(([, entries = ""]) => entries.split(", "));
  const placeOf = (name: string): number => (table.includes(name) ? table.indexOf(name) : table.push(name) - 1);
  const throughTable = (code: string): string =>
    code.replace(NAME, (name) => (isInRest(name) ? `FUNCTION_TABLE[${placeOf(name)}]` : name));
  let first = head + throughTable(early + replaceEach(tail, TABLE, () => "var FUNCTION_TABLE = [];"));

  const declared = Array.from((head + tail).matchAll(/\b(?:var|function) ([\w$]+)/g), ([, name = ""]) => name);
  const used = new Set(late.match(NAME));
  const lent = [...declared, ...functions.keys()].filter((name) => used.has(name) && !isInRest(name)).join();

  const entries = table.map((name) => (isInRest(name) ? "" : name)).join();
  first = replaceEach(first, TABLE, () => tableWithStandIns(entries, lent));
  first = replaceOnce(first, /var instantiate = \(function \(info/, "$&, loadRest");
  first = replaceOnce(first, /\bbuffer = newBuffer;/, "$& borrow?.();");
  const rest = `export default (function () {
    var ${lent};
    ${late}
    return [[${table.filter(isInRest).join()}], (lent) => { [${lent}] = lent; }];
  });`;
  return { first, rest };
}
