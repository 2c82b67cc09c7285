"""What the draws gave each seat, against what they give on average."""

import itertools
import statistics

from damask_ai.fastcore.state import CHANCE_MOVER, State, Streams
from damask_ai.games.history import History
from damask_ai.search.network import Network
from damask_ai.seeds import derive_seed

SAMPLES = 32


def luck(history: History, moves: range, network: Network, seed: int) -> list[float]:
    """For each seat, in points of expected lead, over the draws among `moves`."""
    total = [0.0] * history.state.seat_count
    for is_draw, group in itertools.groupby(moves, lambda index: history.states[index].mover == CHANCE_MOVER):
        indexes = list(group)
        before, after = history.states[indexes[0]], history.states[indexes[-1] + 1]
        if is_draw and after.mover != CHANCE_MOVER:
            seeds = [derive_seed(seed, "luck", f"{indexes[0]} {sample}".encode()) for sample in range(SAMPLES)]
            actual = _mean_leads([after.determinize(each) for each in seeds], network)
            usual = _mean_leads([_dealt(before.determinize(each), each) for each in seeds], network)
            total = [so_far + got - expected for so_far, got, expected in zip(total, actual, usual, strict=True)]
    return total


def _dealt(state: State, seed: int) -> State:
    streams = Streams(seed)
    while state.mover == CHANCE_MOVER and (following := state.after(streams.draw(state))):
        state = following
    return state


def _mean_leads(states: list[State], network: Network) -> list[float]:
    scores = [statistics.fmean(each) for each in zip(*(network.judge(state)[0] for state in states), strict=True)]
    return [score - max(scores[:seat] + scores[seat + 1 :], default=0) for seat, score in enumerate(scores)]
