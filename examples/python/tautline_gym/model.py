"""A task's MJCF model: a path, or data that can travel to another machine."""

import base64
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import gymnasium

# Importing gymnasium.envs.mujoco would need MuJoCo.
ASSETS = Path(gymnasium.__file__).parent / "envs/mujoco/assets"
GYMNASIUM_MODELS = {
    "InvertedPendulum-v5": "inverted_pendulum.xml",
    "InvertedDoublePendulum-v5": "inverted_double_pendulum.xml",
    "Reacher-v5": "reacher.xml",
    "Hopper-v5": "hopper.xml",
    "Walker2d-v5": "walker2d_v5.xml",
    "HalfCheetah-v5": "half_cheetah.xml",
    "Ant-v5": "ant.xml",
    "Humanoid-v5": "humanoid.xml",
}


@dataclass(frozen=True)
class PackedModel:
    """`files` holds the model under `name`, and what it includes under paths from the model's folder."""

    name: str
    files: dict[str, bytes] = field(repr=False)


Model = str | os.PathLike | PackedModel | None


def default_model(task: str) -> Path | None:
    return ASSETS / GYMNASIUM_MODELS[task] if task in GYMNASIUM_MODELS else None


def model_fields(model: Model) -> dict[str, Any]:
    """Its part of the `make` request."""
    if not isinstance(model, PackedModel):
        return {"model": model}
    return {"model": model.name, "files": {path: base64.b64encode(data).decode() for path, data in model.files.items()}}


def pack(model: Model, includes: list[str]) -> PackedModel | None:
    if model is None or isinstance(model, PackedModel):
        return model
    path = Path(model)
    return PackedModel(path.name, {name: (path.parent / name).read_bytes() for name in (path.name, *includes)})
