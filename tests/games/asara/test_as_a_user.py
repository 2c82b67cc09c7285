"""The game through the commands, the service, the arena and the adapters, and in words and pictures."""

import json
import re
from xml.etree import ElementTree

import pytest

import damask_ai
from damask_ai.game import history_of
from damask_ai.v1 import engine_pb2 as pb
from tests.command import ROOT, complaint, output
from tests.games.asara.arranging import arranged
from tests.games.asara.games import game
from tests.games.asking import after, legal

EXAMPLE = ROOT / "examples/positions/asara.txt"
POSITION = pb.Position(text=EXAMPLE.read_text())


def test_the_service_says_which_values_are_assumed(engine):
    listed = next(each for each in engine.ListGames(pb.ListGamesRequest()).games if each.name == "asara")
    assert "assumed" in listed.summary
    assert [option.name for option in listed.options if "assumed" in option.summary] == ["bank-spaces", "gold-mix"]


def test_the_service_advises_and_referees_a_view(engine):
    listed = [action.text for action in engine.ListActions(pb.ListActionsRequest(position=POSITION)).actions]
    plan = engine.SuggestMoves(pb.SuggestMovesRequest(position=POSITION, bot="club", seed=1)).suggestions[0]
    assert plan.actions[0].text in listed
    applied = engine.ApplyActions(pb.ApplyActionsRequest(position=POSITION, actions=plan.actions))
    theirs = damask_ai.read(applied.position.text)
    assert legal(theirs, "send coffer") == ["send coffer ?"]
    with pytest.raises(damask_ai.NoDecisionError, match="its hand is not known"):
        damask_ai.Bot("club").suggest(theirs)


def test_the_service_plays_a_whole_game_with_an_owners_values(engine):
    options = {"players": "3", "bank-spaces": "15, 5", "gold-mix": "1 2 2 1"}
    reply, told = engine.NewGame(pb.NewGameRequest(game="asara", options=options, seed=1)), []
    while not told or not told[-1].startswith("The game is over"):
        reply = engine.PlayTurn(pb.PlayTurnRequest(position=reply.position, bot="casual", seed=1, deal=True))
        told += [event.words for event in reply.events]
    assert [words[:6] for words in told if " ends: " in words] == [f"Year {year}" for year in (1, 2, 3, 4)]
    assert set(re.findall(r"cash (\d+)", reply.position.text)) == {"15", "5"}


def test_the_commands_show_and_review_a_view_and_refuse_a_bad_one(tmp_path):
    assert "hand    ? ? ? ? ?; face down ? ? ?; lacks D" in output("show", EXAMPLE)
    assert "turn" in output("review", EXAMPLE, "--bot", "club", "--seed", 1).lower()
    (tmp_path / "bad.txt").write_text(EXAMPLE.read_text() + "send caliph A, send circle D\n")
    assert re.search("line 21: .*has no D this year", complaint("suggest", tmp_path / "bad.txt"))


@pytest.mark.parametrize(("first", "second", "players"), [("greedy", "random", 2), ("club", "greedy", 4)])
def test_the_stronger_bot_wins_a_match(first, second, players):
    arguments = ["--game", "asara", "--players", players, "--games", 8, "--seed", 1, "--jobs", 1, "--json"]
    assert json.loads(output("match", first, second, *arguments))["share"] >= 0.75


def test_an_actions_number_never_changes():
    def numbers(played):
        history = history_of(played)
        assert history.game_type.action_space(history.states[0]) == 717
        moves = history.state.legal_moves()
        return dict(
            zip(
                map(history.game_type.notation, moves),
                history.game_type.action_numbers(history.state, moves),
                strict=True,
            )
        )

    assert numbers(game("AAAAAAAAA BBBBBBBBB")).items() >= {"send bases A": 0, "send coffer A": 40}.items()
    assert numbers(game("AAAAAAAAA BBBBBBBBB", "send bank A, cash 8"))["send bank B B"] == 45 + 5 * 15 + 5
    assert numbers(game("AAAAAAAAA BBBBBBBBB", "send bank A", keys="bank-spaces: 20 1")) == {
        "cash 1": 190,
        "cash 20": 209,
    }


def test_a_build_in_words():
    played = arranged({"hand": "AA", "stock": "red-base-gold red-turret red-window"}, {"hand": "B"})
    history = history_of(after(played, "send circle A, build 3, found red-base-gold red-turret, add red-window 1"))
    assert history.game_type.plan_words(history.states[:-1], history.moves) == (
        "Send an A to the building circle, then pay 3 to build 3 sections, "
        "then found a red tower with gold on its base, then add a red window to tower 1"
    )
    assert history.game_type.reasons(history.states[:-1], history.moves) == [
        "sets the colour to A, with 1 more in hand",
        "3 prestige for building",
        "+8 for the red prizes, as things stand",
        "+5 for the tallest towers, as things stand",
        "+12 for the most towers, as things stand",
    ]
    assert history.events()[1] == "Seat 1 pays 3 to build 3 sections, for 3 prestige."
    assert "towers  1: red 3*" in str(played)


@pytest.mark.random_games
def test_every_decision_can_be_clicked():
    played, bot = damask_ai.new_game("asara", players=3, seed=1), damask_ai.Bot("greedy", seed=1)
    while not played.is_over:
        bot.play_turn(played)
    history = history_of(played)
    for state, move in zip(history.states, history.moves, strict=False):
        if state.mover >= 0:
            picture = ElementTree.fromstring(history.game_type.svg(state.hide(state.mover)))
            prefixes = tuple(f"{part.get('data-actions')} " for part in picture.iter())
            assert f"{history.game_type.notation(move)} ".startswith(prefixes)
