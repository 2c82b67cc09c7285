# Sets of tiles, corners and walls, as bitboards.
from damask_ai.fastcore.bits cimport lowest_bit
from damask_ai.fastcore.silk.types cimport ROW, Bits, Walls


cdef inline Bits bit(int place) noexcept nogil:
    return <Bits>1 << place


cdef inline bint has(Bits members, int place) noexcept nogil:
    return members >> place & 1


# Removes the lowest member, and returns it.
cdef inline int pop_lowest(Bits* members) noexcept nogil:
    cdef int place = lowest_bit(members[0])
    members[0] &= members[0] - 1
    return place


# The next three may stray off the board.
cdef inline Bits around(Bits places) noexcept nogil:
    return places << 1 | places >> 1 | places << ROW | places >> ROW


cdef inline Bits corners_of(Bits tiles) noexcept nogil:
    tiles |= tiles << 1
    return tiles | tiles << ROW


cdef inline Bits tiles_at(Bits corners) noexcept nogil:
    corners |= corners >> 1
    return corners | corners >> ROW


cdef inline Bits ends_of(Walls walls) noexcept nogil:
    return walls.west | walls.west << ROW | walls.north | walls.north << 1


cdef inline Walls border_of(Bits tiles) noexcept nogil:
    return Walls(west=tiles ^ tiles << 1, north=tiles ^ tiles << ROW)


# No pen reaches the first row, and without it both kinds of side fit one word.
cdef inline Bits packed(Walls walls) noexcept nogil:
    return walls.west >> ROW | walls.north >> ROW << 32
