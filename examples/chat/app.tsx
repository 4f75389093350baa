// The page of that chat. It keeps its transcript in localStorage, where a real one has a database.

import { useChat } from "@ai-sdk/react";
import { lastAssistantMessageIsCompleteWithToolCalls, type UIDataTypes, type UIMessage } from "ai";
import type { Answer, AskSet } from "askpanel";
import { AskPanel } from "askpanel/react";
import { StrictMode, useEffect } from "react";
import { createRoot } from "react-dom/client";

type Message = UIMessage<unknown, UIDataTypes, { ask_user: { input: AskSet; output: Answer[] } }>;

const saved = JSON.parse(localStorage.getItem("transcript") ?? "[]") as Message[];

function Chat() {
  const { messages, sendMessage, addToolOutput } = useChat<Message>({
    messages: saved,
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithToolCalls,
  });
  useEffect(() => {
    localStorage.setItem("transcript", JSON.stringify(messages));
  }, [messages]);

  const show = (part: Message["parts"][number], at: number) => {
    if (part.type === "text") return <p key={at}>{part.text}</p>;
    if (part.type !== "tool-ask_user") return null;
    return (
      <AskPanel
        key={part.toolCallId}
        request={part.input}
        streaming={part.state === "input-streaming"}
        answers={part.output}
        readonly={part.state === "output-available"}
        onSubmit={({ answers }) => addToolOutput({ tool: "ask_user", toolCallId: part.toolCallId, output: answers })}
      />
    );
  };
  const send = (form: FormData) => void sendMessage({ text: form.get("text") as string });

  return (
    <>
      <h1>Shop assistant</h1>
      {messages.map(({ id, role, parts }) => (
        <article key={id} className={role}>
          {parts.map(show)}
        </article>
      ))}
      <form action={send}>
        <input name="text" aria-label="Message" placeholder="Message" required />
      </form>
    </>
  );
}

createRoot(document.body.appendChild(document.createElement("main"))).render(
  <StrictMode>
    <Chat />
  </StrictMode>,
);
