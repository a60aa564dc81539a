"""Trains the network by turns of self-play and learning. Run it again on the same folder to go on."""

import argparse
import copy
import os
import subprocess
from pathlib import Path

import torch
import torch.nn.functional as F
from muon import Muon
from network import Network, read_network
from samples import Batch, Window
from torch import Tensor

BATCH = 64
# Self-play and the exported file use a running mean of the weights, which is steadier than the newest.
AVERAGING = 0.01


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("folder", type=Path, help="holds checkpoint.pt, weights.bin and the samples")
    parser.add_argument("--selfplay", default="target/release/examples/selfplay", help="the self-play program")
    parser.add_argument("--until", type=int, required=True, help="the generation to stop at")
    parser.add_argument("--sizes", type=int, nargs="+", default=[11], help="board sizes, taken in turn")
    parser.add_argument("--samples", type=int, default=2000, help="new samples a generation")
    parser.add_argument("--simulations", type=int, default=32, help="simulations a move")
    parser.add_argument("--steps", type=int, default=50, help=f"batches of {BATCH} a generation")
    parser.add_argument("--window", type=int, default=40, help="the most generations to learn from")
    parser.add_argument("--rate", type=float, default=0.01, help="Muon's learning rate")
    parser.add_argument("--blocks", type=int, default=5, help="residual blocks")
    parser.add_argument("--start", type=Path, help="a weights.bin to start from, instead of random weights")
    parser.add_argument("--bfloat16", action="store_true", help="faster, where the processor has it")
    return parser.parse_args()


def losses(network: Network, batch: Batch, dtype: torch.dtype) -> Tensor:
    """The cross-entropy of the policy, the reply, the value and the winning chain."""
    policy, reply, chain, value = network(batch.planes.to(dtype))
    is_taken = batch.planes[..., 2].flatten(1) == 0
    chains = torch.stack([batch.chain == 1, batch.chain == 2], -1).float()
    return torch.stack(
        [
            F.cross_entropy(policy.masked_fill(is_taken, -1e4), batch.policy),
            F.cross_entropy(reply.masked_fill(is_taken, -1e4), batch.reply),
            F.binary_cross_entropy_with_logits(value, (batch.value + 1) / 2),
            F.binary_cross_entropy_with_logits(chain, chains),
        ]
    )


def self_play(args: argparse.Namespace, generation: int) -> Path:
    size = args.sizes[generation % len(args.sizes)]
    command = [args.selfplay, args.folder / "weights.bin", size, args.samples, args.simulations, generation]
    partial: Path = args.folder / "samples.partial"
    with partial.open("wb") as output:
        subprocess.run([str(word) for word in command], stdout=output, check=True)
    return partial.replace(args.folder / f"{generation:06}-{size}.samples")


def main() -> None:
    args = arguments()
    args.folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(1)
    network, generation = Network(args.blocks), 0
    if args.start:
        with args.start.open("rb") as file:
            network = read_network(file)
    checkpoint = args.folder / "checkpoint.pt"
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        generation = saved["generation"]
    average = copy.deepcopy(network).requires_grad_(False)
    kernels = [layer.weight for layer in network.layers()]
    others = [tensor for tensor in network.parameters() if tensor.dim() < 3]
    muon, adam = Muon(kernels, decay=0.02), torch.optim.AdamW(others, lr=args.rate / 4, betas=(0.9, 0.98))
    window, loss_weights = Window(args.folder), torch.tensor([1.0, 0.2, 2.0, 2.0])
    dtype = torch.bfloat16 if args.bfloat16 else torch.float32

    (args.folder / "weights.bin").write_bytes(average.export())
    while generation < args.until:
        generation += 1
        # A young network's samples are soon out of date, so its window starts small.
        window.add(self_play(args, generation), args.window if args.start else min(args.window, 3 + generation // 3))
        total = torch.zeros(4)
        for _ in range(args.steps):
            network.zero_grad()
            loss = losses(network, window.batch(BATCH), dtype)
            torch.autograd.backward(loss @ loss_weights)
            muon.step(args.rate)
            adam.step()
            for mean, newest in zip(average.parameters(), network.parameters(), strict=True):
                mean.lerp_(newest.detach(), AVERAGING if args.start else max(AVERAGING, 0.5 / generation))
            total += loss.detach()
        (args.folder / "weights.bin").write_bytes(average.export())
        torch.save({"network": average.state_dict(), "generation": generation}, args.folder / "partial.pt")
        (args.folder / "partial.pt").replace(checkpoint)
        policy, _, value, chain = (total / args.steps).tolist()
        times = os.times()
        print(
            f"generation {generation}: policy {policy:.3f}, value {value:.3f}, chain {chain:.3f}; CPU seconds:",
            f"{times.children_user + times.children_system:.0f} playing, {times.user + times.system:.0f} learning",
            flush=True,
        )


if __name__ == "__main__":
    main()
