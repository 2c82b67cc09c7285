from types import SimpleNamespace

import pytest

from damask_ai.arena.running.executor import Executor
from damask_ai.games.loading import start_history
from damask_ai.games.registry import find_game_type
from damask_ai.search.evaluation.weights import read_arrays, weights_in
from damask_ai.training import gate
from damask_ai.training.recipe import Recipe

SHIPPED = find_game_type("damask").weights
START = start_history("damask", {}).state


def run_gate(monkeypatch, shares, options, score_lead=0):
    """The verdict if the new weights take these shares, by the number of players; and the games of each number."""
    played = {}

    def play_match(*_, games, options, **__):
        players = int(options["players"])
        played[players] = games
        even = 1 / max(players, 2)
        return SimpleNamespace(
            players=players, games=games, share=shares.get(players, even), even_share=even, score_lead=score_lead
        )

    monkeypatch.setattr(gate, "play_match", play_match)
    weights = weights_in(read_arrays(SHIPPED), SHIPPED, "damask", START)
    return gate.gate(Recipe("damask", 500, 1, options), START, weights, SHIPPED, 1, Executor()), played


def test_the_gate_plays_the_mix_of_self_play(monkeypatch):
    verdict, played = run_gate(monkeypatch, {}, {})
    assert played == pytest.approx({1: 400, 2: 420, 3: 90, 4: 90}, abs=40)
    assert verdict == (0.5, True)


@pytest.mark.parametrize(("shares", "passes"), [({2: 0.52, 4: 0.05}, False), ({2: 0.52, 4: 0.22}, True)])
def test_each_number_of_players_counts_by_its_games(monkeypatch, shares, passes):
    assert run_gate(monkeypatch, shares, {})[0][1] is passes


def test_a_run_for_one_number_of_players_is_gated_on_that_alone(monkeypatch):
    assert run_gate(monkeypatch, {3: 0.3}, {"players": "3"}) == ((pytest.approx(0.5 + 0.3 - 1 / 3), False), {3: 1000})


def test_alone_the_score_decides(monkeypatch):
    assert run_gate(monkeypatch, {1: 0.6}, {"players": "1"}, score_lead=-1)[0][1] is False


@pytest.mark.parametrize("game", ["asara", "carcassonne", "shamash", "silk"])
def test_the_games_are_shared_out_in_one_match_for_each_number_of_players(game):
    matches = gate.gate_matches(Recipe(game, 500, 1))
    seats = [start_history(game, dict(options)).state.seat_count for options, _ in matches]
    assert seats == sorted(set(seats))
    assert sum(games for _, games in matches) == 1000
