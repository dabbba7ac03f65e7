import json
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import ExifTags, Image

from firmware_host.cli import main
from firmware_host.readers.camera.networks import Location
from firmware_host.readers.camera.photos import load_photo
from firmware_host.readers.camera.recogniser import DiceRecogniser, SeenDie, Sighting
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
            "wrong_and_sure_untold": 2,
        }
    }
    last_line = read_dice("--score", ".").stdout.splitlines()[-1]
    assert last_line.split() == ["all", "4", "50.0%", "25.0%", "25.0%", "50.0%", "50.0%"]


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (b"", "line 1: a column is missing"),
        (b"file,faces\n", "lists no photos"),
        (b"file,faces\nroll.jpg,2 3 7\n", "line 2"),
        (b"file,faces\nroll.jpg,2,3,5\n", "line 2"),
        (b"file,faces\ngone.jpg,2\n", "Cannot read gone.jpg"),
        (b"file,faces\n\xe9.jpg,2\n", "Cannot read é.jpg"),
    ],
)
def test_bad_labels_are_explained(labels, message):
    Path("labels.csv").write_bytes(labels)
    assert message in refusal("--score", ".")


def test_misuse_is_explained():
    assert "Name a photo" in refusal()
    assert "takes no photos" in refusal("roll.jpg", "--score", ".")
    assert "No list of labels at labels.csv" in refusal("--score", ".")


def test_without_opencv_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    assert "apt install python3-opencv" in refusal("roll.jpg")


def test_a_video_gives_a_line_a_throw():
    Film().wait(1).throw(2, 3, 5).pick_up().throw(6, 6).save("two.AVI")
    first, second = map(json.loads, read_dice("two.AVI", "--json").stdout.splitlines())
    assert first == {"file": "two.AVI", "at": 1.533, "faces": [2, 3, 5], "sure": True}
    assert (second["faces"], second["sure"]) == ([6, 6], True)
    assert read_dice("two.AVI", "--count", "3", "--mark", "seen").stdout == (
        "two.AVI at 1.53 s: 2 3 5\ntwo.AVI at 3.33 s: 6 6 (expected 3)\n"
    )
    assert Path("seen/two.1.53s.marked.png").exists()


@pytest.mark.parametrize("name", ["100%d.avi", "http:clip.avi", "caf\udce9.avi"])
def test_a_video_of_any_name_says_so_if_it_has_no_throws(name):
    Film().place(1, 2).wait(0.5).save(Path("still.avi")).rename(name)
    result = read_dice(name, "--json")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "no throws" in result.stderr


def test_bad_videos_are_named():
    Path("notes.mp4").write_text("not a video")
    Path("huge.mjpeg").write_bytes(cv2.imencode(".jpg", np.zeros((3000, 3200), np.uint8))[1])
    problems = refusal("missing.mov", "notes.mp4", "huge.mjpeg")
    for problem in ("missing.mov: No such", "Cannot play notes.mp4", "at 4K or less"):
        assert problem in problems


def test_a_sure_die_in_an_empty_tray_is_wrong_even_if_only_found_when_one_is_expected(monkeypatch):
    ghost = SeenDie(Location(50, 50, 30), face=3, presence=0.9, sure=True)
    Path("labels.csv").write_text("file,faces\nempty.png,\n")
    for fooled_by in (0, 1):
        sightings = {fooled_by: Sighting((ghost,))}
        monkeypatch.setattr(
            DiceRecogniser,
            "look",
            lambda _, __, count=None, s=sightings: s.get(count, Sighting(())),
        )
        score = json.loads(read_dice("--score", ".", "--json").stdout)["all"]
        assert (score["right_and_sure"], score["unsure"], score["wrong_and_sure"]) == (0, 0, 1)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize("name", ["large.jpg", "large.png"])
def test_the_largest_photo_is_read_in_400_mb(name):
    large = Image.open("roll.jpg").resize((9232, 6924), Image.Resampling.NEAREST)
    large.save(name, compress_level=1)
    command = 'ulimit -v 400000; exec "$0" -m firmware_host read-dice "$1"'
    result = subprocess.run(["sh", "-c", command, sys.executable, name], capture_output=True)
    assert (result.stdout, result.stderr) == (f"{name}: 2 3 5\n".encode(), b"")


@pytest.mark.parametrize("size", [(3_000_000, 2), (2, 3_000_000)])
def test_a_sliver_of_a_photo_can_be_marked(size):
    Image.new("L", size).save("sliver.png")
    assert read_dice("sliver.png", "--mark", "seen").stdout == "sliver.png: no dice\n"
    assert Path("seen/sliver.marked.png").exists()


@pytest.mark.parametrize("width", [400, 4200])
def test_a_photo_is_turned_upright_and_a_cut_one_is_refused_at_any_size(width):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.open("roll.jpg").resize((width, 300)).save("turned.jpg", exif=exif)
    assert load_photo(Path("turned.jpg")).shape[0] == min(width, 4096)
    Path("cut.jpg").write_bytes(Path("turned.jpg").read_bytes()[:3000])
    assert "cut.jpg: it is damaged" in refusal("cut.jpg")
