"""Positions with no history, as game files and as typed messages."""

import random
import re

import pytest

import damask_ai
from damask_ai.fastcore.carcassonne import rules
from damask_ai.game import Game, history_of
from damask_ai.games.carcassonne import GAME
from damask_ai.games.history import History
from damask_ai.games.loading import read_history
from damask_ai.v1 import carcassonne_pb2 as pb
from tests.command import ROOT
from tests.games.carcassonne.playing import INNS, SET_UPS, TRADERS, played, random_history
from tests.server.spoiling import spoil, spoil_text
from tests.shared import scaled

TYPED = GAME.typed_messages()
REPLY_ONLY = ("bag", "features", "spaces", "kinds")
TABLE = "tiles: G 0 -1 r1, U 1 0 r0, U 2 0 r0"


def typed(state, reply_only=True):
    message = pb.CarcassonnePosition()
    TYPED.write_position(History(GAME, state), message)
    for name in () if reply_only else REPLY_ONLY:
        message.ClearField(name)
    return message


def read(*lines):
    return read_history("\n".join(["game: carcassonne", *lines]))


def assert_reads_back(state):
    assert read_history(History(GAME, state).snapshot()).state == state
    assert TYPED.read_position(typed(state), "position").state == state


@pytest.mark.random_games
@pytest.mark.parametrize("seed", range(scaled(len(SET_UPS))))
def test_both_forms_give_the_same_bytes_again(seed):
    states = random_history(seed, **SET_UPS[seed % len(SET_UPS)]).states
    second_tiles = [state for state in states if rules.unpack(state.data).is_second_tile]
    for state in [*states[:3], *states[seed % 11 :: 11], *second_tiles[:4], states[-1]]:
        assert_reads_back(state)


def test_a_builder_still_earns_its_tile_and_a_discard_stays_out():
    moves = "tile E, place 0 -1 r2, pass, tile C, tile U, place 1 0 r0, follower rEW, tile B, place 0 1 r0, pass"
    moves += ", tile U, place 2 0 r0, builder rEW, tile B, place 0 2 r0, pass, tile U, place 3 0 r0"
    history = history_of(played(moves, TRADERS))
    assert "discards: C\n" in history.snapshot()
    again = read_history(f"{history.snapshot()}moves: pass")
    assert again.events()[-1] == "Seat 2's builder earns it a second tile"


def test_a_game_with_its_moves_is_still_written_as_its_moves():
    game = played("tile U, place 1 0 r0")
    assert game.position() == "format: 1\ngame: carcassonne\nplayers: 2\n\nmoves:\n*: tile U\n1: place 1 0 r0\n"


def test_the_example_is_the_table_of_the_game_beside_it():
    table = damask_ai.load(ROOT / "examples/positions/carcassonne-table.txt")
    game = damask_ai.load(ROOT / "examples/positions/carcassonne.txt")
    for _ in range(3):
        game.pop()
    assert (str(table), table.scores, table.legal_actions()) == (str(game), game.scores, game.legal_actions())
    assert [parts["earlier"] for parts in GAME.score_parts(history_of(table).state)] == [2, 3]


