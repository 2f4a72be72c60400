"""Scores a policy of `npm run train` on Gymnasium's own task, in MuJoCo. It needs gymnasium[mujoco]."""

import argparse
import json
from pathlib import Path

import gymnasium
import numpy as np


def play(env, policy, seed):
    """The return of one episode. The action is that of `act` in policy.js."""
    mean, scale, weights = policy
    observation, _ = env.reset(seed=seed)
    total, is_over = 0.0, False
    while not is_over:
        action = np.clip(weights @ ((observation - mean) * scale), env.action_space.low, env.action_space.high)
        observation, reward, terminated, truncated, _ = env.step(action)
        total += reward
        is_over = terminated or truncated
    return total


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policy", type=Path, help="a JSON file of a v5 task")
    parser.add_argument("-m", "--model", type=Path, help="the MJCF file (default: Gymnasium's own)")
    parser.add_argument("-e", "--episodes", type=int, default=100, help="with seeds from 0 (default: 100)")
    args = parser.parse_args()
    if args.episodes < 1:
        parser.error("--episodes must be 1 or more")

    try:
        saved = json.loads(args.policy.read_text(encoding="utf-8-sig"))
        task = str(saved["task"])
        # Gymnasium would import a module that is named before a colon.
        if not task.endswith("-v5") or task not in gymnasium.registry:
            raise ValueError(f"{task} is not one of Gymnasium's v5 tasks")
        policy = [np.array(saved["policy"][key], dtype=float) for key in ("mean", "scale", "weights")]
        env = gymnasium.make(task, **({"xml_file": str(args.model.resolve())} if args.model else {}))
        observed = env.observation_space.shape
        if [part.shape for part in policy] != [observed, observed, env.action_space.shape + observed]:
            raise ValueError("its sizes do not fit this task and model")
    except KeyError as key:
        parser.exit(1, f"error: {args.policy} has no {key}\n")
    except (OSError, TypeError, ValueError) as error:
        parser.exit(1, f"error: cannot score {args.policy}: {error}\n")

    totals = np.array([play(env, policy, seed) for seed in range(args.episodes)])
    print(f"{task} in MuJoCo over {args.episodes} episodes: return {totals.mean():.1f} ± {totals.std():.1f}, least {totals.min():.1f}")


if __name__ == "__main__":
    main()
