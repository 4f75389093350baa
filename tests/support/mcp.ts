// The SDK's client on the built binary, and `askpanel serve` as a process.

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

import { asking, BINARY } from "./cli";

import { test as base } from "./test";

export const APPS = { extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } } };

export const stdio = (...flags) =>
  new StdioClientTransport({
    command: BINARY,
    args: ["mcp", "--port", "0", ...(flags.includes("--store") ? [] : ["--store", ":memory:"]), ...flags],
  });

export const test = base.extend({
  /** `onForm` answers native forms. `client.call` returns a tool's body. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for fixtures
  connect: async ({}, use) => {
    const clients = [];
    await use(
      async ({ protocol = "2025-11-25", transport = stdio(), capabilities = {}, onForm, name = "test" } = {}) => {
        const version =
          protocol < "2026"
            ? { supportedProtocolVersions: [protocol] }
            : { versionNegotiation: { mode: { pin: protocol } } };
        const all = { ...capabilities, ...(onForm && { elicitation: {} }) };
        const client = new Client({ name, version: "1" }, { capabilities: all, ...version });
        if (onForm) client.setRequestHandler("elicitation/create", ({ params }) => onForm(params));
        clients.push(client);
        await client.connect(transport);
        const call = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent;
        return Object.assign(client, { call });
      },
    );
    await Promise.all(clients.map((client) => client.close()));
  },

  /** Starts `askpanel serve` with a store of this test's own. */
  // eslint-disable-next-line no-empty-pattern -- as above
  serve: async ({}, use, info) => {
    const servers = [];
    await use(async ({ port = "0", flags = [], env = {} } = {}) => {
      const store = info.outputPath("state/rounds.db");
      const server = await asking(BINARY, ["serve", "--port", port, "--store", store, ...flags], {
        env: { ...process.env, ...env },
      });
      servers.push(server);
      const send = async (path, body?, headers?) => {
        const response = await fetch(server.link + path, {
          method: body ? "POST" : "GET",
          body: JSON.stringify(body),
          headers,
        });
        return { status: response.status, ...(await response.json()) };
      };
      return { ...server, store, send };
    });
    await Promise.all(servers.map((server) => server.kill()));
  },
});
