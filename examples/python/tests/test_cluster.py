"""These start Ray, so they run only under ./loopback-only."""

import shutil
import socket
import subprocess
import sys

import numpy as np
import pytest
from support import HERE, MOODY, THROW, ends, write_cart

from tautline_gym import RequestError, TautlineEnv
from tautline_gym.cluster import RayRollouts, join_ray, start_ray
from tautline_gym.rollouts import LinearPolicy, rollout


@pytest.fixture(scope="module", autouse=True)
def only_loopback():
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        pytest.exit("Ray was not started: run these tests under ./loopback-only.", returncode=1)
    assert "ray" not in sys.modules


@pytest.fixture(scope="class")
def two_nodes():
    """A cluster of two nodes with a CPU each, which the test joins as it would one of two machines."""
    import ray
    from ray.cluster_utils import Cluster

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(HERE.parent))
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        node = {"num_cpus": 1, "include_dashboard": False, "object_store_memory": 100_000_000}
        cluster = Cluster(initialize_head=True, head_node_args=node)
        try:
            cluster.add_node(**node)
            join_ray(cluster.address)
            yield ray
        finally:
            ray.shutdown()
            cluster.shutdown()


def local_returns(task, count, **options):
    """Episodes as spread.py makes them, and their returns without Ray."""
    with TautlineEnv(task, **options) as env:
        shape = env.action_space.shape + env.observation_space.shape
        episodes = [(LinearPolicy(np.random.default_rng(seed).normal(size=shape)), seed) for seed in range(count)]
        returns = [rollout(env, *episode) for episode in episodes]
    assert len(set(returns)) > 2, "equal returns would hide a wrong order"
    return episodes, returns


def test_ray_is_not_started_beside_another_interface(monkeypatch):
    monkeypatch.setattr(socket, "if_nameindex", lambda: [(1, "lo"), (2, "eth0")])
    with pytest.raises(RuntimeError, match="could reach eth0"):
        start_ray()
    for address in ("local", "auto", "", "6379"):
        with pytest.raises(ValueError, match="host:port"):
            join_ray(address)
    assert "ray" not in sys.modules


def test_rollouts_do_not_start_ray():
    with pytest.raises(RuntimeError, match="start_ray or join_ray"):
        RayRollouts("CartPole", 1)


def test_the_script_gives_the_local_returns_on_two_actors():
    arguments = ["Hopper-v5", "--actors", "2", "--policies", "8"]
    printed = subprocess.check_output([sys.executable, HERE.parent / "spread.py", *arguments], text=True, timeout=120)
    returns = [float(line.split()[-1]) for line in printed.splitlines() if line.startswith("policy ")]
    assert returns == local_returns("Hopper-v5", 8)[1]


class TestOnTwoNodes:
    def test_both_give_the_local_returns_without_the_models_files(self, two_nodes, tmp_path):
        model = write_cart(tmp_path)
        episodes, expected = local_returns("InvertedPendulum-v5", 8, model=model)
        # Only this process could find the model by that path.
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(tmp_path)
            rollouts = RayRollouts("InvertedPendulum-v5", 2, model=model.name)
        shutil.rmtree(tmp_path)
        with rollouts:
            assert rollouts.run(episodes) == expected

            def locate(runner):
                import ray

                return ray.get_runtime_context().get_node_id(), runner._env.pid

            places = dict(two_nodes.get([actor.__ray_call__.remote(locate) for actor in rollouts.actors]))
        assert len(places) == 2
        assert all(map(ends, places.values()))

    def test_an_error_in_an_actor_reaches_the_caller(self, two_nodes):
        with pytest.raises(ValueError, match="2 CPUs"):
            RayRollouts(MOODY, 3)
        with RayRollouts(MOODY, 1) as rollouts:
            with pytest.raises(RequestError, match="It broke"):
                rollouts.run([(lambda _, action=THROW: action, 0)])
            assert rollouts.run([(lambda _: [0.5], 0)]) == [1.5]
