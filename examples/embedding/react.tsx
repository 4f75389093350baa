import { AskPanel } from "askpanel/react";
import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";

function App() {
  const [done, setDone] = useState(0);
  return (
    <>
      <p>Answered: {done}</p>
      <AskPanel
        request={{ specVersion: "0.1.0", asks: [{ id: "ship", type: "ask_confirm", prompt: "Ship it?", spec: {} }] }}
        onChange={(answers) => {
          setDone(answers.length);
        }}
        onSubmit={({ answers }) => save(answers)}
      />
    </>
  );
}

async function save(answers: unknown): Promise<void> {
  const response = await fetch("/answers", { method: "POST", body: JSON.stringify({ answers }) });
  if (!response.ok) throw new Error("The answers could not be saved.");
}

createRoot(document.body.appendChild(document.createElement("main"))).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
