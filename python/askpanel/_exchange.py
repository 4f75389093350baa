"""The lines that go to `askpanel bridge` and come back. crates/server/src/run/bridge/mod.rs describes them."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any, Generic, TypedDict, TypeVar

Value = TypeVar("Value")


class Options(TypedDict, total=False):
    """The keyword arguments of every function that asks."""

    timeout: float | None
    """How many seconds to wait before `TimeoutError` is raised. Without it, there is no limit."""
    server: str | None
    """The URL of an `askpanel serve`, which then keeps the round."""
    api_key: str | None
    """That server's key. It is `ASKPANEL_API_KEY` unless given."""
    on_link: Callable[[str], object] | None
    """Gets the link, to take it to the person. No browser is opened then."""


class AskError(Exception):
    """The person could not be asked, or their round ended without an answer."""


class InvalidRequestError(AskError, ValueError):
    """The request cannot be shown. The message has a line for each problem."""


class AskAgain(Exception):
    """A reply does not pass its reader's checks. Each error is `{path, message}`."""

    def __init__(self, errors: list[dict[str, str]]) -> None:
        self.errors = errors


FAILURES = {"invalid": InvalidRequestError, "timeout": TimeoutError, "other": AskError}


def as_json(value: object) -> str:
    return json.dumps(value, allow_nan=False, default=_dump_model)


def _dump_model(value: Any) -> Any:
    if isinstance(value, type) and hasattr(value, "model_json_schema"):
        return value.model_json_schema()
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json", by_alias=True)
    raise TypeError(f"a request must be JSON, and this one holds a {type(value).__name__}")


class Exchange(Generic[Value]):
    """One round. It reads and writes nothing itself, so that blocking code and asyncio can both drive it."""

    value: Value

    def __init__(
        self,
        request: object,
        dialect: str | None,
        read: Callable[[str], Value],
        options: Options,
        *,
        can_ask_again: bool = False,
    ) -> None:
        """`read` gets the reply as JSON. With `can_ask_again`, it may raise `AskAgain`."""
        for name in options.keys() - Options.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {name!r}")
        self.is_done = False
        self._read = read
        self._on_link = options.get("on_link")
        self._start = {
            "request": request if isinstance(request, str) else as_json(request),
            "dialect": dialect,
            "timeout": options.get("timeout"),
            "server": options.get("server"),
            "apiKey": options.get("api_key"),
            "takesLink": self._on_link is not None,
            "receipt": can_ask_again,
        }

    def first_line(self) -> bytes:
        return _line(self._start)

    def take(self, line: bytes) -> tuple[bytes, object]:
        """Returns what to write back, and what `on_link` has returned, which may need to be awaited."""
        if not line:
            raise AskError("askpanel stopped before it had a reply")
        said = json.loads(line)
        if "failed" in said:
            raise FAILURES[said["failed"]](said["message"])
        if "link" in said:
            return b"", self._on_link and self._on_link(said["link"])
        try:
            self.value = self._read(said["reply"])
        except AskAgain as again:
            return _line({"status": "again", "errors": again.errors}), None
        self.is_done = True
        return _line({"status": "done"}) if self._start["receipt"] else b"", None


def _line(value: object) -> bytes:
    return f"{as_json(value)}\n".encode()
