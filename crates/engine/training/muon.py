"""The Muon optimiser: momentum, with each layer's update made orthogonal."""

import torch
from torch import Tensor, nn


class Muon:
    """Updates weights whose first dimension is the output channel."""

    def __init__(self, weights: list[nn.Parameter], decay: float) -> None:
        self.weights = weights
        self.decay = decay
        self.momentum = torch.zeros_like(torch.stack([weight.detach().flatten(1) for weight in weights]))

    @torch.no_grad()
    def step(self, rate: float) -> None:
        gradients = torch.stack([weight.grad.flatten(1) for weight in self.weights if weight.grad is not None])
        self.momentum.lerp_(gradients, 0.1)
        updates = orthogonalised(gradients.lerp(self.momentum, 0.9))
        for weight, update in zip(self.weights, updates, strict=True):
            weight.mul_(1 - rate * self.decay).sub_(update.view_as(weight), alpha=rate)


def orthogonalised(matrices: Tensor) -> Tensor:
    """Brings each matrix's singular values near 1, by five Newton-Schulz steps."""
    x = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(5):
        gram = x @ x.mT
        x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
    return x
