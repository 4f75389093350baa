import { ask } from "askpanel";

const { answers } = await ask(document.body, {
  specVersion: "0.1.0",
  asks: [{ id: "ship", type: "ask_confirm", prompt: "Ship it?", spec: {} }],
});

for (const answer of answers) {
  if (answer.type === "ask_confirm" && answer.status === "answered") {
    document.title = answer.value ? "Shipping" : "Holding";
  }
}
