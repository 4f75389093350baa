"""Runs the command that came with this package. Closing its stdin withdraws the round."""

from __future__ import annotations

import os
from contextlib import suppress
from subprocess import PIPE, Popen
from types import CoroutineType

from ._exchange import AskError, Exchange, Value

# A reply is one line, and may hold files.
LONGEST_LINE = 128 << 20


def find_command() -> str:
    """An installer puts it into a folder for programs, beside one of the folders above the package."""
    folder = os.path.dirname(os.path.abspath(__file__))
    for _ in ("site-packages", "python3.x", "lib", "prefix"):
        folder = os.path.dirname(folder)
        for name in ("bin/askpanel", "Scripts/askpanel.exe", "bin/askpanel.exe"):
            if os.path.isfile(command := os.path.join(folder, name)):
                return command
    raise AskError("the askpanel command is not where its wheel puts it; install the wheel again")


def run(exchange: Exchange[Value]) -> Value:
    line = exchange.first_line()
    process = Popen([find_command(), "bridge"], stdin=PIPE, stdout=PIPE)
    assert process.stdin and process.stdout
    try:
        while True:
            # The end of its output tells that it has stopped.
            with suppress(OSError):
                process.stdin.write(line)
                process.stdin.flush()
            if exchange.is_done:
                return exchange.value
            line, returned = exchange.take(process.stdout.readline())
            if isinstance(returned, CoroutineType):
                returned.close()
                raise TypeError("on_link is async, so use the function whose name ends in _async")
    finally:
        process.communicate()


async def run_async(exchange: Exchange[Value]) -> Value:
    # These are slow to import, and a program that gets here has them already.
    import asyncio
    import inspect

    line = exchange.first_line()
    process = await asyncio.create_subprocess_exec(
        find_command(), "bridge", stdin=PIPE, stdout=PIPE, limit=LONGEST_LINE
    )
    assert process.stdin and process.stdout
    try:
        while True:
            if line:
                process.stdin.write(line)
            if exchange.is_done:
                return exchange.value
            line, returned = exchange.take(await process.stdout.readline())
            if inspect.isawaitable(returned):
                await returned
    finally:
        process.stdin.close()
        await process.communicate()
