// A legacy mcp-ui host.

import { HttpServer } from "../delivery/http.js";
import { connectTo } from "../delivery/polling.js";
import type { Delivery, Host, Payload } from "../host.js";
import { asJson, fields, type Fields, reasonOf } from "../json.js";
import type { Parent } from "./parent.js";
import { deliveryOf, TOOL_SECONDS, TOOL_TIMEOUT } from "./tool-result.js";
import { TIMED_OUT, within } from "../waiting.js";
import { type Envelope, routeLinks, SUBMIT_TOOL, watchHeight, type Widget } from "./widget.js";

/** A host that handles actions confirms each at once, before it acts. */
const RECEIPT_SECONDS = 3;

let lastMessage = 0;

async function callTool(parent: Parent, toolName: string, params: Payload): Promise<Delivery> {
  const messageId = `askpanel-${++lastMessage}`;
  const next = (type: string): Promise<Fields> =>
    new Promise((resolve) => {
      parent.listen((message) => {
        if (message.type === type && message.messageId === messageId) resolve(fields(message.payload));
      });
    });
  const [received, response] = [next("ui-message-received"), next("ui-message-response")];
  parent.post({ type: "tool", messageId, payload: { toolName, params } });
  if ((await within(RECEIPT_SECONDS, Promise.race([received, response]))) === TIMED_OUT)
    return { kind: "undeliverable" };
  const reply = await within(TOOL_SECONDS, response);
  if (reply === TIMED_OUT) return TOOL_TIMEOUT;
  // The app's own call may have failed before the server had the answers, or after.
  if (reply.error) return { kind: "unconfirmed", cause: "reason", detail: reasonOf(reply.error) };
  // An app may return a tool's result, its body, its text, or an `{error}` of its own.
  const result = fields(reply.response);
  if (result.error) return { kind: "failed", cause: "reason", detail: reasonOf(result.error) };
  return deliveryOf({ content: [{ text: reply.response }], structuredContent: result, ...result });
}

/** Without an envelope, the stage shows why there is none, and only its height is reported. */
export function runMcpUi(widget: Widget, envelope: Envelope | undefined): void {
  const { stage, parent } = widget;
  parent.forgetMissed();
  if (envelope) {
    const { request, token, submitUrl, submitTool = SUBMIT_TOOL, channel = submitUrl ? "url" : "mcp-ui" } = envelope;
    const url = channel === "url" ? submitUrl : undefined;
    const target = (): Partial<Host> => {
      if (channel !== "url") return { deliver: (payload) => callTool(parent, submitTool, payload) };
      // The parent chose this URL, and must not get to act with the person's cookies.
      return url ? connectTo(new HttpServer(() => ({ url, withCookies: false }), token)) : {};
    };
    stage.show(
      { request: asJson(request), dialect: envelope.dialect },
      { token, draftScope: token, inChat: !url, ...target() },
    );
  }
  routeLinks(widget, (url) => {
    parent.post({ type: "link", payload: { url } });
  });
  watchHeight(widget, (height) => {
    parent.post({ type: "ui-size-change", payload: { height } });
  });
}
