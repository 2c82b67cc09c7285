"""What the draws gave each seat, against what they give on average."""

import itertools
import statistics

from damask_ai.fastcore.state import CHANCE_MOVER, State, Streams
from damask_ai.games.history import History
from damask_ai.search.evaluation.network import Network
from damask_ai.seeds import derive_seed

SAMPLES = 32


def luck(history: History, moves: range, network: Network, seed: int) -> list[float]:
    """For each seat, in points of expected lead, over the draws and the sights among `moves`."""
    gains = [_luck_of_reveal(history, index, network, seed) for index in moves if history.shows_pieces(index)]
    total = [sum(each[seat] for each in gains) + 0.0 for seat in range(history.state.seat_count)]
    for is_draw, group in itertools.groupby(moves, lambda index: history.states[index].mover == CHANCE_MOVER):
        indexes = list(group)
        before, after = history.states[indexes[0]], history.states[indexes[-1] + 1]
        if is_draw and after.mover != CHANCE_MOVER:
            seeds = [derive_seed(seed, "luck", f"{indexes[0]} {sample}".encode()) for sample in range(SAMPLES)]
            actual = _mean_leads([after.determinize(each) for each in seeds], network)
            usual = _mean_leads([_after_draws(before.determinize(each), each) for each in seeds], network)
            total = [so_far + got - expected for so_far, got, expected in zip(total, actual, usual, strict=True)]
    return total


def _luck_of_reveal(history: History, index: int, network: Network, seed: int) -> list[float]:
    """A network judges an action before what it shows, so both sides are compared one action later."""
    before, move = history.states[index], history.moves[index]
    after = next((state for state in history.states[index + 1 :] if state.mover != CHANCE_MOVER), None)
    if after is None:
        return [0.0] * before.seat_count
    if not history.is_view:
        before, after = before.hide(before.mover), after.hide(before.mover)
    seeds = [derive_seed(seed, "luck", f"{index} {sample}".encode()) for sample in range(SAMPLES)]
    actual = _mean_leads([_after_best_action(after.determinize(each), network) for each in seeds], network)
    usual = _mean_leads([_after_best_action(before.play(move).determinize(each), network) for each in seeds], network)
    return [got - expected for got, expected in zip(actual, usual, strict=True)]


def _after_best_action(state: State, network: Network) -> State:
    """After the action that the policy likes best."""
    if state.mover < 0:
        return state
    actions = state.search_actions()
    return state.play(max(zip(network.logits(state, actions), actions, strict=True))[1])


def _after_draws(state: State, seed: int) -> State:
    streams = Streams(seed)
    while state.mover == CHANCE_MOVER and (following := state.after(streams.draw(state))):
        state = following
    return state


def _mean_leads(states: list[State], network: Network) -> list[float]:
    scores = [statistics.fmean(each) for each in zip(*(network.judge(state)[0] for state in states), strict=True)]
    return [score - max(scores[:seat] + scores[seat + 1 :], default=0) for seat, score in enumerate(scores)]
