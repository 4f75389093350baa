// Finds out which kind of host frames the page, if any.

import { asJson, fields } from "../json.js";
import { hostFor } from "../page-host.js";
import { runMcpApps } from "./mcp-apps.js";
import { runMcpUi } from "./mcp-ui.js";
import type { Parent } from "./parent.js";
import { Rpc } from "./rpc.js";
import { TIMED_OUT, within } from "../waiting.js";
import { readEnvelope, type Widget } from "./widget.js";

/** After this, the parent is taken for an ordinary page, though a late host is still heard. */
const HANDSHAKE_SECONDS = 3;

const READY = { type: "ui-lifecycle-iframe-ready" };

/**
 * Call it before the engine starts. A legacy host answers at once, so its answer is there by the time that the engine
 * is, and it gets no `ui/initialize`, which it would pass on to its app as an action.
 */
export function greetLegacyHost(parent: Parent): void {
  parent.post(READY);
}

/** A page with no request of its own has called `greetLegacyHost` already. */
export async function runInChat(widget: Widget, embedded: string): Promise<void> {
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
  // One turn of the event loop, for an answer that is queued behind the engine's start.
  if ((await within(0, legacy)) !== TIMED_OUT) return;
  if ((await within(HANDSHAKE_SECONDS, Promise.race([legacy, runMcpApps(widget, new Rpc(parent))]))) === TIMED_OUT) {
    delete layout.chat;
    stage.show({ page: "" }, { hostFor });
  }
}
