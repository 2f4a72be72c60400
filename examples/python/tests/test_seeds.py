"""As in Gymnasium, np_random alone decides the next episode."""

import copy

import numpy as np
import pytest

from tautline_gym import TautlineEnv

GENERATORS = [
    lambda: np.random.default_rng(5),
    lambda: np.random.default_rng([5, 6]),
    lambda: np.random.default_rng(5).spawn(1)[0],
    lambda: np.random.Generator(np.random.MT19937(5)),
]


@pytest.fixture(scope="module")
def env():
    with TautlineEnv("CartPole") as env:
        yield env


def starts(env, seed=None, count=3):
    return [tuple(env.reset(seed=None if i else seed)[0]) for i in range(count)]


def test_a_generator_that_is_set_decides_the_episodes(env):
    runs = []
    for make in GENERATORS * 2:
        env.np_random = make()
        runs.append(starts(env))
    assert runs[:4] == runs[4:]
    assert len({start for run in runs for start in run}) == 4 * 3
    assert env.np_random_seed == -1


@pytest.mark.parametrize("seed", [0, 2**63 + 1, 2**100])
def test_a_new_generator_gives_the_episodes_of_its_seed(env, seed):
    env.np_random = np.random.default_rng(seed)
    assert starts(env) == starts(env, seed)
    assert env.np_random_seed == seed


@pytest.mark.parametrize("make", GENERATORS)
def test_a_saved_generator_resumes_a_run_even_in_another_environment(env, make):
    env.np_random = make()
    starts(env)
    saved = copy.deepcopy(env.np_random)
    expected = starts(env)
    env.np_random.bit_generator.state = saved.bit_generator.state
    assert starts(env) == expected
    with TautlineEnv("CartPole") as other:
        other.np_random = saved
        assert starts(other) == expected


def test_looking_at_the_generator_changes_nothing_and_drawing_from_it_does(env):
    expected = starts(env, 7, 4)
    starts(env, 7, 2)
    saved = copy.deepcopy(env.np_random)
    assert starts(env, count=2) == expected[2:]
    env.np_random = saved
    env.np_random.random()
    assert not set(starts(env)) & set(expected)


def test_np_random_seed_repeats_a_run_that_had_no_seed():
    with TautlineEnv("CartPole") as env:
        assert starts(env) == starts(env, env.np_random_seed)


def test_every_bit_of_a_seed_counts(env):
    seeds = [0, *(2**bit for bit in range(70)), *(2**63 + 2**bit for bit in range(63))]
    assert len({starts(env, seed, 1)[0] for seed in seeds}) == len(seeds)
