import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float32]
_Indexes = NDArray[np.uint16]

def gather(rows: _Floats, active: _Indexes, counts: _Indexes) -> _Floats:
    """For each i, the sum of `rows[active[i, :counts[i]]]`."""

def scatter(rows: _Floats, active: _Indexes, counts: _Indexes, changes: _Floats) -> None:
    """For each i, adds `changes[i]` to each of `rows[active[i, :counts[i]]]`."""

def adam(weights: _Floats, gradient: _Floats, moments: _Floats, rate: float, keep: float, limit: float) -> None:
    """One step, in place, on flat arrays; `moments` has two rows. It clears the gradient."""
