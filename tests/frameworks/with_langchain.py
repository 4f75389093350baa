import json
import sys

import askpanel.langgraph
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver

ran, seen = [], []


def deploy(to: str) -> str:
    """Deploy the shop."""
    ran.append(to)
    return "Deployed"


class Model(GenericFakeChatModel):
    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, *others, **options):
        seen.extend(message.content for message in messages)
        return super()._generate(messages, *others, **options)


calls = [{"id": to, "name": "deploy", "args": {"to": to}} for to in ("eu", "us-east", "mars")]
agent = create_agent(
    Model(messages=iter([AIMessage("", tool_calls=calls), "Finished"])),
    tools=[deploy],
    middleware=[HumanInTheLoopMiddleware({"deploy": True}, interrupt_mode=sys.argv[1])],
    checkpointer=InMemorySaver(),
)
config = {"configurable": {"thread_id": "1"}}

result = agent.invoke({"messages": "Deploy it"}, config)
while "__interrupt__" in result:
    result = agent.invoke(askpanel.langgraph.resume(result), config)

print(json.dumps({"ran": ran, "seen": str(seen)}))
