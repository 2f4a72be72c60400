"""A task's MJCF model: a path, or data that can travel to another machine."""

import base64
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import gymnasium

from .errors import RequestError

# Importing gymnasium.envs.mujoco would need MuJoCo.
ASSETS = Path(gymnasium.__file__).parent / "envs/mujoco/assets"
GYMNASIUM_MODELS = {
    "InvertedPendulum-v5": "inverted_pendulum.xml",
    "InvertedDoublePendulum-v5": "inverted_double_pendulum.xml",
    "Reacher-v5": "reacher.xml",
    "Pusher-v5": "pusher_v5.xml",
    "Swimmer-v5": "swimmer.xml",
    "Hopper-v5": "hopper.xml",
    "Walker2d-v5": "walker2d_v5.xml",
    "HalfCheetah-v5": "half_cheetah.xml",
    "Ant-v5": "ant.xml",
    "Humanoid-v5": "humanoid.xml",
    "HumanoidStandup-v5": "humanoidstandup.xml",
}


@dataclass(frozen=True)
class PackedModel:
    """`files` holds the model under `name`, and its includes and meshes under paths from the model's folder."""

    name: str
    files: dict[str, bytes] = field(repr=False)


Model = str | os.PathLike | PackedModel | None


def default_model(task: str) -> Path | None:
    return ASSETS / GYMNASIUM_MODELS[task] if task in GYMNASIUM_MODELS else None


def _find_xml_file(xml_file: str | os.PathLike) -> Path:
    """As in Gymnasium, a path that begins with none of `.`, `/` and `~` is first looked for among its own models."""
    path = Path(xml_file).expanduser()
    is_bare = isinstance(xml_file, str) and not xml_file.startswith(".")
    if is_bare and (ASSETS / path).exists():
        return ASSETS / path
    if not path.exists():
        raise FileNotFoundError(f"xml_file: there is no {path}, here or in {ASSETS}.")
    return path


def choose_model(task: str, model: Model, xml_file: str | os.PathLike | None) -> Model:
    """A path is made absolute, since the working folder may change before the model is packed."""
    if xml_file is not None:
        if model is not None:
            raise RequestError("Pass model or xml_file, not both.")
        model = _find_xml_file(xml_file)
    if model is None:
        return default_model(task)
    return Path(model).absolute() if isinstance(model, str | os.PathLike) else model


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
