"""The life of the subprocess: finding it, talking to it, and ending it."""

import codecs
import contextlib
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .errors import ProcessError
from .frames import read_reply

MAIN = Path("dist/cli/main.js")
SECONDS_TO_EXIT = 5
SECONDS_BETWEEN_CHECKS = 0.25
KEPT_CHARACTERS = 4000


def find_command() -> list[str]:
    """The package as installed round the working folder, or the checkout that holds this file, or what is on PATH."""
    installed = [folder / "node_modules/tautline" for folder in (Path.cwd(), *Path.cwd().parents)]
    for package in (*installed, *Path(__file__).resolve().parents[3:4]):
        if (package / MAIN).is_file():
            return ["node", str(package / MAIN)]
    if found := shutil.which("tautline"):
        return [found]
    raise ProcessError(
        "tautline was not found. Run `npm install tautline` in the working folder, "
        "or `npm run build:library` in its checkout, or pass command=[...]."
    )


class Process:
    """A subprocess that gives one reply to each request. `timeout` is in seconds, for each."""

    def __init__(self, command: Sequence[str | os.PathLike], timeout: float | None):
        pipe = subprocess.PIPE
        try:
            # In a group of its own, it can be killed together with its children.
            self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True)
        except OSError as error:
            raise ProcessError(f"{command[0]} could not be started: {error.strerror}.") from error
        self.pid = self._child.pid
        self._owner = os.getpid()
        self._printed = ""
        self._asked_at: float | None = None
        self._end_reason: str | None = None
        self._listener = threading.Thread(target=self._pass_on_printing, daemon=True)
        self._listener.start()
        if timeout is not None:
            threading.Thread(target=self._watch, args=(timeout,), daemon=True).start()

    def exchange(self, request: bytes) -> tuple[dict[str, Any], np.ndarray]:
        if self._end_reason:
            raise ProcessError(self._end_reason)
        self._asked_at = time.monotonic()
        try:
            self._child.stdin.write(request)
            self._child.stdin.flush()
            return read_reply(self._child.stdout)
        except (EOFError, OSError):
            self._reap()
            code = self._child.returncode
            ending = f"was killed by signal {-code}" if code < 0 else f"exited with code {code}"
            self._end_reason = f"{self._end_reason or f'tautline {ending}.'}\n{self._printed}".strip()
            raise ProcessError(self._end_reason) from None
        except ValueError as error:
            self._abandon(f"The command's output is not that of `tautline env`: {error}.")
            raise ProcessError(self._end_reason) from None
        except BaseException:
            # The reply is still to come, and would be taken for that of the next request.
            self._abandon("A call to this environment was interrupted, which closed it. Make a new one.")
            raise
        finally:
            self._asked_at = None

    def close(self) -> None:
        # A fork has a copy of this object, but the subprocess is not its to end.
        if os.getpid() == self._owner:
            self._end_reason = self._end_reason or "This environment is closed."
            self._reap()

    def _abandon(self, reason: str) -> None:
        self._end_reason = reason
        self._kill()
        self._reap()

    def _kill(self) -> None:
        if self._child.returncode is not None:
            return
        with contextlib.suppress(ProcessLookupError):
            if os.name == "posix":
                os.killpg(self.pid, signal.SIGKILL)
            else:
                self._child.kill()

    def _reap(self) -> None:
        # The end of its input is the sign to exit.
        with contextlib.suppress(OSError):
            self._child.stdin.close()
        try:
            self._child.wait(SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            self._kill()
            self._child.wait()
        self._child.stdout.close()
        # The garbage collector can close an environment from any thread.
        if threading.current_thread() is not self._listener:
            self._listener.join(SECONDS_TO_EXIT)

    def _pass_on_printing(self) -> None:
        """Keeps the last of it for an error. If nothing read this pipe, it would fill and stop the subprocess."""
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with self._child.stderr as stream:
            # Not by the stream's own methods, whose lock would stop the interpreter from exiting.
            while chunk := os.read(stream.fileno(), 65536):
                text = decoder.decode(chunk)
                self._printed = (self._printed + text)[-KEPT_CHARACTERS:]
                with contextlib.suppress(AttributeError, OSError, ValueError):
                    sys.stderr.write(text)

    def _watch(self, timeout: float) -> None:
        """Killing it ends the read or write that waits. Unlike a timer for each request, this costs a step nothing."""
        while self._end_reason is None:
            asked_at = self._asked_at
            if asked_at is not None and time.monotonic() - asked_at > timeout:
                self._end_reason = (
                    f"tautline gave no reply in {timeout} s, and was killed. Raise timeout if it is slow."
                )
                self._kill()
            time.sleep(SECONDS_BETWEEN_CHECKS)
