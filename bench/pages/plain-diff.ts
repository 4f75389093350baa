// The floor for diffs: one div for each line of the patch, with no colours.

import { readInput, root } from "./page.js";

const lines = document.createElement("div");
lines.style.cssText = "font: 13px/20px monospace; white-space: pre";
for (const text of (readInput() as string).split("\n")) {
  lines.appendChild(document.createElement("div")).textContent = text;
}
root.append(lines);
