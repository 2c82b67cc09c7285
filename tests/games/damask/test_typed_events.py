"""Events as data."""

from damask_ai.fastcore.damask.rules import unpack
from damask_ai.games.loading import read_history
from damask_ai.v1 import damask_pb2 as pb
from tests.games.damask.random_games import random_records
from tests.games.damask.test_words import MIDGAME
from tests.games.told import documented_kinds, told, without_words


def test_a_turn_as_data():
    take, mount = without_words(told(read_history(MIDGAME + "moves: take 1 cw, place PP 1, mount 1")))
    assert (take["kind"], take["seat"], take["damask"]["wheelIndexes"]) == ("cubes_taken", 1, [0, 1, 2, 3, 4])
    assert take["damask"]["cubes"][:2] == ["COLOUR_DARK_BLUE", "COLOUR_PINK"]
    loom = {"first": "COLOUR_PINK", "second": "COLOUR_BLACK", "pattern": "PATTERN_SHIELD"}
    details = {"damask": loom, "cubes": ["COLOUR_PINK"] * 2, "favourCount": 2}
    assert mount == {"kind": "damask_mounted", "seat": 1, "points": 3, "damask": details}


def test_the_events_of_whole_games_account_for_the_coins_and_the_wheel():
    kinds = set()
    for record in random_records():
        history = read_history(record)
        first, last = unpack(history.states[0].data), unpack(history.state.data)
        events = told(history)
        kinds |= {event.kind for event in events}
        for number, (was, now) in enumerate(zip(first.seats, last.seats, strict=True), 1):
            assert sum(event.points for event in events if event.seat == number) == now.coins - was.coins
        added = [cube - 1 for event in events if event.kind == "wheel_filled" for cube in event.damask.cubes]
        taken = [cube - 1 for event in events if event.damask.wheel_indexes for cube in event.damask.cubes]
        assert sorted(first.wheel + added) == sorted(last.wheel + taken)
        assert events[-1].damask.winners == [seat + 1 for seat in history.winners()]
    assert documented_kinds("damask") - {"favours_lapsed", "guild_passed", "take_passed"} <= kinds
    assert kinds <= documented_kinds("damask")


def test_a_viewer_is_told_the_faces_of_its_own_favours_only():
    drawn = {
        (event.seat == 1, event.damask.favours == [pb.FAVOUR_HIDDEN])
        for record in random_records()
        for event in told(read_history(record).view(0))
        if event.kind == "favour_drawn"
    }
    assert drawn == {(True, False), (False, True)}
