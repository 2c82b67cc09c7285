"""Small endings for testing a search, each as its mover sees it.

A value is the best expected score (solo), or 1 for a forced outright win.
"""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tests.twins import damask as twin


class Ending(NamedTuple):
    name: str
    value: int | Fraction
    text: str


def _last_season(players, text):
    supply = "KL-fleur, RY-square, DY-concave, LD-shield" + ("" if players == 1 else ", YK-fleur, PR-concave")
    return (
        f"game: damask\nplayers: {players}\nfashion: D fleur, P square, R concave\n"
        f"season: 3\nto-tax: 1\nsupply: {supply}{text}"
    )


ENDINGS = [
    # Black, pink, black finishes a loom with nothing left to tax.
    Ending(
        "solo: the run that fits exactly",
        33,
        _last_season(
            1,
            """
to-spoke: 2
wheel: RDLYKPKRYDLRYD

seat: 1
coins: 30
looms: KP-shield KP, PK-square, KP-fleur
mounted: KY-shield

seat: guild
looms: LK-concave
""",
        ),
    ),
    # The fleur pays less at once than the shield, but it is the fourth pattern.
    Ending(
        "solo: the set is worth more than the match",
        36,
        _last_season(
            1,
            """
phase: second
to-spoke: 0
wheel: RDLYKPKRYDLR

seat: 1
coins: 30
looms: KP-shield KKKPP, DL-fleur DDDLL, LD-square LLLDD
mounted: KY-concave, PK-square, YK-shield

seat: guild
looms: LK-concave
""",
        ),
    ),
    # Either order mounts both damasks, but only one makes a chain of matches.
    Ending(
        "solo: two mounts in the right order",
        36,
        _last_season(
            1,
            """
phase: second
to-spoke: -1
wheel: RDLYKPKRYDLR

seat: 1
coins: 30
looms: DL-shield DDDLL, KL-shield KKKLL
favours: Y
mounted: KP-shield

seat: guild
looms: LK-concave
""",
        ),
    ),
    # A take of two cubes gives the Guild one more turn, in which it mounts.
    Ending(
        "solo: leave the Guild its last turn",
        34,
        _last_season(
            1,
            """
to-spoke: 3
wheel: RDLYYPKRDLKPRD

seat: 1
coins: 30
looms: YK-shield, DL-square, PR-fleur

seat: guild
looms: LK-concave LLLK
""",
        ),
    ),
    # The red damask earns a favour. Four of the 19 in the pile complete the square, for one coin more.
    Ending(
        "solo: a mount that may bring another",
        33 + Fraction(4, 19),
        _last_season(
            1,
            """
phase: second
to-spoke: 0
wheel: RDLYKPKRYDLR

seat: 1
coins: 30
looms: RL-shield RRRLL, KL-square KKLL, DP-fleur DD
favours: Y
mounted: RP-square

seat: guild
looms: LK-concave
""",
        ),
    ),
    # Seat 2's pinks finish a loom, and the favour pays for mounting it.
    Ending(
        "two players: steal, then mount",
        1,
        _last_season(
            2,
            """
phase: second
to-spoke: 0
wheel: RDLYKPKRYDLR

seat: 1
coins: 20
looms: KP-shield KKK
favours: Y
mounted: PK-shield

seat: 2
coins: 24
overstock: LPP
favours: ?
""",
        ),
    ),
    # Seat 2 has a full loom and wins if it gets a turn, and most long runs cost too much tax.
    Ending(
        "two players: end the game while ahead",
        1,
        _last_season(
            2,
            """
to-spoke: 3
wheel: RRDLYKPDPKLYYD

seat: 1
coins: 22
looms: DP-shield, PD-square, DP-fleur

seat: 2
coins: 20
looms: KY-shield KKKYY, DL-square, YR-fleur
mounted: YK-shield
""",
        ),
    ),
    # No run reaches the ornate spoke, so seat 1 moves again, and the only pink would finish its loom.
    Ending(
        "two players: take the cube that the other seat needs",
        1,
        _last_season(
            2,
            """
turn: 2
to-spoke: 5
wheel: RDDPLLRDLR

seat: 1
coins: 20
looms: KP-shield KKKP, KY-square, YK-concave
mounted: PK-shield

seat: 2
coins: 21
looms: DP-square, LR-fleur, RL-square
""",
        ),
    ),
]


@cache
def action_values(ending):
    return twin.solve(twin.read(ending.text))


def best_first_actions(ending):
    values = action_values(ending)
    return {action for action, value in values.items() if value == max(values.values())}
