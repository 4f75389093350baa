import "askpanel/element";

import type { AskSet } from "askpanel";
import type { AskPanelEventMap } from "askpanel/element";
import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";

declare module "react" {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- this is how React learns of an element
  namespace JSX {
    interface IntrinsicElements {
      "ask-panel": { request: AskSet } & {
        [Name in keyof AskPanelEventMap as `on${Name}`]?: (event: AskPanelEventMap[Name]) => void;
      };
    }
  }
}

function App() {
  const [done, setDone] = useState(0);
  return (
    <>
      <p>Answered: {done}</p>
      <ask-panel
        request={{ specVersion: "0.1.0", asks: [{ id: "ship", type: "ask_confirm", prompt: "Ship it?", spec: {} }] }}
        onask-change={({ answers }) => {
          setDone(answers.length);
        }}
        onask-submit={(event) => {
          event.respondWith(save(event.answers));
        }}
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
