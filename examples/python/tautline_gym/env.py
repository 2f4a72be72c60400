"""One environment."""

import os
from typing import Any

import gymnasium
import numpy as np

from .client import Client, fresh_seed
from .errors import RequestError
from .model import PackedModel


def refuse_options(options: dict[str, Any] | None) -> None:
    if options:
        raise RequestError(f"reset: it takes no options, got {', '.join(map(str, options))}.")


def _plain(info: dict[str, np.ndarray]) -> dict[str, Any]:
    return {key: value if value.ndim else float(value) for key, value in info.items()}


class TautlineEnv(gymnasium.Env[np.ndarray, np.ndarray]):
    """A task of tautline's, in a subprocess of its own.

    Args:
        task: A name such as "CartPole" or "Hopper-v5", or the path of a JavaScript module that makes a task.
        model: The path of an MJCF file, or a PackedModel. Default: for a v5 task, the file that Gymnasium ships.
        command: What starts tautline, as a list. Default: it is searched for.
        timeout: The seconds that a call may take before the subprocess is killed, or None. Default: 120.
        **options: The task's. `max_episode_steps` reaches it as `maxEpisodeSteps`, and so on.
    """

    metadata = {"render_modes": []}

    def __init__(self, task: str | os.PathLike, **options: Any):
        self._client = Client(task, None, **options)
        self._is_seeded = False
        self.observation_space = self._client.observation_space
        self.action_space = self._client.action_space
        self.max_episode_steps = self._client.max_episode_steps
        self.pid = self._client.pid

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None):
        refuse_options(options)
        if seed is None and not self._is_seeded:
            seed = fresh_seed()
        observation, info = self._client.reset(seed)
        super().reset(seed=None if seed is None else int(seed))
        self._is_seeded = True
        return observation, _plain(info)

    def step(self, action: np.ndarray):
        observation, reward, terminated, truncated, info = self._client.step(action)
        return observation, float(reward), bool(terminated), bool(truncated), _plain(info)

    def pack_model(self) -> PackedModel | None:
        """Reads the model and all that it includes into an object that can be pickled, and passed as `model`."""
        return self._client.pack_model()

    def close(self) -> None:
        self._client.close()
