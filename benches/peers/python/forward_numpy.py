"""The interval forward pass in NumPy, ignoring rounding. Hidden layers are tanh."""

import numpy as np

from harness import Matrix, Outcome, fastest


def run(matrices: list[Matrix]) -> Outcome:
    lower, upper, *layers = matrices
    if len(lower) == 1:
        lower, upper = lower[0], upper[0]
    both = np.concatenate([lower, upper], axis=-1)
    halved = [(layer[:-1] / 2, np.abs(layer[:-1]) / 2, layer[-1]) for layer in layers]
    blocks = [(signed_blocks(layer[:-1]), np.tile(layer[-1], 2)) for layer in layers]

    def midpoint_radius() -> list[Matrix]:
        """The least arithmetic."""
        low, high = lower, upper
        for depth, (weights, sizes, bias) in enumerate(halved):
            if depth:
                np.tanh(low, out=low)
                np.tanh(high, out=high)
            mid = np.dot(low + high, weights)
            mid += bias
            rad = np.dot(high - low, sizes)
            low = mid - rad
            high = np.add(mid, rad, out=mid)
        return [low, high]

    def one_product() -> list[Matrix]:
        """The fewest calls: both bounds side by side."""
        values = both
        for depth, (weights, bias) in enumerate(blocks):
            if depth:
                np.tanh(values, out=values)
            values = np.dot(values, weights)
            values += bias
        half = values.shape[-1] // 2
        return [values[..., :half], values[..., half:]]

    return Outcome(*fastest([midpoint_radius, one_product]))


def signed_blocks(weights: Matrix) -> Matrix:
    positive, negative = np.maximum(weights, 0), np.minimum(weights, 0)
    return np.block([[positive, negative], [negative, positive]])
