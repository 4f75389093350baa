"""A client of Pydantic AI's AG-UI adapter."""

import asyncio
import json

import askpanel
from pydantic_ai.models.function import DeltaToolCall, FunctionModel
from pydantic_ai.ui.ag_ui import AGUIAdapter
from with_pydantic_ai import agent, model, report


async def stream(messages, info):
    for at, part in enumerate(model(messages, info).parts):
        is_text = part.part_kind == "text"
        yield part.content if is_text else {at: DeltaToolCall(part.tool_name, part.args_as_json_str())}


async def run(messages, resume=None):
    """Returns the last event, and the messages as a client then has them."""
    body = {"threadId": "1", "runId": "1", "state": {}, "tools": [], "context": [], "forwardedProps": {}}
    run_input = AGUIAdapter.build_run_input(json.dumps({**body, "messages": messages, "resume": resume}).encode())
    results, streaming = [], FunctionModel(stream_function=stream)
    events = AGUIAdapter(agent, run_input).run_stream(model=streaming, on_complete=results.append)
    last = [event async for event in events][-1]
    dumped = [last, *AGUIAdapter.dump_messages(results[0].all_messages())]
    finished, *messages = (each.model_dump(mode="json", by_alias=True, exclude_none=True) for each in dumped)
    return finished, messages


async def main():
    finished, messages = await run([{"id": "1", "role": "user", "content": "Deploy it"}])
    resume = await askpanel.ask_async({**finished, "messages": messages})
    await run(messages, resume)


asyncio.run(main())
report()
