"""The networks in floating point, their gradients, and the optimiser."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damask_ai.search.evaluation.network import HIDDEN_CEILING
from damask_ai.search.evaluation.weights import LIMITS, Floats, Weights
from damask_ai.training import sparse

Samples = NDArray[np.void]
Indexes = NDArray[np.int64]

VALUE_MINIBATCH = 1024
POLICY_MINIBATCH = 512
VALUE_ARRAYS = ("value_rows", "dense", "dense_bias", "heads", "head_bias")
POLICY_ARRAYS = ("context_rows", "action_rows", "policy_head")
POLICY_RATE = 2.0
"""Times the value's. Its targets are exact, so it can learn faster."""
WIN_LOSS_WEIGHT = 0.05
SHARED_ERROR_WEIGHT = 0.1
"""Of the error that all seats of a position share. It changes no lead, and so no choice, but hints show scores too."""
CACHE_LINE = 64
DECAY = 0.02
LEAK = 0.01
"""The slope that the gradient sees below zero, so that a dead unit can come back."""


class Losses(NamedTuple):
    score_error: float
    """Root mean square, in point scales."""
    policy_regret: float
    """What the policy's first choice loses to the best action, in point scales."""


def random_weights(layout: dict[str, tuple[int, ...]], seed: int) -> Weights:
    rng = np.random.default_rng(seed)
    spreads = {"dense": 0.08, "heads": 0.1, "policy_head": 0.5, "action_rows": 0.05, "dense_bias": 0, "head_bias": 0}
    return {name: rng.normal(0, spreads.get(name, 0.01), shape).astype(np.float32) for name, shape in layout.items()}


def widened(weights: Weights, fresh: Weights) -> Weights:
    """The same function, in the larger shapes of `fresh`.

    A new unit takes its inputs from `fresh`, so that it can learn, and adds nothing to an old unit or an output.
    A new feature starts at zero.
    """
    wide = {name: array.copy() for name, array in fresh.items()}
    wide["dense"][: len(weights["dense"])] = wide["heads"][:] = wide["policy_head"][:] = 0
    wide["value_rows"][len(weights["value_rows"]) :] = 0
    for name, array in weights.items():
        wide[name][tuple(slice(length) for length in array.shape)] = array
    return wide


class Learner:
    def __init__(self, weights: Weights, moments: Weights | None = None) -> None:
        self.weights = {name: _aligned(array) for name, array in weights.items()}
        self.moments = moments or {name: np.zeros((2, array.size), np.float32) for name, array in weights.items()}
        self.gradients = {name: _aligned(np.zeros_like(array)) for name, array in weights.items()}

    def learn(self, values: Samples, policies: Samples, rate: float, rng: np.random.Generator) -> Losses:
        """One pass over the samples, in a random order."""
        errors, regrets = [0.0], [0.0]
        for batch in _minibatches(len(values), VALUE_MINIBATCH, rng, _positions(values)):
            errors.append(self.value_gradient(_rows(values, batch)))
            self._step(VALUE_ARRAYS, rate)
        for batch in _minibatches(len(policies), POLICY_MINIBATCH, rng, np.arange(len(policies))):
            regrets.append(self.policy_gradient(_rows(policies, batch)))
            self._step(POLICY_ARRAYS, POLICY_RATE * rate)
        return Losses(float(np.sqrt(np.mean(errors[1:] or errors))), float(np.mean(regrets[1:] or regrets)))

    def value_gradient(self, samples: Samples) -> float:
        """Of half the squared error in points to come, less most of its shared part, plus the cross-entropy of winning.

        The samples are whole positions. Returns the squared error.
        """
        weights, gradients = self.weights, self.gradients
        sums = sparse.gather(weights["value_rows"], samples["active"], samples["count"])
        wide = sums.clip(0, HIDDEN_CEILING)
        dense = wide @ weights["dense"].T + weights["dense_bias"]
        narrow = np.maximum(dense, 0)
        outputs = narrow @ weights["heads"].T + weights["head_bias"]

        errors = outputs[:, 0] - samples["to_come"]
        by_points = errors - np.float32(1 - SHARED_ERROR_WEIGHT) * _shared_part(errors, _positions(samples))
        by_spread = WIN_LOSS_WEIGHT * _spread_slope(outputs[:, 1], samples)
        by_output = np.stack([by_points, by_spread], axis=1) / len(samples)
        by_dense = (by_output @ weights["heads"]) * np.where(dense > 0, np.float32(1), np.float32(LEAK))
        by_sum = (by_dense @ weights["dense"]).astype(np.float32, copy=False)
        by_sum *= wide == sums
        gradients["heads"] += by_output.T @ narrow
        gradients["head_bias"] += by_output.sum(axis=0)
        gradients["dense"] += by_dense.T @ wide
        gradients["dense_bias"] += by_dense.sum(axis=0)
        sparse.scatter(gradients["value_rows"], samples["active"], samples["count"], by_sum)
        return float(np.mean(errors**2))

    def policy_gradient(self, samples: Samples) -> float:
        """Of the cross-entropy against a softmax of the targets. Returns the first choice's regret."""
        weights, gradients = self.weights, self.gradients
        size, most, width = len(samples), int(samples["listed"].max()), samples["actions"].shape[2]
        actions = samples["actions"][:, :most].reshape(size * most, width)
        widths = np.full(size * most, width, np.uint16)
        sums = sparse.gather(weights["action_rows"], actions, widths).reshape(size, most, -1)
        sums += sparse.gather(weights["context_rows"], samples["active"], samples["count"])[:, None]
        hidden = sums.clip(0, HIDDEN_CEILING)
        absent = np.where(np.arange(most) < samples["listed"][:, None], np.float32(0), np.float32(-np.inf))
        logits, leads = hidden @ weights["policy_head"] + absent, samples["leads"][:, :most] + absent

        by_logit = (_softmax(logits) - _softmax(samples["targets"][:, :most] + absent)) / size
        by_sum = by_logit[:, :, None] * weights["policy_head"]
        by_sum *= hidden == sums
        gradients["policy_head"] += by_logit.reshape(-1) @ hidden.reshape(size * most, -1)
        sparse.scatter(gradients["action_rows"], actions, widths, by_sum.reshape(size * most, -1))
        sparse.scatter(gradients["context_rows"], samples["active"], samples["count"], by_sum.sum(axis=1))
        return float(np.mean(leads.max(axis=1) - leads[np.arange(size), logits.argmax(axis=1)]))

    def _step(self, names: tuple[str, ...], rate: float) -> None:
        for name in names:
            weights, gradient = self.weights[name].reshape(-1), self.gradients[name].reshape(-1)
            sparse.adam(weights, gradient, self.moments[name], rate, 1 - DECAY * rate, LIMITS.get(name, 100))


