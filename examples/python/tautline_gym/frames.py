"""The framing of requests and replies: two lengths, a header in JSON, and 64-bit floats."""

import json
import math
import os
import struct
from collections.abc import Mapping
from typing import Any, BinaryIO

import numpy as np

from .errors import RequestError

PREFIX = struct.Struct("<II")
FLOAT = np.dtype("<f8")
# Four bytes of plain text, read as a length, are more than this.
LONGEST_HEADER = 2**26


def to_json(value: Any, field: str) -> str:
    """JSON has no infinity, which ranges need, but a number that overflows is read as one."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return "{" + ",".join(f"{json.dumps(str(key))}:{to_json(item, key)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple | range):
        return "[" + ",".join(to_json(item, field) for item in value) + "]"
    if isinstance(value, float) and math.isinf(value):
        return "1e999" if value > 0 else "-1e999"
    try:
        return json.dumps(os.fspath(value) if isinstance(value, os.PathLike) else value, allow_nan=False)
    except (TypeError, ValueError):
        raise RequestError(f"{field} must be a number, text, a list or a dict, got {value!r}.") from None


def encode(header: bytes, numbers: np.ndarray | None = None) -> bytes:
    data = b"" if numbers is None else numbers.astype(FLOAT, copy=False).tobytes()
    return PREFIX.pack(len(header), len(data) // FLOAT.itemsize) + header + data


def _read(stream: BinaryIO, length: int) -> bytes:
    data = stream.read(length)
    if len(data) < length:
        raise EOFError
    return data


def read_reply(stream: BinaryIO) -> tuple[dict[str, Any], np.ndarray]:
    """Raises EOFError if the stream ends, and ValueError if it holds something else."""
    prefix = _read(stream, PREFIX.size)
    header_length, count = PREFIX.unpack(prefix)
    if header_length > LONGEST_HEADER:
        raise ValueError(f"it begins with {prefix!r}")
    return json.loads(_read(stream, header_length)), np.frombuffer(_read(stream, count * FLOAT.itemsize), FLOAT)
