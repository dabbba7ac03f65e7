"""The losses and the training loop."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from firmware_host.readers.camera.networks import CLOSE_UP, Finder, counter_input, finder_input
from training import lessons
from training.models import CounterNet, FinderNet, export
from training.scenes import Scene

Losses = dict[str, Tensor]


def train_finder(scenes: list[Scene], steps: int, weights: Path) -> None:
    rng = np.random.default_rng(0)
    torch.manual_seed(0)
    net = FinderNet()

    def losses() -> Losses:
        chosen = rng.integers(len(scenes), size=24)
        tiles, maps = _stack([lessons.finder_example(rng, scenes[i]) for i in chosen])
        heat, sizes, counted = torch.from_numpy(maps).unbind(1)
        logits, guesses = functional.pixel_shuffle(net(_tensor(finder_input(tiles))), 2).unbind(1)
        return {
            "place": 30 * _map_loss(logits, heat, counted),
            "size": 2 * ((guesses - sizes).abs() * heat).sum() / heat.sum(),
        }

    _fit(net, losses, steps, lambda: export(net, lessons.TILE, weights / "finder.onnx"))


def train_counter(scenes: list[Scene], steps: int, weights: Path) -> None:
    rng = np.random.default_rng(0)
    torch.manual_seed(0)
    net = CounterNet()
    dice = [(scene, die) for scene in scenes for die in scene.dice if lessons.is_legible(die)]
    alarms = lessons.false_alarms(Finder(weights), scenes)
    print(f"{len(dice)} dice, {len(alarms)} false alarms", flush=True)

    def losses() -> Losses:
        close_ups, *wanted = _stack([lessons.counter_example(rng, dice, alarms) for _ in range(64)])
        faces, fits, pip_maps = map(torch.from_numpy, wanted)
        answer, pips = net(_tensor(counter_input(close_ups)))
        logits, guesses = answer.flatten(1).split([7, 3], 1)
        return {
            "face": functional.cross_entropy(logits, faces),
            "fit": 2 * (guesses - fits)[faces > 0].abs().mean(),
            "pips": 40 * _map_loss(functional.pixel_shuffle(pips, 4)[:, 0], pip_maps),
        }

    _fit(net, losses, steps, lambda: export(net, CLOSE_UP, weights / "counter.onnx"))


def _stack(examples: list[tuple]) -> list[np.ndarray]:
    return [np.stack(column) for column in zip(*examples, strict=True)]


def _tensor(planes: np.ndarray) -> Tensor:
    return torch.from_numpy(planes).contiguous(memory_format=torch.channels_last)


def _map_loss(logits: Tensor, wanted: Tensor, counted: Tensor | None = None) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, wanted, counted)


def _fit(
    net: nn.Module, losses: Callable[[], Losses], steps: int, save: Callable[[], None]
) -> None:
    """Muon (Jordan et al., 2024) for the filters, as it needs fewer steps. Adam for the rest."""
    net.to(memory_format=torch.channels_last)
    filters = [p for p in net.parameters() if p.dim() == 4 and p.shape[-1] > 1]
    rest = [p for p in net.parameters() if p.dim() < 4 or p.shape[-1] == 1]
    adam = torch.optim.Adam(rest, betas=(0.9, 0.99), fused=True)
    momenta = [torch.zeros_like(p) for p in filters]
    recent: dict[str, float] = {}
    for step in range(1, steps + 1):
        pace = min(step / 50, 1, (1 - step / steps) * 1.3 + 0.01)
        parts = losses()
        net.zero_grad()
        sum(parts.values()).backward()
        adam.param_groups[0]["lr"] = 0.004 * pace
        adam.step()
        with torch.no_grad():
            for weight, momentum in zip(filters, momenta, strict=True):
                momentum.lerp_(weight.grad, 0.08)
                direction = _orthogonal(weight.grad.lerp(momentum, 0.92).flatten(1))
                weight.mul_(1 - 0.0006 * pace).sub_(direction.view(weight.shape), alpha=0.02 * pace)
        for name, loss in parts.items():
            recent[name] = recent.get(name, 0) + loss.item() / 500
        if step % 500 == 0:
            print(step, *(f"{name} {loss:.3f}" for name, loss in recent.items()), flush=True)
            recent.clear()
        if step % 2000 == 0 or step == steps:
            save()


def _orthogonal(matrix: Tensor) -> Tensor:
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix
