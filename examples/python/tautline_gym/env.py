"""One environment."""

import functools
import inspect
import os
from typing import Any

import gymnasium
import numpy as np

from .client import Client
from .errors import RequestError
from .model import PackedModel
from .seeds import Seeder, checked_seed


def refuse_options(options: dict[str, Any] | None) -> None:
    if options:
        raise RequestError(f"reset: it takes no options, got {', '.join(map(str, options))}.")


def metadata_of(client: Client) -> dict[str, Any]:
    """Wrappers write to it, so it is not shared between instances."""
    return {"render_modes": [], "render_fps": round(1 / client.dt)}


def _plain(info: dict[str, np.ndarray]) -> dict[str, Any]:
    return {key: value if value.ndim else float(value) for key, value in info.items()}


def _make_sets_the_limit() -> bool:
    """Whether a `gymnasium.make` is under way that has a time limit of its own, or -1 for none.

    It adds a TimeLimit afterwards, and tells the environment nothing, so its arguments are read from the stack. The
    task's limit stays where it has none, or an episode that cannot terminate would never end.
    """
    frame = inspect.currentframe()
    while frame and frame.f_code is not gymnasium.make.__code__:
        frame = frame.f_back
    given = frame.f_locals if frame else {}
    registered = getattr(given.get("env_spec"), "max_episode_steps", None)
    return given.get("max_episode_steps") is not None or registered is not None


class TautlineEnv(gymnasium.Env[np.ndarray, np.ndarray]):
    """A task of tautline's, in a subprocess of its own. The task's attributes are its own too, as `set_state` is.

    Args:
        task: A name such as "CartPole" or "Hopper-v5", or the path of a JavaScript module that makes a task.
        model: The path of an MJCF file, or a PackedModel. Default: for a v5 task, the file that Gymnasium ships.
        xml_file: In place of `model`: a path, or the name of one of Gymnasium's files.
        command: What starts tautline, as a list. Default: it is searched for.
        timeout: The seconds that a call may take before the subprocess is killed, or None. Default: 120.
        **options: The task's. `max_episode_steps` reaches it as `maxEpisodeSteps`, and so on.
    """

    metadata = {"render_modes": []}

    def __init__(self, task: str | os.PathLike, **options: Any):
        if _make_sets_the_limit():
            options["max_episode_steps"] = -1
        client = Client(task, None, **options)
        self._seeder = Seeder(lambda: client.next_seeds()[0])
        self.metadata = metadata_of(client)
        self.observation_space = client.observation_space
        self.action_space = client.action_space
        self.max_episode_steps = client.max_episode_steps
        self.pid = client.pid
        self._client = client

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None):
        refuse_options(options)
        observation, info = self._client.reset(self._seeder.before_reset(checked_seed(seed)))
        self._seeder.after_reset()
        return observation, _plain(info)

    def step(self, action: np.ndarray):
        observation, reward, terminated, truncated, info = self._client.step(action)
        return observation, float(reward), bool(terminated), bool(truncated), _plain(info)

    @property
    def dt(self) -> float:
        """Seconds in a step."""
        return self._client.dt

    # Gymnasium's np_random and np_random_seed keep their values under these two names.
    @property
    def _np_random(self) -> np.random.Generator:
        return self._seeder.generator

    @_np_random.setter
    def _np_random(self, generator: np.random.Generator) -> None:
        self._seeder.generator = generator

    @property
    def _np_random_seed(self) -> int:
        return self._seeder.seed

    @_np_random_seed.setter
    def _np_random_seed(self, seed: int) -> None:
        self._seeder.seed = seed

    def __getattr__(self, name: str) -> Any:
        if not self._is_the_tasks(name):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        read = functools.partial(self._read, name)
        return read if self._client.has_method(name) else read()

    def __setattr__(self, name: str, value: Any) -> None:
        if self._is_the_tasks(name):
            self._client.set(name, [value])
        else:
            super().__setattr__(name, value)

    def _is_the_tasks(self, name: str) -> bool:
        return "_client" in self.__dict__ and self._client.has_attribute(name)

    def _read(self, name: str, /, *args: Any, **keywords: Any) -> Any:
        return self._client.get(name, *args, **keywords)[0]

    def __getstate__(self) -> dict[str, Any]:
        """As with Gymnasium's MuJoCo tasks, a copy is a new environment from the same arguments."""
        return {"arguments": self._client.arguments(), "spec": self.spec}

    def __setstate__(self, state: dict[str, Any]) -> None:
        TautlineEnv.__init__(self, **state["arguments"])
        self.spec = state["spec"]

    def pack_model(self) -> PackedModel | None:
        """Reads the model and all its files into an object that can be pickled, and passed as `model`."""
        return self._client.pack_model()

    def close(self) -> None:
        self._client.close()
