"""The policy and value network in floating point, to and from the engine's 8-bit file."""

from typing import BinaryIO

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

MAGIC = b"HEXNET01"
CHANNELS = 32
HIDDEN = 64
ONE = 32  # The 8-bit activation that stands for 1.
CEILING = 127 / ONE
# A cell, then its neighbours clockwise, as places in a 3 by 3 kernel. This is the engine's order.
TAPS = [4, 1, 2, 5, 7, 6, 3]
# The engine adds up each of these runs of taps in 16 bits.
RUNS = [slice(0, 3), slice(3, 7)]


class HexConvolution(nn.Module):
    """A convolution over a cell and its six neighbours, followed by a clipped ReLU."""

    def __init__(self, gain: float = 1.0) -> None:
        super().__init__()
        deviation = gain * (2 / (len(TAPS) * CHANNELS)) ** 0.5
        self.weight = nn.Parameter(deviation * torch.randn(CHANNELS, len(TAPS), CHANNELS))  # out, tap, in
        self.bias = nn.Parameter(torch.zeros(CHANNELS))

    def forward(self, x: Tensor, skip: Tensor | None = None) -> Tensor:
        kernel = self.weight.new_zeros(CHANNELS, 9, CHANNELS)
        kernel[:, TAPS] = self.weight
        kernel = kernel.view(CHANNELS, 3, 3, CHANNELS).permute(0, 3, 1, 2)
        y = F.conv2d(x, kernel.to(x.dtype), self.bias.to(x.dtype), padding=1)
        return F.hardtanh(y if skip is None else y.add_(skip), 0, CEILING)

    def export(self) -> bytes:
        """The weights, each output channel's scale, and the biases with half a step added for rounding."""
        scales = (self.weight.abs().amax((1, 2)) * 65536 / 127).ceil().clamp(min=1)
        while True:
            weights = (self.weight * 65536 / scales[:, None, None]).round()
            overflows = largest_sums(weights) > 32767
            if not overflows.any():
                break
            scales = torch.where(overflows, (scales * 1.02).ceil(), scales)
        grouped = weights.view(CHANNELS, len(TAPS), CHANNELS // 4, 4).permute(1, 2, 0, 3)
        biases = ((self.bias * ONE + 0.5) * 65536).round()
        return to_bytes(grouped, "i1") + to_bytes(scales, "<i4") + to_bytes(biases, "<i4")

    def read(self, file: BinaryIO) -> None:
        """The reverse of `export`."""
        grouped = read_tensor(file, "i1", len(TAPS), CHANNELS // 4, CHANNELS, 4)
        scales, biases = read_tensor(file, "<i4", 2, CHANNELS) / 65536
        self.weight.copy_(grouped.permute(2, 0, 1, 3).flatten(2) * scales[:, None, None])
        self.bias.copy_((biases - 0.5) / ONE)


class Network(nn.Module):
    """A residual network with no layer that depends on the size of the board."""

    def __init__(self, blocks: int) -> None:
        super().__init__()
        self.first = HexConvolution()
        self.inner = nn.ModuleList(HexConvolution() for _ in range(blocks))
        self.outer = nn.ModuleList(HexConvolution(gain=0.2) for _ in range(blocks))
        self.last = HexConvolution()
        # For each cell: the policy, the rival's reply, and whether it ends in the mover's or the rival's winning chain.
        self.cells = nn.Parameter(0.02 * torch.randn(4, CHANNELS))
        self.chain_bias = nn.Parameter(torch.full((2,), -2.0))
        self.hidden = nn.Linear(2 * CHANNELS, HIDDEN)
        self.value = nn.Parameter(0.02 * torch.randn(HIDDEN))

    def forward(self, planes: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """The logits of the policy, the reply, the chains and the value, from (samples, rows, columns, planes)."""
        x = self.first(planes.permute(0, 3, 1, 2))
        for inner, outer in zip(self.inner, self.outer, strict=True):
            x = outer(inner(x), x)
        cells = self.last(x).permute(0, 2, 3, 1).flatten(1, 2).float()
        logits = F.linear(cells, self.cells)
        hidden = F.relu(self.hidden(torch.cat([cells.mean(1), cells.max(1).values], 1)))
        return logits[..., 0], logits[..., 1], logits[..., 2:] + self.chain_bias, hidden @ self.value

    def layers(self) -> list[HexConvolution]:
        """In the order in which they are applied."""
        blocks = [layer for pair in zip(self.inner, self.outer, strict=True) for layer in pair]
        return [layer for layer in (self.first, *blocks, self.last) if isinstance(layer, HexConvolution)]

    def head(self) -> list[Tensor]:
        """What the engine needs after the layers. The reply and the chains only help training, and are left out."""
        return [self.cells[0], self.hidden.weight.T, self.hidden.bias, self.value]

    def export(self) -> bytes:
        """The file that the engine reads."""
        parts = [layer.export() for layer in self.layers()] + [to_bytes(tensor, "<f4") for tensor in self.head()]
        return MAGIC + bytes([len(self.inner)]) + b"".join(parts)


def read_network(file: BinaryIO) -> Network:
    """The reverse of `Network.export`."""
    if file.read(len(MAGIC)) != MAGIC:
        raise ValueError("not a file of weights")
    network = Network(blocks=file.read(1)[0])
    with torch.no_grad():
        for layer in network.layers():
            layer.read(file)
        for tensor in network.head():
            tensor.copy_(read_tensor(file, "<f4", *tensor.shape))
    return network


def largest_sums(weights: Tensor) -> Tensor:
    """For each output channel, the most that one of the engine's 16-bit sums could reach, on either side of 0."""
    lanes = weights.view(CHANNELS, len(TAPS), CHANNELS // 4, 2, 2)
    sums = [F.relu(sign * lanes[:, taps]).sum((1, 2, 4)) for taps in RUNS for sign in (1, -1)]
    return 127 * torch.cat(sums, 1).amax(1)


def to_bytes(tensor: Tensor, dtype: str) -> bytes:
    return bytes(tensor.detach().cpu().numpy().astype(dtype).tobytes())


def read_tensor(file: BinaryIO, dtype: str, *shape: int) -> Tensor:
    numbers = np.frombuffer(file.read(np.dtype((dtype, shape)).itemsize), dtype)
    return torch.from_numpy(numbers.reshape(shape).astype(np.float32))