def test_tiles_may_come_in_any_order_and_rotation():
    clean = read("tiles: U 1 0 r0, U 2 0 r0", "seat: 1", "pieces: follower f3456 at 2 0")
    loose = read("tiles: u at +2 0 2", "tiles: U 1 0 R0, D 0 0 r0", "seat: 1", "pieces: meeple on f0 2 0")
    assert loose.state == clean.state

    def features(state):
        return sorted((each[:-1], sorted(each.parts)) for each in rules.all_features(state.data))

    state = random_history(1, traders_builders=True).states[240]
    message = typed(state)
    random.Random(1).shuffle(tiles := list(message.tiles))
    message.ClearField("tiles")
    message.tiles.extend(tiles)
    shuffled = TYPED.read_position(message, "position").state
    assert shuffled != state
    assert (features(shuffled), shuffled.standing()) == (features(state), state.standing())
    assert sorted(shuffled.legal_moves()) == sorted(state.legal_moves())


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["tiles: U 1 0"], "line 2: tiles: 'u 1 0' is not like `K 0 -1 r2`"),
        (["tiles: Z 1 0 r0"], "line 2: tiles: there is no tile 'Z'"),
        (["tiles: IC1 1 0 r0"], "line 2: tiles: tile IC1 needs inns-cathedrals: on"),
        (["tiles: U 1 0 r4"], "line 2: tiles: the tile at 1 0 must have a rotation of 0 to 3"),
        (["tiles: U 0 0 r0"], "line 2: tiles: the tile at 0 0 is the start tile"),
        ([TABLE, "tiles: V 1 0 r0"], "line 3: tiles: there are two tiles at 1 0"),
        ([TABLE, "tiles: U 257 0 r0"], "line 3: tiles: tile U cannot be at 257 0: no chain of tiles joins it"),
        (["tiles: U 1 0 r1"], "line 2: tiles: tile U cannot be at 1 0: its west side would be field, but"),
        (["tiles: U 2 0 r0, U 1 0 r0", "phase: piece"], "no chain of tiles that were laid before the last"),
        ([TABLE, "discards: G"], "line 3: discards: there is one tile G too many: the game has 1"),
        (["tiles: E 0 -1 r2", "drawn: C"], "line 3: drawn: tile C fits nowhere"),
        (["drawn: U", "phase: draw"], "line 2: drawn: a tile is in hand only in the phase place"),
        (["phase: place"], "line 2: phase: a tile is to be placed, so `drawn` must name it"),
        (["phase: piece"], "line 2: phase: no tile but the start tile is laid"),
        (["phase: over"], "line 2: phase: the game is over when no tile is left to draw, and the bag still has 71"),
        (["turn: 3"], "line 2: turn: got 3, but it must be 1 to 2"),
        ([TRADERS, TABLE], "turn: it is required"),
        (["second-tile: yes"], "line 2: second-tile: a second tile needs traders-builders: on"),
        ([TRADERS, "second-tile: yes"], "line 3: second-tile: seat 1's builder is not on the table"),
        (["points: 3"], "line 2: points: the key belongs in a seat's block"),
        (["seat: 3"], "line 2: seat: got 3, but it must be 1 to 2"),
        (["seat: 1", "seat: 1"], "line 3: seat: the block of seat 1 is given twice"),
        (["seat: 1", "points: 3", "city-points: 4"], "line 3: points: got 3, but it must be 4 to 9999, since"),
        (["seat: 1", "wine: 1"], "line 3: wine: the seats have 1 wine in all, but the completed cities gave 0"),
    ],
)
def test_an_impossible_table_is_refused(lines, reason):
    with pytest.raises(damask_ai.PositionError, match=re.escape(reason)):
        read(*lines)


