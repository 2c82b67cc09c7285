"""Many threads on one tree, in every game. `.ci/full` runs these under ThreadSanitizer."""

import math
import random

import pytest

from damask_ai.bots.algorithms import algorithm_for
from damask_ai.bots.catalogue import parse_spec
from damask_ai.games.loading import start_history
from damask_ai.games.registry import BUILT_IN
from damask_ai.search import threads
from damask_ai.search.ismcts import StopFlag
from damask_ai.testing.play import random_move

pytestmark = pytest.mark.random_games

ITERATIONS = 3000
SPECS = (
    *("ismcts", "master", "master:memory=1"),
    *("pimc:deals=3,select=gumbel,depth=2", "ismcts:select=ucb-tuned,observers=multiple,depth=2", "ismcts:select=exp3,depth=2"),
)


@pytest.mark.parametrize("spec", SPECS)
@pytest.mark.parametrize("game", BUILT_IN)
def test_every_iteration_is_counted_once(game, spec):
    history, rng = start_history(game, {}), random.Random(1)
    history.deal(history.streams(1))
    moves = len(history.moves)
    while len(history.moves) < moves + 8 or history.state.mover < 0:
        history.append(random_move(history.state, rng))
    search = algorithm_for(parse_spec(spec)).search(history.game_type, history.movers_view(), 1)
    search.gather_figures(plans=3)
    for total in (ITERATIONS // 3, ITERATIONS):
        threads.run(search, total, math.inf, 8, StopFlag())
    found = search.candidates()
    assert sum(each.visits for each in found) == sum(each.samples for each in found) == ITERATIONS
    for each in found:
        assert sum(search.branches(each.action).values()) <= each.visits
        assert -2 < each.value < 2
