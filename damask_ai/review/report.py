"""What a review says of each turn and of each seat."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from damask_ai.bots.analysis import Plan


class Verdict(StrEnum):
    SKIPPED = "skipped"
    SOUND = "sound"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# As shares of the game's `blunder_points`, the worst first.
THRESHOLDS = {Verdict.BLUNDER: 1.0, Verdict.MISTAKE: 0.5, Verdict.INACCURACY: 0.25}


def verdict_for(loss: float, noise: float, blunder_points: float) -> Verdict:
    passed = (verdict for verdict, share in THRESHOLDS.items() if loss >= share * blunder_points)
    return next(passed, Verdict.SOUND) if loss > noise else Verdict.SOUND


@dataclass(frozen=True, kw_only=True)
class TurnReport:
    """Seats count from 0. Losses and luck are in points of expected lead."""

    number: int
    seat: int
    move_index: int
    """How many moves of the record come before it."""
    moves: list[int]
    words: str
    verdict: Verdict
    loss: float
    noise: float
    best: Plan | None
    """In place of the stretch that lost the most."""
    best_move_index: int
    """How many moves come before that stretch."""
    win_chances: list[float]
    """For each seat, after the turn. Empty for a skipped turn of a game that has no learned value."""
    luck: list[float]
    """For each seat, from the draws up to the next turn. Empty with no learned value, or no time."""


@dataclass(frozen=True, kw_only=True)
class SeatReport:
    seat: int
    turn_count: int = 0
    """Those that were judged: none for a seat that was skipped."""
    loss: float = 0
    luck: float | None = None
    inaccuracy_count: int = 0
    mistake_count: int = 0
    blunder_count: int = 0

    def after(self, turn: TurnReport) -> "SeatReport":
        """The sums with one more turn, whoever played it."""
        report = replace(self, luck=(self.luck or 0) + turn.luck[self.seat]) if turn.luck else self
        if turn.seat != self.seat or turn.verdict == Verdict.SKIPPED:
            return report
        return replace(
            report,
            turn_count=self.turn_count + 1,
            loss=self.loss + turn.loss,
            inaccuracy_count=self.inaccuracy_count + (turn.verdict == Verdict.INACCURACY),
            mistake_count=self.mistake_count + (turn.verdict == Verdict.MISTAKE),
            blunder_count=self.blunder_count + (turn.verdict == Verdict.BLUNDER),
        )

    def figures(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "seat"}


def summarise(turns: Sequence[TurnReport], seat: int) -> SeatReport:
    return functools.reduce(SeatReport.after, turns, SeatReport(seat=seat))
