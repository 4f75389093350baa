"""Ask a person, in their browser or their inbox: to fill in a Pydantic model, or to approve calls.

The modules `langgraph`, `pydantic_ai` and `openai_agents` each answer the pauses of that framework.
"""

from ._asking import ask, ask_async
from ._calls import Call, Decision, approve, approve_async
from ._exchange import AskError, InvalidRequestError, Options

__all__ = [
    "AskError",
    "Call",
    "Decision",
    "InvalidRequestError",
    "Options",
    "approve",
    "approve_async",
    "ask",
    "ask_async",
]
