"""Notation, options, and what is said of a move that is refused."""

import pytest

import damask_ai
from damask_ai import IllegalActionError, PositionError
from damask_ai.games.gamefile import tidy
from damask_ai.games.silk import moves, notation
from tests.command import ROOT
from tests.games.asking import after
from tests.games.silk.playing import CAMP, LAYOUT, counts, played, table

EXAMPLE = (ROOT / "examples/positions/silk.txt").read_text()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("WALL B2 North", "wall b1 s"),
        ("wall b2w", "wall a2 e"),
        ("nursery b2", "nursery +b2"),
        ("nursery+ G 3", "nursery +g3"),
        ("use 5 as 5", "use 5"),
        ("use5as3", "use 5 as 3"),
        ("Move  Ōkami west", "move ookami w"),
        ("push 2e", "push 2 e"),
        ("roll 5 3", "roll 5, roll 3"),
        ("tile D normal l", "tile dry, tile normal, tile leafy"),
    ],
)
def test_a_move_may_be_typed_loosely(typed, meant):
    assert ", ".join(map(notation.write, notation.parse(tidy(typed)))) == meant


def test_every_numbered_action_reads_back():
    assert [notation.parse(notation.write(code)) for code in moves.NUMBERS] == [(code,) for code in moves.NUMBERS]
    texts = list(map(notation.write, moves.NUMBERS))
    firsts = {0: "use 1", 36: "skip", 37: "rescue", 38: "move shepherd n", 50: "bump n", 54: "push 1 n", 70: "worm a1"}
    firsts |= {100: "graze a1", 130: "regrow a1", 160: "shepherd a1", 190: "mastiff a1", 220: "nursery +b1"}
    firsts |= {258: "wall a1 e", 283: "wall a1 s", 306: "wall f4 s"}
    assert ({number: texts[number] for number in firsts}, len(texts)) == (firsts, 307)


def test_a_file_reads_the_same_as_a_word_processor_saves_it(tmp_path):
    path = tmp_path / "game.txt"
    path.write_bytes(EXAMPLE.upper().replace(" ", "\N{NO-BREAK SPACE}").replace("\n", " \r\n").encode("utf-16"))
    assert damask_ai.load(path).record() == damask_ai.read(EXAMPLE).record()


def test_options_are_written_back_and_take_effect():
    options = ["players: 3", "pasture-values: 2, 4, 7", "marker-points: 1, 2, 3, 0", "start-points: 5"]
    options += ["dice-wrap: no", "graze-pays: owners", "round-limit: 9"]
    game = played("", *options)
    assert game.record().splitlines()[2:] == options
    assert counts(game, "points") == [5, 5, 5]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("players: 5", "must be 2 to 4"),
        ("pasture-values: 1, 2", "must list 3"),
        ("pasture-values: 0, 2, 3", "must be 1 to 9"),
        ("marker-points: 10, 5, 10, 21", "must be 0 to 20"),
        ("graze-pays: all", "mover or owners"),
        ("round-limit: 0", "must be 1 to 250"),
        ("dice-warp: no", "did you mean dice-wrap"),
    ],
)
def test_a_bad_option_is_refused_at_its_line(line, reason):
    with pytest.raises(PositionError, match=f"line 2: .*{reason}"):
        played("", line)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("tile dry", "the den is to be laid, as in `den a1`"),
        ("den f1", "no tile f1; it ends at e4"),
        ("den z9", "no board has a tile 'z9'"),
        ("den a1, tile l l l l l l l l", "all 7 leafy tiles are laid"),
        (f"{LAYOUT}, worm b1", "go on dry pasture"),
        (f"{LAYOUT}, worm a1, worm a1, worm a1, worm a1", "a1 has 3 worms"),
        (f"{LAYOUT}, gaze a1", "did you mean graze"),
        (f"{LAYOUT}, worm a1 worm a1", "put commas between moves"),
        (f"{CAMP}, shepherd a1", "a1 has 3 worms, but it must be empty"),
        (f"{CAMP}, mastiff c3", "the Ookami is on c3"),
        (f"{CAMP}, nursery +a1", r"\+a1 is no such corner"),
        (f"{CAMP}, nursery +c5", "touches no tile with a worm of seat 2"),
        (f"{CAMP}, nursery +b2, nursery +b1", r"nursery at \+b2, and nurseries stand at least two sides apart"),
        (f"{CAMP}, mastiff b1, mastiff c1, mastiff d1", "seat 2 has already placed its mastiff"),
        (f"{CAMP}, nursery +b2, mastiff c1, nursery +e2", "already built its first nursery"),
    ],
)
def test_an_illegal_move_in_a_file_is_refused_with_its_line_and_rule(text, reason):
    with pytest.raises(IllegalActionError, match=f"line 3: moves: .*{reason}"):
        played(text)


