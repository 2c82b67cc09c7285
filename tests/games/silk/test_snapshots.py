"""Positions with no history, as game files and as typed messages."""

import functools
import random
import re

import pytest

import damask_ai
from damask_ai import PositionError
from damask_ai.fastcore.silk import rules
from damask_ai.fastcore.silk.position import Phase
from damask_ai.fastcore.state import NO_MOVER
from damask_ai.game import history_of
from damask_ai.games.history import History
from damask_ai.games.loading import read_history, start_history
from damask_ai.games.silk import GAME, options
from damask_ai.v1 import engine_pb2 as pb
from tests.command import ROOT
from tests.games.silk.playing import CAMP, LAYOUT, played, position_of
from tests.games.typed import message_of, play_on, random_step, read_message, spoilt_actions_are_refused_or_played
from tests.server.spoiling import spoil, spoil_text
from tests.shared import scaled

EXAMPLE = (ROOT / "examples/positions/silk-table.txt").read_text()
FLOCKING, CAMPING = (history_of(played(moves)).snapshot() for moves in (f"{LAYOUT}, worm a1", CAMP))


@functools.cache
def random_game(seed):
    rng = random.Random(seed)
    history = start_history("silk", {**options.training_options(rng), "players": 2 + seed % 3})
    while history.state.mover != NO_MOVER:
        random_step(history, rng)
    return history


def random_position(rng):
    """Each phase is as likely as another."""
    states = random_game(rng.randrange(6)).states
    phase = rng.choice(list(Phase))
    return History(
        GAME, next((state for state in rng.sample(states, len(states)) if phase_of(state) == phase), states[0])
    )


@functools.cache
def phase_of(state):
    return rules.unpack(state.data).phase


def edited(text, **changes):
    """Replaces the first line with each key, or adds one."""
    for key, value in changes.items():
        line = f"{key.replace('_', ' ')}: {value}\n" if value is not None else ""
        text, count = re.subn(f"(?m)^{key.replace('_', '.')}:.*\n", line, text, count=1)
        text = text if count else text.replace("seat: 1\n", f"seat: 1\n{line}")
    return text


def test_every_state_of_random_games_reads_back_from_both_forms():
    phases = set()
    for seed in range(max(3, scaled(3))):
        for state in random_game(seed).states:
            history = History(GAME, state)
            assert read_history(history.snapshot()).state == state
            assert read_message(GAME, message_of(history)).state == state
            phases.add(phase_of(state))
    assert phases == set(Phase)


def test_a_game_that_has_its_moves_is_still_written_as_them():
    game = played(CAMP)
    assert game.position() == game.record()
    assert game.position().startswith("format: 1\ngame: silk\nplayers: 2\n\nmoves:\n*: den c3")


def test_play_goes_on_from_a_snapshot_and_its_record_reads_back():
    game = damask_ai.read(EXAMPLE + "moves:\nuse 5, graze c1, push 2 w")
    assert [seat.points for seat in position_of(game).seats] == [9, 13]
    assert history_of(damask_ai.read(game.record())).states == history_of(game).states


def test_the_phase_and_the_opening_turn_follow_from_the_table():
    assert position_of(damask_ai.read(EXAMPLE)).phase == Phase.DIE
    assert position_of(damask_ai.read(edited(EXAMPLE, dice=None))).phase == Phase.HATCH
    assert (
        position_of(damask_ai.read(edited(EXAMPLE, dice=None, turn=1, captured=8, markers="worms"))).phase == Phase.ROLL
    )
    assert damask_ai.read(edited(CAMPING, turn=None)).to_move == 2


def test_a_table_may_be_typed_loosely():
    loose = edited(EXAMPLE, row_1="L, l, l, D, leafy", walls="d4n e3 North; E3 w", nurseries="d2,f3", supply=7)
    assert history_of(damask_ai.read(loose.replace("row 2", "Row2"))).state == read_history(EXAMPLE).state


