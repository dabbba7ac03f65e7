"""The losses and the training loop."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from firmware_host.readers.camera.networks import (
    CLOSE_UP,
    DieFinder,
    Numbers,
    Pixels,
    counter_input,
    finder_input,
)
from training import lessons
from training.models import CounterNet, FinderNet, export, resume
from training.scenes import TrainingScene

Losses = dict[str, Tensor]
REFINING_PACE = 0.1  # Of the pace from scratch.


def train_finder(scenes: list[TrainingScene], steps: int, weights: Path, refine: bool) -> None:
    rng = np.random.default_rng(0)
    torch.manual_seed(0)
    net, path = FinderNet(), weights / "finder.onnx"

    def batch(size: int) -> list[Tensor]:
        chosen = rng.integers(len(scenes), size=size)
        return _tensors(finder_input, [lessons.finder_example(rng, scenes[i]) for i in chosen])

    def losses() -> Losses:
        tiles, maps = batch(24)
        heat, sizes, counted = maps.unbind(1)
        logits, guesses = functional.pixel_shuffle(net(tiles), 2).unbind(1)
        return {
            "place": 30 * _map_loss(logits, heat, counted),
            "size": 2 * ((guesses - sizes).abs() * heat).sum() / heat.sum(),
        }

    if refine:
        resume(net, path, batch(200)[0])
    _fit(net, losses, steps, refine, lambda: export(net, lessons.TILE, path))


def train_counter(scenes: list[TrainingScene], steps: int, weights: Path, refine: bool) -> None:
    rng = np.random.default_rng(0)
    torch.manual_seed(0)
    net, path = CounterNet(), weights / "counter.onnx"
    dice = [(scene, die) for scene in scenes for die in scene.dice if lessons.is_legible(die)]
    alarms = lessons.false_alarms(DieFinder(weights), scenes)
    print(f"{len(dice)} dice, {len(alarms)} false alarms", flush=True)

    def batch(size: int) -> list[Tensor]:
        examples = [lessons.counter_example(rng, dice, alarms) for _ in range(size)]
        return _tensors(counter_input, examples)

    def losses() -> Losses:
        close_ups, faces, fits, pip_maps = batch(64)
        answer, pips = net(close_ups)
        logits, guesses = answer.flatten(1).split([7, 4], 1)
        return {
            "face": functional.cross_entropy(logits, faces),
            "fit": 2 * (guesses - fits)[faces > 0].abs().mean(),
            "pips": 40 * _map_loss(functional.pixel_shuffle(pips, 4)[:, 0], pip_maps),
        }

    if refine:
        resume(net, path, batch(500)[0])
    _fit(net, losses, steps, refine, lambda: export(net, CLOSE_UP, path))


def _tensors(
    prepare: Callable[[Pixels], Numbers], examples: Sequence[tuple[Numbers | int, ...]]
) -> list[Tensor]:
    """The network's input, then each thing that is wanted of it."""
    pictures, *wanted = (np.stack(column) for column in zip(*examples, strict=True))
    planes = torch.from_numpy(prepare(pictures)).contiguous(memory_format=torch.channels_last)
    return [planes, *map(torch.from_numpy, wanted)]


def _map_loss(logits: Tensor, wanted: Tensor, counted: Tensor | None = None) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, wanted, counted)


def _fit(
    net: nn.Module, losses: Callable[[], Losses], steps: int, refine: bool, save: Callable[[], None]
) -> None:
    """Muon (Jordan et al., 2024) for the filters, as it needs fewer steps. Adam for the rest."""
    net.to(memory_format=torch.channels_last)
    filters = [p for p in net.parameters() if p.dim() == 4 and p.shape[-1] > 1]
    rest = [p for p in net.parameters() if p.dim() < 4 or p.shape[-1] == 1]
    adam = torch.optim.Adam(rest, betas=(0.9, 0.99), fused=True)
    momenta = [torch.zeros_like(p) for p in filters]
    recent: dict[str, float] = {}
    for step in range(1, steps + 1):
        pace = min(step / 50, 1, (1 - step / steps) * 1.3 + 0.01) * (REFINING_PACE if refine else 1)
        parts = losses()
        net.zero_grad()
        torch.stack(list(parts.values())).sum().backward()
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
        if step % 500 == 0 or step == steps:
            save()


def _orthogonal(matrix: Tensor) -> Tensor:
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix
