"""python -m training: render scenes, then train the finder, then the counter, then set "sure"."""

from pathlib import Path

import click
import cv2
import torch

from firmware_host.readers.camera.networks import WEIGHTS
from training.library import load_scenes, render_batch
from training.sureness import set_sureness
from training.train import train_counter, train_finder

folder = click.Path(file_okay=False, path_type=Path)
scenes_argument = click.argument("scenes", type=folder)
weights_option = click.option("--weights", type=folder, default=WEIGHTS, help="Where networks go.")
refine_option = click.option("--refine", is_flag=True, help="Start from the network there.")


@click.group(help=__doc__)
def main() -> None:
    # These networks are too small to gain much from more threads.
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


@main.command()
@scenes_argument
@click.option("--seeds", nargs=2, default=(0, 30), help="From, and up to. Each is 1,000 scenes.")
def render(scenes: Path, seeds: tuple[int, int]) -> None:
    """Fill the folder SCENES."""
    with click.progressbar(range(*seeds)) as bar:
        for seed in bar:
            render_batch(scenes, seed)


@main.command()
@scenes_argument
@weights_option
@refine_option
@click.option("--steps", default=14_000)
def finder(scenes: Path, weights: Path, refine: bool, steps: int) -> None:
    """Train the network that finds dice."""
    train_finder(load_scenes(scenes), steps, weights, refine)


@main.command()
@scenes_argument
@weights_option
@refine_option
@click.option("--steps", default=24_000)
def counter(scenes: Path, weights: Path, refine: bool, steps: int) -> None:
    """Train the network that reads a die. It learns from the finder's mistakes."""
    train_counter(load_scenes(scenes), steps, weights, refine)


@main.command()
@weights_option
@click.option("--throws", default=3000)
def sure(weights: Path, throws: int) -> None:
    """Set when the reader is sure, from its errors on throws that it was not trained on."""
    set_sureness(throws, weights)


main()
