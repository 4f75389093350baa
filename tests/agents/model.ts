// A stand-in for a model: it makes the calls of a script in turn, in each maker's API, and keeps what it is sent.

import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
const named = (events) => events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
const plain = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");

/** For each API: the tools on offer, the results so far, and the stream of a call or of a last word. */
const APIS = {
  "/messages": {
    tools: (body) => body.tools ?? [],
    results: (body) => body.messages.flatMap(({ content }) => content).filter(({ type }) => type === "tool_result"),
    stream: (call, id, words) =>
      named([
        { type: "message_start", message: { id, type: "message", role: "assistant", model: "m", content: [], usage } },
        {
          type: "content_block_start",
          index: 0,
          content_block: call ? { type: "tool_use", id, name: call.name, input: {} } : { type: "text", text: "" },
        },
        {
          type: "content_block_delta",
          index: 0,
          delta: call
            ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
            : { type: "text_delta", text: words },
        },
        { type: "content_block_stop", index: 0 },
        { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
        { type: "message_stop" },
      ]),
  },
  "/responses": {
    tools: (body) =>
      (body.tools ?? []).flatMap((tool) => tool.tools?.map(({ name }) => ({ name, namespace: tool.name })) ?? tool),
    results: (body) => body.input.filter(({ type }) => type === "function_call_output"),
    stream(call, id, words) {
      const item = call
        ? {
            type: "function_call",
            call_id: id,
            name: call.name,
            namespace: call.namespace,
            arguments: JSON.stringify(call.input),
          }
        : { type: "message", role: "assistant", id, content: [{ type: "output_text", text: words }] };
      return named([
        { type: "response.created", response: { id } },
        { type: "response.output_item.done", item },
        { type: "response.completed", response: { id, usage } },
      ]);
    },
  },
  "/chat/completions": {
    tools: (body) => (body.tools ?? []).map((tool) => tool.function),
    results: (body) => body.messages.filter(({ role }) => role === "tool"),
    stream(call, id, words) {
      const tool_calls = call?.inputs.map((input, index) => ({
        index,
        id: `${id}_${index}`,
        type: "function",
        function: { name: call.name, arguments: JSON.stringify(input) },
      }));
      const chunks = [
        { delta: { role: "assistant", ...(call ? { tool_calls } : { content: words }) } },
        { delta: {}, finish_reason: call ? "tool_calls" : "stop" },
      ];
      return `${plain(chunks.map((choice) => ({ id, choices: [{ index: 0, ...choice }] })))}data: [DONE]\n\n`;
    },
  },
  ":streamGenerateContent": {
    tools: (body) => (body.tools ?? []).flatMap((tool) => tool.functionDeclarations ?? []),
    results: (body) => body.contents.flatMap(({ parts }) => parts).filter((part) => part.functionResponse),
    stream(call, _id, words) {
      const parts = [call ? { functionCall: { name: call.name, args: call.input } } : { text: words }];
      return plain([{ candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }] }]);
    },
  },
};

/**
 * A step is the end of a tool's name and its input, or words to say, or a function that makes either from the request's
 * text. With further inputs, the API of chat completions makes as many calls at once.
 */
export async function scriptedModel(script) {
  let [count, finish, lastSent] = [0, undefined, ""];
  const finished = new Promise((resolve) => (finish = resolve));
  const server = createServer(async (request, response) => {
    const [sent, api] = [
      await text(request),
      Object.entries(APIS).find(([end]) => request.url.split("?")[0].endsWith(end))?.[1],
    ];
    if (!api) return response.writeHead(404).end("{}");
    const [tools, results] = [api.tools(JSON.parse(sent)), api.results(JSON.parse(sent))];
    // A request without tools is for a title or the like.
    const written = tools.length > 0 ? script[results.length] : undefined;
    const made = typeof written === "function" ? written(sent) : written;
    const [step, words] = typeof made === "string" ? [undefined, made] : [made, "Done."];
    const [end, ...inputs] = step ?? [];
    if (tools.length > 0) lastSent = sent;
    const tool = step && (tools.find(({ name }) => name === end) ?? tools.find(({ name }) => name?.endsWith(end)));
    if (step && !tool) finish({ results: [`no tool ${end} among ${tools.map(({ name }) => name)}`], sent });
    if (!step && tools.length > 0) finish({ results: results.map((result) => JSON.stringify(result)), sent });
    response
      .writeHead(200, { "content-type": "text/event-stream" })
      .end(api.stream(tool && { ...tool, input: inputs[0], inputs }, `call_${count++}`, words));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, finished, heard: () => lastSent };
}
