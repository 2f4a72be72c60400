"""Gymnasium environments that run in a `tautline env` subprocess. docs/python.md is the manual."""

from .env import TautlineEnv
from .errors import ModelWarning, ProcessError, RequestError
from .model import PackedModel
from .registry import register_all
from .vector import TautlineVectorEnv

__all__ = ["ModelWarning", "PackedModel", "ProcessError", "RequestError", "TautlineEnv", "TautlineVectorEnv"]

register_all()
