import { Agent, run, setTracingDisabled, tool } from "@openai/agents-core";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents-core/testing";
import { decide } from "askpanel/node";
import { z } from "zod";

setTracingDisabled(true);
const ran = [];
const deploy = tool({
  name: "deploy",
  description: "Deploy the shop",
  parameters: z.object({ to: z.string() }),
  needsApproval: true,
  execute: ({ to }) => (ran.push(to), "Deployed"),
});
const calls = ["eu", "us-east", "mars"].map((to) => functionCall("deploy", { to }, { callId: to }));
const model = new ScriptedModel([calls, [assistantMessage("Finished")]]);
const agent = new Agent({ name: "Shop", model, tools: [deploy] });

let result = await run(agent, "Deploy it");
while (result.interruptions.length > 0) result = await run(agent, await decide(result));

console.log(JSON.stringify({ ran, seen: JSON.stringify(model.calls.at(-1).request.input) }));
