"""Asking for approval of tools' calls."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypedDict

from ._exchange import Exchange, Options
from ._process import run, run_async

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _CallBasics(TypedDict):
    id: str
    toolName: str
    input: Any


class Call(_CallBasics, total=False):
    """A call in the `tool-calls` dialect. `input` has the arguments, or their JSON."""

    inputSchema: Mapping[str, Any]
    description: str
    editable: bool
    """False if you cannot run the call with corrected arguments."""
    notes: bool
    """False if you have no place for a note on a yes."""


class _DecisionBasics(TypedDict):
    id: str
    approved: bool


class Decision(_DecisionBasics, total=False):
    """A yes has the `input` to run the call with, and may have a `note`. A no may have a `reason`."""

    input: Any
    note: str
    reason: str


def approve(calls: Iterable[Call], **options: Unpack[Options]) -> list[Decision]:
    """Shows calls in one panel, and returns a decision for each, in order."""
    calls = _listed(calls)
    return run(_exchange(calls, options)) if calls else []


async def approve_async(calls: Iterable[Call], **options: Unpack[Options]) -> list[Decision]:
    """The same as `approve`, for asyncio. Cancelling it withdraws the round."""
    calls = _listed(calls)
    return await run_async(_exchange(calls, options)) if calls else []


def _listed(calls: Iterable[Call]) -> list[Call]:
    if isinstance(calls, Mapping):
        raise TypeError("pass a list of calls, also for one")
    return list(calls)


def _exchange(calls: list[Call], options: Options) -> Exchange[list[Decision]]:
    return Exchange({"calls": calls}, "tool-calls", lambda reply: json.loads(reply)["decisions"], options)
