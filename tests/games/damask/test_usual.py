"""The short cut for usual positions agrees with the reader, on both sides of every limit."""

import random

import pytest

from damask_ai.errors import PositionError
from damask_ai.games.damask import pieces
from damask_ai.games.loading import read_any_file, read_written
from tests.games.damask.random_games import usual_positions
from tests.server.spoiling import spoil_text
from tests.shared import scaled

pytestmark = pytest.mark.fuzz

NUMBERS = [*range(-8, 29), 99, 999, 1000, "guild", "-", ""]
CUBES = ("wheel", "overstock")
ADDITIONS = {
    CUBES: [colour * count for colour in "KP" for count in range(1, 16)],
    ("favours", "favour-discards"): [", ".join([favour] * count) for favour in pieces.FAVOURS for count in range(1, 9)],
    ("supply", "looms", "mounted", "damask-discards"): [*pieces.DAMASK_NAMES, "-"],
    ("looms",): [f"{name} {name[0] * 3}{name[1] * count}" for name in pieces.DAMASK_NAMES[::3] for count in (2, 3)],
    ("fashion",): ["P fleur"],
}
TABLE_VALUES = {
    **dict.fromkeys(("players", "seasons", "spokes", "passes", "season", "to-spoke", "to-tax", "turn"), NUMBERS),
    **dict.fromkeys(("taxing", "reliefs"), (0, 1)),
    "phase": pieces.PHASES,
    "fashion": ["K fleur, K shield, R square", "K fleur, Y fleur, R square", "K fleur, Y -, R square", "K fleur", "-"],
    "favour-discards": [", ".join(pieces.FAVOURS[:count] * 2) for count in range(11)],
    "favour-mix": ["K"],
    "offer": ["KP-shield"],
    "supply": ["-", "-, -, -, -, -, -"],
}


def neighbours(text):
    """The position with one line changed, left out, repeated or added."""
    lines = text.splitlines()
    for key, values in TABLE_VALUES.items():
        others = [line for line in lines if not line.startswith(f"{key}:")]
        yield from ([*others, f"{key}: {value}"] for value in values)
    for index, line in enumerate(lines):
        key = line.partition(":")[0]
        changes = [[], [line, line]]
        changes += [
            [f"{line}{'' if key in CUBES else ', '}{more}"]
            for keys, added in ADDITIONS.items()
            if key in keys
            for more in added
        ]
        changes += [[f"{key}: {number}"] for number in NUMBERS if key in ("seat", "coins", "due")]
        changes += [[f"{line.rpartition(',')[0]}, {name}"] for name in pieces.DAMASK_NAMES if key == "supply"]
        yield from ([*lines[:index], *change, *lines[index + 1 :]] for change in changes)


def test_it_takes_the_usual_positions():
    for text in usual_positions():
        slow = read_any_file(text)
        assert read_written(text).states == read_written(slow.position()).states == slow.states


def test_it_takes_nothing_that_the_reader_refuses_or_reads_otherwise():
    taken = refused = 0
    for text in usual_positions()[::11]:
        spoilt = (spoil_text(text, random.Random(seed)).replace(" \n", "\n") for seed in range(scaled(300)))
        for changed in (*map("\n".join, neighbours(text)), *spoilt):
            try:
                expected = read_any_file(changed).states
            except PositionError:
                expected, refused = None, refused + 1
            if quick := read_written(changed):
                assert quick.states == expected, changed
                taken += 1
    assert min(taken, refused) > 1000
