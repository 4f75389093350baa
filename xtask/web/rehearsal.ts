// Finds the functions of an engine that usual requests need, by showing those in a stand-in for a browser.
// A function that is missed here costs time and nothing else. tests/chat/start.spec.ts holds a real browser to the list.

import { setTimeout as sleep } from "node:timers/promises";
import { runInContext } from "node:vm";

import { Window } from "happy-dom";

import { USUAL_REQUESTS } from "./usual-requests.js";

interface Message {
  id?: number;
  method?: string;
  type?: string;
}

/** What a host says in answer to a message from the widget. */
type Host = (message: Message) => object[];

const PATIENCE_MS = 60_000;
const TURN_MS = 10;
/** Some of a panel is built a few frames after the first. Counting turns waits for that on a busy machine too. */
const QUIET_TURNS = 10;

const appsHost =
  (request: object, hostContext: object): Host =>
  ({ id, method }) => {
    const [input, state] = ["asks" in request ? { askSet: request } : request, { pending: true, token: "t" }];
    const replies: Record<string, object[]> = {
      "ui/initialize": [{ id, result: { hostCapabilities: { viewState: { maxBytes: 1000 } }, hostContext } }],
      "ui/notifications/initialized": [
        { method: "ui/notifications/tool-input-partial", params: { arguments: input } },
        { method: "ui/notifications/tool-input", params: { arguments: input } },
        { method: "ui/notifications/tool-result", params: { structuredContent: state } },
      ],
      "tools/call": [{ id, result: { structuredContent: state } }],
    };
    return (replies[method ?? ""] ?? []).map((reply) => ({ jsonrpc: "2.0", ...reply }));
  };

const slot = (name: string, text = ""): string => `<script id="askpanel-${name}" type="text/plain">${text}</script> `;

/** Without a host, the page is opened by itself. */
async function show(script: string, called: Set<string>, host: Host | undefined, envelope?: object): Promise<void> {
  const window = new Window({ url: "https://widget.example", console });
  const parent = {
    postMessage(message: Message): void {
      for (const data of host?.(message) ?? [])
        window.setTimeout(() =>
          window.dispatchEvent(Object.assign(new window.Event("message"), { data, source: parent })),
        );
    },
  };
  // Inside its own context, happy-dom's window is no instance of its `Window`.
  const anyWindow = { [Symbol.hasInstance]: (value: object) => "document" in value };
  Object.assign(window, { called, structuredClone, Window: anyWindow });
  // It has no layout, and so knows of no colour. A browser would.
  Object.defineProperty(window, "CSS", { value: { supports: () => true } });
  Object.defineProperty(window, "parent", { value: host ? parent : runInContext("window", window) });
  window.document.body.innerHTML = `<main></main>${slot("request", envelope && JSON.stringify(envelope))}${slot("rest", "unused")}`;
  runInContext(script, window);
  const deadline = Date.now() + PATIENCE_MS;
  while (!window.document.querySelector('[data-state="open"] [data-ask-id]')) {
    if (Date.now() > deadline) throw new Error(`the rehearsal shows no form, but: ${window.document.body.textContent}`);
    await sleep(TURN_MS);
  }
  for (let quiet = 0; quiet < QUIET_TURNS;) {
    const known = called.size;
    await sleep(TURN_MS);
    quiet = called.size === known ? quiet + 1 : 0;
  }
  await window.happyDOM.close();
}

/** `script` is all that a chat page runs, with an engine from `withCallsNoted`. */
export async function rehearseInChat(script: string): Promise<Set<string>> {
  const called = new Set<string>();
  for (const [at, request] of USUAL_REQUESTS.entries()) {
    const context = { theme: "dark", locale: at % 2 ? "de-DE" : "en-US", timeZone: "Europe/Berlin" };
    await show(script, called, appsHost(request, context));
    await show(script, called, () => [], { v: 1, request, token: "t", channel: "mcp-ui" });
    await show(script, called, undefined, { v: 1, request, channel: "mcp-apps" });
  }
  return called;
}
