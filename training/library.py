"""Rendered scenes kept on disk, in batches named after their seeds."""

import pickle
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from training.scenes import TrainingScene, render_scene

BATCH = 1000


def render_batch(folder: Path, seed: int) -> None:
    rng = np.random.default_rng(seed)
    scenes = [render_scene(rng) for _ in range(BATCH)]
    folder.mkdir(parents=True, exist_ok=True)
    np.save(folder / f"{seed}.npy", np.stack([scene.picture for scene in scenes]))
    labels = [replace(scene, picture=None) for scene in scenes]
    (folder / f"{seed}.labels").write_bytes(pickle.dumps(labels))


def load_scenes(folder: Path) -> list[TrainingScene]:
    scenes = []
    for labels in sorted(folder.glob("*.labels")):
        pictures = np.asarray(np.load(labels.with_suffix(".npy"), mmap_mode="r"))
        for scene, picture in zip(pickle.loads(labels.read_bytes()), pictures, strict=True):
            scenes.append(replace(scene, picture=picture))
    return scenes
