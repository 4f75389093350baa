// The route of a chat on the Vercel AI SDK. Its model can ask the person questions.

import { convertToModelMessages, jsonSchema, type LanguageModel, streamText, type UIMessage } from "ai";
import { askTool } from "askpanel/tool";

// With no `execute`, the call goes to the browser.
const tools = { [askTool.name]: { description: askTool.description, inputSchema: jsonSchema(askTool.inputSchema) } };

export async function chat(model: LanguageModel, request: Request): Promise<Response> {
  const { messages } = (await request.json()) as { messages: UIMessage[] };
  return streamText({ model, tools, messages: await convertToModelMessages(messages) }).toUIMessageStreamResponse();
}
