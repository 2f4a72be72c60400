"""The protocol of `tautline env`, for one environment or a vector of them."""

import math
import os
import re
import secrets
import warnings
import weakref
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box

from .errors import ModelWarning, RequestError
from .frames import encode, to_json
from .model import Model, PackedModel, default_model, model_fields, pack
from .process import Process, find_command

PROTOCOL = 1
STEP = b'{"call":"step"}'


def fresh_seed() -> int:
    """Gymnasium begins an environment that has no seed at random, and JavaScript as with seed 0."""
    return secrets.randbits(52)


def camel_case(name: str) -> str:
    return re.sub(r"(?<=[a-z\d])_([a-z])", lambda match: match[1].upper(), name)


def _split(numbers: np.ndarray, shapes: list[tuple[int, ...]]) -> list[np.ndarray]:
    """Copies, so that each can be written to and keeps no other alive."""
    arrays, start = [], 0
    for shape in shapes:
        end = start + math.prod(shape)
        arrays.append(numbers[start:end].reshape(shape).copy())
        start = end
    return arrays


class Client:
    """`vector` holds `count` and `workers`. With it, every array has a first axis for the members."""

    def __init__(
        self,
        task: str | os.PathLike,
        vector: dict[str, int] | None,
        /,
        *,
        model: Model = None,
        command: Sequence[str | os.PathLike] | None = None,
        timeout: float | None = 120,
        **options: Any,
    ):
        if isinstance(command, str | os.PathLike):
            raise RequestError(f"command must be a list of a program and its arguments, got {command!r}.")
        if timeout is not None and not timeout > 0:
            raise RequestError(f"timeout must be above 0 seconds, or None, got {timeout!r}.")
        self._model = default_model(os.fspath(task)) if model is None else model
        self._members = (vector["count"],) if vector else ()
        self._process = Process([*(command or find_command()), "env", "--", task], timeout)
        self.pid = self._process.pid
        # This also runs when the client is collected, and when Python exits.
        self.close = weakref.finalize(self, self._process.close)
        try:
            options = {camel_case(name): value for name, value in options.items() if value is not None}
            self._describe(
                *self._call("make", protocol=PROTOCOL, options=options, **model_fields(self._model), **vector or {})
            )
        except BaseException:
            self.close()
            raise

    def reset(self, seed: Any) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        return self._unpack(*self._call("reset", seed=seed), scalars=0)

    def step(self, action: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, dict[str, np.ndarray]]:
        shape = self._members + self.action_space.shape
        try:
            numbers = np.asarray(action)
        except ValueError as error:
            raise RequestError(f"step: action must have the shape {shape}. {error}") from None
        if numbers.dtype.kind not in "fiu":
            raise RequestError(f"step: action must hold real numbers, got {action!r}.")
        if numbers.shape != shape:
            raise RequestError(f"step: action must have the shape {shape}, got {numbers.shape}.")
        return self._unpack(*self._ask(encode(STEP, numbers)), scalars=3)

    def pack_model(self) -> PackedModel | None:
        return pack(self._model, self._includes)

    def _call(self, call: str, **fields: Any) -> tuple[dict[str, Any], np.ndarray]:
        given = {name: value for name, value in fields.items() if value is not None}
        return self._ask(encode(to_json({"call": call, **given}, call).encode()))

    def _ask(self, request: bytes) -> tuple[dict[str, Any], np.ndarray]:
        header, numbers = self._process.exchange(request)
        if "error" in header:
            error = RequestError(header["error"])
            error.stack = header.get("stack")
            raise error
        return header, numbers

    def _describe(self, header: dict[str, Any], numbers: np.ndarray) -> None:
        bounds = _split(numbers, [(header["observationSize"],)] * 2 + [(header["actionSize"],)] * 2)
        self.observation_space = Box(*bounds[:2], dtype=np.float64)
        # As in Gymnasium's own tasks. An action of float64 still arrives exactly.
        self.action_space = Box(*(bound.astype(np.float32) for bound in bounds[2:]), dtype=np.float32)
        self.max_episode_steps: int | None = header["maxEpisodeSteps"]
        self._includes: list[str] = header["includes"]
        for warning in header["warnings"]:
            warnings.warn(warning, ModelWarning, stacklevel=4)

    def _unpack(self, header: dict[str, Any], numbers: np.ndarray, scalars: int) -> tuple:
        """`scalars` is how many numbers each member has between its observation and its info."""
        shapes = [self.observation_space.shape, *[()] * scalars, *(shape for _, shape in header["info"])]
        arrays = _split(numbers, [(*self._members, *shape) for shape in shapes])
        info = {key: array for (key, _), array in zip(header["info"], arrays[1 + scalars :], strict=True)}
        return *arrays[: 1 + scalars], info