@pytest.mark.parametrize(
    ("keys", "pieces", "reason"),
    [
        ([], "follower cEW", "is not like `follower cN at 0 -1`"),
        ([], "follower r at 5 0", "there is no tile there"),
        ([], "follower r at 0 0", "no piece stands on the start tile"),
        ([], "follower c at 1 0", "tile U has no spot 'c'"),
        ([], "follower r at 1 0, follower f0 at 1 0", "a tile takes only one"),
        ([], "big r at 1 0", "the big follower needs inns-cathedrals: on"),
        ([INNS], "big r at 1 0, big c at 0 -1", "seat 1 has only one big follower"),
        (["followers: 1"], "follower r at 1 0, follower c at 0 -1", "seat 1 has only 1 follower"),
        (["farmers: off"], "follower f0 at 1 0", "farmers are off"),
        (["phase: piece"], "follower r at 2 0", "that is the last tile, which still awaits its piece"),
        (["tiles: E 0 -2 r2"], "follower c at 0 -1", "that city is complete"),
        ([TRADERS], "builder r at 1 0, follower c at 0 -1", "seat 1 has no follower on that road"),
        ([TRADERS], "pig r at 1 0, follower r at 2 0", "a pig stands only on a field"),
    ],
)
def test_an_impossible_piece_is_refused(keys, pieces, reason):
    with pytest.raises(damask_ai.PositionError, match=f"^line 5: pieces: .*{re.escape(reason)}"):
        read(TABLE, "turn: 1", "seat: 1", f"pieces: {pieces}", *keys)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"options": {"followers": 0}}, "options.followers: got 0, but it must be 1 to 7"),
        ({"seats": [{}] * 6}, "seats: a sixth seat needs inns-cathedrals: on"),
        ({"seats": [{}] * 3, "options": {"players": 2}}, "seats[2]: got 3, but it must be 1 to 2"),
        ({"phase": 9}, "phase: 9 is not a known phase"),
        ({"tiles": [{"x": 1}]}, "tiles[0].kind: there is no tile ''"),
        ({"tiles": [{"kind": "U", "x": 1, "rotation": 1}]}, "tiles[0]: tile U cannot be at 1 0: its west side"),
        ({"tiles": [{}] * 115}, "tiles: got 115 items"),
        ({"pieces": [{"spot": "cN"}]}, "pieces[0]: the follower at 0 0 cannot be: its seat is 0"),
        ({"pieces": [{"kind": 7}]}, "pieces[0].kind: 7 is not a known kind of piece"),
        ({"discards": ["C", "C"]}, "discards[1]: there is one tile C too many"),
        ({"seats": [{"goods": {"cloth": 1}}]}, "seats[0].goods.cloth: the seats have 1 cloth"),
    ],
)
def test_a_typed_refusal_names_the_field(fields, reason):
    with pytest.raises(damask_ai.PositionError, match=f"^{re.escape(f'position.{reason}')}"):
        TYPED.read_position(pb.CarcassonnePosition(**fields), "position")


def test_what_only_a_reply_has_is_ignored():
    state = random_history(1).states[40]
    message = typed(state, reply_only=False)
    message.bag.add(kind="Z", count=-1)
    message.seats[0].score, message.seats[0].supply.followers = -5, 99
    assert TYPED.read_position(message, "position").state == state


def spoilt_file(state, rng):
    text = History(GAME, state).snapshot()
    if rng.random() < 0.5:
        return read_history(spoil_text(text.replace(",", " ,"), rng))
    # One number changed, or one item or line lost, more often leaves a position that can be.
    pattern, new = rng.choice([("[0-9]+", str(rng.randrange(5))), (", [^,\n]+", ""), ("\n.+", "")])
    found = rng.choice(list(re.finditer(pattern, text)) or [re.search("$", text)])
    return read_history(text[: found.start()] + new + text[found.end() :])


def spoilt_message(state, rng):
    message = typed(state, reply_only=False)
    for _ in range(rng.choice([1, 1, 2])):
        spoil(message, rng)
    return TYPED.read_position(message, "position")


@pytest.mark.fuzz
@pytest.mark.parametrize("spoilt", [spoilt_file, spoilt_message])
def test_a_spoilt_position_is_refused_or_can_be_played_on(spoilt):
    changed = refused = 0
    for seed in range(scaled(8)):
        rng = random.Random(seed)
        states = random_history(seed, **rng.choice(SET_UPS)).states
        for _ in range(60):
            state = rng.choice(states)
            try:
                history = spoilt(state, rng)
            except (damask_ai.PositionError, damask_ai.IllegalActionError):
                refused += 1
                continue
            if history.state != state:
                changed += 1
                assert_reads_back(history.state)
                game = Game(history, history.streams(seed))
                for bot in ("master:iterations=8", "ismcts:iterations=4"):
                    if not game.is_over:
                        damask_ai.Bot(bot, seed).play_turn(game)
                assert_reads_back(history.state)
                assert read_history(game.record()).state == history.state
    assert min(changed, refused) > scaled(8)
