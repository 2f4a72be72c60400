"""Many environments in one subprocess."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from .client import Client, fresh_seed
from .env import refuse_options


def _masked(info: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """A member that did not report a key comes with NaN. Gymnasium gives it 0, and False in the mask `_key`."""
    masked = {}
    for key, values in info.items():
        is_missing = np.isnan(values)
        if values.ndim > 1:
            is_missing = is_missing.all(axis=1) & (values.size > 0)
        values[is_missing] = 0
        masked[key], masked[f"_{key}"] = values, ~is_missing
    return masked


class TautlineVectorEnv(VectorEnv):
    """`num_envs` members of one task. One whose episode has ended is reset by the next step.

    Args:
        workers: How many threads the subprocess starts. No result depends on it. With 0 it uses its own.
        **options: As for TautlineEnv.
    """

    def __init__(self, task: str | os.PathLike, num_envs: int, *, workers: int = 0, **options: Any):
        self._client = Client(task, {"count": num_envs, "workers": workers}, **options)
        self._is_seeded = False
        # Wrappers write to it, so it is not shared between instances.
        self.metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs = int(num_envs)
        self.single_observation_space = self._client.observation_space
        self.single_action_space = self._client.action_space
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.max_episode_steps = self._client.max_episode_steps
        self.pid = self._client.pid

    def reset(self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None):
        refuse_options(options)
        is_list = isinstance(seed, list | tuple | range | np.ndarray)
        if not self._is_seeded:
            if is_list:
                seed = [fresh_seed() if each is None else each for each in seed]
            elif seed is None:
                seed = fresh_seed()
        observations, info = self._client.reset(seed)
        super().reset(seed=None if is_list or seed is None else int(seed))
        self._is_seeded = True
        return observations, _masked(info)

    def step(self, actions: np.ndarray):
        observations, rewards, terminations, truncations, info = self._client.step(actions)
        return observations, rewards, terminations.astype(bool), truncations.astype(bool), _masked(info)

    def close_extras(self, **_: Any) -> None:
        # Gymnasium also closes one whose constructor raised.
        if hasattr(self, "_client"):
            self._client.close()
