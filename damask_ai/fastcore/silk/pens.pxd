# How near each pen is to being built, and which each seat should build first.
from damask_ai.fastcore.bits cimport popcount
from damask_ai.fastcore.silk.grid cimport packed
from damask_ai.fastcore.silk.pieces cimport all_nurseries, marker_on_offer
from damask_ai.fastcore.silk.tables cimport PENS, PEN_COUNTS, Pen
from damask_ai.fastcore.silk.types cimport ENCLOSURE_MARKER, LARGE_ENCLOSURE, Bits, Board
from damask_ai.fastcore.silk.walls cimport walls_left


cdef enum:
    FAR = 7         # So many missing walls, or more.
    WALL_COST = 3   # What a missing wall takes off a pen's points, when pens are compared.

# The pen that a seat should build first.
cdef struct PenPlan:
    int missing
    int points
    Bits sides


# Each seat's best pen among those on its network.
cdef inline void choose_pens(const Board* board, const Bits* networks, PenPlan* plans) noexcept nogil:
    cdef Bits built = packed(board.walls)
    cdef const Pen* pen
    cdef int index, seat, missing, points, best, own, most = min(walls_left(board), FAR - 1)
    for seat in range(board.players):
        plans[seat] = PenPlan(missing=FAR, points=0, sides=0)
    for index in range(PEN_COUNTS[board.players]):
        pen = &PENS[board.players][index]
        if not pen.sides & built or pen.inside & built:
            continue
        missing = popcount(pen.sides & ~built)
        for seat in range(board.players if 0 < missing <= most else 0):
            if pen.posts & networks[seat]:
                own = popcount(pen.posts & board.nurseries[seat])
                points = pen.tiles * own * (2 * own > popcount(pen.posts & all_nurseries(board)))
                points += (pen.tiles >= LARGE_ENCLOSURE) * marker_on_offer(board, ENCLOSURE_MARKER)
                best = plans[seat].points - WALL_COST * plans[seat].missing
                if points and points - WALL_COST * missing > best:
                    plans[seat] = PenPlan(missing=missing, points=points, sides=pen.sides)
