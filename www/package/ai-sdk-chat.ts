// The AI SDK's chat, with a way to hand it an answer that tells whether its server has taken that.
import { useChat, type UseChatHelpers, type UseChatOptions } from "@ai-sdk/react";
import {
  isToolUIPart,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  lastAssistantMessageIsCompleteWithToolCalls,
  type UIMessage,
} from "ai";
import { useEffect, useState } from "react";

import { type Call, hasFailedTooOften, isOpen, type Part, passedOver } from "./ai-sdk-parts.js";

/** Those of `useChat`, but for a `Chat` of your own. */
export type AskChatOptions<Message extends UIMessage> = Exclude<UseChatOptions<Message>, { chat: unknown }>;

/** What `useChat` returns. */
export interface AskChat<Message extends UIMessage = UIMessage> extends UseChatHelpers<Message> {
  /** @internal */
  readonly _courier: Courier;
}

type Helpers = UseChatHelpers<UIMessage>;

export const isBusy = ({ status }: Pick<Helpers, "status">): boolean => ["submitted", "streaming"].includes(status);

function isComplete(messages: UIMessage[]): boolean {
  const checks = [lastAssistantMessageIsCompleteWithToolCalls, lastAssistantMessageIsCompleteWithApprovalResponses];
  return checks.some((check) => check({ messages }));
}

/** @internal Takes what the person has done to the chat's server. */
export class Courier {
  #chat: Helpers;
  #waiting: (() => void)[] = [];
  #onReply: (() => void) | undefined;
  #failure: Error | undefined;

  constructor(chat: Helpers) {
    this.#chat = chat;
  }

  /** Call this after each render. */
  follow(chat: Helpers): void {
    this.#chat = chat;
    if (chat.status === "streaming") this.#onReply?.();
    if (!isBusy(chat)) for (const wake of this.#waiting.splice(0)) wake();
  }

  noteFailure(error: Error): void {
    this.#failure = error;
  }

  /** The messages as they are now, which a render may not have seen yet. */
  #change(change: (part: Part, message: UIMessage) => Part): UIMessage[] {
    let latest: UIMessage[] = [];
    const changed = (message: UIMessage): UIMessage => {
      const parts = message.parts.map((part) => change(part, message));
      return parts.every((part, at) => part === message.parts[at]) ? message : { ...message, parts };
    };
    this.#chat.setMessages((messages) => (latest = messages.map(changed)));
    return latest;
  }

  /** Replaces a call that is still in the state of `from`. Returns the messages if it did. */
  #replace(messageId: string, from: Call, to: Call): UIMessage[] | undefined {
    const isIt = (part: Part): boolean =>
      isToolUIPart(part) && part.toolCallId === from.toolCallId && part.state === from.state;
    const messages = this.#change((part, { id }) => (id === messageId && isIt(part) ? to : part));
    return messages.some(({ parts }) => parts.includes(to)) ? messages : undefined;
  }

  /**
   * Gives a call its result. The last result of a turn calls the model, and counts as taken once a reply begins.
   * If the request fails before that, an answer is taken back so that it can be sent again, and this rejects.
   */
  async deliver(messageId: string, open: Call, result: Call): Promise<void> {
    // A reply that is still streaming would write over the result.
    if (isBusy(this.#chat)) await new Promise<void>((wake) => this.#waiting.push(wake));
    const messages = this.#replace(messageId, open, result);
    if (!messages) throw new Error("the conversation has gone on without these answers");
    if (messages.at(-1)?.id !== messageId || !isComplete(messages)) return;
    const isAnswer = result.state !== "output-error";
    if (!isAnswer && hasFailedTooOften(messages.at(-1))) return;
    const failure = await this.#callModel();
    if (failure && isAnswer && this.#replace(messageId, result, open)) throw failure;
  }

  async #callModel(): Promise<Error | undefined> {
    this.#failure = undefined;
    const replied = new Promise<undefined>((resolve) => {
      this.#onReply = () => {
        resolve(undefined);
      };
    });
    return Promise.race([replied, this.#chat.sendMessage().then(() => this.#failure)]);
  }

  readonly sendMessage: Helpers["sendMessage"] = async (message, options) => {
    if (message) {
      if (isBusy(this.#chat) && this.#chat.messages.at(-1)?.parts.some(isOpen)) await this.#chat.stop();
      this.#change(passedOver);
    }
    await this.#chat.sendMessage(message, options);
  };
}

/** Use it in place of `useChat`. Sending a message then closes the questions and approvals that are open. */
export function useAskChat<Message extends UIMessage = UIMessage>(
  options: AskChatOptions<Message> = {},
): AskChat<Message> {
  const { onError, sendAutomaticallyWhen = lastAssistantMessageIsCompleteWithToolCalls } = options;
  const chat = useChat<Message>({
    ...options,
    onError(error) {
      courier.noteFailure(error);
      onError?.(error);
    },
    sendAutomaticallyWhen: (state) => !hasFailedTooOften(state.messages.at(-1)) && sendAutomaticallyWhen(state),
  });
  const untyped = chat as unknown as Helpers;
  const [courier] = useState(() => new Courier(untyped));
  useEffect(() => {
    courier.follow(untyped);
  });
  return { ...chat, sendMessage: courier.sendMessage, _courier: courier };
}
