"""Damask's typed forms say what its text says, and are checked as strictly."""

import random
import subprocess
import sys

import pytest
from google.protobuf.json_format import ParseDict

from damask_ai.errors import InputError
from damask_ai.games.damask import Damask
from damask_ai.games.history import History
from damask_ai.games.loading import read_history
from damask_ai.v1 import damask_pb2
from damask_ai.v1 import engine_pb2 as pb
from damask_server.handlers import messages
from tests.games.damask.random_games import mid_turn_positions, random_game
from tests.server.running import MIDGAME, POSITION, refusal
from tests.server.spoiling import spoil
from tests.shared import scaled


def typed_only(history):
    position = pb.Position()
    messages.write_position(history, position)
    return pb.Position.FromString(pb.Position(damask=position.damask).SerializeToString())


@pytest.mark.random_games
@pytest.mark.parametrize("players", [1, 2, 3, 4])
@pytest.mark.parametrize("seed", range(3))
def test_every_position_and_move_survives_the_trip(players, seed):
    whole = read_history(random_game(players, seed).record())
    for history in (whole, whole.view(0)):
        for state, move in zip(history.states, [*history.moves, None], strict=True):
            now = History(history.game_type, state)
            position = typed_only(now)
            assert messages.read_position(position).state == state
            for each in [] if move is None else [move, *state.legal_moves()[-3:]]:
                typed = pb.Action(damask=messages.action(now.game_type, each).damask)
                assert list(messages.read_action(now, typed, "")) == [each]


@pytest.mark.fuzz
def test_a_spoilt_position_is_refused_by_its_path_or_is_one_that_text_accepts_too():
    accepted, complaints = 0, []
    starts = [typed_only(read_history(text)) for text in mid_turn_positions()]
    for seed in range(tries := scaled(6000)):
        rng, position = random.Random(seed), pb.Position()
        position.CopyFrom(rng.choice(starts))
        spoil(position.damask, rng)
        try:
            history = messages.read_position(position)
        except InputError as reason:
            complaints.append(str(reason))
        else:
            assert read_history(history.position()).state == history.state
            accepted += 1
    assert [each for each in complaints if not each.startswith("position.damask")] == []
    assert 0.1 < accepted / tries < 0.9


def test_a_game_that_inherits_another_games_messages_has_none():
    heir = type("Heir", (Damask,), {"name": "heir"})()
    history, position = History(heir, read_history(MIDGAME).state), pb.Position()
    messages.write_position(history, position)
    assert position.WhichOneof("typed") is None
    with pytest.raises(InputError, match=r"action\.damask: the position is a game of"):
        messages.read_action(history, pb.Action(damask={"take": {"cube": 1}}), "action")


