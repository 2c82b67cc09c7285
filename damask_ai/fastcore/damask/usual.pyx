"""A quick test that a position in the course of a seat's turn, among two or more, can be.

It gives no reasons: what fails it goes to the reader's own checks, which have the last word.
"""
from libc.string cimport memset

from damask_ai.fastcore.damask.counts cimport has_damask, toggle_damask
from damask_ai.fastcore.damask.types cimport (
    COLOURS, CUBES_OF_A_COLOUR, DAMASK_COLOURS, EXTRA, FAVOUR_KINDS, FULL_WHEEL, HAND_LIMIT, HIDDEN_FAVOUR, LONGEST_RUN,
    LOOMS, MAX_COINS, MAX_DUE, SLOTS, START, DamaskSet,
)


cdef struct Census:
    int cubes[COLOURS]
    int favours[FAVOUR_KINDS + 1]   # What the mix has left of each kind, and then of all.
    DamaskSet damasks


cdef bint count_cubes(Census* census, int colour, int count) noexcept:
    census.cubes[colour] += count
    return census.cubes[colour] <= CUBES_OF_A_COLOUR


cdef bint count_damask(Census* census, frozenset deck, damask) except -1:
    if damask not in deck or has_damask(&census.damasks, damask):
        return False
    toggle_damask(&census.damasks, damask)
    return True


cdef bint count_pieces(Census* census, frozenset deck, list cubes, list damasks, list favours) except -1:
    cdef int piece
    for piece in cubes:
        if not count_cubes(census, piece, 1):
            return False
    for damask in damasks:
        if damask is not None and not count_damask(census, deck, damask):
            return False
    for piece in favours:
        census.favours[FAVOUR_KINDS] -= 1
        census.favours[piece] -= piece != HIDDEN_FAVOUR
        if census.favours[piece] < 0 or census.favours[FAVOUR_KINDS] < 0:
            return False
    return True


cdef bint is_usual_seat(Census* census, frozenset deck, seat) except -1:
    cdef int damask, first, second, due = seat.due
    if not (0 <= seat.coins <= MAX_COINS and 0 <= due <= MAX_DUE and len(seat.looms) <= LOOMS):
        return False
    for damask, first, second in seat.looms:
        if not (
            count_damask(census, deck, damask)
            and count_cubes(census, DAMASK_COLOURS[damask][0], first)
            and count_cubes(census, DAMASK_COLOURS[damask][1], second)
        ):
            return False
    return len(seat.favours) + due <= HAND_LIMIT + MAX_DUE and count_pieces(
        census, deck, seat.overstock, seat.mounted, seat.favours
    )


cdef bint is_usual_table(position, options) except -1:
    cdef int phase = position.phase, colours = 0, patterns = 0
    for colour, pattern in position.fashion:
        if colour is None or pattern is None or colours >> <int>colour & 1 or patterns >> <int>pattern & 1:
            return False
        colours |= 1 << <int>colour
        patterns |= 1 << <int>pattern
    return (
        START <= phase <= EXTRA
        and 0 <= position.turn < options.players == len(position.seats) > 1
        and 1 <= position.season <= options.seasons == len(position.fashion)
        and (1 if phase == START else 1 - LONGEST_RUN) <= position.to_spoke <= options.spokes
        and 1 <= position.to_tax <= options.passes
        and len(position.wheel) <= FULL_WHEEL
        and len(position.supply) == SLOTS
        and position.offer is None
        and position.guild is None
    )


def is_usual(position):
    cdef Census census
    cdef int kind
    options = position.options
    memset(&census, 0, sizeof(Census))
    for kind in options.favour_mix:
        census.favours[kind] += 1
        census.favours[FAVOUR_KINDS] += 1
    for seat in position.seats:
        if not is_usual_seat(&census, options.deck, seat):
            return False
    return is_usual_table(position, options) and count_pieces(
        &census, options.deck, position.wheel, position.supply + position.damask_discards, position.favour_discards
    )
