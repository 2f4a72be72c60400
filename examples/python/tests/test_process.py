import os
import signal
import subprocess
import sys
import threading

import pytest
from support import CHATTER, EXIT, HERE, MOODY, SPIN, ends, is_running

from tautline_gym import ProcessError, TautlineEnv


def started():
    """An environment, and the ids of the command and of the process that runs its task."""
    env = TautlineEnv(MOODY)
    return env, [env.pid, env.reset()[1]["pid"]]


def test_close_leaves_no_process_and_can_be_repeated():
    env, pids = started()
    assert all(map(is_running, pids))
    env.close()
    assert not any(map(is_running, pids))
    env.close()
    with pytest.raises(ProcessError, match="closed"):
        env.step([0])


def test_a_forgotten_environment_is_closed():
    pids = started()[1]
    assert not any(map(is_running, pids))


@pytest.mark.parametrize("ending", ["pass", "os._exit(0)"])
def test_no_process_outlives_python(ending):
    program = f"import os, tautline_gym; e = tautline_gym.TautlineEnv('CartPole'); print(e.pid, flush=True); {ending}"
    assert ends(int(subprocess.check_output([sys.executable, "-c", program], cwd=HERE.parent, timeout=60)))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ([HERE / "missing"], "missing could not be started: No such file"),
        (["node", HERE / "missing.js"], "(?s)exited with code 1.*Cannot find module"),
        (["sh", "-c", "echo Welcome; cat"], "not that of `tautline env`.*Welcome"),
    ],
)
def test_says_why_a_command_does_not_serve(command, message):
    with pytest.raises(ProcessError, match=message):
        TautlineEnv("CartPole", command=command)


def test_a_death_raises_with_what_was_printed_at_every_later_call():
    env, _ = started()
    for _ in range(2):
        with pytest.raises(ProcessError, match="exited with code 3.\nIts last words"):
            env.step(EXIT)
    env.close()


def test_a_kill_between_calls_raises():
    with TautlineEnv("CartPole") as env:
        os.kill(env.pid, signal.SIGKILL)
        with pytest.raises(ProcessError, match="signal 9"):
            env.reset()


def test_a_command_that_never_replies_is_killed():
    with pytest.raises(ProcessError, match="no reply in 0.1 s"):
        TautlineEnv("CartPole", command=[sys.executable, "-c", "import signal; signal.pause()"], timeout=0.1)


def test_an_interrupted_call_closes_the_environment():
    env, pids = started()
    interrupt = threading.Timer(0.2, signal.pthread_kill, (threading.get_ident(), signal.SIGINT))
    # A job in the background starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        interrupt.start()
        env.step(SPIN)
    with pytest.raises(ProcessError, match="interrupted"):
        env.step([0])
    assert all(map(ends, pids))


def test_what_a_task_prints_goes_to_standard_error(capsys):
    with TautlineEnv(MOODY) as env:
        env.reset()
        assert env.step(CHATTER)[1] == CHATTER[0]
    assert capsys.readouterr().err.count("chatter") == 50_000
