"""Every key of every bot changes play. A new key fails here until `CONTRASTS` has values that show it."""

import copy
import itertools
import threading

import pytest

import damask_ai
from damask_ai.arena.running.entrants import with_keys
from damask_ai.bots.budget import Budget
from damask_ai.bots.catalogue import BOT_TYPES, parse_spec
from damask_ai.bots.pacing import hint_budget
from damask_ai.game import history_of
from damask_ai.games.registry import find_game_type
from damask_ai.limits import CORES
from damask_ai.search import threads

# A weak level's mistakes would hide a small change in its search.
SOUND = {"slack": 0, "overlook": 0, "blur": 0}
# For each key, the rest of a spec and some values. (bot, key) overrides a key's entry for one bot.
CONTRASTS = {
    "iterations": ({}, 1, 300),
    "time": ({"iterations": 300}, 1e-6, 3600),
    "clock": ({"iterations": 300}, 0, 1e6),
    "level": ({}, 0, 20),
    "overlook": ({"iterations": 30}, 0, 1),
    "c": ({"iterations": 300}, 0.01, 10),
    "memory": ({"iterations": 20_000}, 1, 256),
    "slack": ({"iterations": 30}, 0, 5),
    "blur": ({"iterations": 30}, 0, 50),
    "forget": ({"iterations": 30}, 0, 1),
    "weights": ({"iterations": 30}, "shipped", "untrained"),
    "deals": ({"iterations": 300}, 1, 10),
    "observers": ({"iterations": 300}, "single", "multiple"),
    "select": ({"iterations": 100, "deals": 2, **SOUND}, "ucb", "ucb-tuned", "exp3", "puct", "gumbel"),
    "final": ({"iterations": 100, **SOUND}, "robust", "visits", "value"),
    "evaluator": ({"iterations": 30}, "playout", "network"),
    "playout": ({"iterations": 30, "evaluator": "playout", "depth": 4}, "random", "greedy"),
    "depth": ({"iterations": 30, "evaluator": "playout"}, 0, 10),
    "reward": ({"iterations": 100}, "game", "win", "score"),
    "reuse": ({"iterations": 30, **SOUND}, "on", "off"),
    "infer": ({"iterations": 100, **SOUND}, "off", "on"),
}
# Damask has nothing to remember and no past to weigh.
GAMES = {"forget": "shamash", "infer": "shamash", "reuse": "silk"}
# These choose without a search, so their budget serves only the figures of a hint.
NO_SEARCH = ("random", "greedy")
BOT_KEYS = [(each.name, key.name) for each in BOT_TYPES.values() for key in each.keys]


def behaviour(spec, name="damask"):
    """What the bot does through one game, lazily. All bots are shown the same positions."""
    game, guide = damask_ai.new_game(name, seed=3), damask_ai.Bot("greedy", seed=1)
    while not game.is_over:
        bot = damask_ai.Bot(spec, seed=1)
        yield bot.suggest(game) if spec.startswith(NO_SEARCH) else bot.play_turn(copy.copy(game))
        guide.play_turn(game)


@pytest.mark.parametrize(("bot", "key"), [(bot, key) for bot, key in BOT_KEYS if key not in ("threads", "increment")])
def test_the_key_changes_play(bot, key, untrained_weights):
    contrast = CONTRASTS.get((bot, key)) or CONTRASTS.get(key)
    assert contrast, f"add two values of {key} to CONTRASTS"
    rest, *values = contrast
    if key == "weights":
        values = [find_game_type("damask").weights, untrained_weights]
    rest = {name: value for name, value in rest.items() if (bot, name) in BOT_KEYS}
    for pair in itertools.combinations(values, 2):
        one, other = (behaviour(with_keys(bot, {**rest, key: value}), GAMES.get(key, "damask")) for value in pair)
        assert any(ours != theirs for ours, theirs in zip(one, other, strict=True)), pair


@pytest.mark.parametrize("bot", BOT_TYPES)
def test_the_stated_defaults_are_the_true_ones(bot):
    words = {key.name: key.default for key in BOT_TYPES[bot].keys if key.choices and key.default}
    plain, spelt = (list(behaviour(with_keys(bot, {"iterations": 50, **keys}), "shamash")) for keys in ({}, words))
    assert plain == spelt


@pytest.mark.parametrize("bot", [bot for bot, key in BOT_KEYS if key == "increment"])
def test_an_increment_buys_more_thought(bot):
    """It shows only in how long a bot thinks, so this takes the time that it plans for a hint."""
    view = history_of(damask_ai.new_game(seed=3)).movers_view()
    none, some = (hint_budget(Budget.of(parse_spec(f"{bot}:clock=60,increment={each}")), view, 1) for each in (0, 5))
    assert some.seconds > none.seconds + 1


class WatchedSearch:
    """A real search that notes each thread that works on it."""

    def __init__(self, search):
        self._search, self.workers = search, set()

    def __getattr__(self, name):
        return getattr(self._search, name)

    def work(self, *arguments):
        self.workers.add(threading.current_thread())
        return self._search.work(*arguments)


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("bot", [bot for bot, key in BOT_KEYS if key == "threads"])
def test_as_many_threads_search_as_the_key_says(monkeypatch, bot, count):
    """Whether two threads play differently from one is a matter of timing, so this counts them instead."""
    if count > CORES:
        pytest.skip("needs two cores")
    searches, run = [], threads.run

    def watched_run(search, *limits):
        searches.append(WatchedSearch(search))
        return run(searches[-1], *limits)

    monkeypatch.setattr(threads, "run", watched_run)
    next(behaviour(with_keys(bot, {"iterations": 300, "threads": count})))
    assert max(len(search.workers) for search in searches) == count


@pytest.mark.parametrize("bot", BOT_TYPES)
def test_without_a_change_of_key_play_is_the_same(bot):
    spec = with_keys(bot, {"iterations": 300})
    assert list(behaviour(spec)) == list(behaviour(spec))


def test_a_game_may_space_the_levels_its_own_way_and_a_spec_overrides_it(monkeypatch):
    usual, loose = list(behaviour("club")), list(behaviour("club:slack=5"))
    monkeypatch.setattr(find_game_type("damask"), "levels", {"club": {"slack": 5, "overlook": 0.04}})
    assert list(behaviour("club")) == loose != usual
    assert list(behaviour("club:slack=0.08")) == usual
