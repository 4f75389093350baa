import { generateText, tool } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { approve } from "askpanel/node";
import { z } from "zod";

const ran = [];
const deploy = tool({ inputSchema: z.object({ to: z.string() }), execute: ({ to }) => (ran.push(to), "Deployed") });
const call = (to) => ({ type: "tool-call", toolCallId: to, toolName: "deploy", input: JSON.stringify({ to }) });
const turn = (unified, content) => ({
  content,
  finishReason: { unified },
  usage: { inputTokens: {}, outputTokens: {} },
  warnings: [],
});
const turns = [
  turn("tool-calls", ["eu", "us-east", "mars"].map(call)),
  turn("stop", [{ type: "text", text: "Finished" }]),
];
const model = new MockLanguageModelV4({ doGenerate: async () => turns.shift() });
const settings = { model, tools: { deploy }, toolApproval: { deploy: "user-approval" } };
const messages = [{ role: "user", content: "Deploy it" }];
const { content, response } = await generateText({ ...settings, messages });

const requests = content.filter(({ type }) => type === "tool-approval-request");
const calls = requests.map(({ approvalId: id, toolCall: { toolName, input } }) => ({ id, toolName, input }));
const decisions = await approve(calls.map((call) => ({ ...call, editable: false, notes: false })));
const toPart = ({ id, approved, reason }) => ({ type: "tool-approval-response", approvalId: id, approved, reason });
messages.push(...response.messages, { role: "tool", content: decisions.map(toPart) });

await generateText({ ...settings, messages });
console.log(JSON.stringify({ ran, seen: JSON.stringify(model.doGenerateCalls.at(-1).prompt) }));
