// A chat: the SDK's client on the example server, and a real host library in the browser.

import { readFileSync } from "node:fs";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { buildSync } from "esbuild";

import { Panel } from "./panel";
import { Site } from "./site";
import { test as base } from "./test";

/** The default policy of the MCP Apps spec. */
const POLICY =
  "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; " +
  "img-src 'self' data:; media-src 'self' data:; connect-src 'none'";

const compiled = {};
const compile = (entry, options) =>
  (compiled[entry] ??= buildSync({ entryPoints: [entry], bundle: true, write: false, ...options }).outputFiles[0].text);

class Chat {
  heard = { message: [], context: [], viewState: [], mode: [], height: [], action: [], call: [], read: [] };
  /** Replace this to make the host or the server misbehave. */
  callTool = (call) => this.client.callTool(call);

  constructor(page, sandboxUrl) {
    Object.assign(this, { page, sandboxUrl });
  }

  async connect(...flags) {
    const source = compile("examples/embedding/mcp-server.ts", {
      format: "esm",
      platform: "node",
      packages: "external",
    });
    const args = ["--input-type=module", "--eval", source, "--", "server", ...flags];
    await this.client?.close();
    this.client = new Client({ name: "test", version: "1" });
    await this.client.connect(new StdioClientTransport({ command: process.execPath, args }));
  }

  /** The model's call. */
  async elicit(askSet) {
    this.input = { askSet };
    this.result = await this.client.callTool({ name: "elicit", arguments: this.input });
    this.token = this.result.structuredContent.token;
  }

  async widgetHtml() {
    const { tools } = await this.client.listTools();
    const uri = tools.find(({ name }) => name === "elicit")._meta.ui.resourceUri;
    return (await this.client.readResource({ uri })).contents[0].text;
  }

  async mount(host, options = {}) {
    const isLegacy = host === "UIResourceRenderer";
    const all = { html: isLegacy ? "" : await this.widgetHtml(), sandboxUrl: this.sandboxUrl, ...options };
    await this.page.evaluate(([host, all]) => window.hosts[host](all), [host, all]);
    const outer = this.page.frameLocator("iframe");
    return new Panel(this.page, isLegacy ? outer : outer.frameLocator("iframe"));
  }

  /** Calls a method of the mounted `AppBridge`. */
  bridge(method, params = {}) {
    return this.page.evaluate(([method, params]) => window.bridge[method](params), [method, params]);
  }

  /** Mounts the widget in `AppBridge`, and passes it the last call. `null` leaves a part out. */
  async show({ input = this.input, result = this.result, ...options } = {}) {
    const panel = await this.mount("AppBridge", options);
    if (input) await this.bridge("sendToolInput", { arguments: input });
    if (result) await this.bridge("sendToolResult", result);
    return panel;
  }

  get view() {
    return this.page.frames().at(-1);
  }

  async storedAnswers() {
    const result = await this.client.callTool({ name: "elicit_result", arguments: { token: this.token } });
    return result.structuredContent.answers;
  }
}

export const test = base.extend({
  chat: async ({ page, site }, use) => {
    const sandbox = Object.assign(await new Site().start(), { policy: POLICY });
    sandbox.pages.set("/", readFileSync("tests/hosts/sandbox.html"));
    site.pages.set("/host.js", compile("tests/hosts/host.ts", { minify: true }));
    site.pages.set(
      "/",
      '<!doctype html><meta charset="utf-8"><main style="max-width: 700px"></main><script src="host.js"></script>',
    );

    const chat = new Chat(page, sandbox.url.replace("127.0.0.1", "localhost"));
    await page.exposeFunction("record", (kind, value) => chat.heard[kind].push(value));
    await page.exposeFunction("callTool", (call) => {
      chat.heard.call.push(call);
      return chat.callTool(call);
    });
    await page.exposeFunction("readResource", (uri) => {
      chat.heard.read.push(uri);
      return chat.client.readResource({ uri });
    });
    await Promise.all([chat.connect(), page.goto(site.url)]);
    await use(chat);
    await chat.client.close();
    sandbox.stop();
  },
});
