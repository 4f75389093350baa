// The languages that get colours, and how to tell them by a file's name.

import "prism-code-editor/prism/languages/bash";
import "prism-code-editor/prism/languages/cpp";
import "prism-code-editor/prism/languages/csharp";
import "prism-code-editor/prism/languages/dart";
import "prism-code-editor/prism/languages/docker";
import "prism-code-editor/prism/languages/go";
import "prism-code-editor/prism/languages/hcl";
import "prism-code-editor/prism/languages/ini";
import "prism-code-editor/prism/languages/java";
import "prism-code-editor/prism/languages/json";
import "prism-code-editor/prism/languages/jsx";
import "prism-code-editor/prism/languages/kotlin";
import "prism-code-editor/prism/languages/lua";
import "prism-code-editor/prism/languages/makefile";
import "prism-code-editor/prism/languages/markdown";
import "prism-code-editor/prism/languages/php";
import "prism-code-editor/prism/languages/python";
import "prism-code-editor/prism/languages/ruby";
import "prism-code-editor/prism/languages/rust";
import "prism-code-editor/prism/languages/scss";
import "prism-code-editor/prism/languages/sql";
import "prism-code-editor/prism/languages/swift";
import "prism-code-editor/prism/languages/toml";
import "prism-code-editor/prism/languages/tsx";
import "prism-code-editor/prism/languages/yaml";

import { type Grammar, languages } from "prism-code-editor/prism";

/** The endings and whole names that are not a grammar's own name or alias. */
const OTHER_NAMES = {
  bash: "zsh bashrc zshrc",
  c: "h",
  cpp: "cc cxx hh hpp c++",
  docker: "containerfile",
  hcl: "tf tfvars",
  ini: "cfg env editorconfig",
  javascript: "mjs cjs",
  json: "jsonc json5 jsonl",
  makefile: "mk",
  markup: "htm vue svelte",
  python: "pyi",
  ruby: "gemfile rakefile",
  rust: "rs",
  typescript: "mts cts",
};

/** By a path, or by the name of a language. */
export function grammarFor(path: string): Grammar | undefined {
  const ending = path.slice(Math.max(path.lastIndexOf("."), path.lastIndexOf("/")) + 1).toLowerCase();
  const name = Object.entries(OTHER_NAMES).find(([, names]) => names.split(" ").includes(ending))?.[0] ?? ending;
  return Object.hasOwn(languages, name) ? languages[name] : undefined;
}
