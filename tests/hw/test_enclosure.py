import json
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from firmware_host.drawing import dial
from tests.hw.scratch import PROJECT

ENCLOSURE = PROJECT / "hw/enclosure/enclosure.scad"
CLASHES = Path(__file__).with_name("clashes.scad")
LONGEST_BRIDGE = 30


@pytest.fixture
def openscad(program, tmp_path):
    def export(source, suffix, *settings):
        output = tmp_path / f"out.{suffix}"
        defines = [word for setting in settings for word in ("-D", setting)]
        command = [program("openscad"), "--hardwarnings", *defines, "-o", output, source]
        result = subprocess.run(command, capture_output=True, text=True)
        assert output.exists(), result.stderr
        return output.read_text()

    return export


def triangles(stl):
    return np.array(re.findall(r"vertex (\S+) (\S+) (\S+)", stl), float).reshape(-1, 3, 3)


def volume(mesh):
    return np.linalg.det(mesh).sum() / 6


def pieces(mesh):
    """The corners of each connected piece."""
    groups = []
    for triangle in mesh.tolist():
        corners = set(map(tuple, triangle))
        touching = [group for group in groups if not group.isdisjoint(corners)]
        groups = [group for group in groups if group.isdisjoint(corners)]
        groups.append(corners.union(*touching))
    return [np.array(list(group)) for group in groups]


@pytest.mark.parametrize("part", ["base", "lid", "pointer", "mast"])
def test_each_part_is_one_closed_solid_that_prints_without_supports(openscad, part):
    mesh = triangles(openscad(ENCLOSURE, "stl", f'part="{part}"', "camera_mast=true"))
    edges = Counter((*t[i - 1], *t[i]) for t in mesh.tolist() for i in range(3))
    assert all(count == 1 == edges[edge[3:] + edge[:3]] for edge, count in edges.items())
    (corners,) = pieces(mesh)
    assert corners[:, 2].min() == pytest.approx(0, abs=1e-3)
    assert np.ptp(corners, axis=0).max() <= 220

    normals = np.cross(mesh[:, 1] - mesh[:, 0], mesh[:, 2] - mesh[:, 0])
    sizes = np.linalg.norm(normals, axis=1)
    on_bed = mesh[:, :, 2].max(axis=1) < 0.001
    assert sizes[on_bed].sum() / 2 > 150  # square millimetres to stick by
    steep = (-normals[:, 2] > 0.72 * sizes) & (sizes > 0.5) & ~on_bed
    for roof in pieces(mesh[steep]):  # only the tops of holes may overhang
        assert np.ptp(roof, axis=0).max() <= LONGEST_BRIDGE


def clash_volume(openscad, *settings):
    marker_cube = 1
    return volume(triangles(openscad(CLASHES, "stl", *settings))) - marker_cube


@pytest.mark.parametrize("pi", ["zero", "3", "4", "5"])
def test_no_two_parts_collide(openscad, pi):
    assert clash_volume(openscad, f'pi="{pi}"') == pytest.approx(0, abs=0.05)


def test_the_preset_for_a_large_panel_passes_the_checks_and_nothing_collides(openscad):
    preset = json.loads(ENCLOSURE.with_suffix(".json").read_text())["parameterSets"]["2.42"]
    settings = [f"{name}={value}" for name, value in preset.items()]
    assert clash_volume(openscad, *settings) == pytest.approx(0, abs=0.05)


def test_make_cuts_the_large_panels_window_in_the_lid(program, tmp_path):
    program("openscad")
    hw = shutil.copytree(PROJECT / "hw", tmp_path / "hw", ignore=shutil.ignore_patterns("build"))
    subprocess.run([program("make"), "-C", hw, "lid", "OLED=2.42"], check=True, capture_output=True)
    corners = triangles((hw / "build/lid.stl").read_text()).reshape(-1, 3)
    for corner in ([36 - 57.5 / 2, -38], [36 + 57.5 / 2, -8]):  # mirrored, as it lies face down
        assert np.isclose(corners[:, :2], corner, atol=0.01).all(axis=1).any()


def test_a_collision_would_be_found(openscad):
    assert clash_volume(openscad, "sink=0.1") > 100


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("inside=[150,146,50]", "the button hits the floor"),
        ("inside=[110,146,64]", "overlap|outside the box"),
        ("bed=[150,150]", "does not fit on `bed`"),
        ("oled_at=[0,-30]", "the button and the OLED overlap"),
        ("led_at=[-38,-80]", "the LED is outside the box"),
        ("shaft_at=[0,40]", "the dial is outside the box"),
        ("oled_holes=[23,20]", "would crush oled_glass"),
        ("lid_thickness=6", "too great for the servo's shaft"),
        ("pointer_length=60", "reaches past the dial"),
        ("led_diameter=-5", "more than 0"),
        ('pi="2"', "pi must be"),
        ('part="lids"', "part must be"),
        ("mast_height=400", "the mast does not fit"),
    ],
)
def test_impossible_parameters_are_refused_by_name(openscad, setting, message):
    echo = openscad(ENCLOSURE, "echo", "camera_mast=true", setting)
    assert re.search(f"ERROR: Assertion .* failed: .*({message})", echo)


def test_a_box_for_a_larger_button_and_screen_is_accepted(openscad):
    large = ["inside=[190,200,70]", "button_diameter=100", "button_at=[34,-45]", "shaft_at=[0,40]"]
    screen = ["oled_at=[-55,-25]", "oled_board=[35.5,33.7]", "oled_holes=[30.5,28.5]"]
    assert openscad(ENCLOSURE, "echo", *large, *screen).strip() == ""


def test_the_full_circle_layout_in_the_readme_is_accepted(openscad):
    settings = re.findall(r"(\w+ = [^;`]+);", (PROJECT / "hw/README.md").read_text())
    assert f"dial_skirt = {dial.RADIUS:g}" in settings
    assert openscad(ENCLOSURE, "echo", *settings).strip() == ""


def test_the_lid_and_pointer_are_sized_for_the_printed_dial():
    sizes = dict(re.findall(r"^(\w+) = ([\d.]+);", ENCLOSURE.read_text(), re.MULTILINE))
    ours = [float(sizes[name]) for name in ("dial_radius", "dial_skirt", "pointer_length")]
    assert ours == [dial.RADIUS, dial.SKIRT, dial.POINTER]
