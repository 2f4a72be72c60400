"""What the tests share."""

import time
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent
MOODY = HERE / "moody-task.mjs"
THROW, EXIT, SPIN, CHATTER = ([mood] for mood in (1, 2, 3, 4))


def write_cart(folder: Path) -> Path:
    """A model for InvertedPendulum-v5, whose include is in UTF-16."""
    (folder / "parts").mkdir()
    pole = '<body><joint axis="0 1 0"/><geom type="capsule" size="0.03" fromto="0 0 0 0 0 0.7"/></body>'
    (folder / "parts/pole.xml").write_text(f"<mujoco>{pole}</mujoco>", encoding="utf-16")
    cart = (
        '<body><joint name="rail" type="slide" axis="1 0 0"/><geom size="0.1"/><include file="parts/pole.xml"/></body>'
    )
    motor = '<motor joint="rail" gear="30" ctrlrange="-2 2"/>'
    (folder / "cart.xml").write_text(f"<mujoco><worldbody>{cart}</worldbody><actuator>{motor}</actuator></mujoco>")
    return folder / "cart.xml"


def random_actions(env, count: int) -> np.ndarray:
    return np.random.default_rng(0).uniform(-1, 1, (count, *env.action_space.shape))


def is_running(pid: int) -> bool:
    """An orphan that has ended stays listed until the system reaps it."""
    try:
        return Path(f"/proc/{int(pid)}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def ends(pid: int) -> bool:
    deadline = time.monotonic() + 30
    while is_running(pid) and time.monotonic() < deadline:
        time.sleep(0.02)
    return not is_running(pid)
