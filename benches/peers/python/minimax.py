"""The minimax output layer as one linear program, solved whole by HiGHS."""

import time

import highspy
import numpy as np

from harness import Matrix, Outcome

# Presolve finds nothing to remove from a dense program, so it is tried but once.
SETTINGS = [("simplex", "off"), ("ipm", "off"), ("simplex", "on")]


def run(matrices: list[Matrix]) -> Outcome:
    limit, inputs, lower, upper = matrices
    program = build(limit.item(), inputs, lower[:, 0], upper[:, 0])
    seconds, optimum = min(solve(program, *setting) for setting in SETTINGS)
    return Outcome(seconds, [np.array(optimum)])


def build(limit: float, inputs: Matrix, lower: Matrix, upper: Matrix) -> highspy.HighsLp:
    """Weights c ± r give [L, U] = c·x ∓ r·|x|. Minimise t with 0 ≤ l − L ≤ t and 0 ≤ U − u ≤ t."""
    one, zero = np.ones((len(inputs), 1)), np.zeros((len(inputs), 1))
    x = np.hstack([inputs, one])
    size, weights = np.abs(x), x.shape[1]
    rows = np.block([[x, -size, zero], [-x, size, -one], [-x, -size, zero], [x, size, -one]])
    program = highspy.HighsLp()
    program.num_row_, program.num_col_ = rows.shape
    program.col_cost_ = np.r_[np.zeros(2 * weights), 1.0]
    program.col_lower_ = np.r_[np.full(weights, -limit), np.zeros(weights + 1)]
    program.col_upper_ = np.r_[np.full(2 * weights, limit), np.inf]
    program.row_lower_ = np.full(len(rows), -np.inf)
    program.row_upper_ = np.r_[lower, -lower, -upper, upper]
    columns, indices = np.nonzero(rows.T)
    program.a_matrix_.start_ = np.searchsorted(columns, np.arange(rows.shape[1] + 1))
    program.a_matrix_.index_ = indices
    program.a_matrix_.value_ = rows[indices, columns]
    return program


def solve(program: highspy.HighsLp, solver: str, presolve: str) -> tuple[float, float]:
    """The least time of the solver alone, over runs that fill a quarter second, and the optimum."""
    times: list[float] = []
    while sum(times) < 0.25:
        highs = highspy.Highs()
        for option in {"output_flag": False, "threads": 1, "solver": solver, "presolve": presolve}.items():
            highs.setOptionValue(*option)
        highs.passModel(program)
        start = time.perf_counter()
        highs.run()
        times.append(time.perf_counter() - start)
    solved = highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return min(times) if solved else float("inf"), highs.getObjectiveValue()
