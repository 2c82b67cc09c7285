"""Files that a command writes: tried before the work, and replaced whole after it."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


def check_writable(path: Path) -> None:
    """Raises a `ValueError` unless `replacing` can write the file. It changes nothing."""
    try:
        if path.exists() and not path.is_file():
            raise ValueError(f"{path}: it is not a regular file")
        if not (folder := path.resolve().parent).is_dir():
            raise ValueError(f"{path}: it cannot be written to, since the folder {path.parent} does not exist")
        if path.exists():
            path.open("ab").close()
    except OSError as reason:
        raise ValueError(f"{path}: it cannot be written ({reason.strerror})") from None
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as reason:
        raise ValueError(f"{path}: its folder cannot be written to ({reason.strerror})") from None


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A reader finds the old file or the new one, and never a part of either."""
    path = path.resolve()
    partial = path.with_name(f"{path.name[:40]}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
