"""A Python function as the search's evaluator."""

import gc
import itertools
import math
import random
import signal
import threading
import weakref
from collections import Counter

import numpy as np
import pytest

import damask_ai
from damask_ai.game import history_of
from damask_ai.games.registry import BUILT_IN
from tests.bots.test_tree import MIDGAME, under_way


def even(game):
    return [1 / game.players] * game.players


def bot(function, spec="ismcts:iterations=100"):
    return damask_ai.Bot(spec, seed=1, evaluator=function)


@pytest.mark.parametrize("spec", ["ismcts", "master", "pimc", "flat"])
@pytest.mark.parametrize("name", BUILT_IN)
def test_it_is_shown_nothing_that_the_seat_cannot_know_and_cannot_spoil_the_search(name, spec):
    def search(game, meddles):
        shown = []

        def evaluator(leaf):
            assert leaf.to_move
            shown.append(history_of(leaf).state)
            values = [random.Random(shown[-1].data).random()] * leaf.players
            if meddles:
                leaf.push(leaf.legal_actions()[0])
            return np.array(values, np.float32)

        return bot(evaluator, f"{spec}:iterations=60").tree(game), shown

    game = under_way(name)
    assert search(game, meddles=True) == search(game.view(game.to_move), meddles=False)


@pytest.mark.parametrize(
    "spec", ["ismcts:iterations=150", "ismcts:iterations=150,threads=2", "pimc:iterations=150,deals=2"]
)
def test_its_values_decide_the_move(spec):
    game = under_way("carcassonne", 0)
    for action in game.legal_actions()[:2]:
        game.push(action)
        wanted = game.to_dict()["tiles"][1]
        game.pop()

        def evaluator(leaf, wanted=wanted):
            tiles = [(each["x"], each["y"], each["rotation"]) for each in leaf.to_dict()["tiles"]]
            return (0.75, 0.25) if (wanted["x"], wanted["y"], wanted["rotation"]) in tiles else (0.25, 0.75)

        best = bot(evaluator, spec).suggest(game, top=1)[0]
        assert (best.actions[0], best.win_chance) == (action, 0.75)


def test_its_priors_reach_the_root_and_the_nodes_below():
    def evaluator(leaf):
        first, *others = leaf.legal_actions()
        return even(leaf), {first: 3, **{str(action): 1 for action in others[:1]}}

    game = under_way("carcassonne", 0)
    tree = bot(evaluator, "master:iterations=300").tree(game, 3, min_visits=0)
    shares = Counter()
    for edge in tree.edges:
        shares[edge.moves[0]] += edge.prior
    assert [shares[str(action)] for action in game.legal_actions()] == pytest.approx([0.75, 0.25])
    below = [draw.edges for edge in tree.edges for draw in edge.edges]
    below = [edges for edges in below if len({edge.moves[0] for edge in edges}) > 1]
    assert below
    for edges in below:
        likeliest = max(edges, key=lambda edge: edge.prior).moves[0]
        assert round(sum(edge.prior for edge in edges if edge.moves[0] == likeliest), 4) in (0.75, 0.25)


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_legal_action_can_be_given_a_prior(name):
    player = bot(lambda leaf: (even(leaf), dict.fromkeys(leaf.legal_actions(), 1)), "master:iterations=30")
    assert min(edge.prior for edge in player.tree(under_way(name), 1, min_visits=0).edges) > 1e-6


def test_the_rules_score_a_finished_game():
    game = under_way("shamash", 0)
    while not game.is_over:
        game.push(game.legal_actions()[0])
    game.pop()
    assert bot(lambda leaf: [0.123, 0.123], "oracle:iterations=50").tree(game, 1).edges[0].value in (0, 0.5, 1)


@pytest.mark.parametrize("good_calls", [0, 20])
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("answer", "error", "message"),
    [
        (lambda: 1 / 0, ZeroDivisionError, "division"),
        (lambda: [0.5, math.nan], ValueError, "'nan' for seat 2"),
        (lambda: [math.inf, 0], ValueError, "'inf' for seat 1"),
        (lambda: [-1, 1], ValueError, "from 0 to 1"),
        (lambda: ["0.5", "0.5"], ValueError, "for seat 1"),
        (lambda: [0.5], ValueError, "a value for each seat"),
        (lambda: None, ValueError, "a value for each seat"),
        (lambda: np.float32(0.5), ValueError, "a value for each seat"),
        (lambda: np.zeros((2, 1)), ValueError, "a value for each seat"),
        (lambda: {1: 0.5, 2: 0.5}, ValueError, "a value for each seat"),
        (lambda: ([0.5, 0.5], {"end": math.nan}), ValueError, "must be finite"),
        (lambda: ([0.5, 0.5], {}), ValueError, "none is above 0"),
        (lambda: ([0.5, 0.5], {"fly": 1}), damask_ai.IllegalActionError, "'fly', which is not a legal action"),
    ],
)
def test_a_failure_ends_the_search_and_leaves_the_bot_usable(answer, error, message, threads, good_calls):
    calls, is_broken, game = itertools.count(), True, damask_ai.load(MIDGAME)

    def evaluator(leaf):
        return answer() if is_broken and next(calls) >= good_calls else even(leaf)

    player = bot(evaluator, f"master:iterations=300,threads={threads}")
    with pytest.raises(error, match=message):
        player.choose(game)
    assert next(calls) < 200
    is_broken = False
    assert player.choose(game) in game.legal_actions()


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_interrupts_it(threads):
    calls, running = itertools.count(), threading.active_count()

    def evaluator(leaf):
        if next(calls) == 50:
            signal.raise_signal(signal.SIGINT)
        return even(leaf)

    player, game = bot(evaluator, f"ismcts:iterations=1000000000,threads={threads}"), damask_ai.load(MIDGAME)
    with pytest.raises(KeyboardInterrupt):
        player.choose(game)
    assert threading.active_count() == running
    assert next(player.analyze(game))


def test_an_agent_that_owns_its_bot_is_collected():
    class Agent:
        def evaluate(self, leaf):
            return even(leaf)

    agent = Agent()
    agent.bot = bot(agent.evaluate)
    agent.bot.choose(under_way("carcassonne", 0))
    agent = weakref.ref(agent)
    gc.collect()
    assert agent() is None


def test_a_leaf_is_written_truly_or_not_at_all():
    def evaluator(leaf):
        assert history_of(damask_ai.read(leaf.position())).state.standing() == history_of(leaf).state.standing()
        return even(leaf)

    for name in set(BUILT_IN) - {"shamash"}:
        bot(evaluator, "ismcts:iterations=20").suggest(under_way(name))
    with pytest.raises(damask_ai.PositionError, match="needs the moves so far"):
        bot(evaluator).suggest(under_way("shamash"))


@pytest.mark.parametrize(
    ("spec", "message"),
    [("greedy", "takes no evaluator"), ("ismcts:playout=greedy", "key playout")],
)
def test_specs_that_cannot_use_it_are_refused(spec, message):
    with pytest.raises(damask_ai.BotSpecError, match=message):
        bot(even, spec)
