// The languages that get colours, and how to tell them by a file's name.

/* eslint-disable @typescript-eslint/no-require-imports -- esbuild bundles these, and runs each when first called */

import { type Grammar, languages } from "prism-code-editor/prism";

/** A grammar's name, then its other names and endings. Setting up all of them would delay a review's first frame. */
const GRAMMARS: Record<string, () => unknown> = {
  "bash sh shell zsh bashrc zshrc": (): unknown => require("prism-code-editor/prism/languages/bash"),
  css: (): unknown => require("prism-code-editor/prism/languages/css"),
  go: (): unknown => require("prism-code-editor/prism/languages/go"),
  "javascript js mjs cjs": (): unknown => require("prism-code-editor/prism/languages/javascript"),
  "json jsonc json5 jsonl webmanifest": (): unknown => require("prism-code-editor/prism/languages/json"),
  "python py pyi": (): unknown => require("prism-code-editor/prism/languages/python"),
  "rust rs": (): unknown => require("prism-code-editor/prism/languages/rust"),
  sql: (): unknown => require("prism-code-editor/prism/languages/sql"),
  toml: (): unknown => require("prism-code-editor/prism/languages/toml"),
  "typescript ts mts cts": (): unknown => require("prism-code-editor/prism/languages/typescript"),
  "yaml yml": (): unknown => require("prism-code-editor/prism/languages/yaml"),
  // panel.html has no room for these.
  ...(HAS_FULL_ENGINE && {
    "c h": (): unknown => require("prism-code-editor/prism/languages/c"),
    "docker dockerfile containerfile": (): unknown => require("prism-code-editor/prism/languages/docker"),
    java: (): unknown => require("prism-code-editor/prism/languages/java"),
    jsx: (): unknown => require("prism-code-editor/prism/languages/jsx"),
    "markup html htm svg mathml vue svelte": (): unknown => require("prism-code-editor/prism/languages/markup"),
    tsx: (): unknown => require("prism-code-editor/prism/languages/tsx"),
    "cpp cc cxx hh hpp c++": (): unknown => require("prism-code-editor/prism/languages/cpp"),
    "csharp cs dotnet": (): unknown => require("prism-code-editor/prism/languages/csharp"),
    dart: (): unknown => require("prism-code-editor/prism/languages/dart"),
    "hcl tf tfvars": (): unknown => require("prism-code-editor/prism/languages/hcl"),
    "ini cfg env editorconfig": (): unknown => require("prism-code-editor/prism/languages/ini"),
    "kotlin kt kts": (): unknown => require("prism-code-editor/prism/languages/kotlin"),
    lua: (): unknown => require("prism-code-editor/prism/languages/lua"),
    "makefile mk": (): unknown => require("prism-code-editor/prism/languages/makefile"),
    "markdown md": (): unknown => require("prism-code-editor/prism/languages/markdown"),
    php: (): unknown => require("prism-code-editor/prism/languages/php"),
    "ruby rb gemfile rakefile": (): unknown => require("prism-code-editor/prism/languages/ruby"),
    scss: (): unknown => require("prism-code-editor/prism/languages/scss"),
    swift: (): unknown => require("prism-code-editor/prism/languages/swift"),
    "xml atom rss ssml": (): unknown => require("prism-code-editor/prism/languages/xml"),
  }),
};

/** These hold code of other languages. */
const HOSTS = ["markdown", "markup", "php"];

/** By a path, or by the name of a language. */
export function grammarFor(path: string): Grammar | undefined {
  const ending = path.slice(Math.max(path.lastIndexOf("."), path.lastIndexOf("/")) + 1).toLowerCase();
  for (const [key, setUp] of Object.entries(GRAMMARS)) {
    const [name = "", ...others] = key.split(" ");
    if (name !== ending && !others.includes(ending)) continue;
    for (const each of HOSTS.includes(name) ? Object.values(GRAMMARS) : [setUp]) each();
    return languages[name];
  }
  return undefined;
}
