// The page of a chat application, around the real host libraries. `callTool` and `record` reach Node.

import { AppRenderer } from "@mcp-ui/client";
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";
import { UIResourceRenderer } from "mcp-ui-legacy";
import { createElement } from "react";
import { createRoot } from "react-dom/client";

const { callTool, readResource, record } = window;
const render = (component, props) => createRoot(document.querySelector("main")).render(createElement(component, props));

async function tellModel(message) {
  if (window.isChatBoxFull) return { isError: true };
  await record("message", message);
  return {};
}

window.hosts = {
  async AppBridge({ html, sandboxUrl, hostContext = {}, capabilities = {}, without = [], early = [] }) {
    const frame = Object.assign(document.createElement("iframe"), { src: sandboxUrl, title: "Widget" });
    frame.style.cssText = `width: 100%; height: ${hostContext.containerDimensions?.height ?? 150}px; border: 0`;
    document.querySelector("main").replaceChildren(frame);

    const bridge = (window.bridge = new AppBridge(null, { name: "test", version: "1" }, capabilities, { hostContext }));
    const handlers = {
      oncalltool: (call) => callTool(call),
      onreadresource: ({ uri }) => readResource(uri),
      onmessage: tellModel,
      onupdatemodelcontext: async (context) => record("context", context).then(() => ({})),
      onsetviewstate: async ({ state }) => record("viewState", state).then(() => ({})),
      onrequestdisplaymode: async ({ mode }) => record("mode", mode).then(() => ({ mode })),
      onsizechange: ({ height }) => record("height", height).then(() => (frame.style.height = `${height}px`)),
      onsandboxready: () => bridge.sendSandboxResourceReady({ html }),
    };
    for (const [name, handler] of Object.entries(handlers)) if (!without.includes(name)) bridge[name] = handler;
    window.addEventListener("message", ({ data }) => {
      // The widget's first word, well before its handshake.
      if (data.type === "ui-lifecycle-iframe-ready") early.forEach((message) => bridge.notification(message));
    });
    const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
    await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
    await initialized;
  },

  AppRenderer({ sandboxUrl, ...props }) {
    const sandbox = { url: new URL(sandboxUrl) };
    render(AppRenderer, {
      toolName: "elicit",
      sandbox,
      onCallTool: (call) => callTool(call),
      onReadResource: ({ uri }) => readResource(uri),
      onMessage: tellModel,
      ...props,
    });
  },

  UIResourceRenderer({ resource, iframeRenderData, isDeaf }) {
    const onUIAction = async (action) => {
      await record("action", action);
      return callTool({ name: action.payload.toolName, arguments: action.payload.params });
    };
    const htmlProps = { iframeRenderData, autoResizeIframe: { height: true } };
    render(UIResourceRenderer, { resource, htmlProps, onUIAction: isDeaf ? undefined : onUIAction });
  },
};
