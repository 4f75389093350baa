// An agent and a client of the protocol's own SDK, which checks what they send each other.
import { agent, client, methods } from "@agentclientprotocol/sdk";
import { ask } from "askpanel/node";

const editor = client().onRequest(methods.client.session.requestPermission, ({ params }) => ask(params));

const options = [
  { optionId: "yes", name: "Run it", kind: "allow_once" },
  { optionId: "no", name: "Skip it", kind: "reject_once" },
];
const outcomes = [];
await agent().connectWith(editor, async (context) => {
  for (const to of ["eu", "mars"]) {
    const toolCall = { toolCallId: to, title: `Deploy to ${to}`, rawInput: { to } };
    const params = { sessionId: "1", toolCall, options };
    outcomes.push((await context.request(methods.client.session.requestPermission, params)).outcome);
  }
});
console.log(JSON.stringify(outcomes));
