"""Checks of what `game.pxd` promises the search."""

import math
import random

from damask_ai.fastcore import probes
from damask_ai.fastcore.state import CHANCE_MOVER, NO_MOVER, State, Streams
from damask_ai.testing.expect import expect

SAMPLED_ACTIONS = 40


def check_state(state: State, rng: random.Random) -> None:
    expect(state.mover in (CHANCE_MOVER, NO_MOVER, *range(state.seat_count)), "the mover is a seat, chance or nobody")
    expect(state.determinize(rng.getrandbits(64)) == state, "`determinize` leaves a true state as it is")
    moves = state.legal_moves()
    expect(moves or state.mover == NO_MOVER, "there is a legal move until the game is over")
    _check_list(state, moves, "legal moves")
    if state.mover == CHANCE_MOVER:
        expect(min(state.chance_weights().values()) > 0, "each possible draw has a positive weight")
        expect(Streams(rng.getrandbits(64)).draw(state) in moves, "`sample_draw` picks a possible draw")
    _check_wins(state)
    for seat in range(state.seat_count):
        _check_view(state, seat, rng)
        _check_features(state, seat)


def check_move(state: State, move: int) -> None:
    """A view follows from what its seat saw and nothing else, so it can hold no secret that `observe` keeps."""
    after = state.after(move)
    for seat in range(state.seat_count):
        seen = state.observe(move, seat)
        if state.mover >= 0 and seen != move:
            expect(seat != state.mover, "a seat sees its own action as it is")
            expect(probes.hides_actions(state), "`hides_actions` is set if `observe` changes an action")
        followed: State | None = state.hide(seat)
        for witnessed in state.witness(move, seat):
            followed = followed and followed.after(witnessed)
        expect(followed, f"the last move, as seat {seat + 1} sees it, is legal in that seat's view")
        expect(
            after and followed == after.hide(seat),
            f"seat {seat + 1}'s view and the last move as it saw it give its next view, byte for byte",
        )


def check_search_actions(state: State, rng: random.Random) -> None:
    if state.mover < 0:
        return
    view = state.hide(state.mover)
    for narrow in (False, True):
        actions = state.search_actions(narrow)
        expect(actions, "there is a search action")
        _check_list(state, actions, "search actions")
        expect(set(view.search_actions(narrow)) == set(actions), "the mover's view has the same search actions")
        for action in rng.sample(actions, min(len(actions), SAMPLED_ACTIONS)):
            expect(_stepwise(state, action) == state.play(action), f"search action {action:#x} equals its steps")
    legal = state.legal_moves()
    for move in rng.sample(legal, min(len(legal), SAMPLED_ACTIONS)):
        expect(state.unfold(move) == [move], "a legal action unfolds into itself")
    found = probes.action_features(state)
    expect(not found or max(found) < probes.feature_counts(state)[1], "features are below `action_feature_count`")


def check_fast_paths(state: State, rng: random.Random) -> None:
    dealt = probes.dealt(state, rng.getrandbits(64))
    expect(dealt.mover != CHANCE_MOVER, "`deal` makes every draw that is owed")
    check_state(dealt, rng)
    for seat in range(state.seat_count):
        end = probes.played_out(state.hide(seat), rng.getrandbits(64))
        expect(end.mover == NO_MOVER, "a playout ends the game")
        _check_wins(end)


def _stepwise(state: State, action: int) -> State | None:
    seat, steps = state.mover, state.unfold(action)
    for number, step in enumerate(steps):
        expect(state.mover == seat and not (number and state.turn_ended), "a search action stays within one turn")
        following = state.after(step)
        if following is None:
            return None
        state = following
    return state


def _check_list(state: State, moves: list[int], name: str) -> None:
    expect(len(moves) <= probes.longest_list(state), f"there are at most `max_actions` {name}")
    expect(len(set(moves)) == len(moves), f"the {name} are all different")


def _check_wins(state: State) -> None:
    if state.mover != NO_MOVER:
        return
    wins = state.standing()[1]
    expect(all(0 <= share <= 1 for share in wins), "a share of the win is from 0 to 1")
    expect(state.seat_count == 1 or math.isclose(sum(wins), 1, abs_tol=1e-4), "the shares of the win add up to 1")
    expect(all(map(math.isfinite, probes.rewards(state))), "rewards are finite")


def _check_view(state: State, seat: int, rng: random.Random) -> None:
    view = state.hide(seat)
    expect(view.hide(seat) == view, "`hide` leaves a seat's own view as it is")
    sample = view.determinize(rng.getrandbits(64))
    expect(sample.hide(seat) == view, f"a determinization of seat {seat + 1}'s view gives that view again")
    expect(sample.determinize(rng.getrandbits(64)) == sample, "a determinization leaves nothing unknown")
    expect(view.mover == sample.mover == state.mover, "a view and its determinizations have the true mover")
    if seat == state.mover:
        expect(
            set(view.legal_moves()) == set(sample.legal_moves()) == set(state.legal_moves()),
            "the mover's view and its determinizations have the true legal actions",
        )


def _check_features(state: State, seat: int) -> None:
    count = probes.feature_counts(state)[0]
    if count and state.mover != NO_MOVER:
        active = probes.features(state, seat)
        expect(active and max(active) < count, "a seat has features, all below `feature_count`")
        if grown_count := probes.grown_feature_count(state):
            grown = probes.features(state, seat, grown=True)
            expect([each for each in grown if each < count] == active, "`grown_features` only adds to `features`")
            expect(max(grown) < grown_count, "the added features are below `grown_feature_count`")
