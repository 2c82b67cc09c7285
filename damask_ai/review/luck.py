"""What the draws gave each seat, against what they give on average."""

import heapq
import itertools
import statistics
from collections import Counter

from damask_ai.fastcore.state import CHANCE_MOVER, State, Streams
from damask_ai.games.history import History
from damask_ai.search.evaluation.network import Network
from damask_ai.seeds import derive_seed

SAMPLES = 32
# A draw is used by the next few actions, and each of those is the best of the policy's first few choices.
USING_ACTIONS = 2
CHOICES = 4


def luck(history: History, moves: range, network: Network, seed: int) -> list[float]:
    """For each seat, in points of expected lead, over the draws among `moves`.

    Where pieces are dealt face down and seen later, a seat's luck is what it sees, which its own view holds as draws.
    """
    if history.is_view or not any(map(history.shows_pieces, range(len(history.moves)))):
        return _luck_of_draws(history, moves, network, seed)
    views = [history.aligned_view(seat) for seat in range(history.state.seat_count)]
    return [
        _luck_of_draws(view, range(places[moves.start], places[moves.stop]), network, seed)[seat]
        for seat, (view, places) in enumerate(views)
    ]


def _luck_of_draws(history: History, moves: range, network: Network, seed: int) -> list[float]:
    total = [0.0] * history.state.seat_count
    for is_draw, group in itertools.groupby(moves, lambda index: history.states[index].mover == CHANCE_MOVER):
        indexes = list(group)
        before, after = history.states[indexes[0]], history.states[indexes[-1] + 1]
        if is_draw and after.mover != CHANCE_MOVER:
            seeds = [derive_seed(seed, "luck", f"{indexes[0]} {sample}".encode()) for sample in range(SAMPLES)]
            actual = _mean_leads([after.determinize(each) for each in seeds], network)
            usual = _mean_leads([_after_draws(before.determinize(each), each) for each in seeds], network)
            total = [so_far + got - expected for so_far, got, expected in zip(total, actual, usual, strict=True)]
    return total


def _after_draws(state: State, seed: int) -> State:
    streams = Streams(seed)
    while state.mover == CHANCE_MOVER and (following := state.after(streams.draw(state))):
        state = following
    return state


def _mean_leads(states: list[State], network: Network) -> list[float]:
    counts = Counter(states)
    by_seat = zip(*(_scores_once_used(state, network) for state in counts), strict=True)
    return _leads([statistics.fmean(scores, counts.values()) for scores in by_seat])


def _scores_once_used(state: State, network: Network) -> list[float]:
    """A network learns only from states just after an action, so it may be blind to a tile or dice in hand."""
    if (mover := state.mover) < 0:
        return network.judge(state)[0]
    for _ in range(USING_ACTIONS):
        actions = state.search_actions()
        likeliest = heapq.nlargest(CHOICES, zip(network.logits(state, actions), actions, strict=True))
        judged = [(network.judge(after := state.play(action))[0], after) for _, action in likeliest]
        scores, state = max(judged, key=lambda each: _leads(each[0])[mover])
        if state.turn_ended or state.mover != mover:
            break
    return scores


def _leads(scores: list[float]) -> list[float]:
    return [score - max(scores[:seat] + scores[seat + 1 :], default=0) for seat, score in enumerate(scores)]
