"""Many environments in one subprocess."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from .client import Client
from .env import metadata_of, refuse_options
from .errors import RequestError
from .seeds import Seeder, checked_seed

# Attributes that all members have alike, and the vector's names for them.
SHARED = {
    "observation_space": "single_observation_space",
    "action_space": "single_action_space",
    **{name: name for name in ("dt", "max_episode_steps", "metadata", "render_mode", "spec")},
}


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


def _only(info: dict[str, np.ndarray], members: np.ndarray) -> dict[str, np.ndarray]:
    """What these members reported, with NaN for the others."""
    kept = {key: values.copy() for key, values in info.items()}
    for values in kept.values():
        values[~members] = np.nan
    return {key: values for key, values in kept.items() if not (values.size and np.isnan(values).all())}


def _checked_mask(mask: Any, count: int) -> np.ndarray:
    mask = np.asarray(mask)
    if mask.dtype != np.bool_ or mask.shape != (count,):
        raise RequestError(f"reset: reset_mask must be {count} booleans, got {mask.dtype} of shape {mask.shape}.")
    return mask


def _seeds_of(seed: Any, count: int) -> list[int | None]:
    if not isinstance(seed, list | tuple | range | np.ndarray):
        first = checked_seed(seed)
        return [None if first is None else first + i for i in range(count)]
    if len(seed) != count:
        raise RequestError(f"reset: seed must be a number or a list of {count}, got a list of {len(seed)}.")
    return [checked_seed(each, f"seed[{i}]") for i, each in enumerate(seed)]


class TautlineVectorEnv(VectorEnv):
    """`num_envs` members of one task. It behaves as Gymnasium's SyncVectorEnv does.

    Args:
        workers: How many threads the subprocess starts. No result depends on it. With 0 it uses its own.
        autoreset_mode: When a member whose episode has ended is reset: an AutoresetMode, or its value.
        **options: As for TautlineEnv.
    """

    def __init__(
        self,
        task: str | os.PathLike,
        num_envs: int,
        *,
        workers: int = 0,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Any,
    ):
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        # For SAME_STEP the resets are asked for from here, since only then is it known which generators to draw from.
        vector = {"count": num_envs, "workers": workers, "autoreset": self.autoreset_mode == AutoresetMode.NEXT_STEP}
        client = self._client = Client(task, vector, **options)
        self._workers = workers
        self.metadata = {**metadata_of(client), "autoreset_mode": self.autoreset_mode}
        self.num_envs = int(num_envs)
        self.single_observation_space = client.observation_space
        self.single_action_space = client.action_space
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.max_episode_steps = client.max_episode_steps
        self.dt = client.dt
        self.pid = client.pid
        self._seeders = [Seeder(lambda i=i: client.next_seeds()[i]) for i in range(self.num_envs)]
        self._is_reset = False
        # The members that the next step resets, and whether they have their seeds, which a refused step leaves.
        self._ended = np.zeros(self.num_envs, dtype=bool)
        self._are_seeds_sent = False
        # What set_attr has given the members that the task does not know, by name.
        self._member_values: dict[str, Sequence[Any]] = {}

    def reset(self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None):
        options = dict(options or {})
        mask = _checked_mask(options.pop("reset_mask", [True] * self.num_envs), self.num_envs)
        refuse_options(options)
        if not (self._is_reset or mask.all()):
            raise RequestError("reset: reset_mask leaves out a member that has no episode. Reset all of them first.")
        observations, info = self._reset(mask, _seeds_of(seed, self.num_envs))
        self._is_reset = True
        return observations, _masked(info)

    def step(self, actions: np.ndarray):
        if not self._are_seeds_sent and self._ended.any():
            seeds = self._before_reset(self._ended)
            if any(seed is not None for seed in seeds):
                self._client.set_next_seeds(seeds)
            self._are_seeds_sent = True
        observations, rewards, terminations, truncations, info = self._client.step(actions)
        self._after_reset(self._ended)
        terminations, truncations = terminations.astype(bool), truncations.astype(bool)
        ended = terminations | truncations
        if self.autoreset_mode == AutoresetMode.NEXT_STEP:
            self._ended, self._are_seeds_sent = ended, False
        elif self.autoreset_mode == AutoresetMode.SAME_STEP and ended.any():
            observations, infos = self._begin_anew(ended, observations, info)
            return observations, rewards, terminations, truncations, infos
        return observations, rewards, terminations, truncations, _masked(info)

    def _begin_anew(self, ended: np.ndarray, last: np.ndarray, last_info: dict[str, np.ndarray]):
        final_obs = np.full(self.num_envs, None, dtype=object)
        for i in np.flatnonzero(ended):
            final_obs[i] = last[i]
        observations, first_info = self._reset(ended)
        info = _only(last_info, ~ended)
        for key, values in first_info.items():
            info.setdefault(key, values)[ended] = values[ended]
        final = {"final_obs": final_obs, "final_info": _masked(_only(last_info, ended))}
        return observations, {**_masked(info), **final, **{f"_{key}": ended.copy() for key in final}}

    def _reset(self, mask: np.ndarray, seeds: list[int | None] | None = None):
        result = self._client.reset_members(self._before_reset(mask, seeds), mask)
        self._after_reset(mask)
        self._ended = self._ended & ~mask
        return result

    def _before_reset(self, mask: np.ndarray, seeds: list[int | None] | None = None) -> list[int | None]:
        sent = [None] * self.num_envs
        for i in np.flatnonzero(mask):
            sent[i] = self._seeders[i].before_reset(seeds and seeds[i])
        return sent

    def _after_reset(self, mask: np.ndarray) -> None:
        for i in np.flatnonzero(mask):
            self._seeders[i].after_reset()

    @property
    def np_random(self) -> tuple[np.random.Generator, ...]:
        """Each member's. Setting it is `set_attr("np_random", ...)`."""
        return tuple(seeder.generator for seeder in self._seeders)

    @np_random.setter
    def np_random(self, generators: np.random.Generator | Sequence[np.random.Generator]) -> None:
        for seeder, generator in zip(self._seeders, self._for_each_member(generators), strict=True):
            seeder.generator, seeder.seed = generator, -1
        self._are_seeds_sent = False

    @property
    def np_random_seed(self) -> tuple[int, ...]:
        """Each member's."""
        return tuple(seeder.seed for seeder in self._seeders)

    def call(self, name: str, /, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """For each member, the value of an attribute, or its result if it is a method."""
        if self._client.has_attribute(name):
            return tuple(self._client.get(name, *args, **kwargs))
        if name in ("np_random", "np_random_seed"):
            return getattr(self, name)
        if name in self._member_values:
            return tuple(value(*args, **kwargs) if callable(value) else value for value in self._member_values[name])
        if name in SHARED:
            return (getattr(self, SHARED[name]),) * self.num_envs
        hint = " Call the vector's own." if name in ("reset", "step", "close") else ""
        raise AttributeError(f"The members have no attribute {name!r}.{hint}")

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Gives each member its own value from a list or a tuple, or all of them any other."""
        values = self._for_each_member(values)
        if self._client.has_attribute(name):
            self._client.set(name, values)
        elif name == "np_random":
            self.np_random = values
        elif name in SHARED or name == "np_random_seed":
            raise AttributeError(f"The members' {name} cannot be set.")
        else:
            self._member_values[name] = tuple(values)

    def _for_each_member(self, values: Any) -> Sequence[Any]:
        if not isinstance(values, list | tuple):
            return [values] * self.num_envs
        if len(values) != self.num_envs:
            raise RequestError(f"set_attr: values must be one value or a list of {self.num_envs}, got {len(values)}.")
        return values

    def __getstate__(self) -> dict[str, Any]:
        """As for TautlineEnv, a copy is a new one from the same arguments."""
        own = {"num_envs": self.num_envs, "workers": self._workers, "autoreset_mode": self.autoreset_mode}
        return {"arguments": {**self._client.arguments(), **own}, "spec": self.spec}

    def __setstate__(self, state: dict[str, Any]) -> None:
        TautlineVectorEnv.__init__(self, **state["arguments"])
        self.spec = state["spec"]

    def close_extras(self, **_: Any) -> None:
        # Gymnasium also closes one whose constructor raised.
        if hasattr(self, "_client"):
            self._client.close()
