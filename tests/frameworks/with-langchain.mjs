import { fakeModel } from "@langchain/core/testing";
import { Command, MemorySaver } from "@langchain/langgraph";
import { ask } from "askpanel/node";
import { AIMessage, createAgent, humanInTheLoopMiddleware, tool } from "langchain";
import { z } from "zod";

const ran = [];
const deploy = tool(({ to }) => (ran.push(to), "Deployed"), { name: "deploy", schema: z.object({ to: z.string() }) });
const calls = ["eu", "us-east", "mars"].map((to) => ({ id: to, name: "deploy", args: { to } }));
const model = fakeModel().respondWithTools(calls).respond(new AIMessage("Finished"));
const middleware = [humanInTheLoopMiddleware({ interruptOn: { deploy: true }, interruptMode: process.argv[2] })];
const agent = createAgent({ model, tools: [deploy], middleware, checkpointer: new MemorySaver() });
const config = { configurable: { thread_id: "1" } };

let result = await agent.invoke({ messages: "Deploy it" }, config);
while (result.__interrupt__) {
  result = await agent.invoke(new Command({ resume: await ask(result.__interrupt__) }), config);
}

console.log(JSON.stringify({ ran, seen: JSON.stringify(model.calls.at(-1).messages) }));
