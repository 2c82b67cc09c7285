"""What a game leaves behind."""

from typing import NamedTuple


class SeatResult(NamedTuple):
    entrant: int
    """Its index in the settings."""
    score: int
    win: float
    """Its share of the win; alone, 1 if it beat the game."""
    rank: int
    """1 for the winners. Equal seats have the same rank."""
    forfeit: str | None
    """The cause, if it forfeited."""
    seed: int | None
    """The bot's own, if it has one."""
    turns: int
    seconds: float
    longest_turn: float


class GameResult(NamedTuple):
    number: int
    """From 1, in the order of the schedule."""
    deal: int
    """From 1. The games with one number here are one unit of the statistics."""
    seed: int
    """`new_game` deals the same from it."""
    seats: tuple[SeatResult, ...]
    record: str


Deal = list[GameResult]
"""All the games of one deal."""


def solo_points(seat: SeatResult, other: SeatResult) -> float:
    """Of two solo games on one deal, 1 if the first went better, and a half if neither did."""
    ours, theirs = ((0, 0) if each.forfeit else (1, each.score) for each in (seat, other))
    return 0.5 if ours == theirs else float(ours > theirs)