@pytest.mark.parametrize(
    ("start", "changes", "complaint"),
    [
        (
            EXAMPLE,
            {"row_1": "l l l d"},
            "line 3: row-1: got 4 tiles in row 1, but the board for 2 players has 4 rows of 5",
        ),
        (EXAMPLE, {"row_1": "l l l d lefy"}, "line 3: row-1: unknown pasture 'lefy' .did you mean leafy"),
        (EXAMPLE, {"row_2": "l l l d d"}, "row-1: 8 tiles are leafy, but the game has 7"),
        (EXAMPLE, {"row_3": "n n n d n"}, "one tile must be the den"),
        (EXAMPLE, {"row_4": "n den n l n"}, "line 6: row-4: there is one den, and it is on b3"),
        (EXAMPLE, {"row_4": None}, "^row-4: a4 has no pasture"),
        (EXAMPLE, {"row_2": "l ? d d d"}, "line 4: row-2: b2 has no pasture"),
        (EXAMPLE, {"barren": "f1"}, "line 7: barren: the board has no tile f1; it ends at e4"),
        (EXAMPLE, {"walls": "a1 n"}, "line 8: walls: the north side of a1 is the rim"),
        (EXAMPLE, {"walls": "d3 s, d4 n"}, "walls: wall d3 s is given twice"),
        (EXAMPLE, {"walls": "a1 e"}, "walls: wall a1 e has no nursery at an end"),
        (EXAMPLE, {"walls": "d3 x"}, "walls: 'd3 x' is not a wall"),
        (EXAMPLE, {"ookami": "e1"}, "mastiff: the Ookami is on e1, and a tile holds one figure"),
        (EXAMPLE, {"round": 51}, "round: got 51, but it must be 1 to 50"),
        (EXAMPLE, {"dice": "5 3 1"}, "dice: got 3, but the phase die has 1 to 2 unused"),
        (EXAMPLE, {"face": 5}, "dice: got 2, but the phase act has 0 to 1"),
        (EXAMPLE, {"dice": 3, "face": 5, "turn": 1, "worms": "c2"}, "face: seat 1 is to graze, but has no way"),
        (EXAMPLE, {"dice": None, "phase": "over"}, "phase: a game ends only after"),
        (EXAMPLE, {"dice": None, "bumped": "mastiff 1"}, "bumped: seat 1's mastiff is on e1, with no figure that can"),
        (EXAMPLE, {"dice": None, "bumped": "mastiff 1", "shepherd": "e1"}, "stepped: .* a figure of seat 2"),
        (EXAMPLE, {"dice": None, "pushed": 1}, "pushed-from: it is required"),
        (EXAMPLE, {"dice": None, "pushed": 1, "pushed_from": "a1"}, "pushed-from: a1 has not been grazed"),
        (EXAMPLE, {"points": 30}, "triggered-by: seat 1 has reached 30 points, so name the seat"),
        (EXAMPLE, {"points": -1}, "line 15: points: got -1, but it must be 0 to 999"),
        (EXAMPLE, {"worms": "c1 c1"}, "worms: c1 has 4 worms, but a tile holds 3"),
        (EXAMPLE, {"worms": "b2"}, "line 16: worms: the Ookami is on b2, so no worm can be"),
        (EXAMPLE, {"captured": 9}, "worms: seat 1 has 16 worms on the board or captured, but owns 15"),
        (EXAMPLE, {"captured": 8}, "markers of seat 1: seat 1 has emptied its supply, so some seat must have"),
        (EXAMPLE, {"supply": 8}, "supply: got 8, but 7 of the seat's 15 worms"),
        (EXAMPLE, {"shepherd": None}, "line 14: seat: shepherd of seat 1: it is required"),
        (EXAMPLE, {"nurseries": "+f3 +a1"}, r"nurseries: .* \+a1 is no such corner"),
        (EXAMPLE, {"nurseries": "+f3 +e3"}, "nurseries: .* is less than two sides from"),
        (EXAMPLE, {"markers": "wall"}, "markers: fewer than 5 walls are built"),
        (EXAMPLE, {"markers": "nurseries"}, "markers: the seat has not built 4"),
        (EXAMPLE, {"barrren": "a1"}, "did you mean barren"),
        (FLOCKING, {"worms": "b1"}, "worms: b1 is normal, but the first worms go on dry"),
        (FLOCKING, {"worms": "a1 a1 a1"}, "the seats have placed 3, 0, but the seats place two worms in turn"),
        (FLOCKING, {"mastiff": "b1"}, "mastiff: it cannot be so in the phase flock"),
        (CAMPING, {"turn": 1}, "turn: got 1, but by the pieces that are placed it is seat 2's"),
        (CAMPING, {"mastiff": "b1"}, "phase: the seats have placed 1, 0, but .* the last seat first"),
    ],
    ids=lambda value: "" if isinstance(value, str) else str(value),
)
def test_an_impossible_file_is_refused_with_its_key_and_rule(start, changes, complaint):
    with pytest.raises(PositionError, match=complaint):
        damask_ai.read(edited(start, **changes))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda silk: silk.tiles[2].worms.extend([1, 1]), r"tiles\[2\].worms: c1 has 4 worms"),
        (lambda silk: silk.tiles[0].worms.append(3), r"tiles\[0\].worms: got seat 3"),
        (
            lambda silk: silk.tiles[4].ClearField("place"),
            r"tiles\[4\].place: the board has no tile \(column 0, row 0\)",
        ),
        (lambda silk: silk.tiles.add(place={"column": 1, "row": 1}), r"tiles\[20\].place: a1 is given twice"),
        (lambda silk: setattr(silk.tiles[1], "pasture", 9), r"tiles\[1\].pasture: got 9"),
        (lambda silk: silk.walls[1].ClearField("side"), r"walls\[1\].side: it is unspecified"),
        (lambda silk: silk.seats[1].ClearField("mastiff"), r"seats\[1\].mastiff: it is required"),
        (lambda silk: silk.seats.add(), "seats: got 3, but the game is for 2"),
        (lambda silk: silk.options.pasture_values.append(1), "options.pasture_values: it lists 4"),
        (lambda silk: silk.bump.stepped.add(column=1, row=1), "bump.figure.kind: it is unspecified"),
    ],
)
def test_an_impossible_message_is_refused_with_its_field_and_rule(change, complaint):
    message = message_of(read_history(EXAMPLE))
    message.seats[0].ClearField("supply")
    change(message)
    with pytest.raises(PositionError, match=f"^position.{complaint}"):
        read_message(GAME, message)


