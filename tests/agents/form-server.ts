// An MCP server whose one tool asks for a form, and returns the client's reply. Node runs it as it is.

import { createInterface } from "node:readline";

const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const requestedSchema = {
  type: "object",
  properties: { region: { type: "string", title: "Region" } },
  required: ["region"],
};
let call;

for await (const line of createInterface(process.stdin)) {
  const { id, method, result } = JSON.parse(line);
  if (method === "initialize") {
    send({
      id,
      result: {
        protocolVersion: "2025-11-25",
        capabilities: { tools: {} },
        serverInfo: { name: "cloud", version: "1" },
      },
    });
  } else if (method === "tools/list") {
    send({ id, result: { tools: [{ name: "deploy", inputSchema: { type: "object" } }] } });
  } else if (method === "tools/call") {
    call = id;
    send({ id: "form", method: "elicitation/create", params: { message: "Where to?", requestedSchema } });
  } else if (id === "form") {
    send({ id: call, result: { content: [{ type: "text", text: JSON.stringify(result) }] } });
  } else if (id !== undefined) {
    send({ id, error: { code: -32601, message: "no such method" } });
  }
}
