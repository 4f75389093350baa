// Finds out which kind of host frames the page, if any.

import { asJson, fields } from "../json.js";
import { hostFor } from "../page-host.js";
import { runMcpApps } from "./mcp-apps.js";
import { runMcpUi } from "./mcp-ui.js";
import type { Parent } from "./parent.js";
import { Rpc } from "./rpc.js";
import { sleep, TIMED_OUT, within } from "../waiting.js";
import { readEnvelope, type Widget } from "./widget.js";

/** A legacy host answers at once, and would pass `ui/initialize` on to its app as an action. */
const LEGACY_SECONDS = 0.3;
/** Its answer may be queued behind the start of the engine. */
const QUEUE_SECONDS = 0.05;
/** After this, the parent is taken for an ordinary page, though a late host is still heard. */
const HANDSHAKE_SECONDS = 3;

const READY = { type: "ui-lifecycle-iframe-ready" };

/** Call it before the engine starts, so that both waits run together. Resolves when a legacy host has had its time. */
export function greetLegacyHost(parent: Parent): Promise<void> {
  parent.post(READY);
  return sleep((LEGACY_SECONDS - QUEUE_SECONDS) * 1000);
}

/** A page with no request of its own has sent its `greeting` already. */
export async function runInChat(widget: Widget, embedded: string, greeting?: Promise<void>): Promise<void> {
  const { stage, parent } = widget;
  const layout = document.documentElement.dataset;
  layout.chat = "inline";
  const envelope = embedded ? readEnvelope(widget, embedded) : undefined;
  if (embedded && !envelope) return;
  stage.show({ status: "loading" });

  if (envelope?.channel === "mcp-apps") {
    await runMcpApps(widget, new Rpc(parent), envelope);
    return;
  }
  const renderData = new Promise<string>((resolve) => {
    parent.listen(({ type, payload }) => {
      // A host may send render data of its own, such as a theme, to every frame.
      const data = fields(fields(payload).renderData);
      if (type === "ui-lifecycle-iframe-render-data" && "request" in data) resolve(asJson(data));
    });
  });
  if (envelope) {
    parent.post(READY);
    runMcpUi(widget, envelope);
    return;
  }

  const legacy = renderData.then((json) => {
    layout.chat = "inline";
    runMcpUi(widget, readEnvelope(widget, json));
  });
  await greeting;
  if ((await within(QUEUE_SECONDS, legacy)) !== TIMED_OUT) return;
  if ((await within(HANDSHAKE_SECONDS, Promise.race([legacy, runMcpApps(widget, new Rpc(parent))]))) === TIMED_OUT) {
    delete layout.chat;
    stage.show({ page: "" }, { hostFor });
  }
}
