"""The tree follows what the searching seat sees, the cuts lose nothing, and weak levels forget."""

import math
import random
import subprocess
import sys
from collections import Counter

import pytest

import damask_ai
from damask_ai.bots.networks import network_for
from damask_ai.fastcore.shamash.rules import UNKNOWN_CARD, Kind, decode, unpack
from damask_ai.game import history_of
from damask_ai.search import threads
from damask_ai.search.ismcts import Search, StopFlag
from tests.command import ROOT
from tests.games.shamash.games import IN_ORDER, PLAIN_DRAFT, game, in_step, random_options
from tests.twins.shamash.game import TABLE


def search_action(played, text):
    history = history_of(played)
    steps = list(history.parse(text))
    return next(action for action in history.state.search_actions() if history.state.unfold(action) == steps)


def grown(played, action, learned):
    history = history_of(played)
    network = network_for(history.game_type, history.state) if learned else None
    search = Search(
        history.movers_view(),
        1,
        select="puct" if network else "ucb",
        exploration=50,
        memory=1 << 24,
        network=network,
        actions=[action],
    )
    threads.run(search, 6000, math.inf, 1, StopFlag())
    return search


@pytest.mark.parametrize("learned", [False, True])
def test_a_peek_splits_the_tree_by_the_card_seen(learned):
    played = game(IN_ORDER, "flip 8 9, take 9, take 1")
    peek = search_action(played, "peek 5")
    search = grown(played, peek, learned)
    outcomes = [sum(search.branches(peek, [seen]).values()) for seen in search.branches(peek)]
    assert len(outcomes) == 8  # All but cards 1, 8 and 9.
    assert all(visits == pytest.approx(750, abs=110) for visits in outcomes)


@pytest.mark.parametrize("learned", [False, True])
def test_the_opponents_hidden_choices_are_one_edge(learned):
    played = game(IN_ORDER, "flip 8 9, take 9, peek 10, take 1, take 2, peek 0, take 3")
    swap = search_action(played, "swap-table 5 10")
    search = grown(played, swap, learned)
    replies = {decode(key): key for key in search.branches(swap)}
    gives = [(move.first, move.second) for move in replies if move.kind == Kind.SWAP_HAND]
    assert gives == [(slot, UNKNOWN_CARD) for slot in (0, 4, 5, 8)]
    # Its peek shows the searcher nothing, so its take comes straight after; its flip shows two of six cards.
    peek, flip = replies[Kind.PEEK, 5, 0, False], replies[Kind.FLIP, 0, 4, False]
    assert {decode(key).kind for key in search.branches(swap, [peek])} == {Kind.TAKE}
    assert learned or len(search.branches(swap, [flip])) > 12


def test_a_plan_stops_at_what_it_must_first_see():
    for plan in damask_ai.Bot("ismcts:iterations=500", seed=1).suggest(game(IN_ORDER), top=20):
        view = game(IN_ORDER).view(1)
        for action in plan.actions:
            view.push(action)
        assert view.to_move == damask_ai.CHANCE


def outcome(state):
    """All that matters of a true state, whatever the order of the open slots and whoever has seen what."""
    position = unpack(state.data)
    return tuple(position.slots[slot][0] for slot in (0, 5, 10)), tuple(map(tuple, position.hands))


def plies_from(state):
    for move in state.legal_moves():
        following = state.after(move)
        yield from plies_from(following) if unpack(following.data).chosen else [following]


def test_once_every_card_is_known_the_search_reaches_every_legal_arrangement():
    played = game(IN_ORDER, "flip 0 5, take 1, flip 9 10, take 2, flip 7 8, take 3, flip 4 6, take 4")
    state = history_of(played).state
    assert {outcome(state.play(action)) for action in state.search_actions()} == set(map(outcome, plies_from(state)))


@pytest.mark.parametrize("bot", ["greedy", "ismcts:iterations=3000", "expert"])
def test_a_bot_takes_the_shamash_when_it_wins(bot):
    played = game("deal 0 10 8 1 2 5 7 3 4 9 6", PLAIN_DRAFT, "play 10, play 7, play 1, play 3")
    assert str(damask_ai.Bot(bot, seed=1).choose(played)) == "play 8"


def test_a_level_plays_by_an_owners_values():
    def first_take(rich_card):
        rows = [f"1 {7 * (card == rich_card)} {7 * (card == rich_card)} 1 total == 8 1" for card in range(len(TABLE))]
        played = game(IN_ORDER, "flip 3 4", keys=f"cards: {', '.join(rows)}")
        return str(damask_ai.Bot("expert", seed=1).choose(played))

    assert (first_take(3), first_take(4)) == ("take 3", "take 4")


def test_forgetting_spares_what_is_in_sight_and_grows_with_time():
    played = game(IN_ORDER, "peek 0, take 1, flip 3 5, take 2, peek 10, take 6, peek 0, take 7")
    view, remembered = history_of(played).movers_view(), Counter()
    assert view.forget(0, 1) == view
    for seed in range(1000):
        position = unpack(view.forget(0.2, seed).data)
        assert (position.hands[0], position.slots[3], position.slots[5]) == ([1, 6], [3], [5])
        remembered.update(slot for slot in (0, 10) if position.slots[slot] == [slot])
    # Seen four and two turns ago. A lost card is still guessed right about one time in six.
    assert remembered[0] / 1000 == pytest.approx(0.8**4 + (1 - 0.8**4) / 6.4, abs=0.05)
    assert remembered[10] / 1000 == pytest.approx(0.8**2 + (1 - 0.8**2) / 6.6, abs=0.05)


@pytest.mark.random_games
def test_a_forgetful_view_could_be_true_and_has_the_same_actions():
    rng = random.Random(1)
    for _ in range(30):
        for played, twin in in_step(rng, random_options(rng)):
            if twin.mover:
                view = history_of(played).movers_view()
                blurred = view.forget(0.5, rng.getrandbits(32))
                assert (blurred.legal_moves(), blurred.search_actions()) == (view.legal_moves(), view.search_actions())
                assert blurred.determinize(1).hide(view.mover) == blurred


def test_the_bench_plays_a_match():
    command = [sys.executable, "-m", "bench.games", "shamash", "greedy", "--games", "2"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert "shamash, 2 players: 2 games in 1 deal" in result.stdout, result.stderr
