import os
from pathlib import Path

import cv2
import numpy as np
import pytest

from firmware_host.readers.camera.networks import WEIGHTS, Location
from firmware_host.readers.camera.photos import load_photo
from firmware_host.readers.camera.recogniser import DiceRecogniser, SeenDie, choose
from firmware_host.readers.camera.scoring import read_labels, score_photo
from tests.fakes.dice_video import Film
from training.scenes import render_scene

recogniser = DiceRecogniser()


def photo(*faces):
    return Film().place(*faces).wait(0.1).frames[0]


@pytest.mark.parametrize("zoom", [(0.8, 0.8), (1, 1), (1, 1.33), (2.5, 2.5), (9, 9)])
def test_every_face_is_read_at_any_size(zoom):
    sighting = recogniser.look(cv2.resize(photo(1, 2, 3, 4, 5, 6), None, fx=zoom[0], fy=zoom[1]))
    assert (sighting.faces, sighting.sure) == ((1, 2, 3, 4, 5, 6), True)


@pytest.mark.parametrize("side", [48, 100, 700])
@pytest.mark.parametrize("face", [1, 4, 6])
def test_a_die_may_fill_the_frame(face, side):
    film = Film().place(face).wait(0.1)
    close = cv2.getRectSubPix(film.frames[0], (44, 44), tuple(film.dice[0][1]))
    assert recogniser.look(cv2.resize(close, (side, side))).faces == (face,)


def test_round_marks_are_not_dice():
    tray = photo()
    for n, radius in enumerate((3, 5, 8, 14)):
        cv2.circle(tray, (60 + 90 * n, 80), radius, (20, 20, 20), -1, cv2.LINE_AA)
        cv2.circle(tray, (60 + 90 * n, 200), radius, (240, 240, 240), -1, cv2.LINE_AA)
    assert recogniser.look(tray).faces == ()
    assert not any(die.sure for count in (1, 3) for die in recogniser.look(tray, count).dice)


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (3000, 2), (30, 30)])
def test_a_sliver_of_a_picture_has_no_dice(shape):
    assert recogniser.look(np.zeros((*shape, 3), np.uint8), 3).faces == ()


@pytest.mark.parametrize("count", [2, 4])
def test_the_count_neither_hides_nor_invents_a_die(count):
    assert recogniser.look(photo(2, 3, 5), count).faces == (2, 3, 5)


@pytest.mark.parametrize(
    ("presences", "count", "taken", "sure"),
    [
        ((1, 0.3), None, 1, True),
        ((1, 0.3), 2, 2, False),
        ((1, 0.8), 1, 1, True),
        ((1, 0.92), 1, 1, False),
        ((1, 1), 1, 2, True),
        ((1, 0.01), 2, 1, True),
    ],
)
def test_the_count_settles_doubtful_marks_but_leaves_the_doubt(presences, count, taken, sure):
    sighting = choose([SeenDie(Location(0, 0, 30), 1, p, sure=p == 1) for p in presences], count)
    assert (len(sighting.dice), sighting.sure) == (taken, sure)


def test_hard_scenes_that_training_never_saw_are_seldom_wrong_while_sure():
    rng = np.random.default_rng(1_000_000)
    right = wrong = total = 0
    for _ in range(40):
        scene = render_scene(rng)
        sure = [die for die in recogniser.look(scene.picture, len(scene.dice)).dice if die.sure]
        faces = [
            (die.face, seen.face)
            for die in scene.dice
            for seen in sure
            if seen.location.distance(Location(*die.centre, die.size)) < 0.4
        ]
        total += len(scene.dice)
        right += sum(a == b for a, b in faces)
        wrong += sum(a != b for a, b in faces)
    assert right > 0.65 * total
    assert wrong <= 0.01 * total


def test_the_networks_are_small():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.glob("*.onnx")) < 2_000_000


def test_real_photos():
    folder = os.environ.get("TABLEBOX_DICE_PHOTOS")
    if not folder:
        pytest.skip("set TABLEBOX_DICE_PHOTOS to a folder of photos with a labels.csv")
    scores = {}
    for label in read_labels(Path(folder)):
        score_photo(recogniser, load_photo(label.photo), label, scores)
    every, overhead = scores["all"], scores["view overhead"]
    assert overhead.right_and_sure >= 0.95 * overhead.photos
    assert every.right_and_sure >= 0.9 * every.photos
    assert every.wrong_and_sure <= 0.005 * every.photos
    assert every.right_untold >= 0.8 * every.photos
