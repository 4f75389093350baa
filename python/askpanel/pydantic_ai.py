"""Answers the deferred tool calls of a Pydantic AI run."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pydantic_ai import DeferredToolRequests, DeferredToolResults, ModelRetry, ToolApproved, ToolDenied

from . import Options, ask, ask_async

if TYPE_CHECKING:
    from typing_extensions import Unpack


def resolve(requests: DeferredToolRequests, **options: Unpack[Options]) -> DeferredToolResults:
    """Returns the `deferred_tool_results` of the next run.

    A call that needs approval can be allowed, corrected or denied. For an external one, the person types the result.
    """
    return _results(requests, ask(_request(requests), dialect="langchain", **options))


async def resolve_async(requests: DeferredToolRequests, **options: Unpack[Options]) -> DeferredToolResults:
    """The same as `resolve`, for asyncio."""
    return _results(requests, await ask_async(_request(requests), dialect="langchain", **options))


def _request(requests: DeferredToolRequests) -> list[dict[str, Any]]:
    """The `langchain` dialect has each of the decisions that Pydantic AI takes."""
    kinds = [(requests.approvals, ["approve", "edit", "reject"]), (requests.calls, ["respond", "reject"])]
    return [
        {
            "id": call.tool_call_id,
            "value": {
                "action_requests": [{"name": call.tool_name, "args": call.args or {}}],
                "review_configs": [{"action_name": call.tool_name, "allowed_decisions": allowed}],
            },
        }
        for calls, allowed in kinds
        for call in calls
    ]


def _results(requests: DeferredToolRequests, reply: Any) -> DeferredToolResults:
    results = DeferredToolResults()
    external = {call.tool_call_id for call in requests.calls}
    for call_id, resumed in reply.items():
        match resumed["decisions"][0]:
            case {"type": "approve"}:
                results.approvals[call_id] = ToolApproved()
            case {"type": "edit", "edited_action": {"args": arguments}}:
                results.approvals[call_id] = ToolApproved(override_args=arguments)
            case {"type": "respond", "message": result}:
                results.calls[call_id] = result
            case refusal if call_id in external:
                results.calls[call_id] = ModelRetry(refusal.get("message", ToolDenied().message))
            case refusal:
                results.approvals[call_id] = ToolDenied(refusal.get("message", ToolDenied().message))
    return results
