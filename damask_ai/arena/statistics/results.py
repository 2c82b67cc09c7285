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
    """From 1. It stays the same when the run grows."""
    deal: int
    """From 1."""
    seed: int
    """`new_game` deals the same from it."""
    seats: tuple[SeatResult, ...]
    record: str


Deal = list[GameResult]
"""All the games that one table played on one deal."""


def shared_seed(deal: Deal) -> int | None:
    """What these games have in common with other tables' games. None if each had a fresh deal."""
    return deal[0].seed if all(game.seed == deal[0].seed for game in deal) else None


def solo_points(seat: SeatResult, other: SeatResult) -> float:
    """Of two solo games on one deal, 1 if the first went better, and a half if neither did."""
    ours, theirs = ((0, 0) if each.forfeit else (1, each.score) for each in (seat, other))
    return 0.5 if ours == theirs else float(ours > theirs)
