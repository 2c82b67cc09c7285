"""`master` reads the opponent's choices, from its own view alone. tests/search/test_exact.py has the arithmetic."""

import random
import statistics

import pytest

import damask_ai
from damask_ai.client import Client
from damask_ai.limits import CORES
from tests.command import output
from tests.games.shamash.games import IN_ORDER, game, in_step, random_options

MASTER = "master:iterations=300"


def test_master_expects_a_card_that_the_opponent_chose_to_be_good():
    """Seat 1 has looked at a card and then taken it, or else taken another. One card is worth far more."""
    rows = ", ".join(f"2 {7 * (card == 3)} 1 1 total == 8 1" for card in range(11))

    def suspicion(bot):
        kept, left = (game(IN_ORDER, f"peek 1, take {slot}", keys=f"cards: {rows}") for slot in (1, 2))
        scores = [damask_ai.Bot(f"{bot}:iterations=3000", 1).suggest(each, 1)[0].scores[0] for each in (kept, left)]
        return scores[0] - scores[1]

    assert suspicion("master") > suspicion("expert") + 0.5


def test_the_uncertainty_allows_for_the_luck_of_the_weighted_deals():
    ratios = []
    for deal in range(5):
        played, player = damask_ai.new_game("shamash", seed=deal), damask_ai.Bot("club", 1)
        for _ in range(5):
            player.play_turn(played)
        plans = [damask_ai.Bot("master:iterations=1000", seed).suggest(played, 1)[0] for seed in range(16)]
        spread = statistics.stdev(plan.win_chance for plan in plans)
        ratios.append(spread / statistics.fmean(plan.uncertainty for plan in plans))
    assert 0.5 < statistics.median(ratios) < 1.7


@pytest.mark.parametrize("threads", [1, 2])
def test_odd_moves_leave_a_chance_that_depends_only_on_the_view(threads):
    """Random games have face-up gives and other moves that the search leaves out."""
    rng = random.Random(1)
    for _ in range(3):
        for played, twin in in_step(rng, random_options(rng)):
            if twin.mover:
                bot = damask_ai.Bot(f"master:iterations=60,threads={min(threads, CORES)}", seed=1)
                plans = bot.suggest(played)
                assert 0 <= plans[0].win_chance <= 1
                assert threads > 1 or plans == bot.suggest(damask_ai.read(played.view(played.to_move).record()))


def test_a_remote_master_infers_what_a_local_one_does(server):
    games = [damask_ai.new_game("shamash", seed=2) for _ in range(2)]
    with Client(server.address) as client:
        remote, local = client.bot(MASTER, seed=1), damask_ai.Bot(MASTER, seed=1)
        while not games[0].is_over:
            assert remote.suggest(games[0]) == local.suggest(games[1])
            assert remote.play_turn(games[0]) == local.play_turn(games[1])


def test_a_new_process_can_search_with_observers_for_either_seat():
    """A thread's first iteration finds nothing of an earlier one in its memory."""
    deal = "deal 6 4 3 2 10 1 8 5 7 0 9, take 1, peek, slot 2"
    for moves in (deal, f"{deal}, take 8, flip, slot 5, slot 9, swap-hand"):
        text = f"game: shamash\nmoves: {moves}"
        assert output("suggest", "-", "--bot", "master:iterations=60", stdin=text).startswith("1. ")
