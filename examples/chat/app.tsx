// The page of that chat. It keeps its transcript in localStorage, where a real one has a database.

import type { UIMessage } from "ai";
import { AskPart, useAskChat } from "askpanel/ai-sdk";
import { StrictMode, useEffect } from "react";
import { createRoot } from "react-dom/client";

const saved = JSON.parse(localStorage.getItem("transcript") ?? "[]") as UIMessage[];

function Chat() {
  const chat = useAskChat({ messages: saved });
  const { messages, sendMessage, error } = chat;
  useEffect(() => {
    localStorage.setItem("transcript", JSON.stringify(messages));
  }, [messages]);

  const partsOf = (message: UIMessage) =>
    message.parts.map((part, at) =>
      part.type === "text" ? <p key={at}>{part.text}</p> : <AskPart key={at} {...{ chat, message, part }} />,
    );
  const send = (form: FormData) => void sendMessage({ text: form.get("text") as string });

  return (
    <>
      <h1>Shop assistant</h1>
      {messages.map((message) => (
        <article key={message.id} className={message.role}>
          {partsOf(message)}
        </article>
      ))}
      {error && <p role="status">The assistant has stopped: {error.message}</p>}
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