def test_a_typed_table_alone_is_enough_for_a_server_which_ignores_what_only_a_reply_has(engine):
    silk = message_of(read_history(EXAMPLE))
    silk.walls_left, silk.board.target_points, silk.tiles[0].value = 0, 5, 9
    reply = engine.PlayTurn(pb.PlayTurnRequest(position={"silk": silk}, bot="greedy", seed=1))
    from_text = engine.PlayTurn(pb.PlayTurnRequest(position={"text": EXAMPLE}, bot="greedy", seed=1))
    assert reply.position == from_text.position
    assert (reply.events[0].kind, reply.events[0].seat, reply.position.silk.turn) == ("die_used", 2, 1)


def spoilt_file(history, rng):
    text = history.snapshot()
    if rng.random() < 0.5:
        return read_history(spoil_text(text, rng))
    spot = rng.choice([*re.finditer(r"\b[a-g][1-6]\b|\b[0-9]+\b", text)])
    other = rng.choice("abcdefg") * (not spot[0].isdigit()) + str(rng.randrange(7))
    return read_history(text[: spot.start()] + other + text[spot.end() :])


def spoilt_message(history, rng):
    message = message_of(history)
    for field in ("board", "enclosures", "task", "walls_left"):
        message.ClearField(field)
    for _ in range(rng.choice([1, 1, 2])):
        spoil(message, rng)
    return read_message(GAME, message)


@pytest.mark.fuzz
@pytest.mark.parametrize("spoilt", [spoilt_file, spoilt_message])
def test_a_spoilt_position_is_refused_or_can_be_played_to_its_end(spoilt):
    changed = refused = 0
    for seed in range(scaled(1000)):
        rng = random.Random(seed)
        original = random_position(rng)
        try:
            history = spoilt(original, rng)
        except (PositionError, damask_ai.IllegalActionError):
            refused += 1
            continue
        if history.state != original.state:
            changed += 1
            play_on(history, rng)
            assert read_history(history.snapshot()).state == history.state
    assert min(changed, refused) >= scaled(1000) // 30


@pytest.mark.fuzz
def test_a_spoilt_action_is_refused_or_played():
    games = [spoilt_actions_are_refused_or_played(start_history("silk", {}), seed) for seed in range(scaled(4))]
    assert set().union(*games) == {"played", "refused"}
