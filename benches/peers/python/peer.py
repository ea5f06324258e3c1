"""Runs one Python peer on one case. See ../README.md for the arguments and the files."""

import os
import sys

# One thread against one thread. The libraries read these as they load.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

from harness import Matrix, Outcome, read_matrices, write_outcome


def run(peer: str, case: str, matrices: list[Matrix]) -> Outcome:
    """Imports only what the peer needs, so that the others need not be installed."""
    if peer == "pytorch":
        import forward_torch

        return forward_torch.run(matrices)
    if peer == "highs":
        import minimax

        return minimax.run(matrices)
    if case == "crown":
        import crown

        return crown.run(matrices)
    if case.startswith("forward"):
        import forward_numpy

        return forward_numpy.run(matrices)
    import marquardt

    return marquardt.run(matrices)


def main(peer: str, case: str, source: str, target: str) -> None:
    write_outcome(target, run(peer, case, read_matrices(source)))


if __name__ == "__main__":
    main(*sys.argv[1:])
