"""Names and a result in a game file."""

import copy
import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import damask_ai
from damask_ai.game import history_of
from damask_ai.games import loading
from damask_ai.games.carcassonne import Carcassonne
from damask_ai.games.option import Option
from damask_ai.games.registry import BUILT_IN
from damask_ai.games.tags import Result
from tests.command import complaint, output
from tests.games.playing import random_game
from tests.games_so_far import MIDGAME, finished

NAMES = ["Zoë McCoy", 'Lee, "J." #2']


def with_line(text, line):
    return f"{line}\n{text}"


@given(names=st.lists(st.text(), min_size=2, max_size=2).filter(any), reason=st.text(min_size=1))
@example(names=["-", " a "], reason="a, b # c")
@example(names=["\u201ca\u201d", "a\nmoves:\n"], reason="\u2028\x1b[0m\x1a")
@example(names=['reason "a', "\\"], reason='"')
def test_any_text_survives_the_round_trip(names, reason):
    game = damask_ai.new_game(seed=1, names=names)
    for result in (None, Result((2,), (), reason)):
        history_of(game).result = result
        for text in (game.record(), game.position()):
            assert text.replace("\n", "").isprintable()
            again = damask_ai.read(text)
            assert (again.names, again.result) == (names, result)


@pytest.mark.parametrize("name", BUILT_IN)
def test_names_are_kept_everywhere_and_change_no_deal(name):
    plain, named = (damask_ai.new_game(name, players=2, seed=5, names=names) for names in (None, NAMES))
    resumed = [damask_ai.read(game.record(), deal=True, seed=6) for game in (plain, named)]
    for one, other in ((plain, named), resumed):
        for _ in range(12):
            action = one.legal_actions()[0]
            one.push(action)
            other.push(action)
        assert history_of(one).moves == history_of(other).moves
    assert (plain.names, "names" in plain.record()) == ([], False)
    for game in (named, named.view(2), copy.copy(named)):
        assert game.names == NAMES
        assert [damask_ai.read(text).names for text in (game.record(), game.position(), game.snapshot())] == [NAMES] * 3
    assert history_of(named).untagged().record() == plain.record()
    assert loading.read_written(named.record()).names == tuple(NAMES)


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("NAMES :  Ann Lee ,\tBob,  # two friends, at home", ["Ann Lee", "Bob"]),
        ("names\uff1a\u201cLee, Ann\u201d, O'Neil: Jr", ["Lee, Ann", "O'Neil: Jr"]),
        ('names: -, "#1"', ["", "#1"]),
        ("names: # none", []),
    ],
)
def test_names_as_people_type_them(line, names):
    assert damask_ai.read(with_line(MIDGAME, line)).names == names


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("names: Ann", "line 1: names: got 1 name, but the game has 2 seats"),
        ("names: Lee, Ann, Bob", "got 3 names"),
        ("names: a, b\nnames: a, b", "line 2: names: the key is given twice"),
        ('names: "Ann, Bob', "badly quoted"),
        ('names: "\\ud800", b', "lone surrogate"),
        (f"names: {'a' * 1001}, b", "longer than the limit of 1,000"),
        (f"names: {'a,' * 100_000}", "more than 16 items"),
        ("result: winners 1", "line 1: result: the game is not over, so either moves are missing"),
        ("result: reason time", "give its winners"),
        ("result: winners 3, reason time", "seats, from 1 to 2"),
        ("result: winners 1 1, reason time", "different seats"),
        ("result: winners 1, scores 4, reason time", "got 1 score"),
        (f"result: winners 1, scores 4 {'9' * 30}, reason time", "beyond the limit"),
        ("result: winners one, reason time", "'one' is not a whole number"),
        ("result: 1-0", "write it like `winners 1, scores 96 70`"),
        ("result: winers 1", "did you mean winners?"),
        ("result: winners 1, winners 2", "twice"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_tags_are_refused(line, message):
    with pytest.raises(damask_ai.PositionError) as refusal:
        damask_ai.read(with_line(MIDGAME, line))
    assert message in str(refusal.value)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_finished_games_result_must_be_true(name):
    game = random_game(name, 2, seed=1)
    scores, winners = (" ".join(map(str, each)) for each in (game.scores, game.winners))
    assert game.result is None
    told = damask_ai.read(with_line(game.record(), f"Result: Scores {scores}"))
    assert told.result == (tuple(game.winners), tuple(game.scores), "")
    assert f"\nresult: winners {winners}, scores {scores}\n" in told.record()
    for text in (told.record(), told.snapshot(), told.view(1).record()):
        assert damask_ai.read(text).result == told.result
    for lie in (f"scores {game.scores[0] + 1} {game.scores[1]}", "winners -", "winners -, reason time"):
        with pytest.raises(damask_ai.PositionError, match=r"line 1: result: got .*, but the game ends with"):
            damask_ai.read(with_line(game.record(), f"result: {lie}"))


def test_a_forfeit_holds_only_where_the_game_stopped():
    game = damask_ai.read(with_line(f"{MIDGAME}moves: take 1 cw", "result: winner 2, reason Ann ran out of time"))
    for each in (game, damask_ai.read(game.record())):
        assert (each.result, each.is_over) == (((2,), (), "Ann ran out of time"), False)
    game.push("end")
    assert (game.result, "result" in game.record()) == (None, False)
    game.pop()
    assert game.result.winners == (2,)


def test_a_game_keeps_an_option_of_its_own_with_a_tags_name(monkeypatch):
    class Heir(Carcassonne):
        options = (*Carcassonne.options, Option("names", "Its own.", "off", choices=("off", "on")))

        def read_position(self, entries):
            values.extend(entry.value for entry in entries)
            return super().read_position([])

    values = []
    monkeypatch.setattr(loading, "find_game_type", lambda name: Heir())
    assert damask_ai.read("game: heir\nnames: ON # a switch").names == []
    assert damask_ai.new_game("heir", names="ON").names == []
    assert values == ["on", "on"]


def test_the_commands_use_the_names():
    text = with_line(MIDGAME, 'names: Ann, "B\\u001b[2Jb"\nresult: winners 1, reason time')
    heading = 'Seat 1 is Ann\nSeat 2 is "B\\u001b[2Jb"\nResult: won by Ann (time)\nDamask,'
    assert output("show", "-", stdin=text).startswith(heading)
    report = json.loads(output("show", "-", "--json", stdin=text))
    assert (report["names"][0], report["result"]) == ("Ann", {"winners": [1], "scores": [], "reason": "time"})
    named = with_line(finished("greedy", "greedy"), "names: Ann, Roberto")
    review = output("review", "-", "--bot", "greedy:iterations=10", stdin=named)
    assert all(part in review for part in (". Ann     ", ". Roberto ", "Seat 2 (Roberto): "))


def test_show_prints_a_snapshot():
    game = random_game("carcassonne", 2, seed=1, length=20)
    assert output("show", "-", "--snapshot", stdin=game.record()) == game.snapshot()
    assert "does not go with" in complaint("show", "-", "--snapshot", "--json", stdin=game.record())
