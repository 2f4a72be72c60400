"""Episodes under a policy, in this process."""

from collections.abc import Callable
from dataclasses import dataclass

import gymnasium
import numpy as np

Policy = Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True, eq=False)
class LinearPolicy:
    """`weights` has a row for each number of the action."""

    weights: np.ndarray

    def __call__(self, observation: np.ndarray) -> np.ndarray:
        # Not a matrix product, whose rounding depends on the processor and on the count of threads.
        return (self.weights * observation).sum(axis=1)


def rollout(env: gymnasium.Env, policy: Policy, seed: int) -> float:
    """The return of one episode. Actions are clipped to their space."""
    observation, _ = env.reset(seed=seed)
    total, is_over = 0.0, False
    while not is_over:
        action = np.clip(policy(observation), env.action_space.low, env.action_space.high)
        observation, reward, terminated, truncated, _ = env.step(action)
        total += reward
        is_over = terminated or truncated
    return total