def test_playing_imports_no_protobuf():
    script = (
        "import sys, damask_ai, damask_ai.cli.main;"
        "damask_ai.Bot('greedy').choose(damask_ai.new_game('damask'));"
        "print('google.protobuf' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_a_typed_position_names_its_pieces_as_the_text_does():
    typed = typed_only(read_history(MIDGAME)).damask
    assert typed.wheel[:2] == [damask_pb2.COLOUR_DARK_BLUE, damask_pb2.COLOUR_PINK]
    assert typed.fashion[1] == ParseDict({"colour": "COLOUR_YELLOW", "pattern": "PATTERN_FLEUR"}, damask_pb2.Fashion())
    assert typed.seats[0].looms[0] == ParseDict(
        {
            "damask": {"first": "COLOUR_PINK", "second": "COLOUR_BLACK", "pattern": "PATTERN_SHIELD"},
            "cubes": ["COLOUR_BLACK", "COLOUR_BLACK", "COLOUR_PINK"],
        },
        damask_pb2.Loom(),
    )
    assert (typed.seats[0].coins, typed.seats[1].favours) == (4, [damask_pb2.FAVOUR_HIDDEN])


def test_unset_fields_have_the_game_files_defaults():
    position = typed_only(read_history(MIDGAME))
    for field in ("options", "phase", "season", "to_tax", "turn"):
        position.damask.ClearField(field)
    position.damask.seats[1].ClearField("coins")
    assert messages.read_position(position).state == read_history(MIDGAME).state
    position.text = MIDGAME
    assert messages.read_position(position).state == read_history(MIDGAME).state
    position.ClearField("text")
    position.damask.seats[1].coins = 0
    assert "coins: 0" in messages.read_position(position).position()


LOOMS = [{"damask": {"first": 1, "second": 4, "pattern": pattern}} for pattern in (1, 2, 3)]


@pytest.mark.parametrize(
    ("seat", "change", "complaint"),
    [
        (0, {"coins": 70000}, "seats[0].coins: got 70000, but it must be 0 to 999"),
        (0, {"coins": -1}, "seats[0].coins: got -1"),
        (1, {"due": 300}, "seats[1].due: got 300"),
        (1, {"looms": LOOMS}, "seats[1].looms: got 4, at most 3 allowed"),
        (1, {"looms": [{}]}, "seats[1].looms[1].damask.first: a colour is required"),
        (1, {"looms": [{**LOOMS[0], "cubes": [2]}]}, "seats[1].looms: 'R' does not fit KL-concave"),
        (0, {"overstock": [1] * 14}, "seats[0].overstock: the game has only 15 black cubes"),
        (0, {"overstock": [1] * 5000}, "seats[0].overstock: got 5,001 items"),
        (0, {"favours": [99]}, "seats[0].favours[0]: 99 is not a known favour"),
        (0, {"mounted": [{"first": 1, "second": 1, "pattern": 1}]}, "seats[0].mounted: 'kk-concave' is not a damask"),
        (None, {"wheel": [0]}, "wheel[19]: a colour is required"),
        (None, {"wheel": [-3]}, "wheel[19]: -3 is not a known colour"),
        (None, {"phase": 77}, "phase: 77 is not a known phase"),
        (None, {"toSpoke": 2**31 - 1}, "to_spoke: got 2147483647"),
        (None, {"turn": 0}, "turn: got 0"),
        (None, {"guildTurn": True}, "guild_turn: "),
        (None, {"guild": {}}, "guild: only the solo game has a Guild"),
        (None, {"reliefs": 1}, "reliefs: the key belongs only in the phase tax"),
        (None, {"supply": [{}]}, "supply: got 7 slots"),
        (None, {"seats": [{}]}, "seats[2]: got 3, but players is 2"),
        (None, {"seats": [{}] * 9}, "seats: got 11, at most 4"),
        (None, {"options": {"players": 0}}, "options.players: got 0"),
        (None, {"favourDiscards": ["FAVOUR_HIDDEN"]}, "favour_discards: a ? can only be in a seat's hand"),
    ],
)
def test_a_bad_typed_position_names_its_field(engine, seat, change, complaint):
    position = typed_only(read_history(MIDGAME))
    target = position.damask if seat is None else position.damask.seats[seat]
    target.MergeFrom(ParseDict(change, type(target)()))
    assert f"position.damask.{complaint}" in refusal(engine.PlayTurn, pb.PlayTurnRequest(position=position))


def test_two_forms_must_agree(engine):
    position = typed_only(read_history(MIDGAME))
    position.text = MIDGAME.replace("coins: 4", "coins: 5")
    assert "different positions" in refusal(engine.ListActions, pb.ListActionsRequest(position=position))
    action = pb.Action(text="take 2 cw", damask={"take": {"cube": 1}})
    complaint = refusal(engine.ApplyActions, pb.ApplyActionsRequest(position=POSITION, actions=[action]))
    assert complaint == "actions[0]: text is 'take 2 cw', but the typed form is 'take 1 cw'"


@pytest.mark.parametrize(
    ("action", "complaint"),
    [
        ({}, "actions[0]: it is empty"),
        ({"damask": {}}, "actions[0].damask: one of its kinds is required"),
        ({"damask": {"take": {}}}, "actions[0].damask: 'take 0 cw' is not legal"),
        ({"damask": {"take": {"cube": 257}}}, "actions[0].damask: 'take 257 cw' is not legal"),
        ({"damask": {"steal": {"colour": 9, "seat": 2}}}, "actions[0].damask.steal.colour: 9 is not a known colour"),
        ({"damask": {"swap": {"favours": [1] * 99}}}, "write it like `swap K R fleur`"),
        ({"damask": {"fashion": {"colour": 1, "pattern": 1}}}, "write it like `fashion R`"),
    ],
)
def test_a_bad_typed_action_names_its_field(engine, action, complaint):
    assert complaint in refusal(engine.ApplyActions, pb.ApplyActionsRequest(position=POSITION, actions=[action]))
