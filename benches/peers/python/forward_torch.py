"""The interval forward pass in PyTorch, in f64 and ignoring rounding. Hidden layers are tanh."""

from functools import partial

import torch

from harness import Matrix, Outcome, fastest


def run(matrices: list[Matrix]) -> Outcome:
    torch.set_num_threads(1)
    lower, upper, *layers = map(torch.from_numpy, matrices)
    halved = [(layer[:-1] / 2, layer[:-1].abs() / 2, layer[-1]) for layer in layers]

    def forward(low: torch.Tensor, high: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        for depth, (weights, sizes, bias) in enumerate(halved):
            if depth:
                low.tanh_()
                high.tanh_()
            mid = torch.addmm(bias, low + high, weights)
            rad = torch.mm(high - low, sizes)
            low = mid - rad
            high = mid.add_(rad)
        return low, high

    def in_blocks(rows: int) -> list[torch.Tensor]:
        """Smaller blocks stay in the cache; larger ones need fewer calls."""
        lows, highs = zip(*map(forward, lower.split(rows), upper.split(rows)))
        return [torch.cat(lows), torch.cat(highs)]

    with torch.inference_mode():
        whole = [lambda: list(forward(lower, upper))]
        seconds, bounds = fastest(whole + [partial(in_blocks, rows) for rows in (256, 1024)])
    return Outcome(seconds, [bound.numpy() for bound in bounds])
