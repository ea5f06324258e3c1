"""Levenberg-Marquardt on the normal equations, for one tanh layer and linear outputs."""

import numpy as np
from scipy.linalg.lapack import dposv

from harness import Matrix, Outcome, fastest


def run(matrices: list[Matrix]) -> Outcome:
    epochs, inputs, targets, first, second = matrices
    count = int(epochs.item())
    seconds, history = fastest([lambda: train(count, inputs, targets, first, second)])
    return Outcome(seconds / count, [np.array(history)])


def train(epochs: int, inputs: Matrix, targets: Matrix, first: Matrix, second: Matrix) -> list[float]:
    """The sum of squared errors before training and after each epoch."""
    (samples, outputs), units, split = targets.shape, first.shape[1], first.size
    # Samples run along the last axis, so that every broadcast has a long inner loop.
    x, wanted = np.vstack([inputs.T, np.ones(samples)]), np.ascontiguousarray(targets.T)
    hidden = np.ones((units + 1, samples))
    weights = np.concatenate([first.T.ravel(), second.T.ravel()])
    jacobian = np.zeros((weights.size, outputs, samples))
    by_first = jacobian[:split].reshape(units, -1, outputs, samples)
    by_second = jacobian[split:].reshape(outputs, -1, outputs, samples)
    transposed, identity = jacobian.reshape(weights.size, -1), np.eye(weights.size)

    def errors_at(point: Matrix) -> Matrix:
        np.tanh(np.dot(point[:split].reshape(units, -1), x), out=hidden[:units])
        return (np.dot(point[split:].reshape(outputs, -1), hidden) - wanted).ravel()

    errors, damping = errors_at(weights), 1e-3
    history = [float(np.dot(errors, errors))]
    for _ in range(epochs):
        onward = weights[split:].reshape(outputs, -1).T[:units, :, None]
        slopes = onward * (1 - hidden[:units] ** 2)[:, None]
        np.multiply(slopes[:, None], x[:, None], out=by_first)
        for output in range(outputs):
            by_second[output, :, output] = hidden
        normal, gradient = np.dot(transposed, transposed.T), np.dot(transposed, errors)
        while True:
            _, step, failed = dposv((normal + damping * identity).T, gradient, lower=1, overwrite_a=1)
            trial = weights - step
            errors = errors_at(trial)
            loss = float(np.dot(errors, errors))
            if not failed and loss < history[-1]:
                break
            damping *= 10
            if damping > 1e10:
                raise RuntimeError("training converged before its last epoch")
        weights, damping = trial, max(damping / 10, 1e-20)
        history.append(loss)
    return history
