// The route of a chat on the Vercel AI SDK. Its model can ask the person questions, and needs their approval to deploy.
import { convertToModelMessages, jsonSchema, type LanguageModel, streamText, tool, type UIMessage } from "ai";
import { askTool } from "askpanel/tool";

// With no `execute`, the call goes to the browser.
const ask_user = { description: askTool.description, inputSchema: jsonSchema(askTool.inputSchema) };

const deploy = tool({
  description: "Deploy a version of the shop",
  inputSchema: jsonSchema<{ target: string; version: string }>({
    type: "object",
    properties: { target: { type: "string" }, version: { type: "string" } },
    required: ["target", "version"],
  }),
  needsApproval: true,
  execute: ({ target, version }) => `Version ${version} is on ${target}.`,
});

export async function chat(model: LanguageModel, request: Request): Promise<Response> {
  const messages = await convertToModelMessages(((await request.json()) as { messages: UIMessage[] }).messages);
  return streamText({ model, tools: { ask_user, deploy }, messages }).toUIMessageStreamResponse();
}
