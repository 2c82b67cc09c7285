"""A network's weights: as arrays, as a file, and ready to run."""

import zipfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from damask_ai.fastcore.state import State
from damask_ai.outputs import replacing
from damask_ai.search.evaluation.network import LARGEST_WEIGHT, UNIT, Network, Sizes, feature_version, layout

FORMAT = 1
LARGEST_FILE = 256 << 20
"""Unpacked. A checkpoint is the largest that we write."""
ROW_LIMIT = 31

Floats = NDArray[np.float32]
Weights = dict[str, Floats]

# The layers that run in whole numbers, and the largest size of a weight in each.
LIMITS = {
    "value_rows": ROW_LIMIT,
    "context_rows": ROW_LIMIT,
    "action_rows": ROW_LIMIT,
    "dense": LARGEST_WEIGHT,
    "policy_head": LARGEST_WEIGHT,
}


def quantise(weights: Weights) -> dict[str, bytes]:
    """The arrays that `Network` takes."""

    def packed(name: str, array: Floats) -> bytes:
        if name not in LIMITS:
            return array.astype(np.float32).tobytes()
        return bytes(np.rint(array.clip(-LIMITS[name], LIMITS[name]) * UNIT).astype(np.int16).tobytes())

    return {name: packed(name, array) for name, array in weights.items()}


def load_network(path: Path, game: str, state: State, portable: bool = False) -> Network:
    arrays = quantise(weights_in(read_arrays(path), path, game, state))
    try:
        return Network(state, arrays, portable)
    except ValueError as reason:
        raise ValueError(f"{path}: {reason}") from None


def sizes_of(arrays: Mapping[str, NDArray[Any]]) -> Sizes:
    """The sizes that the arrays' shapes state. A layer whose array is missing or has no axis gets its usual size."""
    names = ("value_rows", "dense_bias", "policy_head")
    shapes = (arrays[name].shape if name in arrays else () for name in names)
    return Sizes(*(shape[-1] if shape else usual for shape, usual in zip(shapes, Sizes(), strict=True)))


def label(game: str, state: State, weights: Weights) -> dict[str, NDArray[Any]]:
    """What a file of these weights says of itself."""
    is_grown = len(weights["value_rows"]) > layout(state)["value_rows"][0]
    features = feature_version(state) + is_grown
    return {"format": np.array(FORMAT), "game": np.array(game), "features": np.array(features)}


def feature_versions(state: State) -> list[int]:
    first = feature_version(state)
    return [first] if layout(state, grown=True) == layout(state) else [first, first + 1]


def save_weights(path: Path, weights: Weights, game: str, state: State) -> None:
    # Digits that a whole-number layer drops would only make the file larger. Adding 0 turns -0 into 0.
    rounded = {name: (np.rint(weights[name] * UNIT) / UNIT + 0.0).astype(np.float16) for name in LIMITS}
    write_arrays(path, {**label(game, state, weights), **weights, **rounded}, compress=True)


def write_arrays(path: Path, arrays: Mapping[str, NDArray[Any]], compress: bool = False) -> None:
    """The file is replaced whole or not at all."""
    with replacing(path) as file:
        (np.savez_compressed if compress else np.savez)(file, allow_pickle=False, **arrays)


def read_arrays(path: Path) -> dict[str, NDArray[Any]]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
                raise ValueError(f"it unpacks to more than {LARGEST_FILE >> 20} MiB")
        with np.load(path, allow_pickle=False) as file:
            return {name: np.asarray(file[name]) for name in file.files}
    except OSError as reason:
        raise ValueError(f"{path}: {reason.strerror or reason}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, MemoryError, NotImplementedError) as reason:
        raise ValueError(f"{path}: it is cut short, damaged or not a file of weights ({reason})") from None


def weights_in(arrays: Mapping[str, NDArray[Any]], path: Path, game: str, state: State) -> Weights:
    """The weights among a file's arrays, once they are known to suit the game."""
    versions = feature_versions(state)
    known: dict[str, Sequence[object]] = {"format": [FORMAT], "game": [game], "features": versions}
    for name, wanted in known.items():
        if name not in arrays:
            raise ValueError(f"{path}: it is not a file of damask-ai weights, since it has no `{name}`")
        if arrays[name].tolist() not in wanted:
            what = {"format": "format", "game": "game", "features": "version of the features"}[name]
            needed = " or ".join(map(str, wanted))
            raise ValueError(f"{path}: its {what} is {str(arrays[name])[:40]}, but {needed} is needed")
    try:
        shapes = layout(state, sizes_of(arrays), grown=arrays["features"].tolist() != versions[0])
    except ValueError as reason:
        raise ValueError(f"{path}: {reason}") from None
    for name, shape in shapes.items():
        array = arrays.get(name)
        if array is None or array.shape != shape or array.dtype.kind != "f":
            found = "is missing" if array is None else f"has the shape {array.shape} and the type {array.dtype}"
            raise ValueError(f"{path}: `{name}` {found}, but must be floats of the shape {shape}")
        if not (np.abs(array) < 1e4).all():
            raise ValueError(f"{path}: `{name}` holds NaN, an infinity or a number far too large")
    return {name: arrays[name].astype(np.float32) for name in shapes}
