import json

import askpanel.openai_agents
from agents import Agent, Runner, function_tool, set_tracing_disabled
from agents.testing import ScriptedModel, assistant_message, function_call

set_tracing_disabled(True)
ran = []


@function_tool(needs_approval=True)
def deploy(to: str) -> str:
    ran.append(to)
    return "Deployed"


calls = [function_call("deploy", {"to": to}, call_id=to) for to in ("eu", "us-east", "mars")]
model = ScriptedModel([calls, [assistant_message("Finished")]])
agent = Agent("Shop", model=model, tools=[deploy])

result = Runner.run_sync(agent, "Deploy it")
while result.interruptions:
    result = Runner.run_sync(agent, askpanel.openai_agents.decide(result))

print(json.dumps({"ran": ran, "seen": str(model.calls[-1].input)}))
