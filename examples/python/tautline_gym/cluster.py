"""Episodes on Ray actors. Ray is imported late, so that the network is checked first."""

import os
import socket
import warnings
from collections.abc import Iterable
from typing import Any

from .env import TautlineEnv
from .errors import ModelWarning
from .rollouts import Policy, rollout


def require_loopback_only() -> None:
    """A starting Ray asks outside addresses, such as those of clouds' metadata, whatever its settings."""
    others = [name for _, name in socket.if_nameindex() if name != "lo"]
    if others:
        raise RuntimeError(
            f"Ray was not started, since it could reach {', '.join(others)}. Run this under ./loopback-only."
        )


def start_ray(cpus: int | None = None) -> None:
    """Starts Ray on this machine, but only in a network namespace that has nothing but loopback."""
    require_loopback_only()
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    import ray

    ray.init(address="local", num_cpus=cpus, include_dashboard=False)


def join_ray(address: str) -> None:
    """Joins a cluster that is already running, at "host:port"."""
    # Ray takes some words, and no address at all, as leave to start a cluster.
    if not address.rpartition(":")[2].isdigit() or ":" not in address:
        raise ValueError(f"address must be the head's host:port, got {address!r}.")
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    import ray

    ray.init(address=address)


class _Runner:
    """An actor. It keeps one environment for all its episodes."""

    def __init__(self, task: str | os.PathLike, options: dict[str, Any]):
        # The driver has shown them.
        warnings.simplefilter("ignore", ModelWarning)
        self._env = TautlineEnv(task, **options)

    def rollout(self, policy: Policy, seed: int) -> float:
        return rollout(self._env, policy, seed)


class RayRollouts:
    """Spreads episodes over `actors` actors, each of which takes one CPU. `options` are as for TautlineEnv."""

    def __init__(self, task: str | os.PathLike, actors: int, **options: Any):
        import ray

        # Ray would start by itself, with no check of the network.
        if not ray.is_initialized():
            raise RuntimeError("Call start_ray or join_ray first.")
        # An actor with no CPU would wait for ever.
        cpus = int(ray.cluster_resources().get("CPU", 0))
        if not 1 <= actors <= cpus:
            raise ValueError(f"actors must be from 1 to the cluster's {cpus} CPUs, got {actors!r}.")
        # Mistakes show here rather than in each actor, and no other machine needs the model's files.
        with TautlineEnv(task, **options) as env:
            options |= {"model": env.pack_model(), "xml_file": None}
            self.observation_space, self.action_space = env.observation_space, env.action_space
        runner = ray.remote(num_cpus=1, scheduling_strategy="SPREAD")(_Runner)
        self.actors = [runner.remote(task, options) for _ in range(actors)]

    def run(self, episodes: Iterable[tuple[Policy, int]]) -> list[float]:
        """The return of each policy from its seed, in order. An episode goes to whichever actor is free."""
        import ray

        if not self.actors:
            raise RuntimeError("These rollouts are closed.")
        idle, busy, returns = list(self.actors), {}, []
        for policy, seed in episodes:
            if not idle:
                [done], _ = ray.wait(list(busy))
                # An error is raised now, not after all the other episodes.
                ray.get(done)
                idle.append(busy.pop(done))
            actor = idle.pop()
            returns.append(actor.rollout.remote(policy, seed))
            busy[returns[-1]] = actor
        return ray.get(returns)

    def close(self) -> None:
        """Ends the actors. Each subprocess then finds its input closed, and exits."""
        import ray

        while self.actors and ray.is_initialized():
            ray.kill(self.actors.pop())

    def __enter__(self) -> "RayRollouts":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
