"""What can go wrong in talking to the subprocess."""


class RequestError(ValueError):
    """A call was refused, or the task threw. The subprocess lives on."""

    stack: str | None = None
    """Where it was thrown, if that was in JavaScript."""


class ProcessError(RuntimeError):
    """The subprocess could not be started, has died, or has been closed."""


class ModelWarning(UserWarning):
    """The MJCF loader left out or approximated a part of the model."""
