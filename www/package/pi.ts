// "askpanel/pi": an extension that gives pi the tool `ask_user_question`, and connects it to the inbox.
import { sleep } from "../waiting.js";
import { askThroughHook, Turns } from "./agent-hook.js";
import type { Pi } from "./pi-api.js";
import { askForPermissions } from "./pi-permission.js";

/** A request that is refused, or cannot be shown, has come back by then. */
const REFUSAL_MS = 500;

interface Result {
  content: { type: string; text: string }[];
  details: object;
}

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

const GO_ON = {
  content: [
    {
      type: "text",
      text: "The person has the questions. Go on with other work, or end your turn: their answers come as a message.",
    },
  ],
  details: { answers: [] },
};

function addTool(pi: Pi): void {
  const background = { type: "boolean", description: "Go on working; you are woken with the answers" };
  // The conversation that asked may be replaced by another.
  let conversation = new AbortController();
  pi.on("session_shutdown", () => {
    conversation.abort();
    conversation = new AbortController();
  });
  pi.registerTool({
    name: "ask_user_question",
    label: "Ask the person",
    description: "Ask the person multiple-choice questions, and wait for their answers.",
    parameters: { type: "object", properties: { questions: QUESTIONS, background }, required: ["questions"] },
    async execute(
      _id: string,
      call: { questions: unknown; background?: boolean },
      signal?: AbortSignal,
    ): Promise<Result> {
      const until = call.background ? conversation.signal : signal;
      const asking = askThroughHook<Result>("pi", { questions: call.questions }, process.cwd(), until);
      const answered = await (call.background
        ? Promise.race([asking, sleep(REFUSAL_MS).then(() => "later" as const)])
        : asking);
      if (answered !== "later") {
        answered?.sendReceipt(true);
        return answered?.reply ?? NOT_ASKED;
      }
      void asking.then((late) => {
        if (until?.aborted) return;
        const content = (late?.reply ?? NOT_ASKED).content.map((block) => block.text).join("\n");
        pi.sendMessage(
          { customType: "askpanel", content, display: true },
          { triggerTurn: true, deliverAs: "followUp" },
        );
        late?.sendReceipt(true);
      });
      return GO_ON;
    },
  });
}

function reportTurns(pi: Pi): void {
  const [turns, session] = [new Turns("pi", process.cwd()), `pi ${process.pid}`];
  pi.on("agent_start", () => {
    turns.begin(session);
  });
  pi.on("agent_end", ({ messages = [] }) => {
    const content = messages.findLast(({ role }) => role === "assistant")?.content ?? "";
    turns.end(session, typeof content === "string" ? content : content.map((block) => block.text ?? "").join(""));
  });
  pi.on("session_shutdown", () => turns.clear());
}

export default function askpanel(pi: Pi): void {
  addTool(pi);
  askForPermissions(pi);
  reportTurns(pi);
}
