"""Reads one JSON line at a time. {"fields": {name: type}} gives a model's schema; with "content", its verdict."""

import datetime
import decimal
import enum
import ipaddress
import itertools
import json
import sys
import typing
import uuid

import pydantic


class Cadence(str, enum.Enum):
    NIGHTLY = "nightly"
    WEEKLY = "weekly"


class Level(enum.IntEnum):
    LOW = 1
    HIGH = 5


COUNTER = itertools.count()
NAMES = {
    **vars(typing),
    **{name: getattr(pydantic, name) for name in ("Field", "AnyUrl", "AwareDatetime", "UUID4", "PositiveInt")},
    **{module.__name__: module for module in (datetime, decimal, ipaddress, uuid)},
    "Cadence": Cadence,
    "Level": Level,
    "Model": lambda **fields: pydantic.create_model(f"Model{next(COUNTER)}", __config__={"extra": "forbid"}, **fields),
}

for line in sys.stdin:
    task = json.loads(line)
    fields = {name: eval(source, NAMES) for name, source in task["fields"].items()}
    model = pydantic.create_model("Form", __config__={"extra": "forbid"}, **fields)
    try:
        if "content" in task:
            model.model_validate_json(json.dumps(task["content"]), strict=True)
        reply = None if "content" in task else model.model_json_schema()
    except pydantic.ValidationError as error:
        reply = str(error)
    print(json.dumps(reply), flush=True)
