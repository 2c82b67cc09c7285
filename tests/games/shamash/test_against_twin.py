"""The engine agrees with the twin on moves, scores, views and odds."""

import math
import random
from collections import Counter

import pytest

from damask_ai.fastcore.shamash.rules import unpack
from damask_ai.game import history_of
from damask_ai.testing import check_game
from tests.games.asking import listed, moves_of
from tests.games.shamash.games import in_step, random_options
from tests.twins.shamash.beliefs import beliefs_after

pytestmark = pytest.mark.random_games
SAMPLES = 1000


@pytest.mark.parametrize("options", [{}, {"swap_facing": "keep", "lighting_first": 2, "shamash_needs_eight": "off"}])
def test_it_passes_the_checks_of_every_game(options):
    check_game("shamash", **options)


def test_moves_scores_and_views_agree():
    rng = random.Random(1)
    for _ in range(150):
        for played, twin in in_step(rng, random_options(rng)):
            assert (played.to_move, listed(played)) == (twin.mover, twin.legal)
            if twin.mover != 0:
                history = history_of(played)
                assert history.game_type.score_parts(history.state) == [twin.score(1), twin.score(2)]
        for seat in (1, 2):
            view = played.view(seat)
            assert moves_of(view) == twin.views[seat]
            assert (view.scores, view.winners) == (played.scores, played.winners)
            assert moves_of(view.view(3 - seat)) == twin.views[0]


def test_a_view_of_the_other_seats_view_is_the_same_at_once_and_move_by_move():
    rng = random.Random(2)
    for _ in range(20):
        *_, (played, _) = in_step(rng, random_options(rng))
        own = history_of(played).view(0)
        onlookers, places = own.aligned_view(1)
        for state, place in zip(own.states, places, strict=True):
            assert state.hide(1) == onlookers.states[place]


def late_views(seed, count):
    """A seat's view at the end of each late ply, with the twin's beliefs."""
    rng = random.Random(seed)
    for _ in range(count):
        options, seat = random_options(rng), rng.choice([1, 2])
        for played, twin in in_step(rng, options):
            position = unpack(history_of(played).state.data)
            if len(position.plies) >= 8 and not position.chosen:
                yield played.view(seat), seat, beliefs_after(twin.views[seat][11:], seat, options["lighting_first"])


def test_a_view_allows_exactly_what_fits_and_weighs_its_sightings():
    for view, seat, beliefs in late_views(3, 25):
        state = history_of(view).state
        position = unpack(state.data)
        occupied = [slot for slot, cards in enumerate(position.slots) if cards]
        assert [position.slots[slot] for slot in occupied] == [sorted(beliefs.odds(slot)) for slot in occupied]
        assert position.hands[2 - seat] == sorted(card for card, odds in beliefs.odds("hand").items() if odds == 1)
        if view.to_move == 3 - seat and len(position.plies) >= 16:
            assert listed(view) == [f"play {card}" for card in sorted(beliefs.odds("hand"))]
        if "flip" in listed(view):
            view.push("flip 5 10")
            weights = history_of(view).state.chance_weights()
            odds = beliefs.odds(5)
            assert listed(view) == [f"see {card}" for card in sorted(odds)]
            assert [each / sum(weights.values()) for each in weights.values()] == pytest.approx(
                [float(odds[card]) for card in sorted(odds)]
            )


def test_determinizations_have_the_exact_odds():
    ambiguous = [each for each in late_views(4, 25) if len(set(each[2].worlds.values())) > 1]
    assert len(ambiguous) >= 25
    for view, seat, beliefs in random.Random(5).sample(ambiguous, 25):
        state, counts = history_of(view).state, Counter()
        for seed in range(SAMPLES):
            sample = state.determinize(seed)
            position = unpack(sample.data)
            counts.update((slot, position.slots[slot][0]) for slot in (0, 5, 10))
            counts.update(("hand", card) for card in position.hands[2 - seat])
            assert seed % 50 or sample.hide(seat - 1) == state
        odds = {(place, card): odds for place in (0, 5, 10, "hand") for card, odds in beliefs.odds(place).items()}
        assert counts.keys() <= odds.keys()
        for key, chance in odds.items():
            assert abs(counts[key] / SAMPLES - chance) <= 4.5 * math.sqrt(chance * (1 - chance) / SAMPLES), key
