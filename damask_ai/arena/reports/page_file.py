"""The file that `--html` names, which is written whole again and again during a run."""

import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from damask_ai.arena.reports.page import report_page, waiting_page
from damask_ai.arena.reports.report import Report, build_report
from damask_ai.arena.running.store import Store
from damask_ai.outputs import check_writable, replacing

PAUSE_SECONDS = 2.0
# A report reads every game, so the pauses grow with the run, and the page takes at most this share of its time.
SHARE_OF_TIME = 0.05

log = logging.getLogger(__name__)


def check_page(page: Path | None, *inputs: Path | None) -> None:
    """Before the games, not after them."""
    if page is None or _is_stream(page):
        return
    if any(page.resolve() == path.resolve() for path in inputs if path):
        raise ValueError(f"--html: the page would overwrite {page}")
    try:
        check_writable(page)
    except ValueError as reason:
        raise ValueError(f"--html: {reason}") from None


def write_page(report: Report, page: Path) -> None:
    _write(page, report_page(report))


@contextmanager
def live_page(page: Path | None, store: Store | None) -> Iterator[Callable[[], None]]:
    """Gives the function to call after each deal. However the run ends, the page is left whole and still."""
    if page is None or store is None:
        yield lambda: None
        return
    due, has_deals, is_stream = 0.0, False, _is_stream(page)

    def update() -> None:
        nonlocal due, has_deals
        has_deals = True
        if is_stream or (began := time.monotonic()) < due:
            return
        try:
            _write(page, report_page(build_report(store), is_live=True))
        except OSError as reason:
            log.warning("--html: %s was not brought up to date: %s", page, reason.strerror)
        due = began + max(PAUSE_SECONDS, (time.monotonic() - began) / SHARE_OF_TIME)

    # An earlier page stays until there is a deal to show, since the run may yet be refused.
    if is_new := not page.exists():
        _write(page, waiting_page())
    try:
        yield update
    except BaseException:
        with suppress(OSError, ValueError):
            if has_deals:
                write_page(build_report(store), page)
            elif is_new:
                page.unlink()
        raise
    write_page(build_report(store), page)


def _is_stream(page: Path) -> bool:
    """Such as /dev/stdout, which cannot be replaced, and so gets only the last page."""
    return os.path.exists(page) and (page.is_char_device() or page.is_fifo())


def _write(page: Path, text: str) -> None:
    with page.open("wb") if _is_stream(page) else replacing(page) as file:
        file.write(text.encode(errors="backslashreplace"))
