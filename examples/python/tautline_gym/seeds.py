"""Ties `np_random` to a task's random numbers, which are drawn in JavaScript.

The generator alone decides the next episode, as in Gymnasium, and yet a seed gives JavaScript's episodes. For that, a
generator that has only been used for resets *stands for* one of tautline's seeds: when new, for the seed that made it,
and after a reset for the task's `nextSeed`, which is written into its state. Any other has a seed drawn from it.
"""

import hashlib
import secrets
from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium.utils import seeding

from .errors import RequestError

SEEDS = 2**64


def checked_seed(seed: Any, field: str = "seed") -> int | None:
    if seed is None:
        return None
    if isinstance(seed, int | np.integer) and seed >= 0:
        return int(seed)
    raise RequestError(f"reset: {field} must be a whole number from 0, got {seed!r}.")


def _digest(number: int) -> int:
    return int.from_bytes(hashlib.blake2b(hex(number).encode(), digest_size=8).digest())


def _narrowed(seed: int) -> int:
    """Gymnasium takes seeds of any size."""
    return seed if seed < SEEDS else _digest(seed)


def _state_for(seed: int) -> int:
    """PCG64 has 128 bits: the seed, and a digest of it that no draw leaves whole."""
    return seed * SEEDS + _digest(seed)


def _write(generator: np.random.Generator, seed: int) -> None:
    state = generator.bit_generator.state
    state["state"]["state"] = _state_for(seed)
    generator.bit_generator.state = state


def _stands_for(generator: np.random.Generator) -> int | None:
    bits = generator.bit_generator
    if not isinstance(bits, np.random.PCG64):
        return None
    state = bits.state["state"]
    if state["state"] == _state_for(seed := state["state"] // SEEDS):
        return seed
    seed = getattr(bits.seed_seq, "entropy", None)
    is_new = isinstance(seed, int | np.integer) and state == np.random.PCG64(seed).state["state"]
    return _narrowed(int(seed)) if is_new else None


class Seeder:
    """Of one environment. It makes no generator until one is asked for, so resets cost nothing more until then.

    Args:
        read_next_seed: Asks the task.
    """

    def __init__(self, read_next_seed: Callable[[], int]):
        self._read_next_seed = read_next_seed
        self._generator: np.random.Generator | None = None
        # Gymnasium begins an environment that has no seed at random, and JavaScript as with seed 0.
        self.seed = secrets.randbits(64)
        self._is_sent = False
        # The seed that the task would go on from, if the generator stands for it.
        self._next_seed: int | None = None
        self._follows_task = False

    @property
    def generator(self) -> np.random.Generator:
        if self._generator is None:
            self._generator, _ = seeding.np_random(self.seed)
            self._follows_task = self._is_sent
            self.after_reset()
        return self._generator

    @generator.setter
    def generator(self, generator: np.random.Generator) -> None:
        if not isinstance(generator, np.random.Generator):
            raise TypeError(f"np_random must be a numpy.random.Generator, got {generator!r}.")
        self._generator, self._next_seed = generator, None

    def before_reset(self, seed: int | None = None) -> int | None:
        """The seed to send, or None if the task goes on with its own numbers."""
        if seed is not None:
            self.seed, self._generator, self._is_sent = seed, None, False
        if self._generator is None:
            was_sent, self._is_sent = self._is_sent, True
            return None if was_sent else _narrowed(self.seed)
        own = _stands_for(self._generator)
        # Drawn in any case, so that members which share a generator get different seeds.
        drawn = int(self._generator.integers(SEEDS, dtype=np.uint64))
        self._follows_task = own is not None
        if own is None:
            self._next_seed = None
            return drawn
        return None if own == self._next_seed else own

    def after_reset(self) -> None:
        if self._generator is not None and self._follows_task:
            self._next_seed = self._read_next_seed()
            _write(self._generator, self._next_seed)
