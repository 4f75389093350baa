"""Answers the interrupts of a LangGraph graph, such as those of LangChain's human-in-the-loop middleware."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from langgraph.types import Command

from . import AskError, Options, ask, ask_async

if TYPE_CHECKING:
    from typing_extensions import Unpack


def resume(paused: Any, **options: Unpack[Options]) -> Command[Any]:
    """Asks about what `invoke` has returned, or about a list of interrupts. Returns what to invoke next."""
    return _command(ask(_request(paused), dialect="langchain", **options))


async def resume_async(paused: Any, **options: Unpack[Options]) -> Command[Any]:
    """The same as `resume`, for asyncio."""
    return _command(await ask_async(_request(paused), dialect="langchain", **options))


def _request(paused: Any) -> list[dict[str, Any]]:
    is_state = isinstance(paused, Mapping)
    interrupts = paused.get("__interrupt__", ()) if is_state else getattr(paused, "interrupts", paused)
    return [
        {"id": each.id, "value": each.value, "response_schema": getattr(each, "response_schema", None)}
        for each in interrupts
    ]


def _command(reply: Any) -> Command[Any]:
    if reply is None:
        raise AskError("the person declined an interrupt that has no way to say no; the graph is still paused")
    return Command(resume=reply)
