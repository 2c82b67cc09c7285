"""A run's results as the Python API gives them. They are plain data, and need no database once they are made."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

from damask_ai.arena.reports.export import seat_rows
from damask_ai.arena.reports.page import notebook_html
from damask_ai.arena.reports.report import Report
from damask_ai.arena.reports.terminal import report_text
from damask_ai.arena.reports.wording import match_lines
from damask_ai.arena.running.store import Store
from damask_ai.arena.running.tally import MatchResult


class _Results:
    # Not fields, so that the fields are exactly the keys of the command's JSON.
    _report: Report | None = None
    _rows: list[dict[str, Any]] | None = None

    def _with(self, report: Report | None, stores: Sequence[Store]) -> Self:
        rows = [{"db": store.name, **row} if len(stores) > 1 else row for store in stores for row in seat_rows(store)]
        vars(self).update(_report=report, _rows=rows if stores else None)
        return self

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each seat of each game, with the columns of `damask-ai export --csv`."""
        if self._rows is None:
            raise ValueError("the run had keep_rows=False; if it had a db, `load` reads the rows from that")
        return [row.copy() for row in self._rows]

    def to_dict(self: Any) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return asdict(self)

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str | None:
        return notebook_html(self._report) if self._report else None


@dataclass(frozen=True, kw_only=True, repr=False)
class Match(_Results, MatchResult):
    """The result of a match, from the first bot's point of view."""

    def __str__(self) -> str:
        return "\n".join(match_lines(self))


@dataclass(frozen=True, kw_only=True, repr=False)
class Tournament(_Results, Report):
    """The report of a tournament."""

    def __str__(self) -> str:
        return report_text(self)


def match_of(result: MatchResult, report: Report | None, stores: Sequence[Store]) -> Match:
    """The rows are kept if there are stores."""
    return Match(**vars(result))._with(report, stores)


def tournament_of(report: Report, stores: Sequence[Store]) -> Tournament:
    return Tournament(**vars(report))._with(report, stores)
