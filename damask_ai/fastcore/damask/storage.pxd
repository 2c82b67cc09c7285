# A Board as the `bytes` that Python holds it in.
from damask_ai.fastcore.damask.types cimport Board


cdef inline bytes as_bytes(const Board* board):
    return (<const char*>board)[:sizeof(Board)]


cdef inline const Board* as_board(bytes data) except NULL:
    if len(data) != sizeof(Board):
        raise ValueError("this is not a state of Damask")
    return <const Board*><const char*>data
