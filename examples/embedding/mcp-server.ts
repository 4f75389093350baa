// An MCP server that asks through the panel. With --mcp-ui it serves legacy hosts.

import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";

import { registerAppResource, registerAppTool, RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/server";
import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { renderPanel, validateAnswers, validateAskSet } from "askpanel/server";
import { z } from "zod";

const uri = "ui://askpanel/panel.html";
const server = new McpServer({ name: "askpanel-example", version: "1.0.0" });
const rounds = new Map<string, { askSet: Record<string, unknown>; answers?: unknown[] }>();

// Hosts drop one part or the other, so the body goes in both.
function reply(body: Record<string, unknown>): CallToolResult {
  return {
    content: [{ type: "text", text: JSON.stringify(body) }],
    structuredContent: body,
    isError: body.ok === false,
  };
}
const unknownToken = reply({ ok: false, status: 404, errors: ["no round has this token"] });

const ui = { permissions: { clipboardWrite: {} }, prefersBorder: false };
const _meta = { ui: { ...ui, availableDisplayModes: ["inline" as const, "fullscreen" as const] } };
// The widget reads the second for a diff or a document.
for (const file of ["panel.html", "panel-full.html"]) {
  const uri = `ui://askpanel/${file}`;
  registerAppResource(server, file, uri, { _meta }, async () => {
    const text = await readFile(new URL(import.meta.resolve(`askpanel/${file}`)), "utf8");
    return { contents: [{ uri, mimeType: RESOURCE_MIME_TYPE, text, _meta }] };
  });
}

registerAppTool(
  server,
  "elicit",
  {
    description: "Ask the person an Elicitkit AskSet. Their answers follow in a message.",
    inputSchema: z.object({ askSet: z.record(z.string(), z.unknown()) }),
    _meta: { ui: { resourceUri: uri } },
  },
  async ({ askSet }) => {
    const { ok, errors } = await validateAskSet(askSet);
    if (!ok) return reply({ ok, errors });
    const token = randomUUID();
    rounds.set(token, { askSet });
    const result = reply({ pending: true, token, tier: "apps" });
    if (process.argv.includes("--mcp-ui")) {
      const text = await renderPanel(askSet, { token, channel: "mcp-ui" });
      result.content.push({ type: "resource", resource: { uri, mimeType: "text/html", text } });
    }
    return result;
  },
);

server.registerTool(
  "elicit_submit",
  { description: "Finish a round.", inputSchema: z.object({ token: z.string(), answers: z.array(z.unknown()) }) },
  async ({ token, answers }) => {
    const round = rounds.get(token);
    if (!round) return unknownToken;
    const { ok, errors } = await validateAnswers(round.askSet, answers);
    if (!ok) return reply({ ok, errors });
    if (JSON.stringify((round.answers ??= answers)) !== JSON.stringify(answers)) {
      return reply({ ok: false, status: 409, errors: ["this round has other answers already"] });
    }
    return reply({ pending: false, answers });
  },
);

server.registerTool(
  "elicit_result",
  {
    description: "Get the answers of a round, if it has them.",
    inputSchema: z.object({ token: z.string(), includeRequest: z.boolean().optional() }),
  },
  ({ token, includeRequest }) => {
    const round = rounds.get(token);
    if (!round) return unknownToken;
    return reply({
      pending: !round.answers,
      answers: round.answers,
      request: includeRequest ? round.askSet : undefined,
    });
  },
);

await server.connect(new StdioServerTransport());
