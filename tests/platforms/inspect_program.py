"""Prints as JSON what a program is for, what it links, and whether its signature fits its bytes."""

import hashlib
import json
import struct
import sys
from pathlib import Path

import lief


def is_signed(program, content):
    """Checks the hash of each page, as macOS does before it runs one."""
    if not program.has_code_signature:
        return False
    signature = content[program.code_signature.data_offset :]
    (count,) = struct.unpack_from(">I", signature, 8)
    slots = dict(struct.unpack_from(">II", signature, 12 + 8 * at) for at in range(count))
    directory = signature[slots[0] :]
    hashes, _, _, pages, limit, size, _, _, page_bits = struct.unpack_from(">5I4B", directory, 16)
    signed, page = content[:limit], 1 << page_bits
    expected = b"".join(hashlib.sha256(signed[at : at + page]).digest() for at in range(0, limit, page))
    return limit == program.code_signature.data_offset and directory[hashes : hashes + pages * size] == expected


program = lief.parse(sys.argv[1])
facts = {"format": program.format.name, "processor": program.abstract.header.architecture.name}
if isinstance(program, lief.MachO.Binary):
    oldest = program.build_version.minos if program.has_build_version else program.version_min.version
    facts |= {
        "libraries": [library.name for library in program.libraries],
        "isSigned": is_signed(program, Path(sys.argv[1]).read_bytes()),
        "oldestSystem": "_".join(map(str, oldest[:2])),
    }
else:
    facts["libraries"] = [name.lower() for name in program.libraries]
print(json.dumps(facts))
