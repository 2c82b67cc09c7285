"""The parts of learning that numpy is slow at: sums of a few rows of a table, and Adam's update."""
from libc.stdint cimport uint16_t

import numpy as np


cdef extern from "sparse.h" nogil:
    enum:
        NARROW_BLOCK

    void gather_rows(float* total, const float* rows, int width, const uint16_t* active, int count)
    void scatter_rows(const float* change, float* rows, int width, const uint16_t* active, int count)
    void adam_step(float*, float*, float*, float*, size_t size, float rate, float keep, float limit)


cdef int check(const float[:, ::1] rows, const uint16_t[:, :] active, const uint16_t[:] counts) except -1:
    if not rows.shape[1] or rows.shape[1] % NARROW_BLOCK:
        raise ValueError(f"a row has a multiple of {NARROW_BLOCK} weights")
    if active.strides[1] != sizeof(uint16_t) or counts.shape[0] != active.shape[0]:
        raise ValueError("the arrays do not match")
    if np.max(counts, initial=0) > active.shape[1] or np.max(active, initial=0) >= rows.shape[0]:
        raise ValueError("a feature is not one of the game's")
    return 0


def gather(const float[:, ::1] rows, const uint16_t[:, :] active, const uint16_t[:] counts):
    check(rows, active, counts)
    sums = np.empty((active.shape[0], rows.shape[1]), np.float32)
    cdef float[:, ::1] out = sums
    cdef Py_ssize_t index
    with nogil:
        for index in range(active.shape[0]):
            gather_rows(&out[index, 0], &rows[0, 0], rows.shape[1], &active[index, 0], counts[index])
    return sums


def scatter(float[:, ::1] rows, const uint16_t[:, :] active, const uint16_t[:] counts, const float[:, ::1] changes):
    cdef Py_ssize_t index
    check(rows, active, counts)
    if changes.shape[0] != active.shape[0] or changes.shape[1] != rows.shape[1]:
        raise ValueError("the arrays do not match")
    with nogil:
        for index in range(active.shape[0]):
            scatter_rows(&changes[index, 0], &rows[0, 0], rows.shape[1], &active[index, 0], counts[index])


def adam(float[::1] weights, float[::1] gradient, float[:, ::1] moments, float rate, float keep, float limit):
    if gradient.shape[0] != weights.shape[0] or moments.shape[0] != 2 or moments.shape[1] != weights.shape[0]:
        raise ValueError("the arrays do not match")
    with nogil:
        adam_step(&weights[0], &gradient[0], &moments[0, 0], &moments[1, 0], weights.shape[0], rate, keep, limit)
