// Syntax colours, as numbers for the engine. No markup is parsed.

import { tokenizeText, type TokenStream } from "prism-code-editor/prism";

import { grammarFor } from "./grammars.js";

/** Each colour's name, and Prism's kinds of token that take it. Its number is its place. */
const COLORS = Object.entries({
  none: "punctuation operator interpolation",
  comment: "comment prolog doctype cdata",
  string: "string char regex attr-value url template-string string-literal code-snippet",
  keyword: "keyword atrule important directive",
  constant: "number boolean constant builtin symbol property attr-name key title",
  function: "function macro annotation decorator attribute",
  type: "class-name tag selector variable table",
});

const NUMBERS = new Map(COLORS.flatMap(([, kinds], number) => kinds.split(" ").map((kind) => [kind, number] as const)));

function paint(colors: Uint8Array, tokens: TokenStream, start: number, inherited: number): number {
  let at = start;
  for (const token of tokens) {
    if (typeof token === "string") {
      colors.fill(inherited, at, (at += token.length));
    } else {
      const color = NUMBERS.get(token.type) ?? NUMBERS.get(token.alias?.split(" ")[0] ?? "") ?? inherited;
      at = paint(colors, typeof token.content === "string" ? [token.content] : token.content, at, color);
    }
  }
  return at;
}

/** One colour for each UTF-16 unit of the text, if the language is known. */
export function colorsOf(path: string, text: string): Uint8Array | undefined {
  const grammar = grammarFor(path);
  if (!grammar) return undefined;
  // A hunk rarely has the tag that starts PHP.
  const lead = path.endsWith("php") && !text.includes("<?") ? "<?php " : "";
  const colors = new Uint8Array(lead.length + text.length);
  try {
    paint(colors, tokenizeText(lead + text, grammar), 0, 0);
  } catch {
    // Deep nesting can exhaust the stack. The text shows all the same.
    return undefined;
  }
  return colors.subarray(lead.length);
}
