"""The engine agrees with the twin on moves, odds, scores and views."""

import random
from collections import Counter

import pytest

from damask_ai.game import history_of
from damask_ai.games.asara.pieces import SECTIONS
from damask_ai.testing import check_game
from tests.games.asara.games import in_step, position_of, random_options, spelled
from tests.games.asking import legal, moves_of
from tests.shared import scaled
from tests.twins.asara.views import pool_of, possible_sends

pytestmark = pytest.mark.random_games


def test_other_options_pass_the_checks_of_every_game():
    check_game("asara", games=1, players=3, free_pairs="yes", market_size=12, gold_mix="4 0 2 1", bank_spaces=20)


def assert_same_seats(position, twin):
    for number, seat in enumerate(position.seats, 1):
        assert (seat.coins, spelled(seat.hand)) == (twin.coins[number], "".join(sorted(twin.hands[number])))
        assert sorted(SECTIONS[code].name for code in seat.stock) == sorted(twin.stocks[number])
        assert [[SECTIONS[code].name for code in tower.sections] for tower in seat.towers] == twin.towers[number]
        assert set(spelled(seat.lacks)) == twin.lacks[number]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_moves_odds_scores_and_views_agree(players):
    rng, verbs = random.Random(players), Counter()
    for _ in range(scaled(12)):
        for played, twin in in_step(rng, random_options(rng, players)):
            history = history_of(played)
            assert (played.to_move, legal(played)) == (twin.mover, twin.legal())
            if twin.mover == 0:
                weights = history.state.chance_weights()
                assert {history.game_type.notation(draw): weights[draw] for draw in weights} == Counter(twin.draws())
            else:
                assert history.game_type.score_parts(history.state) == [twin.score(seat) for seat in twin.seats]
                assert_same_seats(position_of(played), twin)
        assert played.winners == twin.winners()
        verbs.update(move.split()[0] for move in moves_of(played))
        for seat in twin.seats:
            view = played.view(seat)
            assert (moves_of(view), view.scores) == (twin.views[seat], played.scores)
    assert len(verbs) == 9


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_view_allows_a_hidden_hand_exactly_what_it_might_send(players):
    rng = random.Random(players)
    for free_pairs in ("no", "yes"):
        for played, twin in in_step(rng, {"players": players, "free_pairs": free_pairs}):
            if twin.phase == "send" and twin.turn != 1 and rng.random() < 0.15:
                view = played.view(1)
                assert legal(view) == possible_sends(twin, 1)
                assert position_of(view).unseen == [pool_of(twin, 1)[colour] for colour in "ABCDE"]
