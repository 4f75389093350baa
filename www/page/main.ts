// The script of the page, in each of its packings: a standalone page, or a chat's widget.

import { parts } from "#parts";

import { greetLegacyHost, runInChat } from "../chat/chat.js";
import { Parent } from "../chat/parent.js";
import { allowsWasm } from "../compile.js";
import { element } from "../dom.js";
import { type Engine, startEngine } from "../engine.js";
import { fields, tryParse } from "../json.js";
import { lexers, preloadLexers } from "../lexers/lexers.js";
import { needsOf } from "../needs.js";
import { hostFor } from "../page-host.js";
import { Stage } from "../stage.js";
import { showTrap } from "../stopped.js";
import { loadStyle } from "../style.js";
import { warmUp } from "../warm-up.js";
import { FirstScreen } from "./first-screen.js";
import { importScript } from "./scripts.js";
import { readSlot } from "./slots.js";

/** A page with a request of its own keeps clear of its parent, unless its channel is that parent. */
function isForChat(embedded: string): boolean {
  if (window.parent === window) return false;
  if (!embedded) return !/[#&](v|request|z)=/.test(location.hash);
  const { channel } = fields(tryParse(embedded));
  return channel === "mcp-apps" || channel === "mcp-ui";
}

function showFailure(main: HTMLElement, error: unknown, firstScreen: FirstScreen | undefined): void {
  // A trap has been shown already.
  const stopped = main.querySelector<HTMLElement>(".ap-stopped");
  if (stopped) {
    firstScreen?.giveUp(stopped);
    return;
  }
  const advice = firstScreen ? "Nothing was sent. Copy what you have typed, and reload." : "Try a current browser.";
  const message = `askpanel could not start (${String(error)}). ${advice}`;
  const alert = element("p", [message], { class: "page-message", role: "alert", "data-state": "error" });
  if (firstScreen) firstScreen.giveUp(alert);
  else main.append(alert);
}

async function start(main: HTMLElement, embedded: string, firstScreen: FirstScreen | undefined): Promise<void> {
  const inChat = isForChat(embedded);
  if (!inChat) parent.ignore();
  if (inChat && !embedded) greetLegacyHost(parent);
  const needs = needsOf(embedded);
  preloadLexers(needs);
  if (!firstScreen) warmUp(main, needs);
  const painted = firstScreen?.painted();
  const [engine, style] = await Promise.all([starting, loadStyle({})]);
  const prepare = (engine: Engine): void => {
    parts.onEngine?.(engine);
    engine.trap.listeners.add((cause) => {
      showTrap(main, cause);
    });
  };
  prepare(engine);
  const stage = new Stage(engine, main, style);
  // A stage that nothing refers to is collected, and takes its panel along.
  Object.assign(main, { stage });
  const { startEngineOf } = parts;
  const adoptEngineOf =
    startEngineOf &&
    (async (page: string): Promise<void> => {
      const full = await startEngineOf(page);
      prepare(full);
      stage.switchTo(full);
    });
  if (inChat) return runInChat({ stage, parent, main, adoptEngineOf }, embedded);
  const show = (): void => {
    stage.show({ page: embedded }, { hostFor, inbox: parts.inbox?.(embedded) });
  };
  await painted;
  if (firstScreen) await firstScreen.replaceWith(main, show);
  else show();
}

// This script is in the head, so that it hears a host that speaks before the page is whole.
const parent = new Parent();
const starting = startEngine({
  glue: parts.glue(),
  wasm: parts.wasm && allowsWasm() ? parts.wasm() : undefined,
  js: parts.js ?? (() => importScript("js")),
  lexers,
});
// `start` shows the failure, but may come to it late.
starting.catch(() => undefined);

void readSlot("request").then((embedded) => {
  const main = document.querySelector("main") ?? document.body;
  const firstScreen = MAY_HAVE_FIRST_SCREEN ? FirstScreen.reveal() : undefined;
  start(main, embedded.trim(), firstScreen).catch((error: unknown) => {
    showFailure(main, error, firstScreen);
  });
});
