import math
from contextlib import closing

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from support import MOODY, is_running, random_actions

from tautline_gym import ProcessError, RequestError, TautlineEnv, TautlineVectorEnv


@pytest.mark.parametrize(("task", "workers", "seed"), [("Hopper-v5", 2, 7), ("Humanoid-v5", 0, [5, 3, 9])])
def test_equals_gymnasiums_own_vector_of_single_environments(task, workers, seed):
    with (
        closing(TautlineVectorEnv(task, 3, workers=workers)) as envs,
        closing(SyncVectorEnv([lambda: TautlineEnv(task)] * 3)) as reference,
    ):
        for name in (
            "metadata",
            "observation_space",
            "action_space",
            "single_observation_space",
            "single_action_space",
        ):
            assert getattr(envs, name) == getattr(reference, name)
        assert data_equivalence(envs.reset(seed=seed), reference.reset(seed=seed), exact=True)
        partial_masks = 0
        for actions in random_actions(envs, 80):
            result = envs.step(actions)
            assert data_equivalence(result, reference.step(actions), exact=True)
            partial_masks += not np.all(result[4].get("_x_velocity", True))
        assert partial_masks > 0, "no member was reset while another went on"


def test_works_under_gymnasiums_wrappers():
    with closing(RecordEpisodeStatistics(TautlineVectorEnv(MOODY, 2))) as envs:
        envs.reset()
        infos = [envs.step(np.array([[0.5], [-1]]))[4] for _ in range(7)]
    assert [i for i, info in enumerate(infos) if "episode" in info] == [2, 6]
    np.testing.assert_equal(infos[6]["episode"]["r"], [1.5, -3])


def test_seeds_at_random_only_the_members_that_have_no_seed():
    with closing(TautlineVectorEnv("CartPole", 2)) as one, closing(TautlineVectorEnv("CartPole", 2)) as other:
        are_equal = one.reset(seed=[4, None])[0] == other.reset(seed=[4, None])[0]
    assert are_equal.tolist() == [[True] * 4, [False] * 4]


def test_steps_no_member_if_an_action_is_wrong():
    with closing(TautlineVectorEnv("CartPole", 2, workers=2)) as envs:
        envs.reset(seed=0)
        expected = envs.step([[1], [1]])
        envs.reset(seed=0)
        with pytest.raises(RequestError, match="member 1.*NaN"):
            envs.step([[1], [math.nan]])
        with pytest.raises(RequestError, match=r"shape \(2, 1\), got \(1, 2\)"):
            envs.step([[1, 1]])
        with pytest.raises(RequestError, match="reset_mask"):
            envs.reset(options={"reset_mask": np.array([True, False])})
        np.testing.assert_equal(envs.step([[1], [1]]), expected)
    envs.close()
    assert not is_running(envs.pid)
    with pytest.raises(ProcessError, match="closed"):
        envs.reset()


@pytest.mark.parametrize("count", [0, 1.5, None])
def test_refuses_a_wrong_count(count):
    with pytest.raises(RequestError, match="count"):
        TautlineVectorEnv("CartPole", count)
