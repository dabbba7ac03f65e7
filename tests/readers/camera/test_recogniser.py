import itertools
import os
from pathlib import Path

import cv2
import numpy as np
import pytest
from msgspec.structs import replace

from firmware_host.readers.camera.networks import WEIGHTS, Location
from firmware_host.readers.camera.photos import load_photo
from firmware_host.readers.camera.recogniser import DiceRecogniser, SeenDie, choose
from firmware_host.readers.camera.scoring import read_labels, score_photo
from tests.fakes.dice_video import Film
from training import clutter, trays
from training.dice import Light, pose, render_die
from training.paint import any_colour, floats
from training.scenes import photograph, render_scene
from training.styles import random_style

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
        ((1, 0.3), None, 1, False),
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


def on_plain_tray(rng, colour, cover):
    tray = np.full((160, 160, 3), any_colour(rng))
    corner = (80 - len(cover) // 2,) * 2
    trays.cast_shadow(tray, cover, corner, floats([2, 3]), 4, 0.4)
    trays.lay(tray, colour, cover, corner)
    return photograph(rng, tray, 15)


def lone_die(rng, face, **changes):
    style = replace(random_style(rng), veins=None, inlay=None, clearness=0, **changes)
    side_light = Light(floats([[0.8, 0.3, 0.52]]), ambient=0.45, softness=0.05)
    rotation = pose(rng.normal(0, 0.15, 2), rng.uniform(0, 6.3))
    sprite = render_die(rng, style, side_light, face, rotation, 40)
    return on_plain_tray(rng, sprite.colour, sprite.cover)


def sure_faces(picture):
    sighting = recogniser.look(picture, 1)
    return sighting.faces if sighting.is_sure_of(1) else None


IMPOSTORS = {
    "numerals": lambda rng: lone_die(rng, 1, numerals=True, paint=1),
    "plug": lambda rng: on_plain_tray(rng, *clutter.plug(rng, 36)),
    "button": lambda rng: on_plain_tray(rng, *clutter.button(rng, 40)),
    "empty tray": lambda rng: photograph(rng, trays.tray(rng, 208), 15),
}


@pytest.mark.parametrize("impostor", IMPOSTORS)
def test_other_things_are_seldom_a_sure_die_even_when_one_is_expected(impostor):
    rng = np.random.default_rng(1_000_000)
    assert sum(sure_faces(IMPOSTORS[impostor](rng)) is not None for _ in range(100)) <= 3


def test_unpainted_pips_are_read_in_side_light():
    rng, faces = np.random.default_rng(1_000_000), [1, 2, 3, 4, 5, 6] * 6
    bare = {"paint": 0, "dimple": 0.9, "body": floats([0.7, 0.75, 0.8])}
    read = [(sure_faces(lone_die(rng, face, **bare)), (face,)) for face in faces]
    assert all(seen in (None, face) for seen, face in read)
    assert sum(seen == face for seen, face in read) >= 0.85 * len(faces)


@pytest.mark.parametrize("face", [1, 2, 4])
def test_a_stain_is_not_a_pip(face):
    film = Film().place(face).wait(0.1)
    clean, (x, y) = film.frames[0], film.dice[0][1]
    for across, down in itertools.product((-8, 0, 8), repeat=2):
        stain = cv2.ellipse(clean.copy(), ((x + across, y + down), (7, 13), 30), (40, 70, 100), -1)
        assert sure_faces(cv2.addWeighted(clean, 0.55, stain, 0.45, 0)) in (None, (face,))


def test_the_networks_are_small():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.glob("*.onnx")) < 2_000_000


def accuracy(variable, stretch=(1, 1)):
    folder = os.environ.get(variable)
    if not folder:
        pytest.skip(f"set {variable} to a folder of photos with a labels.csv")
    scores = {}
    for label in read_labels(Path(folder)):
        picture = cv2.resize(load_photo(label.photo), None, fx=stretch[0], fy=stretch[1])
        score_photo(recogniser, picture, label, scores)
    return scores["all"]


@pytest.mark.parametrize("variable", ["TABLEBOX_DICE_PHOTOS", "TABLEBOX_MORE_DICE_PHOTOS"])
def test_real_photos(variable):
    every = accuracy(variable)
    assert every.right_and_sure >= 0.97 * every.photos
    assert every.wrong_and_sure == 0
    assert every.right_untold >= 0.93 * every.photos
    assert every.wrong_and_sure_untold < 0.01 * every.photos


@pytest.mark.parametrize("stretch", [(1.5, 1), (1, 1.5)], ids=str)
def test_real_photos_from_a_camera_whose_pixels_are_not_square(stretch):
    every = accuracy("TABLEBOX_DICE_PHOTOS", stretch)
    assert every.right_and_sure >= 0.95 * every.photos
    assert every.wrong_and_sure == 0
    assert every.right_untold >= 0.9 * every.photos
