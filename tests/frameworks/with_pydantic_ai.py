import json
import sys

import askpanel.pydantic_ai
from pydantic_ai import Agent, CallDeferred, DeferredToolRequests, ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel

ran, seen = [], []
is_external = "external" in sys.argv


def model(messages, _):
    seen.append(str(messages))
    calls = [ToolCallPart("deploy", {"to": to}) for to in ("eu", "us-east", "mars")]
    return ModelResponse(parts=calls if len(messages) == 1 else [TextPart("Finished")])


agent = Agent(FunctionModel(model), output_type=[str, DeferredToolRequests])


@agent.tool_plain(requires_approval=not is_external)
def deploy(to: str) -> str:
    if is_external:
        raise CallDeferred
    ran.append(to)
    return "Deployed"


def main():
    result = agent.run_sync("Deploy it")
    while isinstance(result.output, DeferredToolRequests):
        answers = askpanel.pydantic_ai.resolve(result.output)
        result = agent.run_sync(message_history=result.all_messages(), deferred_tool_results=answers)


def report():
    print(json.dumps({"ran": ran, "seen": str(seen)}))


if __name__ == "__main__":
    main()
    report()
