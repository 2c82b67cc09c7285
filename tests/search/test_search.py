import signal
import subprocess
import sys
import threading

import pytest

import damask_ai
from damask_ai.game import history_of
from damask_ai.search import threads
from damask_ai.search.candidate import Candidate, ranked
from damask_ai.search.ismcts import Search, StopFlag
from tests.command import ROOT
from tests.games.damask.endings import ENDINGS, best_first_actions

MIDGAME = ROOT / "examples/positions/midgame.txt"
FOREVER = 3600.0


def new_search(memory=64 << 20, select="ucb", **keywords):
    state = history_of(damask_ai.load(MIDGAME)).state
    search = Search(state, 1, select=select, exploration=0.15, memory=memory, **keywords)
    search.gather_figures()
    return search


@pytest.mark.parametrize("ending", ENDINGS, ids=lambda ending: ending.name)
def test_finds_the_best_ending(ending):
    action = damask_ai.Bot("ismcts:iterations=30000", seed=1).choose(damask_ai.read(ending.text))
    assert str(action) in best_first_actions(ending)


@pytest.mark.parametrize("thread_count", [1, 2, 5])
def test_threads_share_exactly_the_iterations_asked_for(thread_count):
    search = new_search()
    threads.run(search, 5000, FOREVER, thread_count, StopFlag())
    candidates = search.candidates()
    assert (
        search.iterations == sum(each.visits for each in candidates) == sum(each.samples for each in candidates) == 5000
    )


def test_pausing_does_not_change_the_result():
    paused, whole = new_search(), new_search()
    for total in (1, 50, 700, 2000):
        threads.run(paused, total, FOREVER, 1, StopFlag())
    threads.run(whole, 2000, FOREVER, 1, StopFlag())
    assert paused.candidates() == whole.candidates()


def test_a_full_tree_stops_growing_and_the_search_goes_on():
    capped, free = new_search(memory=1 << 18), new_search()
    for search in (capped, free):
        threads.run(search, 10_000, FOREVER, 1, StopFlag())
    assert capped.tree_bytes <= 1 << 18 < free.tree_bytes
    assert capped.iterations == 10_000


def test_flat_search_tries_every_action_equally():
    search = new_search(select="round-robin", max_depth=1)
    threads.run(search, 7 * search.action_count, FOREVER, 1, StopFlag())
    assert {each.visits for each in search.candidates()} == {7}


def test_the_tree_is_kept_within_a_turn():
    history = history_of(damask_ai.load(MIDGAME))
    (take,) = history.parse("take 1 cw")
    search = new_search(actions=[take])
    threads.run(search, 500, FOREVER, 1, StopFlag())
    assert search.follow(take)
    assert search.view == history.state.after(take)
    assert sum(each.visits for each in search.candidates()) == 499


def test_the_tree_is_not_kept_across_a_draw():
    (draw,) = history_of(damask_ai.load(MIDGAME)).parse("draw KP-shield".lower())
    assert not new_search().follow(draw)


@pytest.mark.parametrize("thread_count", [1, 2])
def test_the_stop_flag_ends_a_search(thread_count):
    search, stop = new_search(), StopFlag()
    stop.set()
    threads.run(search, 10_000, FOREVER, thread_count, stop)
    assert 0 < search.iterations <= thread_count
    stop = StopFlag()
    threading.Timer(0.05, stop.set).start()
    threads.run(search, 3_000_000, FOREVER, thread_count, stop)
    assert thread_count < search.iterations < 3_000_000


def test_ctrl_c_interrupts_a_search():
    program = (
        "import damask_ai, signal, threading\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "bot, game = damask_ai.Bot('ismcts:time=3600'), damask_ai.new_game()\n"
        "threading.Timer(0.2, lambda: print('searching', flush=True)).start()\n"
        "bot.suggest(game)"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        try:
            child.stdout.readline()
            child.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in child.communicate(timeout=60)[1]
        finally:
            child.kill()


def test_an_action_that_cannot_be_played_never_reaches_the_search():
    with pytest.raises(ValueError, match="neither a legal action"):
        new_search(actions=[0xFFFF])


def test_ranking_trusts_a_value_only_with_enough_visits():
    def candidate(action, visits, value):
        return Candidate(action, visits, value, 0, visits, 0, 0, 0, [])

    order = ranked([candidate(1, 100, 0.5), candidate(2, 3, 0.9), candidate(3, 60, 0.6), candidate(4, 0, 0)])
    assert [each.action for each in order] == [3, 1, 2, 4]