ALL_FOUR = {"nurseries": ("+b2 +a4 +d5 +c3", "+e2")}


@pytest.mark.parametrize(
    ("setting", "text", "reason"),
    [
        ({}, "roll 3", "seat 1 is to place a worm before rolling"),
        ({}, "worm e1", "e1 has no worm of seat 1, and touches none of its nurseries"),
        ({}, "worm a1, roll 7", "write it like `roll 5`"),
        ({"dice": (5, 2)}, "use 3", "no unused die shows 3; seat 1 is to use a 5 and a 2"),
        ({"dice": (5, 2)}, "use 5 as 3", "costs 2 points, and seat 1 has 0"),
        ({"dice": (5, 2)}, "use 5", "no way to graze"),
        ({"dice": (5, 2)}, "skip", "must be used if it can be"),
        ({"dice": (5, 2)}, "move shepherd n", "is to use a 5 and a 2, as in `use 2`"),
        ({"face": 1}, "rescue", "only with an empty supply"),
        ({"face": 1, "supply": (0, 15)}, "worm a1", "no worm in its supply"),
        ({"face": 2}, "move ookami n", "is to move the shepherd or the mastiff"),
        ({"face": 2}, "move shepherd w", "seat 2's shepherd is on e4, and seat 1's shepherd cannot bump it"),
        ({"face": 2, "walls": ["b3 s"]}, "move mastiff n", "a wall is north of b4"),
        ({"face": 2, "walls": ["a4 e", "b4 e", "b3 s"], "mastiff2": "b1"}, "move shepherd e", "no way to step"),
        ({"face": 2, "ookami": "c4"}, "move shepherd e, bump e, bump w", "on b4 has already stepped"),
        ({"face": 3}, "wall a1 n", "never on the rim"),
        ({"face": 3}, "wall e1 e", "never on the rim"),
        ({"face": 3}, "wall f1 s", "no tile f1"),
        ({"face": 3}, "wall d1 e", "neither end has a nursery of seat 1"),
        ({"face": 3, "walls": ["a1 e"]}, "wall b1 w", "already a wall"),
        ({"face": 4}, "nursery +d4", "touches no tile with the shepherd"),
        ({"face": 4, "barren": "a1"}, "regrow a1", "all 4 nurseries"),
        ({"face": 4, "barren": "a1", **ALL_FOUR}, "nursery +f4", "already built all its nurseries"),
        ({"face": 4, "barren": "a1", **ALL_FOUR}, "regrow b1", "b1 is not barren"),
        ({"face": 4, "barren": "a1 e1", **ALL_FOUR}, "regrow e1", "no nursery of seat 1 touches e1"),
        ({"face": 4, "barren": "a1 a4", **ALL_FOUR}, "regrow a4", "seat 1's shepherd is on a4"),
        ({"face": 5, "worms": {"a1": "1", "b1": "1"}, "barren": "b1"}, "graze b1", "b1 is barren"),
        ({"face": 5, "worms": {"a1": "1", "b1": "2"}}, "graze b1", "seat 1 has no worm on b1"),
        ({"face": 5, "worms": {"a3": "1"}}, "graze a3, push 2 n", "no worm of seat 2 is waiting"),
        ({"face": 5, "worms": {"a3": "1"}}, "graze a3, push 1 s", "no room: seat 1's shepherd is on a4"),
        ({"face": 5, "worms": {"a3": "1"}}, "graze a3, push 5 s", "there is no seat 5"),
    ],
)
def test_an_illegal_action_is_refused_with_its_rule(setting, text, reason):
    with pytest.raises(IllegalActionError, match=reason):
        after(table(**setting), text)
