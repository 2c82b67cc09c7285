"""`Game.sample`, and the pickling of a game."""

import copy
import pickle
import random
import subprocess
import sys
from collections import Counter

import pytest

import damask_ai
from damask_ai.game import history_of
from damask_ai.games.registry import BUILT_IN, game_names
from damask_ai.games.sampling import search_true_moves
from damask_ai.seeds import derive_seed
from tests.games import lookalikes
from tests.games.playing import random_game, seat_counts


def played_on(game, length=30):
    rng = random.Random(1)
    for _ in range(length):
        if not game.is_over:
            game.push(rng.choice(game.legal_actions()))
    return game


def moments(name, players, count):
    """Of one random game, with draws awaited among them, and the end."""
    history = history_of(random_game(name, players, seed=players))
    rng, length = random.Random(1), len(history.moves)
    for cut in [length, *sorted(rng.sample(range(length), min(count, length)), reverse=True)]:
        history.truncate(cut)
        yield damask_ai.read(history.record())


@pytest.mark.parametrize("name", game_names())
def test_a_sample_is_a_working_game_that_ends_in_a_determinization_of_the_view(name):
    for players in {seat_counts(name)[0], seat_counts(name)[:4][-1]}:
        for seed, game in enumerate(moments(name, players, 60 if name == "shamash" else 8)):
            seat = seed % players + 1
            view = game.view(seat)
            sample = view.sample(seed)
            assert history_of(view).state.determinize(derive_seed(seed, "sample")) in history_of(sample).states
            assert sample.to_move != damask_ai.CHANCE
            if game.to_move != damask_ai.CHANCE:
                assert sample.view(seat).snapshot() == view.snapshot()
            played_on(sample, 5)
            assert damask_ai.read(sample.record(), deal=True).snapshot() == sample.snapshot()
            for each in range(1, players + 1):
                assert damask_ai.read(sample.view(each).record()).to_move == sample.to_move
            if name in BUILT_IN:
                assert str(damask_ai.from_dict(name, sample.to_dict())) == str(sample)


@pytest.mark.parametrize("pair", [lookalikes.SHAMASH, lookalikes.ASARA], ids=["shamash", "asara"])
def test_games_that_look_alike_give_the_same_sample(pair):
    def sample(text, seed):
        return played_on(damask_ai.read(text).view(pair.seat).sample(seed)).record()

    first, second = pair.alike
    assert sample(first, 1) == sample(second, 1) != sample(first, 2)


def test_an_onlookers_view_and_one_that_awaits_a_sight_can_be_sampled():
    onlooker = damask_ai.read(lookalikes.SHAMASH.alike[0]).view(1).view(2)
    assert onlooker.sample(1).view(1).view(2).record() == onlooker.record()
    waiting = damask_ai.read("game: shamash\nviewer: 1\nmoves:\ndeal ? ? ? ? ? ? ? ? ? ? ?\ntake 3")
    assert waiting.to_move == damask_ai.CHANCE
    assert waiting.sample(1).view(1).record().startswith(waiting.record())


def test_a_search_for_true_moves_serves_a_game_whose_true_states_refuse_unknown_pieces():
    seen = history_of(random_game("asara", 2, seed=1, length=12).view(1))
    whole = history_of(damask_ai.read("game: asara"))
    for move in search_true_moves(seen, whole.state, seen.state.determinize(1), 1):
        whole.append(move)
    assert whole.view(0).record() == seen.record()


@pytest.mark.parametrize("name", ["damask", "carcassonne", "silk", "asara"])
def test_a_sample_of_a_whole_game_keeps_all_but_the_draws_to_come(name):
    game = damask_ai.read(random_game(name, 2, seed=1, length=9, names=["Ann", "Bob"]).record(), deal=True, seed=5)
    assert game.sample(5).record() == game.record()
    futures = [played_on(each, 80).record() for each in (game.sample(5), game.sample(5), copy.copy(game), game)]
    assert futures[0] == futures[1] != futures[2] == futures[3]


def test_samples_deal_each_hidden_card_equally_often():
    view = damask_ai.new_game("shamash", seed=1, names=["Ann", "Bob"]).view(1)
    samples = [view.sample(seed) for seed in range(1100)]
    counts = Counter(history_of(sample).moves[0] for sample in samples)
    assert len(counts) == 11
    assert 65 < min(counts.values()) <= max(counts.values()) < 135
    assert samples[0].names == ["Ann", "Bob"]


@pytest.mark.parametrize("name", game_names())
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_clone_keeps_the_names_the_draws_and_the_undo(name, clone):
    players = seat_counts(name)[:4][-1]
    game = random_game(name, players, seed=1, length=12, names=[f"P #{seat}, é" for seat in range(players)])
    twin = clone(game)
    assert clone(game.view(2)).record() == game.view(2).record()
    assert played_on(clone(game)).record() == played_on(copy.copy(game)).record()
    assert [twin.pop() for _ in range(12)] == [game.pop() for _ in range(12)]
    assert played_on(twin).record() == played_on(game).record()


def test_a_pickle_plays_on_alike_in_another_process():
    game = random_game("silk", 2, seed=1, length=5)
    script = "import pickle, sys, damask_ai; game = pickle.load(sys.stdin.buffer); damask_ai.Bot('greedy', 1).play_turn(game); print(game.record(), end='')"  # noqa: E501
    printed = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(game))
    damask_ai.Bot("greedy", 1).play_turn(game)
    assert printed.decode() == game.record()


def test_a_damaged_pickle_is_refused_by_the_reader():
    pickled = pickle.dumps(damask_ai.new_game(seed=1))
    with pytest.raises(damask_ai.PositionError, match="players: got 9"):
        pickle.loads(pickled.replace(b"players: 2", b"players: 9"))
