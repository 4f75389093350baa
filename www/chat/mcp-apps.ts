// An MCP Apps host: the handshake, and who handles what it sends.

import { version } from "#package";
import { fields, reasonOf } from "../json.js";
import { AppsRound } from "./apps-round.js";
import { HostContext } from "./host-context.js";
import type { Rpc } from "./rpc.js";
import { ViewState } from "./view-state.js";
import { within } from "../waiting.js";
import { type Envelope, routeLinks, showProblems, type Widget } from "./widget.js";

const PROTOCOL_VERSION = "2026-01-26";
/** How long embedded questions wait for the host's theme and draft before they show without. */
const CONTEXT_SECONDS = 1;

/** Resolves once the host has shown itself. With an envelope, the request is known already. */
export async function runMcpApps(widget: Widget, rpc: Rpc, envelope?: Envelope): Promise<void> {
  const context = new HostContext(widget, rpc);
  const viewState = new ViewState(rpc);
  const round = new AppsRound(widget, rpc, viewState, envelope);

  const initialize = async (): Promise<void> => {
    const { result, error } = await rpc.request("ui/initialize", {
      appInfo: { name: "askpanel", version },
      appCapabilities: { availableDisplayModes: ["inline", "fullscreen"] },
      protocolVersion: PROTOCOL_VERSION,
    });
    if (error) {
      if (!envelope) showProblems(widget, [`the host refused the widget: ${reasonOf(error)}`]);
      return;
    }
    routeLinks(widget, (url) => void rpc.request("ui/open-link", { url }));
    round.hostCapabilities = fields(result.hostCapabilities);
    rpc.notify("ui/notifications/initialized");
    viewState.open(fields(result.hostCapabilities).viewState, fields(result.hostContext).viewState);
    await context.start(fields(result.hostContext));
    rpc.serve({
      "ui/notifications/tool-input-partial": ({ arguments: input }) => {
        round.takePartialInput(fields(input));
      },
      "ui/notifications/tool-input": ({ arguments: input }) => {
        round.takeInput(fields(input));
      },
      "ui/notifications/tool-result": (result) => round.takeResult(result),
      "ui/notifications/tool-cancelled": () => {
        round.cancel();
      },
      "ui/notifications/host-context-changed": (change) => context.merge(change),
      "ui/resource-teardown": () => {
        widget.stage.shown?.saveDraft();
        return viewState.settled();
      },
      ping: () => undefined,
    });
    widget.parent.forgetMissed();
  };
  if (!envelope) return initialize();
  await within(CONTEXT_SECONDS, initialize());
  await round.start();
}
