import copy
import json
import math
import pickle
import shutil
import subprocess
from contextlib import closing

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from support import HERE, MOODY, THROW, random_actions, write_cart

from tautline_gym import ModelWarning, RequestError, TautlineEnv, TautlineVectorEnv
from tautline_gym.model import GYMNASIUM_MODELS, default_model


# Any other warning fails. Gymnasium's own tasks get the same advice about their spaces.
@pytest.mark.filterwarnings("ignore:.*(infinity|symmetric and normalized|not having a spec)")
@pytest.mark.parametrize("task", ["CartPole", "Reach", "Quadruped", "Stand", *GYMNASIUM_MODELS])
def test_passes_gymnasiums_checker(task):
    with TautlineEnv(task) as env:
        check_env(env)


@pytest.mark.parametrize(("task", "seed"), [("Reach", 3), ("Hopper-v5", 2**53 - 1), ("Humanoid-v5", 2**64 - 1)])
def test_gives_the_episodes_of_javascript_bit_for_bit(task, seed):
    with TautlineEnv(task, max_episode_steps=20) as env:
        actions = random_actions(env, 20)
        results = [dict(zip(("observation", "info"), env.reset(seed=seed), strict=True))]
        keys = ("observation", "reward", "terminated", "truncated", "info")
        results += [dict(zip(keys, env.step(action), strict=True)) for action in actions]
        assert env.np_random_seed == seed and env.np_random is not None
        results.append(dict(zip(("observation", "info"), env.reset(), strict=True)))
    options = {"maxEpisodeSteps": 20}
    plan = dict(task=task, model=default_model(task), options=options, seed=str(seed), actions=actions.tolist())
    printed = subprocess.check_output(["node", HERE / "reference.mjs"], input=json.dumps(plan, default=str).encode())
    assert json.loads(json.dumps(results, default=np.ndarray.tolist)) == json.loads(printed)
    assert results[-2]["truncated"] is True


def test_has_the_info_keys_of_gymnasiums_hopper():
    with TautlineEnv("Hopper-v5") as env:
        at_reset = {"x_position", "z_distance_from_origin"}
        assert set(env.reset()[1]) == at_reset
        info = env.step([0, 0, 0])[4]
    assert set(info) == at_reset | {"x_velocity", "reward_forward", "reward_ctrl", "reward_survive"}
    assert {type(value) for value in info.values()} == {float}


def test_passes_on_the_loaders_warnings(tmp_path):
    model = write_cart(tmp_path)
    model.write_text(model.read_text().replace("<worldbody>", '<option><flag sleep="enable"/></option><worldbody>'))
    with pytest.warns(ModelWarning, match="cart.xml:1: .*sleep"):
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
        for seed in (-1, 0.5, "1", math.nan):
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
        ("Hopper-v5", {"render_mode": "human"}, "no rendering"),
        ("Hopper-v5", {"model": "a.xml", "xml_file": "hopper.xml"}, "not both"),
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


def test_finds_an_xml_file_as_gymnasium_does(tmp_path, monkeypatch):
    write_cart(tmp_path).rename(tmp_path / "inverted_pendulum.xml")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    # Gymnasium's cart takes up to 3, and this one up to 2.
    for prefix, most in [("", 3), ("./", 2), ("~/", 2), (f"{tmp_path}/", 2)]:
        with TautlineEnv("InvertedPendulum-v5", xml_file=f"{prefix}inverted_pendulum.xml") as env:
            assert env.action_space.high == most
    with pytest.raises(FileNotFoundError, match="none.xml"):
        TautlineEnv("Hopper-v5", xml_file="none.xml")


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_has_the_same_arguments_and_a_process_of_its_own(duplicate, tmp_path):
    with TautlineEnv("InvertedPendulum-v5", xml_file=write_cart(tmp_path), frame_skip=3) as env:
        expected = env.reset(seed=1), env.step([1])
        first = duplicate(env)
    shutil.rmtree(tmp_path)
    with first, duplicate(first) as second:
        assert len({env.pid, first.pid, second.pid}) == 3
        np.testing.assert_equal((second.reset(seed=1), second.step([1])), expected)


def test_has_the_attributes_of_its_task():
    with TautlineEnv(MOODY) as env:
        env.reset()
        env.reward_scale = 4
        assert (env.step([0.5])[1], env.reward_scale) == (2, 4)
        assert env.scaled(-math.inf) == {"by": 4, "bounds": [-math.inf, math.inf]}
        assert not hasattr(env, "set_state")
    with TautlineEnv("InvertedPendulum-v5", reset_noise_scale=0) as env:
        env.init_qpos, env.init_qvel = [0.5, 0.1], [1, 2]
        assert env.reset()[0].tolist() == [0.5, 0.1, 1, 2]
        with pytest.raises(RequestError, match="frameSkip cannot be set"):
            env.frame_skip = 1
        with pytest.raises(ValueError, match="read-only"):
            env.init_qpos[0] = 0


def test_an_xml_file_brings_its_meshes_to_workers_and_into_a_pickle(tmp_path):
    model = write_cart(tmp_path)
    corners = "".join(f"v {x} {y} {z}\n" for x, y, z in [(0, 0, 0), (0.2, 0, 0), (0, 0.2, 0), (0, 0, 0.2)])
    (tmp_path / "parts/wedge.obj").write_text(corners + "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")
    asset = '<compiler meshdir="parts"/><asset><mesh file="wedge.obj"/></asset><worldbody>'
    text = model.read_text().replace("<worldbody>", asset)
    model.write_text(text.replace('<geom size="0.1"/>', '<geom type="mesh" mesh="wedge"/>'))
    with TautlineEnv("InvertedPendulum-v5", xml_file=model) as env:
        assert set(env.pack_model().files) == {"cart.xml", "parts/pole.xml", "parts/wedge.obj"}
        expected = env.reset(seed=1)[0], env.step([1])[0]
    with closing(TautlineVectorEnv("InvertedPendulum-v5", 1, workers=1, xml_file=model)) as envs:
        pickled = pickle.dumps(envs)
    shutil.rmtree(tmp_path)
    with closing(pickle.loads(pickled)) as envs:
        np.testing.assert_equal((envs.reset(seed=1)[0][0], envs.step([[1]])[0][0]), expected)
