"""The ids for `gymnasium.make`, such as "tautline/Hopper-v5" and "tautline/CartPole-v0"."""

import gymnasium

from .model import GYMNASIUM_MODELS

# The steps in an episode of each.
BUILT_IN = {"CartPole": 500, "Reach": 100, "Quadruped": 500, "Stand": 300}


def _register(task: str, name: str, max_episode_steps: int, reward_threshold: float | None = None) -> None:
    gymnasium.register(
        f"tautline/{name}",
        entry_point=f"{__package__}:TautlineEnv",
        vector_entry_point=f"{__package__}:TautlineVectorEnv",
        kwargs={"task": task},
        max_episode_steps=max_episode_steps,
        reward_threshold=reward_threshold,
    )


def register_all() -> None:
    for task, steps in BUILT_IN.items():
        _register(task, f"{task}-v0", steps)
    for task in GYMNASIUM_MODELS:
        original = gymnasium.spec(task)
        _register(task, task, original.max_episode_steps, original.reward_threshold)
