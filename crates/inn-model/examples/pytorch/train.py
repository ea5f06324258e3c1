"""Trains the network that main.rs checks: a car's stopping distance from its speed and the road.

pip install torch safetensors numpy && python train.py
"""

from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn

GRAVITY = 9.81
STEPS = 4000
# Speed in tens of metres a second, friction coefficient, reaction time in seconds, uphill gradient.
LOWEST = torch.tensor([0.0, 0.3, 0.5, -0.1])
HIGHEST = torch.tensor([4.0, 1.0, 2.0, 0.1])


def stopping_distance(inputs: Tensor) -> Tensor:
    """In hundreds of metres: the way covered while reacting, and then while braking."""
    tens, friction, reaction, gradient = inputs.unbind(dim=1)
    speed = 10 * tens
    return (speed * reaction + speed**2 / (2 * GRAVITY * (friction + gradient))) / 100


def main() -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    model = nn.Sequential(
        nn.Linear(4, 24),
        nn.ReLU(),
        nn.Linear(24, 24),
        nn.ReLU(),
        nn.Linear(24, 24),
        nn.ReLU(),
        nn.Linear(24, 1),
    )
    optimiser = torch.optim.Adam(model.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, total_steps=STEPS)
    for _ in range(STEPS):
        inputs = LOWEST + (HIGHEST - LOWEST) * torch.rand(256, 4)
        loss = nn.functional.mse_loss(model(inputs).squeeze(1), stopping_distance(inputs))
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
    save_file(model.state_dict(), Path(__file__).with_name("stopping.safetensors"))

    # The tests hold our forward pass to this value.
    probe = torch.tensor([2.5, 0.5, 1.25, 0.0], dtype=torch.float64)
    print(f"at {probe.tolist()}: {model.double()(probe).item()!r}")


if __name__ == "__main__":
    main()
