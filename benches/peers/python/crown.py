"""One pass of CROWN (backward linear relaxation) in NumPy, ignoring rounding."""

from collections.abc import Callable

import numpy as np

from harness import Matrix, Outcome, fastest

# The slope and intercept of the lower line, then of the upper one, for each unit.
Lines = tuple[Matrix, Matrix, Matrix, Matrix]


def run(matrices: list[Matrix]) -> Outcome:
    is_relu, lower, upper, *stacked = matrices
    relax: Callable[[Matrix, Matrix], Lines] = relu_lines if is_relu.item() else tanh_lines
    layers = [(np.ascontiguousarray(layer[:-1].T), layer[-1]) for layer in stacked]
    # Each sum and its negative are bounded from above, in one matrix.
    targets = [(np.vstack([weights, -weights]), np.hstack([bias, -bias])) for weights, bias in layers]

    def crown() -> list[Matrix]:
        steps: list[tuple[Matrix, Matrix, Matrix, Matrix, Matrix]] = []
        centre, radius = (lower[0] + upper[0]) / 2, (upper[0] - lower[0]) / 2
        for depth, (a, constant) in enumerate(targets):
            for weights, slope, slope_gap, offset, offset_gap in reversed(steps):
                # A positive coefficient takes the upper line, and a negative one the lower.
                positive = np.maximum(a, 0)
                constant = constant + a @ offset + positive @ offset_gap
                positive *= slope_gap
                positive += a * slope
                a = positive @ weights
            peaks = constant + a @ centre + np.abs(a) @ radius
            high, low = peaks[: len(peaks) // 2], -peaks[len(peaks) // 2 :]
            if depth + 1 < len(layers):
                weights, bias = layers[depth]
                slope, offset, upper_slope, upper_offset = relax(low, high)
                offset, upper_offset = offset + slope * bias, upper_offset + upper_slope * bias
                steps.append((weights, slope, upper_slope - slope, offset, upper_offset - offset))
        return [low, high]

    return Outcome(*fastest([crown]))


def relu_lines(low: Matrix, high: Matrix) -> Lines:
    below, above = np.minimum(low, 0), np.maximum(high, 0)
    chord = above / (above - below)
    return (high > -low).astype(np.float64), np.zeros_like(low), chord, -chord * below


def tanh_lines(low: Matrix, high: Matrix) -> Lines:
    """tanh is odd, so the lower lines are the upper ones of the mirrored ranges."""
    units = len(low)
    start, end = np.hstack([-high, low]), np.hstack([-low, high])
    first, last = np.tanh(start), np.tanh(end)
    # Where the line from a start left of zero touches tanh, by two secant steps.
    left, at_left = np.minimum(start, -1e-12), np.minimum(first, -1e-12)
    height = -left / np.sqrt(left * left + 4)
    for _ in range(2):
        height = np.sqrt(np.maximum(1 - (height - at_left) / (np.arctanh(height) - left), 0))
    touch = np.maximum(np.arctanh(height), (start + end) / 2)
    value = np.tanh(touch)
    is_tangent = touch < end
    slope = np.where(is_tangent, 1 - value * value, (last - first) / (end - start))
    offset = np.maximum(np.where(is_tangent, value - slope * touch, -np.inf), first - slope * start)
    return slope[:units], -offset[:units], slope[units:], offset[units:]
