// "askpanel/ai-sdk": questions and tool approvals in a React chat on the Vercel AI SDK.
"use client";
import { getToolName, isToolUIPart, type UIMessage } from "ai";
import { createElement, type ReactElement, useReducer, useRef } from "react";

import { type AskChat, isBusy } from "./ai-sdk-chat.js";
import { type Call, closureOf, hasFailed, isQuestion, refused } from "./ai-sdk-parts.js";
import { AskPanel, type AskPanelProps } from "./react.js";
import type { Answer, Submission } from "./types.js";

export { type AskChat, type AskChatOptions, useAskChat } from "./ai-sdk-chat.js";

type Appearance = Pick<AskPanelProps, "theme" | "mode" | "lang" | "strings" | "id" | "className" | "style">;

export interface AskPartProps<Message extends UIMessage> extends Appearance {
  chat: AskChat<Message>;
  message: Message;
  part: Message["parts"][number];
}

/** What a panel shows for a call, and what the call becomes with a submission. */
type View = AskPanelProps & { resultOf: (submission: Submission) => Call };

function asQuestion(call: Call): View {
  return {
    request: call.input as object | undefined,
    answers: call.output as Answer[] | undefined,
    readonly: call.state === "output-available",
    resultOf: ({ answers }) => ({ ...call, state: "output-available", output: answers }) as Call,
  };
}

/** The SDK has no place for corrected arguments, nor for a note on a yes. */
function asApproval(call: Call): View {
  const { approved, reason } = call.approval ?? {};
  const isDecided = approved !== undefined && !closureOf(call, false);
  const answers: Answer[] = [
    { id: "1.approved", type: "ask_confirm", status: "answered", value: approved === true },
    { id: "1.reason", type: "ask_text", ...(reason ? { status: "answered", value: reason } : NO_VALUE) },
  ];
  const pending = { id: call.toolCallId, toolName: getToolName(call), input: call.input ?? {} };
  return {
    request: { calls: [{ ...pending, editable: false, notes: false }] },
    answers: isDecided ? answers : undefined,
    readonly: isDecided,
    resultOf({ reply }) {
      const [{ approved, reason }] = (reply as { decisions: [{ approved: boolean; reason?: string }] }).decisions;
      return { ...call, state: "approval-responded", approval: { ...call.approval, approved, reason } } as Call;
    },
  };
}

const NO_VALUE = { status: "declined", value: null } as const;

/** Whether a person is asked to approve it, and not a policy on the server. */
const needsPerson = ({ approval }: Call): boolean => approval !== undefined && !Reflect.get(approval, "isAutomatic");

/** Shows a part of a message if it is a call of `askTool`, or a call that needs approval. For any other, it shows nothing. */
export function AskPart<Message extends UIMessage>(props: AskPartProps<Message>): ReactElement | null {
  const { chat, message, part: given, ...appearance } = props;
  // While its answers are on their way, the transcript has them already. The panel must not say so yet.
  const sending = useRef<Call>(undefined);
  const [, renderAgain] = useReducer((count: number) => count + 1, 0);
  const part: UIMessage["parts"][number] = sending.current ?? given;
  if (!isToolUIPart(part) || !(isQuestion(part) || needsPerson(part))) return null;

  const isArriving = isBusy(chat) && chat.messages.at(-1)?.id === message.id;
  // Its problems are for the model. The person sees them only if that has nothing more to say.
  if (hasFailed(part) && (isArriving || message.parts.at(-1) !== part)) return null;

  const { resultOf, ...view } = isQuestion(part) ? asQuestion(part) : asApproval(part);
  const closed = closureOf(part, isArriving);
  return createElement(AskPanel, {
    ...appearance,
    ...view,
    closed,
    streaming: part.state === "input-streaming",
    draftKey: `${message.id}/${part.toolCallId}`,
    async onSubmit(submission) {
      sending.current = part;
      try {
        await chat._courier.deliver(message.id, part, resultOf(submission));
      } finally {
        sending.current = undefined;
        renderAgain();
      }
    },
    onError(problems) {
      if (part.state !== "input-available") return;
      // It fails only if the conversation has gone on, and then nobody waits for it.
      chat._courier.deliver(message.id, part, refused(part, problems)).catch(() => undefined);
    },
  });
}
