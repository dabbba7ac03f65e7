"""Checks that pips lie as they do on a die, from whatever angle it is seen."""

from itertools import combinations

import numpy as np

from firmware_host.readers.camera.networks import Numbers

SLACK = 0.1  # In edges.


def agreed_pips(looks: list[Numbers]) -> Numbers:
    """The pips that most looks saw, in edges. A glint seldom fools them all."""
    left, agreed = np.vstack(looks), []
    while len(left):
        near = np.linalg.norm(left[:, None] - left, axis=2) < SLACK
        sightings = near[near.sum(axis=1).argmax()]
        if 2 * sightings.sum() > len(looks):
            agreed.append(left[sightings].mean(axis=0))
        left = left[~sightings]
    return np.reshape(agreed, (-1, 2))


def shows_face(pips: Numbers, face: int) -> bool:
    """`pips` are x and y, in edges.

    Every face looks the same after a half turn, and tilt and stretch do not alter that. A six's
    pips must also make rows of three, not a ring.
    """
    if len(pips) != face:
        return False
    points = (pips - pips.mean(axis=0)) @ np.array([1, 1j])
    if np.abs(points[:, None] + points).min(axis=1).max() > SLACK:
        return False
    return face != 6 or any(
        abs((a + b) / 2 - middle) < SLACK / 1.5
        for a, b in combinations(points, 2)
        for middle in points
    )