def _aligned(array: Floats) -> Floats:
    """A copy that starts a cache line, so that no vector of a row lies across two."""
    spare = np.empty(array.nbytes + CACHE_LINE, np.uint8)
    copy = spare[-spare.ctypes.data % CACHE_LINE :][: array.nbytes].view(np.float32).reshape(array.shape)
    copy[...] = array
    return copy


def _positions(samples: Samples) -> Indexes:
    """Where each position starts among the value's samples."""
    return np.flatnonzero(samples["seat"] == 0)


def _shared_part(errors: Floats, starts: Indexes) -> Floats:
    """For each sample, the mean error of its position. A seat that plays alone shares nothing."""
    seats = np.diff(starts, append=len(errors))
    return np.repeat(np.add.reduceat(errors, starts) / seats * (seats > 1), seats).astype(np.float32)


def _minibatches(count: int, size: int, rng: np.random.Generator, starts: Indexes) -> list[Indexes]:
    """Samples from one of the `starts` to the next stay together."""
    if not count:
        return []
    lengths, batches = np.diff(starts, append=count), []
    for picked in np.array_split(rng.permutation(len(starts)), max(1, round(count / size))):
        runs = lengths[picked]
        batches.append(np.repeat(starts[picked] - (runs.cumsum() - runs), runs) + np.arange(runs.sum()))
    return batches


def _rows(samples: Samples, indexes: Indexes) -> Samples:
    # As plain bytes: numpy copies records field by field.
    picked = samples.view(np.uint8).reshape(len(samples), -1).take(indexes, axis=0)
    return picked.reshape(-1).view(samples.dtype)


def _softmax(logits: Floats) -> Floats:
    powers: Floats = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -40))
    powers /= powers.sum(axis=1, keepdims=True)
    return powers


def _spread_slope(log_spreads: Floats, samples: Samples) -> Floats:
    """Of the cross-entropy, by the log of the spread. The chance is 1 / (1 + sum of exp(margin / spread))."""
    exponents = (samples["margins"] * np.exp(-log_spreads.clip(-10, 10))[:, None]).clip(-30, 30)
    odds = np.exp(exponents)
    against = odds.sum(axis=1)
    slope: Floats = (1 / (1 + against) - samples["win"]) * (odds * exponents).sum(axis=1) / against
    return slope.clip(-5, 5)
