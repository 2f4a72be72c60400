import json
import math
import pickle
import shutil
import subprocess

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from support import HERE, MOODY, THROW, random_actions, write_cart

from tautline_gym import ModelWarning, RequestError, TautlineEnv
from tautline_gym.model import GYMNASIUM_MODELS, default_model


# Any other warning fails. Gymnasium's own tasks get the same advice about their spaces.
@pytest.mark.filterwarnings("ignore:.*(infinity|symmetric and normalized|not having a spec)")
@pytest.mark.parametrize("task", ["CartPole", "Reach", "Quadruped", "Stand", *GYMNASIUM_MODELS])
def test_passes_gymnasiums_checker(task):
    with TautlineEnv(task) as env:
        check_env(env)


@pytest.mark.parametrize("task", ["Reach", "Hopper-v5", "Humanoid-v5"])
def test_gives_the_episode_of_javascript_bit_for_bit(task):
    seed = 2**53 - 1
    with TautlineEnv(task, max_episode_steps=20) as env:
        actions = random_actions(env, 20)
        results = [dict(zip(("observation", "info"), env.reset(seed=seed), strict=True))]
        keys = ("observation", "reward", "terminated", "truncated", "info")
        results += [dict(zip(keys, env.step(action), strict=True)) for action in actions]
    plan = dict(
        task=task, model=default_model(task), options={"maxEpisodeSteps": 20}, seed=seed, actions=actions.tolist()
    )
    printed = subprocess.check_output(["node", HERE / "reference.mjs"], input=json.dumps(plan, default=str).encode())
    assert json.loads(json.dumps(results, default=np.ndarray.tolist)) == json.loads(printed)
    assert results[-1]["truncated"] is True


def test_has_the_info_keys_of_gymnasiums_hopper():
    with TautlineEnv("Hopper-v5") as env:
        at_reset = {"x_position", "z_distance_from_origin"}
        assert set(env.reset()[1]) == at_reset
        info = env.step([0, 0, 0])[4]
    assert set(info) == at_reset | {"x_velocity", "reward_forward", "reward_ctrl", "reward_survive"}
    assert {type(value) for value in info.values()} == {float}


def test_passes_on_the_loaders_warnings(tmp_path):
    model = write_cart(tmp_path)
    model.write_text(model.read_text().replace("<geom ", '<geom solref="0.1 1" '))
    with pytest.warns(ModelWarning, match="cart.xml:1: solref"):
        TautlineEnv("InvertedPendulum-v5", model=model).close()


def test_begins_at_random_without_a_seed():
    with TautlineEnv("CartPole") as one, TautlineEnv("CartPole") as other:
        assert (one.reset()[0] != other.reset()[0]).all()


def test_takes_options_as_gymnasium_spells_them():
    options = dict(healthy_z_range=(np.float32(5), math.inf), exclude_current_positions_from_observation=False)
    with TautlineEnv("Hopper-v5", max_episode_steps=math.inf, **options) as env:
        assert (env.observation_space.shape, env.max_episode_steps) == ((12,), None)
        env.reset(seed=np.int64(1))
        assert env.step([0, 0, 0])[2] is True


def test_refuses_wrong_calls_and_goes_on_as_if_there_were_none():
    wrong_actions = [
        ([math.nan], r"action\[0\].*NaN"),
        ([math.inf], "Infinity"),
        ([1, 2], r"shape \(1,\), got \(2,\)"),
        (1.0, r"got \(\)"),
        ([[1], [1, 2]], "shape"),
        (["1"], "real numbers"),
        ([1j], "real numbers"),
        (None, "real numbers"),
    ]
    with TautlineEnv("CartPole") as env:
        with pytest.raises(RequestError, match="call reset first"):
            env.step([0])
        env.reset(seed=1)
        expected = env.step([1])
        env.reset(seed=1)
        for action, message in wrong_actions:
            with pytest.raises(RequestError, match=message):
                env.step(action)
        for seed in (-1, 0.5, 2**53, "1", math.nan):
            with pytest.raises(RequestError, match="seed must be"):
                env.reset(seed=seed)
        with pytest.raises(RequestError, match="no options, got low"):
            env.reset(options={"low": 0})
        np.testing.assert_equal(env.step([1]), expected)


@pytest.mark.parametrize(
    ("task", "options", "message"),
    [
        ("Hoper-v5", {}, 'Did you mean "Hopper-v5"'),
        ("Hopper-v5", {"model": "none.xml"}, "none.xml: no such file"),
        ("Hopper-v5", {"frame_skip": print}, "frameSkip must be a number"),
        ("CartPole", {"command": "npx tautline"}, "must be a list"),
    ],
)
def test_says_why_it_cannot_be_made(task, options, message):
    with pytest.raises(RequestError, match=message):
        TautlineEnv(task, **options)


def test_runs_a_task_module_and_outlives_its_error():
    with TautlineEnv(MOODY, reward_scale=3) as env:
        env.reset()
        with pytest.raises(RequestError, match="It broke") as caught:
            env.step(THROW)
        assert "moody-task.mjs" in caught.value.stack
        np.testing.assert_equal(env.step([0.1]), ([0.1], 3 * 0.1, False, False, {"pair": [0.1, 1]}))


def test_a_packed_model_needs_no_files(tmp_path):
    with TautlineEnv("InvertedPendulum-v5", model=write_cart(tmp_path)) as env:
        expected = env.reset(seed=1), env.step([1])
        model = pickle.loads(pickle.dumps(env.pack_model()))
    shutil.rmtree(tmp_path)
    with TautlineEnv("InvertedPendulum-v5", model=model) as env:
        np.testing.assert_equal((env.reset(seed=1), env.step([1])), expected)
