"""The protocol of `tautline env`, for one environment or a vector of them."""

import math
import os
import re
import warnings
import weakref
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box

from .errors import ModelWarning, RequestError
from .frames import encode, to_json
from .model import GYMNASIUM_MODELS, Model, PackedModel, choose_model, model_fields, pack
from .process import Process, find_command

PROTOCOL = 2
STEP = b'{"call":"step"}'
# Of Gymnasium's MujocoEnv. They change only what it draws.
VIEW_OPTIONS = {"camera_id", "camera_name", "default_camera_config", "height", "max_geom", "visual_options", "width"}


def camel_case(name: str) -> str:
    return re.sub(r"(?<=[a-z\d])_([a-z])", lambda match: match[1].upper(), name)


def _digits(seed: int | None) -> str | None:
    return None if seed is None else str(seed)


def _as_array(value: Any, is_writable: bool) -> Any:
    """Anything but a list of numbers stays as it is."""
    if not (isinstance(value, list) and value and all(type(item) in (int, float) for item in value)):
        return value
    array = np.array(value, dtype=float)
    array.flags.writeable = is_writable
    return array


def _split(numbers: np.ndarray, shapes: list[tuple[int, ...]]) -> list[np.ndarray]:
    """Copies, so that each can be written to and keeps no other alive."""
    arrays, start = [], 0
    for shape in shapes:
        end = start + math.prod(shape)
        arrays.append(numbers[start:end].reshape(shape).copy())
        start = end
    return arrays


class Client:
    """`vector` holds `count`, `workers` and `autoreset`. With it, every array has a first axis for the members."""

    def __init__(
        self,
        task: str | os.PathLike,
        vector: dict[str, Any] | None,
        /,
        *,
        model: Model = None,
        xml_file: str | os.PathLike | None = None,
        render_mode: str | None = None,
        command: Sequence[str | os.PathLike] | None = None,
        timeout: float | None = 120,
        **options: Any,
    ):
        if isinstance(command, str | os.PathLike):
            raise RequestError(f"command must be a list of a program and its arguments, got {command!r}.")
        if timeout is not None and not timeout > 0:
            raise RequestError(f"timeout must be above 0 seconds, or None, got {timeout!r}.")
        if render_mode is not None:
            raise RequestError(f"render_mode must be None, since there is no rendering, got {render_mode!r}.")
        task = os.fspath(task)
        if task in GYMNASIUM_MODELS:
            options = {name: value for name, value in options.items() if name not in VIEW_OPTIONS}
        # As in gymnasium.make.
        if options.get("max_episode_steps") == -1:
            options["max_episode_steps"] = math.inf
        self._is_own_model = model is not None or xml_file is not None
        self._model = choose_model(task, model, xml_file)
        # A copy may be made in another working folder.
        self._task = os.path.abspath(task) if re.search(r"[./\\]", task) else task
        self._options = {**options, "command": command, "timeout": timeout}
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

    def reset(self, seed: int | None) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        return self._unpack(*self._call("reset", seed=_digits(seed)), scalars=0)

    def reset_members(self, seeds: list[int | None], mask: np.ndarray) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        return self._unpack(*self._call("reset", seed=list(map(_digits, seeds)), mask=mask.tolist()), scalars=0)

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

    def has_attribute(self, name: str) -> bool:
        # The seed is np_random's to keep.
        return camel_case(name) in self._attributes - {"nextSeed"}

    def has_method(self, name: str) -> bool:
        return camel_case(name) in self._methods

    def get(self, name: str, /, *args: Any, **keywords: Any) -> list[Any]:
        """For each member, the value of the task's attribute, or the result of its method."""
        if keywords:
            raise RequestError(f"{name}: a task's method takes its arguments by position, got {', '.join(keywords)}.")
        values = self._call("get", name=camel_case(name), args=args)[0]["values"]
        # An attribute's array is a copy, so writing to it would silently change nothing in the task.
        return [_as_array(value, is_writable=self.has_method(name)) for value in values]

    def set(self, name: str, values: Sequence[Any]) -> None:
        if any(value is None for value in values):
            raise RequestError(f"{name} cannot be set to None.")
        self._call("set", name=camel_case(name), values=values)

    def next_seeds(self) -> list[int]:
        """They are asked for once between other requests, however many members want theirs."""
        if self._next_seeds is None:
            self._next_seeds = list(map(int, self.get("next_seed")))
        return self._next_seeds

    def set_next_seeds(self, seeds: list[int | None]) -> None:
        self._call("set", name="nextSeed", values=list(map(_digits, seeds)))

    def pack_model(self) -> PackedModel | None:
        return pack(self._model, self._includes)

    def arguments(self) -> dict[str, Any]:
        """What makes an equal environment, on a machine that need not have the model's files."""
        return {"task": self._task, **self._options, "model": self.pack_model() if self._is_own_model else None}

    def _call(self, call: str, **fields: Any) -> tuple[dict[str, Any], np.ndarray]:
        given = {name: value for name, value in fields.items() if value is not None}
        return self._ask(encode(to_json({"call": call, **given}, call).encode()))

    def _ask(self, request: bytes) -> tuple[dict[str, Any], np.ndarray]:
        self._next_seeds: list[int] | None = None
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
        self.dt: float = header["dt"]
        self._attributes, self._methods = set(header["attributes"]), set(header["methods"])
        self._includes: list[str] = header["includes"]
        for warning in header["warnings"]:
            warnings.warn(warning, ModelWarning, stacklevel=4)

    def _unpack(self, header: dict[str, Any], numbers: np.ndarray, scalars: int) -> tuple:
        """`scalars` is how many numbers each member has between its observation and its info."""
        shapes = [self.observation_space.shape, *[()] * scalars, *(shape for _, shape in header["info"])]
        arrays = _split(numbers, [(*self._members, *shape) for shape in shapes])
        info = {key: array for (key, _), array in zip(header["info"], arrays[1 + scalars :], strict=True)}
        return *arrays[: 1 + scalars], info
