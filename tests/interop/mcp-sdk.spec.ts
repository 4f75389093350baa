// The official TypeScript SDK's client, on each protocol version and transport. The server's rules are tested in Rust.

import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

import { APPS, stdio, test } from "../support/mcp";
import { example, outcomes, RELEASE_OUTCOMES } from "../support/requests";
import { expect } from "../support/test";

/** The ten types, with a text that is short enough for a native form. */
const askSet = example("release");
askSet.asks[9].spec = { maxLen: 100 };

/** What a person would enter in the form of an ask, finding options by their labels. */
function contentFor(id, fields) {
  const byLabel = (field, label) =>
    field.oneOf?.find(({ title }) => title.startsWith(label)).const ??
    field.enum[field.enumNames.findIndex((name) => name.startsWith(label))];
  if (id === "strategy") return { value: byLabel(fields.value, "Blue-green") };
  if (id === "fixes") return { hunk1: true, hunk2: false };
  if (id !== "signals") return { value: RELEASE_OUTCOMES[id] };
  const [place1, place2, place3] = ["Latency", "Error rate", "Completed"].map((label) => byLabel(fields.place1, label));
  return { place1, place2, place3 };
}

for (const protocol of ["2025-06-18", "2025-11-25", "2026-07-28"]) {
  for (const way of ["stdio", "HTTP"]) {
    test(`on ${protocol} over ${way}, it lists the tools and takes a form of each type`, async ({ connect, serve }) => {
      const transport =
        way === "stdio" ? stdio() : new StreamableHTTPClientTransport(new URL(`${(await serve()).link}/mcp`));
      const ids = askSet.asks.map(({ id }) => id);
      const onForm = ({ requestedSchema }) => ({
        action: "accept",
        content: contentFor(ids.shift(), requestedSchema.properties),
      });
      const client = await connect({ protocol, transport, onForm });
      const tools = (await client.listTools()).tools.map(({ name }) => name);
      expect([tools.includes("elicit"), tools.includes("elicit_render")]).toEqual([true, way === "stdio"]);

      let body = await client.call("elicit", { askSet });
      for (let completed = 1; completed < 10; completed++)
        body = await client.call("elicit_next", { token: body.token });
      expect([body.via, outcomes(body.answers)]).toEqual(["elicitation", RELEASE_OUTCOMES]);
    });
  }
}

test("it reads the widget, and a refusal", async ({ connect }) => {
  const client = await connect({ capabilities: APPS });
  const [{ uri }] = (await client.listResources()).resources;
  expect((await client.readResource({ uri })).contents).toMatchObject([{ mimeType: "text/html;profile=mcp-app" }]);
  expect(await client.callTool({ name: "elicit_result", arguments: {} })).toMatchObject({ isError: true });
});

test("it takes a form down when its call is cancelled", async ({ connect }) => {
  const client = await connect({ onForm: () => ({ action: "decline" }) });
  const call = new AbortController();
  const takenDown = new Promise((resolve) =>
    client.setRequestHandler("elicitation/create", (_, context) => {
      context.mcpReq.signal.addEventListener("abort", () => resolve(String(context.mcpReq.signal.reason)));
      call.abort();
      return new Promise(() => {});
    }),
  );
  const input = { name: "elicit", arguments: { askSet: example("approval") } };
  await expect(client.callTool(input, { signal: call.signal })).rejects.toThrow();
  expect(await takenDown).toContain("the call was cancelled");
});
