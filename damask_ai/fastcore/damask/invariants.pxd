# What always holds. Only the checked build runs this.
from damask_ai.fastcore.damask.counts cimport CUBE_ONES, cubes, favour_total
from damask_ai.fastcore.damask.pieces cimport cubes_on
from damask_ai.fastcore.damask.types cimport (
    CUBES_OF_A_COLOUR, FIRST_NEEDED, FULL_WHEEL, HAND_LIMIT, LONGEST_RUN, MAX_DUE, NONE, SEATS, SECOND_NEEDED,
    WHEEL_BUFFER, Board, Cubes, Seat,
)
from damask_ai.fastcore.game cimport require


cdef inline void check_invariants(const Board* board) noexcept nogil:
    cdef Cubes all_cubes = board.bag
    cdef const Seat* seat
    cdef int index, loom, hidden = 0, gaps = 0
    require(board.wheel_size <= FULL_WHEEL, "the wheel has at most 26 cubes")
    for index in range(WHEEL_BUFFER):
        require(index < board.wheel_size or board.wheel[index] == 0, "zeros follow the wheel")
        all_cubes += cubes(board.wheel[index], index < board.wheel_size)
    for index in range(SEATS):
        seat = &board.seats[index]
        all_cubes += seat.overstock
        hidden += seat.hidden
        require(seat.hand_size == favour_total(seat.favours) + seat.hidden, "a hand's size is its favours")
        require(seat.hand_size + seat.due <= HAND_LIMIT + MAX_DUE, "no seat has an eighth favour")
        for loom in range(seat.loom_count):
            require(seat.looms[loom].lacks[0] <= FIRST_NEEDED, "a loom is never overfilled")
            require(seat.looms[loom].lacks[1] <= SECOND_NEEDED, "a loom is never overfilled")
            all_cubes += cubes_on(&seat.looms[loom])
    for index in range(board.slots):
        gaps += board.supply[index] == NONE
    require(all_cubes == CUBES_OF_A_COLOUR * CUBE_ONES, "cubes are conserved")
    require(favour_total(board.unseen) == board.pile_size + hidden, "unseen favours are hidden or in the pile")
    require(gaps == board.gaps, "the empty slots are counted")
    require(1 - LONGEST_RUN <= board.to_spoke <= board.spokes, "the arm is within a run of a spoke")
