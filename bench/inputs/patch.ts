import type { ChangedFile } from "./changes.js";

/** What `git diff` would print. */
export function patch(files: ChangedFile[]): string {
  const lines = files.flatMap(({ path, hunks }) => [
    `diff --git a/${path} b/${path}`,
    `--- a/${path}`,
    `+++ b/${path}`,
    ...hunks.flatMap(({ header, lines }) => [header, ...lines]),
  ]);
  return `${lines.join("\n")}\n`;
}
