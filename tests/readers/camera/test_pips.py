import numpy as np
import pytest

from firmware_host.readers.camera.pips import agreed_pips, shows_face
from training.styles import LAYOUTS

SLANT = np.array([[0.24, 0.1], [-0.08, 0.17]])


@pytest.mark.parametrize("face", LAYOUTS)
def test_a_slanted_face_is_itself_and_no_other(face):
    pips = np.array(LAYOUTS[face]) @ SLANT + 7
    assert [other for other in LAYOUTS if shows_face(pips, other)] == [face]


def test_a_pip_counts_if_most_looks_saw_it():
    five = np.array(LAYOUTS[5]) * 0.25
    with_glint = np.vstack([five, (0.25, 0)])
    agreed = agreed_pips([five[1:], five[:-1], with_glint])
    assert sorted(agreed.tolist()) == sorted(five.tolist())


@pytest.mark.parametrize(
    "pips",
    [
        pytest.param(LAYOUTS[4][:3], id="a four with a pip hidden"),
        pytest.param(LAYOUTS[5][1:], id="a five with a corner hidden"),
        pytest.param(LAYOUTS[6][:5], id="a six with a pip hidden"),
        pytest.param([(np.cos(a), np.sin(a)) for a in np.arange(6) * np.pi / 3], id="a ring"),
    ],
)
def test_other_patterns_are_no_face(pips):
    assert not shows_face(np.array(pips) * 0.25, len(pips))
