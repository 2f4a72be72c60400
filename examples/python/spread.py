"""Tries random linear policies on a task, spread over Ray actors, and prints the return of each."""

import argparse
import sys

import numpy as np

from tautline_gym.cluster import RayRollouts, join_ray, start_ray
from tautline_gym.rollouts import LinearPolicy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", help="a name such as CartPole or Hopper-v5, or the path of a module")
    parser.add_argument("--model", help="an MJCF file (default: for a v5 task, Gymnasium's)")
    parser.add_argument("--policies", type=int, default=16, help="how many to try (default: 16)")
    parser.add_argument("--actors", type=int, default=2, help="how many episodes run at once (default: 2)")
    parser.add_argument("--address", help="host:port of a cluster's head (default: start Ray on this machine)")
    arguments = parser.parse_args()
    if min(arguments.policies, arguments.actors) < 1:
        parser.error("--policies and --actors must be 1 or more")

    if arguments.address is None:
        start_ray(cpus=arguments.actors)
    else:
        join_ray(arguments.address)
    with RayRollouts(arguments.task, arguments.actors, model=arguments.model) as rollouts:
        shape = rollouts.action_space.shape + rollouts.observation_space.shape
        seeds = range(arguments.policies)
        returns = rollouts.run((LinearPolicy(np.random.default_rng(seed).normal(size=shape)), seed) for seed in seeds)
    for seed, total in zip(seeds, returns, strict=True):
        print(f"policy {seed}: {total}")


if __name__ == "__main__":
    try:
        main()
    except (RuntimeError, ValueError) as error:
        sys.exit(str(error))
