// The least that an MCP Apps host does: it frames the widget, answers its handshake, and passes it a tool call.

import { FRAMED_PATH } from "../browser/protocol.js";
import { readInput, root } from "./page.js";

const frame = Object.assign(document.createElement("iframe"), { src: FRAMED_PATH });
frame.sandbox.add("allow-scripts");
frame.style.cssText = "display: block; width: 100%; height: 100vh; border: 0";

const post = (message: object): void => frame.contentWindow?.postMessage({ jsonrpc: "2.0", ...message }, "*");

addEventListener("message", ({ data }: MessageEvent<{ id?: number; method?: string }>) => {
  if (data.method === "ui/initialize") {
    post({ id: data.id, result: { hostCapabilities: { serverTools: {} }, hostContext: {} } });
  } else if (data.method === "ui/notifications/initialized") {
    const structuredContent = { pending: true, token: "t", tier: "apps" };
    post({ method: "ui/notifications/tool-input", params: { arguments: { askSet: readInput() } } });
    post({ method: "ui/notifications/tool-result", params: { content: [], structuredContent } });
  } else if (data.method === "tools/call") {
    // The widget asks whether its round is still open.
    post({ id: data.id, result: { content: [], structuredContent: { pending: true } } });
  }
});

root.append(frame);
