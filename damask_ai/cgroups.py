"""The cores that this process can keep busy, under the CPU quotas of Linux's control groups (versions 1 and 2)."""

import math
import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from damask_ai.limits import CORES

PROCESS = Path("/proc/self")


def usable_cores() -> int:
    """The cores that the process may run on, or its quota if that is less."""
    return min(CORES, quota_in_cores(PROCESS) or CORES)


def quota_in_cores(process: Path) -> int | None:
    """The tightest quota of the process's group and of the groups above it, rounded up. `process` is in /proc."""
    try:
        quotas = [quota for folder in _group_folders(process) if (quota := _quota(folder))]
    except (OSError, ValueError):
        return None
    return math.ceil(min(quotas)) if quotas else None


def _group_folders(process: Path) -> Iterator[Path]:
    # Each line is ID:CONTROLLERS:PATH, and that of version 2 names no controller.
    for _, controllers, group in (line.split(":", 2) for line in _lines(process / "cgroup")):
        if controllers and "cpu" not in controllers.split(","):
            continue
        path = PurePosixPath(group)
        # A container's mount may show only a part of the tree, which begins at `top`.
        for top, mount_point in _mounts(process, "cgroup" if controllers else "cgroup2"):
            if path.is_relative_to(top) and ".." not in (inner := path.relative_to(top)).parts:
                yield from (Path(mount_point, each) for each in (inner, *inner.parents))


def _mounts(process: Path, file_system: str) -> Iterator[tuple[str, str]]:
    # Each line is ID PARENT DEVICE TOP MOUNT_POINT ... - FILE_SYSTEM ..., with octal escapes in the paths.
    for line in _lines(process / "mountinfo"):
        if f" - {file_system} " in line:
            top, mount_point = (_unescaped(word) for word in line.split(" ")[3:5])
            yield top, mount_point


def _quota(folder: Path) -> float | None:
    """Without a quota, version 2 says `max` and version 1 says -1."""
    for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
        try:
            quota, period = " ".join((folder / name).read_text() for name in names).split()
        except OSError:
            continue
        return int(quota) / int(period) if quota.isdecimal() else None
    return None


def _lines(file: Path) -> list[str]:
    return os.fsdecode(file.read_bytes()).splitlines()


def _unescaped(path: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda escape: chr(int(escape[1], 8)), path)
