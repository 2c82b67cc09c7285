"""What a review says of each turn and of each seat."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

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
    win_chances: list[float]
    """For each seat, after the turn. Empty for a skipped turn of a game that has no learned value."""
    luck: list[float]
    """For each seat, from the draws up to the next turn. Empty if the game has no learned value."""


@dataclass(frozen=True, kw_only=True)
class SeatReport:
    turn_count: int
    """Those that were judged: none for a seat that was skipped."""
    loss: float
    luck: float | None
    inaccuracy_count: int
    mistake_count: int
    blunder_count: int


def summarise(turns: Sequence[TurnReport], seat: int) -> SeatReport:
    judged = [turn for turn in turns if turn.seat == seat and turn.verdict != Verdict.SKIPPED]
    verdicts = [turn.verdict for turn in judged]
    return SeatReport(
        turn_count=len(judged),
        loss=sum(turn.loss for turn in judged),
        luck=sum(turn.luck[seat] for turn in turns) if turns and turns[0].luck else None,
        inaccuracy_count=verdicts.count(Verdict.INACCURACY),
        mistake_count=verdicts.count(Verdict.MISTAKE),
        blunder_count=verdicts.count(Verdict.BLUNDER),
    )
