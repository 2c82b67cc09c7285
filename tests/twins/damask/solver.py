"""An exact solver for small endings.

Solo, a position is worth its expected final score. With more seats it is worth 1 if the mover can force an
outright win against every defence and every draw, and otherwise 0. A `?` may be spent as any unseen favour,
so a forced win holds whatever the hidden faces are.
"""

from fractions import Fraction

from .flow import begin_tax, settle
from .legal import chance_weights, legal_moves, mover
from .moves import apply
from .pieces import MOST_LOOMS
from .scoring import scores, winners
from .state import CHANCE, GUILD


def solve(state):
    """The value of each of the mover's actions."""
    hero, known = mover(state), {}
    return {move: _value(apply(state, move, check=False), hero, known) for move in legal_moves(state)}


def _value(state, hero, known):
    if state.phase == "refill" and state.to_tax == 0 and state.season == state.options.seasons:
        # Nobody takes a cube from the last refill.
        begin_tax(state)
        settle(state)
    if state.phase == "over":
        return scores(state)[0] if state.options.solo else int(winners(state) == [hero])
    key = _key(state)
    if key not in known:
        known[key] = _search(state, hero, known)
    return known[key]


def _search(state, hero, known):
    number, moves = mover(state), legal_moves(state)
    if moves[0].startswith("damask") and not _supply_may_be_used(state):
        return _value(apply(state, moves[0], check=False), hero, known)
    values = (_value(apply(state, move, check=False), hero, known) for move in moves)
    if not state.options.solo:
        return int(any(values) if number == hero else all(values))
    if number != CHANCE:
        return max(values)
    weights = chance_weights(state)
    total = sum(weights[move] * value for move, value in zip(moves, values, strict=True))
    return Fraction(total) / sum(weights.values())


def _supply_may_be_used(state):
    """False only if the game must end before anyone can take or give another damask.

    Whoever has no room for a loom must take cubes, which moves the arm two spokes or empties the wheel.
    """
    if state.season < state.options.seasons or state.to_tax > 1:
        return True
    if state.to_tax == 0:
        return False
    order = [1, GUILD] if state.options.solo else list(state.seats)
    index = order.index(state.turn)
    turns_to_start = order[index + (state.phase not in ("start", "give")) :] + order[:index]
    to_spoke = state.to_spoke
    for turn in turns_to_start:
        has_room = not state.guild.looms if turn == GUILD else len(state.seats[turn].looms) < MOST_LOOMS
        if has_room:
            break
        to_spoke -= 2
    return to_spoke > 0


def _key(state):
    seats = tuple(tuple(vars(seat).values()) for seat in (*state.seats.values(), state.guild))
    return tuple((vars(state) | {"seats": seats, "guild": None}).values())
