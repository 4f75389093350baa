// A scripted stand-in for a model, so that the example runs without a key. It asks, calls a tool, and says what it got.
import { generateId, simulateReadableStream } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { askTool } from "askpanel/tool";

type Call = MockLanguageModelV3["doStreamCalls"][number];
type Chunk = Awaited<ReturnType<MockLanguageModelV3["doStream"]>>["stream"] extends ReadableStream<infer T> ? T : never;

const options = ["Staging", "Production"].map((label) => ({ id: label.toLowerCase(), label }));
const QUESTIONS = {
  specVersion: "0.1.0",
  asks: [
    { id: "target", type: "ask_select", prompt: "Where should it go?", spec: { options } },
    { id: "version", type: "ask_text", prompt: "Which version?", spec: { maxLen: 20 } },
  ],
};

const pieces = (text: string): string[] => text.match(/.{1,12}/g) ?? [];

function say(text: string): Chunk[] {
  const id = generateId();
  const deltas = pieces(text).map((delta): Chunk => ({ type: "text-delta", id, delta }));
  return [{ type: "text-start", id }, ...deltas, { type: "text-end", id }];
}

function call(toolName: string, value: object): Chunk[] {
  const [id, input] = [generateId(), JSON.stringify(value)];
  const deltas = pieces(input).map((delta): Chunk => ({ type: "tool-input-delta", id, delta }));
  return [
    { type: "tool-input-start", id, toolName },
    ...deltas,
    { type: "tool-call", toolCallId: id, toolName, input },
  ];
}

function turnAfter({ prompt }: Call): Chunk[] {
  const last = prompt.at(-1);
  const result = last?.role === "tool" ? last.content.findLast((part) => part.type === "tool-result") : undefined;
  if (!result) return [...say("I am a script, and all that I do is deploy."), ...call(askTool.name, QUESTIONS)];
  if (result.toolName !== askTool.name || result.output.type !== "json") {
    return say(`I got this: ${JSON.stringify(result.output)}`);
  }
  const answers = result.output.value as { id: string; value: string | null }[];
  if (answers.some(({ value }) => value === null)) return say("Then I will not deploy.");
  return call("deploy", Object.fromEntries(answers.map(({ id, value }) => [id, value])));
}

export const standIn = new MockLanguageModelV3({
  doStream: (call) =>
    Promise.resolve({ stream: simulateReadableStream({ chunks: turnAfter(call), chunkDelayInMs: 30 }) }),
});
