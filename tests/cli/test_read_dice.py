import json
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from firmware_host.cli import main
from tests.fakes.dice_video import Film


@pytest.fixture(autouse=True)
def photos(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cv2.imwrite("roll.jpg", Film().place(5, 2, 3).wait(0.1).frames[0])
    cv2.imwrite("empty.png", Film().wait(0.1).frames[0])


def read_dice(*arguments):
    return CliRunner().invoke(main, ["read-dice", *arguments], catch_exceptions=False)


def refusal(*arguments):
    result = read_dice(*arguments)
    assert result.exit_code == 2
    return result.stderr


def test_json_is_a_line_a_photo():
    lines = read_dice("roll.jpg", "./empty.png", "--json").stdout.splitlines()
    assert [json.loads(line) for line in lines] == [
        {"file": "roll.jpg", "faces": [2, 3, 5], "sure": True},
        {"file": "./empty.png", "faces": [], "sure": True},
    ]


def test_a_wrong_count_is_not_sure():
    assert read_dice("roll.jpg", "empty.png", "--count", "3").stdout == (
        "roll.jpg: 2 3 5\nempty.png: no dice (expected 3)\n"
    )
    assert json.loads(read_dice("roll.jpg", "--count", "2", "--json").stdout)["sure"] is False


@pytest.mark.parametrize("mode", ["L", "P", "RGBA", "CMYK", "I;16"])
def test_any_kind_of_pixel_reads_alike(mode):
    image = Image.open("roll.jpg")
    if mode == "I;16":
        Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) << 8).save("roll.tiff")
    else:
        image.convert(mode).save("roll.tiff")
    assert read_dice("roll.tiff").stdout == "roll.tiff: 2 3 5\n"


def test_marked_copies_ring_the_dice_and_never_replace_each_other():
    Path("roll.png").write_bytes(Path("empty.png").read_bytes())
    read_dice("roll.jpg", "roll.png", "--mark", "seen")
    with_dice, without = (cv2.imread(f"seen/{stem}.marked.png") for stem in ("roll", "roll+"))
    assert (with_dice == (60, 200, 0)).all(axis=2).sum() > 100
    assert (without == (60, 200, 0)).all(axis=2).sum() == 0
    assert "Cannot save" in refusal("roll.jpg", "--mark", "empty.png")


def test_bad_photos_are_named_and_the_rest_are_still_read():
    Path("notes.jpg").write_text("not a photo")
    Path("cut.jpg").write_bytes(Path("roll.jpg").read_bytes()[:3000])
    result = read_dice("missing.jpg", "notes.jpg", "cut.jpg", ".", "roll.jpg")
    assert (result.exit_code, result.stdout) == (2, "roll.jpg: 2 3 5\n")
    for problem in ("missing.jpg: No such", "notes.jpg: it is", "cut.jpg: it is", ".: Is a dir"):
        assert problem in result.stderr


@pytest.mark.parametrize("side", [9000, 60000])
def test_a_huge_photo_is_refused_from_its_header(side):
    Path("huge.ppm").write_text(f"P6 {side} {side} 255 ")
    assert "huge.ppm is too large" in refusal("huge.ppm")


@pytest.mark.parametrize(
    "labels",
    [
        b"file,faces\nroll.jpg,2 3 5\nroll.jpg,2 3 6\nroll.jpg,2 3\nempty.png,\n",
        b"\xef\xbb\xbfFile;Faces\r\nroll.jpg;5,3,2\r\nroll.jpg;236\r\n;\r\nroll.jpg;23\r\nempty.png",
        "file\tfaces\nroll.jpg\t2 3 5\nroll.jpg\t2 3 6\nroll.jpg\t2 3\nempty.png\t".encode(
            "utf-16"
        ),
    ],
)
def test_scoring_a_folder(labels):
    Path("labels.csv").write_bytes(labels)
    assert json.loads(read_dice("--score", ".", "--json").stdout) == {
        "all": {
            "photos": 4,
            "right_and_sure": 2,
            "unsure": 1,
            "wrong_and_sure": 1,
            "right_untold": 2,
        }
    }
    last_line = read_dice("--score", ".").stdout.splitlines()[-1]
    assert last_line.split() == ["all", "4", "50.0%", "25.0%", "25.0%", "50.0%"]


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (b"", "line 1: a column is missing"),
        (b"file,faces\n", "lists no photos"),
        (b"file,faces\nroll.jpg,2 3 7\n", "line 2"),
        (b"file,faces\nroll.jpg,2,3,5\n", "line 2"),
        (b"file,faces\ngone.jpg,2\n", "Cannot read gone.jpg"),
        (b"file,faces\n\xe9.jpg,2\n", "UTF-8"),
    ],
)
def test_bad_labels_are_explained(labels, message):
    Path("labels.csv").write_bytes(labels)
    assert message in refusal("--score", ".")


def test_misuse_is_explained():
    assert "Name a photo" in refusal()
    assert "takes no photos" in refusal("roll.jpg", "--score", ".")
    assert "labels.csv: No such file" in refusal("--score", ".")


def test_without_opencv_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    assert "apt install python3-opencv" in refusal("roll.jpg")
