"""A bot learns nothing that its seat may not know, and has no hold on the deal."""

from collections import Counter

import pytest

import damask_ai
from damask_ai.bots.catalogue import FAIR_BOTS
from damask_ai.fastcore.damask.rules import unpack
from damask_ai.game import history_of
from tests.command import ROOT

MIDGAME = (ROOT / "examples/positions/midgame.txt").read_text()


def with_rivals_favours(favours):
    return damask_ai.read(MIDGAME.replace("favours: ?", f"favours: {favours}"))


@pytest.mark.parametrize("name", FAIR_BOTS)
def test_hidden_favours_do_not_change_a_suggestion(name):
    games = [with_rivals_favours(favours) for favours in ("Y, D, square", "K, K, fleur", "?, ?, ?")]
    first, *others = [damask_ai.Bot(f"{name}:iterations=500", seed=3).suggest(game) for game in games]
    assert others == [first, first]
    assert damask_ai.Bot(f"{name}:iterations=500", seed=3).suggest(with_rivals_favours("?, ?")) != first


def test_determinizations_fit_the_view_and_are_uniform_over_the_unseen():
    text = MIDGAME.replace("favours: ?", "favours: ?, ?").replace("coins: 4", "favours: K, R")
    view = history_of(damask_ai.read(f"favour-discards: K, shield, shield, Y\n{text}")).state
    unseen = [0, 1, 2, 2, 1, 2, 2, 2, 0, 2]
    samples, hands = 6000, Counter()
    for seed in range(samples):
        sample = view.determinize(seed)
        assert sample.hide(0) == view
        hands[tuple(unpack(sample.data).seats[1].favours)] += 1
    pile = [kind for kind, count in enumerate(unseen) for _ in range(count)]
    pairs = Counter((a, b) for index, a in enumerate(pile) for b in pile[index + 1 :])
    assert hands.keys() == pairs.keys()
    expected = {hand: samples * count / pairs.total() for hand, count in pairs.items()}
    chi_squared = sum((hands[hand] - mean) ** 2 / mean for hand, mean in expected.items())
    # The 99.9th percentile for 33 degrees of freedom.
    assert len(pairs) == 34
    assert chi_squared < 63.9


def play(spec, seed):
    game = damask_ai.new_game(seed=11)
    bot, actions = damask_ai.Bot(spec, seed=seed), []
    while not game.is_over:
        actions += bot.play_turn(game)
    return game, actions


@pytest.mark.parametrize("spec", ["random", "greedy", "ismcts:iterations=50"])
def test_the_deal_depends_on_the_actions_and_not_on_who_chose_them(spec):
    game, actions = play(spec, seed=11)
    replay = damask_ai.new_game(seed=11)
    for action in actions:
        replay.push(action)
    assert replay.record() == game.record()


def test_each_source_of_chance_has_its_own_stream():
    def draws(game, kind):
        return [
            move
            for move in game.record().replace("\n*: ", ", ").replace("\n", ", ").split(", ")
            if move.startswith(kind)
        ]

    text = MIDGAME.replace("favours: ?", "overstock: K").replace("to-spoke: 6", "to-spoke: 1")
    plain, busy = (damask_ai.read(text, deal=True, seed=5) for _ in range(2))
    for action in ("take 1 cw", "end"):
        plain.push(action)
    for action in ("take 1 cw", "steal K from 2", "end"):
        busy.push(action)
    assert draws(busy, "favour ") != draws(plain, "favour ")
    assert draws(busy, "cube") == draws(plain, "cube") != []
