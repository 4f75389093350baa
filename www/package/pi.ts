// "askpanel/pi": an extension that gives pi the tool `ask_user_question`.

import { askThroughHook } from "./agent-hook.js";

const text = (description: string): object => ({ type: "string", description });
const listOf = (properties: object, required: string[], description: string): object => ({
  type: "array",
  description,
  items: { type: "object", properties, required },
});

const OPTIONS = listOf(
  { label: text("At most 60 characters"), description: text("What it means"), preview: text("Markdown to compare") },
  ["label", "description"],
  '2 to 4. A row to type in is added, so offer no "Other"',
);
const QUESTIONS = listOf(
  {
    question: text("Whole"),
    header: text("At most 16 characters"),
    options: OPTIONS,
    multiSelect: { type: "boolean" },
  },
  ["question", "header", "options"],
  "1 to 4",
);
const NOT_ASKED = {
  content: [{ type: "text", text: "The questions got no answer in a panel. Ask them in the chat." }],
  details: { answers: [], cancelled: true },
};

export default function askpanel(pi: { registerTool(tool: object): void }): void {
  pi.registerTool({
    name: "ask_user_question",
    label: "Ask the person",
    description: "Ask the person multiple-choice questions, and wait for their answers.",
    parameters: { type: "object", properties: { questions: QUESTIONS }, required: ["questions"] },
    execute: async (_id: string, request: unknown, signal?: AbortSignal) => {
      const answered = await askThroughHook("pi", request, process.cwd(), signal);
      answered?.sendReceipt(true);
      return answered?.reply ?? NOT_ASKED;
    },
  });
}
