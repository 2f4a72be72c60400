"""Through gymnasium.make and make_vec."""

import pickle
from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from support import MOODY

from tautline_gym import TautlineEnv

# Its own limit is 3 steps.
gymnasium.register("Unlimited-v0", entry_point=TautlineEnv, kwargs={"task": MOODY})
gymnasium.register("Limited-v0", entry_point=lambda: TautlineEnv(MOODY), max_episode_steps=5)

pytestmark = pytest.mark.filterwarnings("ignore:.*(infinity|symmetric and normalized)")


def truncates_at(env, most):
    with closing(env):
        env.reset(seed=0)
        still = np.zeros(env.action_space.shape, dtype=np.float32)
        return next((step for step in range(1, most + 1) if np.any(env.step(still)[3])), None)


@pytest.mark.parametrize(
    ("name", "limit", "expected"),
    [
        ("tautline/HalfCheetah-v5", None, 1000),
        ("tautline/HalfCheetah-v5", 2000, 2000),
        ("tautline/HalfCheetah-v5", -1, None),
        ("Unlimited-v0", None, 3),
        ("Unlimited-v0", 7, 7),
        ("Limited-v0", None, 5),
        ("Limited-v0", 2, 2),
    ],
)
def test_truncates_where_it_is_told_to(name, limit, expected):
    assert truncates_at(gymnasium.make(name, max_episode_steps=limit), 2001) == expected


@pytest.mark.parametrize("mode", [None, "sync", "async"])
@pytest.mark.parametrize(("options", "expected"), [({}, 50), ({"max_episode_steps": 70}, 70)])
def test_so_does_a_vector(mode, options, expected):
    assert truncates_at(gymnasium.make_vec("tautline/Reacher-v5", 2, mode, **options), 80) == expected


def test_so_does_a_copy():
    with gymnasium.make("tautline/Reacher-v5", max_episode_steps=70) as env:
        assert truncates_at(pickle.loads(pickle.dumps(env)), 80) == 70
        assert truncates_at(gymnasium.make(env.spec), 80) == 70


def test_every_id_has_the_limit_of_its_task():
    specs = [spec for spec in gymnasium.registry.values() if spec.namespace == "tautline"]
    assert len(specs) == 15
    for spec in specs:
        with TautlineEnv(**spec.kwargs) as env:
            assert env.max_episode_steps == spec.max_episode_steps


def test_works_under_common_wrappers():
    env = wrappers.RecordEpisodeStatistics(gymnasium.make("tautline/Reacher-v5", max_episode_steps=60))
    for wrapper in (wrappers.ClipAction, wrappers.NormalizeObservation, wrappers.NormalizeReward, wrappers.Autoreset):
        env = wrapper(env)
    with wrappers.FrameStackObservation(wrappers.TimeAwareObservation(env), 2) as env:
        assert env.reset(seed=1)[0].shape == (2, 11)
        infos = [env.step(np.ones(2, dtype=np.float32))[4] for _ in range(121)]
        assert [info["episode"]["l"] for info in infos if "episode" in info] == [60, 60]
        assert env.get_wrapper_attr("dt") == 0.02
