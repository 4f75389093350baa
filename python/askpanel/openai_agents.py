"""Answers the interruptions of a run of the OpenAI Agents SDK, which takes no corrected arguments."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import Call, Decision, Options, approve, approve_async

if TYPE_CHECKING:
    from agents import RunResult, RunResultStreaming, RunState
    from typing_extensions import Unpack


def decide(result: RunResult | RunResultStreaming, **options: Unpack[Options]) -> RunState[Any]:
    """Has the person allow or deny each interruption. Returns the state to run again with."""
    return _state(result, approve(_calls(result), **options))


async def decide_async(result: RunResult | RunResultStreaming, **options: Unpack[Options]) -> RunState[Any]:
    """The same as `decide`, for asyncio."""
    return _state(result, await approve_async(_calls(result), **options))


def _calls(result: RunResult | RunResultStreaming) -> list[Call]:
    return [
        {
            "id": str(number),
            "toolName": item.qualified_name or item.name or "tool",
            # A hosted tool has its action in place of arguments.
            "input": item.raw_item if item.arguments is None else item.arguments,
            "editable": False,
            "notes": False,
        }
        for number, item in enumerate(result.interruptions)
    ]


def _state(result: RunResult | RunResultStreaming, decisions: list[Decision]) -> RunState[Any]:
    state = result.to_state()
    for item, decision in zip(result.interruptions, decisions, strict=True):
        if decision["approved"]:
            state.approve(item)
        else:
            state.reject(item, rejection_message=decision.get("reason"))
    return state
