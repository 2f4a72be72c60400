import math
import pickle
from contextlib import closing

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from support import MOODY, is_running, random_actions

from tautline_gym import ProcessError, RequestError, TautlineEnv, TautlineVectorEnv


def assert_same(ours, theirs):
    assert data_equivalence(ours, theirs, exact=True)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    ("task", "workers", "seed"), [("Hopper-v5", 2, 2**64 - 2), ("Humanoid-v5", 0, [5, 3, 9]), ("Hopper-v5", 0, None)]
)
def test_equals_gymnasiums_own_vector_of_single_environments(task, workers, seed, mode):
    with (
        closing(TautlineVectorEnv(task, 3, workers=workers, autoreset_mode=mode)) as envs,
        closing(SyncVectorEnv([lambda: TautlineEnv(task)] * 3, autoreset_mode=mode)) as reference,
    ):
        for name in (
            "metadata",
            "observation_space",
            "action_space",
            "single_observation_space",
            "single_action_space",
        ):
            assert getattr(envs, name) == getattr(reference, name)
        if seed is None:
            for each in (envs, reference):
                each.set_attr("np_random", [np.random.default_rng(1), *[np.random.default_rng([2, 3])] * 2])
        assert_same(envs.reset(seed=seed), reference.reset(seed=seed))
        partial_endings = 0
        for step, actions in enumerate(random_actions(envs, 80)):
            result = envs.step(actions)
            assert_same(result, reference.step(actions))
            ended = result[2] | result[3]
            partial_endings += ended.any() and not ended.all()
            mask = (ended & (mode == AutoresetMode.DISABLED)) | [step == 40, False, False]
            if mask.any():
                assert_same(*(each.reset(options={"reset_mask": mask}) for each in (envs, reference)))
        assert partial_endings > 0, "no member was reset while another went on"
        for name in ("dt", "np_random_seed", "frame_skip", "state_vector", "render_mode", "action_space"):
            assert_same(envs.call(name), reference.call(name))
        assert_same(*([each.bit_generator.state for each in vector.np_random] for vector in (envs, reference)))


@pytest.mark.parametrize("workers", [0, 2])
def test_reaches_the_attributes_of_its_members(workers):
    with closing(TautlineVectorEnv(MOODY, 2, workers=workers)) as envs:
        envs.reset()
        envs.set_attr("reward_scale", (2, 3))
        assert envs.step([[0.5], [0.5]])[1].tolist() == [1, 1.5]
        assert envs.get_attr("reward_scale") == (2, 3)
        assert [result["by"] for result in envs.call("scaled", 1)] == [2, 3]
        envs.set_attr("label", "any")
        assert envs.get_attr("label") == ("any", "any")
        with pytest.raises(AttributeError, match="no attribute 'scale'"):
            envs.call("scale")
        with pytest.raises(AttributeError, match="dt cannot be set"):
            envs.set_attr("dt", 1)
        with pytest.raises(RequestError, match="a list of 2, got 3"):
            envs.set_attr("reward_scale", [1, 2, 3])


def test_a_copy_has_the_same_arguments():
    with (
        closing(TautlineVectorEnv("CartPole", 2, autoreset_mode="Disabled", max_episode_steps=1)) as envs,
        closing(pickle.loads(pickle.dumps(envs))) as other,
    ):
        assert_same(envs.reset(seed=1), other.reset(seed=1))
        other.step([[0], [0]])
        with pytest.raises(RequestError, match="member 0 has ended"):
            other.step([[0], [0]])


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
            envs.reset(options={"reset_mask": np.array([1, 0])})
        np.testing.assert_equal(envs.step([[1], [1]]), expected)
    envs.close()
    assert not is_running(envs.pid)
    with pytest.raises(ProcessError, match="closed"):
        envs.reset()


@pytest.mark.parametrize("count", [0, 1.5, None])
def test_refuses_a_wrong_count(count):
    with pytest.raises(RequestError, match="count"):
        TautlineVectorEnv("CartPole", count)
