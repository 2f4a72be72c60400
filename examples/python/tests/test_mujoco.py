"""Beside Gymnasium's own tasks, on MuJoCo."""

import inspect

import gymnasium
import numpy as np
import pytest

from tautline_gym import TautlineEnv
from tautline_gym.model import GYMNASIUM_MODELS


@pytest.fixture(scope="module", params=GYMNASIUM_MODELS)
def both(request):
    with gymnasium.make(request.param).unwrapped as theirs:
        # Every keyword is passed, so each must be known.
        parameters = inspect.signature(type(theirs)).parameters.values()
        keywords = {each.name: each.default for each in parameters if each.default is not each.empty}
        with TautlineEnv(request.param, **keywords, width=64, render_mode=None) as ours:
            yield ours, theirs


def shapes(info):
    return {key: np.shape(value) for key, value in info.items()}


def test_has_the_same_attributes(both):
    ours, theirs = both
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert (ours.dt, ours.frame_skip) == (theirs.dt, theirs.frame_skip)
    assert ours.metadata["render_fps"] == theirs.metadata["render_fps"]
    assert getattr(ours, "observation_structure", None) == getattr(theirs, "observation_structure", None)
    np.testing.assert_allclose(ours.init_qpos, theirs.init_qpos, atol=1e-12)


def test_has_the_same_defaults_and_keys_of_info(both):
    ours, theirs = both
    action = ours.action_space.high / 2
    results = ours.reset(seed=0), ours.step(action)
    assert [shapes(result[-1]) for result in results] == [shapes(theirs.reset()[1]), shapes(theirs.step(action)[4])]
    with TautlineEnv(theirs.spec.id) as plain:
        np.testing.assert_equal((plain.reset(seed=0), plain.step(action)), results)


def start_of(env, seed):
    env.reset(seed=seed)
    return env.state_vector()


def test_starts_from_the_same_distribution(both):
    count = 400
    ours, theirs = (np.array([start_of(env, seed) for seed in range(count)]) for env in both)
    # MuJoCo gives a free joint's quaternion length 1 only at its first step.
    if both[1].model.nq > both[1].model.nv:
        theirs[:, 3:7] /= np.linalg.norm(theirs[:, 3:7], axis=1, keepdims=True)
    # Both are five standard errors of a difference, for normal noise.
    deviation = theirs.std(axis=0)
    assert (abs(ours.mean(axis=0) - theirs.mean(axis=0)) <= 5 * deviation * np.sqrt(2 / count) + 1e-12).all()
    np.testing.assert_allclose(ours.std(axis=0), deviation, rtol=5 / np.sqrt(count), atol=1e-12)


def test_rewards_a_step_alike(both):
    """MuJoCo is put in the state that our step ends in, in place of its own step, so only the task's rules count."""
    ours, theirs = both
    ours.action_space.seed(0)

    def follow(action=0, _frames=None):
        theirs.data.ctrl[:] = action
        theirs.set_state(*np.split(ours.state_vector(), [theirs.model.nq]))
        # These are no function of the state.
        if loads := getattr(ours, "observation_structure", {}).get("cfrc_ext"):
            theirs.data.cfrc_ext[1:] = observation[-loads:].reshape(-1, 6)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(theirs, "do_simulation", follow)
        for seed in range(5):
            observation, _ = ours.reset(seed=seed)
            follow()
            for _ in range(20):
                action = 1.2 * ours.action_space.sample()
                observation, reward, terminated, _, info = ours.step(action)
                _, their_reward, has_ended, _, their_info = theirs.step(action)
                # Joints may gape by a tenth of a millimetre, and a speed divides that by 15 ms.
                for key, value in their_info.items():
                    np.testing.assert_allclose(info[key], value, atol=0.01, err_msg=key)
                assert (reward, terminated) == (pytest.approx(their_reward, abs=0.01), has_ended)
