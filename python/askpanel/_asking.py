"""Asking with a Pydantic model, or with a request in any dialect."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, overload

from ._exchange import AskAgain, Exchange, Options
from ._process import run, run_async

if TYPE_CHECKING:
    from pydantic import BaseModel
    from pydantic_core import ErrorDetails
    from typing_extensions import Unpack

Model = TypeVar("Model", bound="BaseModel")
Request = Mapping[str, Any] | Sequence[Any] | str


@overload
def ask(request: type[Model], **options: Unpack[Options]) -> Model | None: ...
@overload
def ask(request: Request, *, dialect: str | None = None, **options: Unpack[Options]) -> Any: ...
def ask(request: type[Model] | Request, *, dialect: str | None = None, **options: Unpack[Options]) -> Any:
    """Shows a form, and waits for the person.

    For a Pydantic model, it returns an instance, or `None` if they decline. The form stays open until the
    model's validators pass. For a request in any other dialect, it returns that dialect's reply.
    """
    return run(_exchange(request, dialect, options))


@overload
async def ask_async(request: type[Model], **options: Unpack[Options]) -> Model | None: ...
@overload
async def ask_async(request: Request, *, dialect: str | None = None, **options: Unpack[Options]) -> Any: ...
async def ask_async(request: type[Model] | Request, *, dialect: str | None = None, **options: Unpack[Options]) -> Any:
    """The same as `ask`, for asyncio. Cancelling it withdraws the round."""
    return await run_async(_exchange(request, dialect, options))


def _exchange(request: type[Model] | Request, dialect: str | None, options: Options) -> Exchange[Any]:
    if not isinstance(request, type):
        if hasattr(request, "model_json_schema") and dialect is None:
            raise TypeError(f"pass the class {type(request).__name__}, and not an instance of it")
        return Exchange(request, dialect, json.loads, options)
    if not hasattr(request, "model_json_schema"):
        raise TypeError(f"{request.__name__} is no Pydantic 2 model; pass one, or a JSON Schema as a dict")
    from pydantic import ValidationError

    def read(reply: str) -> Model | None:
        try:
            return None if reply == "null" else request.model_validate_json(reply)
        except ValidationError as invalid:
            raise AskAgain([_problem(error) for error in invalid.errors()]) from invalid

    return Exchange(request.model_json_schema(), "json-schema", read, options, can_ask_again=True)


def _problem(error: ErrorDetails) -> dict[str, str]:
    pointer = "".join("/" + str(key).replace("~", "~0").replace("/", "~1") for key in error["loc"])
    # A validator's own words, without Pydantic's "Value error, " before them.
    own = error.get("ctx", {}).get("error") if error["type"] in ("value_error", "assertion_error") else None
    return {"path": pointer and f"/reply{pointer}", "message": str(own or "") or error["msg"]}
