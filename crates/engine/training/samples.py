"""The newest self-play samples, and batches drawn from them."""

import random
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from network import CHANNELS, ONE
from torch import Tensor

# Turning the board half round exchanges each colour's two sides, and so their planes.
TURNED_PLANES = [*range(4), *range(9, 14), *range(4, 9), *range(14, 18)]
TURNED_PLANES += [plane + 14 for plane in TURNED_PLANES[4:]]


class Batch(NamedTuple):
    planes: Tensor
    policy: Tensor
    reply: Tensor
    chain: Tensor
    value: Tensor


def read(path: Path) -> np.ndarray:
    """The samples in a file named GENERATION-SIZE.samples."""
    size = int(path.stem.split("-")[1])
    by_cell = [("policy", "<f4", size**2), ("reply", "<f4", size**2), ("chain", "u1", size**2)]
    return np.fromfile(path, np.dtype([("planes", "u1", (size, size, CHANNELS)), *by_cell, ("value", "<f4")]))


class Window:
    """The samples of the last generations. Older files are deleted."""

    def __init__(self, folder: Path) -> None:
        self.files = {path: read(path) for path in sorted(folder.glob("*.samples"))}

    def add(self, path: Path, generations: int) -> None:
        self.files[path] = read(path)
        for old in list(self.files)[:-generations]:
            del self.files[old]
            old.unlink()

    def batch(self, count: int) -> Batch:
        """Random samples of one board size, turned half round half of the time."""
        kind = random.choice(list(self.files.values())).dtype
        files = [samples for samples in self.files.values() if samples.dtype == kind]
        chosen = np.empty(count, kind)
        for index, samples in enumerate(random.choices(files, k=count)):
            chosen[index] = random.choice(samples)
        planes, policy, reply, chain, value = (torch.from_numpy(chosen[field].copy()) for field in Batch._fields)
        if random.random() < 0.5:
            planes = planes.flip(1, 2)[..., TURNED_PLANES]
            policy, reply, chain = policy.flip(1), reply.flip(1), chain.flip(1)
        return Batch(planes / ONE, policy, reply, chain, value)
