"""The validator, on both sides of every limit."""

import pytest

from damask_ai.errors import PositionError
from damask_ai.games.damask import pieces
from damask_ai.games.loading import read_history
from tests.games.damask.random_games import mid_turn_positions
from tests.twins import damask as twin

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


def test_what_is_accepted_near_a_limit_has_only_the_games_pieces_and_reads_back():
    accepted = refused = 0
    for text in mid_turn_positions()[::11]:
        for changed in map("\n".join, neighbours(text)):
            try:
                history = read_history(changed)
            except PositionError:
                refused += 1
                continue
            accepted += 1
            assert twin.conservation_faults(twin.read(history.position())) == [], changed
            assert read_history(history.position()).state == history.state, changed
    assert min(accepted, refused) > 1000


@pytest.mark.parametrize("typed", ["+0027", "- 3", "0" * 30 + "9"])
def test_a_number_out_of_range_is_quoted_as_it_was_typed(typed):
    with pytest.raises(PositionError) as refusal:
        read_history(f"spokes: {typed}")
    assert str(refusal.value) == f"line 1: spokes: got {typed[:20]}, but it must be 7 to 26"
