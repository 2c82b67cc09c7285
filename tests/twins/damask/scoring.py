"""Scores and winners."""

from .pieces import COLOURS, PATTERNS, colours_of, pattern_of

SOLO_TARGET = 36


def scores(state):
    set_bonus = 3 if state.options.seasons == 3 else 2
    return [_score(seat, set_bonus) for seat in state.seats.values()]


def winners(state):
    if state.phase != "over":
        return []
    if state.options.solo:
        return [1] if scores(state)[0] >= SOLO_TARGET else []
    ranks = {
        number: (score, len(seat.favours) % 3, len(seat.mounted))
        for (number, seat), score in zip(state.seats.items(), scores(state), strict=True)
    }
    return [number for number, rank in ranks.items() if rank == max(ranks.values())]


def _score(seat, set_bonus):
    colours = {colour for damask in seat.mounted for colour in colours_of(damask)}
    patterns = {pattern_of(damask) for damask in seat.mounted}
    set_count = (colours == set(COLOURS)) + (patterns == set(PATTERNS))
    looms_with_a_full_colour = sum(len(set(loom.lacks())) < 2 for loom in seat.looms)
    return seat.coins + set_bonus * set_count + looms_with_a_full_colour + len(seat.favours) // 3
