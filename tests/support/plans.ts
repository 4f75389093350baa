// Plans to show, and words to select in them.

import { readFileSync } from "node:fs";

import { ask, setOf } from "./requests";

export const plan = (name) => readFileSync(`tests/inputs/plans/plan-${name}.md`, "utf8");

export const documentOf = (markdown, spec = {}) => setOf(ask("a", "document", { markdown, ...spec }));

export const block = (page, text) => page.locator(".ap-block").filter({ hasText: text });

/** Runs in the page. Selects from the start of one text to the end of another, passing over `skip` matches of the first. */
export function selectWords([from, to = from, skip = 0]) {
  const root = document.querySelector("ask-panel")?.shadowRoot ?? document;
  const nodes = [...root.querySelectorAll("[data-at], del")]
    .map((piece) => piece.firstChild)
    .filter((node) => node.data);
  const places = (text) =>
    nodes.flatMap((node, order) =>
      [...node.data.matchAll(RegExp(text, "g"))].map(({ index }) => ({ node, order, index })),
    );
  const start = places(from)[skip];
  const end = places(to).find(
    ({ order, index }) => order > start.order || (order === start.order && index >= start.index),
  );
  start.node.parentElement.scrollIntoView({ block: "center" });
  getSelection().setBaseAndExtent(start.node, start.index, end.node, end.index + to.length);
}
