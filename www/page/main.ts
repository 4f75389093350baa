// The script of panel.html: a standalone page, or a chat's widget.

import { runInChat } from "../chat/chat.js";
import { Parent } from "../chat/parent.js";
import { allowsWasm } from "../compile.js";
import { element } from "../dom.js";
import { type Engine, startEngine } from "../engine.js";
import { fields, tryParse } from "../json.js";
import { lexers } from "../lexers/lexers.js";
import { prepareStyle } from "../stage.js";
import { showTrap } from "../stopped.js";
import { runPacked, slot, unpack } from "./packed.js";

function startPackedEngine(): Promise<Engine> {
  const wasm = allowsWasm() ? WebAssembly.compile(unpack("wasm")) : undefined;
  return startEngine({ wasm, js: () => Promise.resolve(runPacked("js")), lexers });
}

/** A page with a request of its own keeps clear of its parent, unless its channel is that parent. */
function isForChat(embedded: string): boolean {
  if (window.parent === window) return false;
  if (!embedded) return !/[#&](v|request|z)=/.test(location.hash);
  const { channel } = fields(tryParse(embedded));
  return channel === "mcp-apps" || channel === "mcp-ui";
}

function showFailure(main: HTMLElement, error: unknown): void {
  // A trap has been shown already.
  if (main.querySelector(".ap-stopped")) return;
  const message = `askpanel could not start (${String(error)}). Try a current browser.`;
  main.append(element("p", [message], { class: "page-message", role: "alert", "data-state": "error" }));
}

async function start(main: HTMLElement, parent: Parent): Promise<void> {
  const embedded = slot("request").trim();
  const inChat = isForChat(embedded);
  if (!inChat) parent.ignore();
  const [engine, applyStyle] = await Promise.all([startPackedEngine(), prepareStyle({})]);
  engine.trap.listeners.add((cause) => {
    showTrap(main, cause);
  });
  const stage = new engine.api.Stage(main, engine.isWasm);
  // A stage that nothing refers to is collected, and takes its panel along.
  Object.assign(main, { stage });
  applyStyle(stage, main);
  if (inChat) await runInChat({ api: engine.api, stage, parent, main }, embedded);
  else stage.showPage(embedded);
}

// This script is in the head, so that it hears a host that speaks before the page is whole.
const parent = new Parent();
document.addEventListener("DOMContentLoaded", () => {
  const main = document.querySelector("main") ?? document.body;
  start(main, parent).catch((error: unknown) => {
    showFailure(main, error);
  });
});
