import re
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware_host.readers.serial_lines import LineBuffer, parse_line

BOOTED = 2.0
throws = st.lists(st.integers(1, 6), min_size=1, max_size=12).map(tuple)
FRAGMENTS = [*b"ROLL dice 1 2 6 0 7 , ; - : = . x [ ] { }".split(), b'"dice"', b" ", b"\0", b"\xff"]
near_misses = st.lists(st.sampled_from(FRAGMENTS), max_size=10).map(b"".join)


@st.composite
def printed_throws(draw):
    faces = draw(throws)
    prefix = draw(st.sampled_from(["", "ROLL ", "roll:", "Dice = ", "DICE\t", "dIcE: "]))
    separator = draw(st.sampled_from([" ", "\t", ",", ", ", ";", " ; ", "-", " - "]))
    return (prefix + separator.join(map(str, faces))).encode(), faces


def throws_in(*chunks, at=BOOTED):
    lines = LineBuffer(opened_at=0)
    return [faces for chunk in chunks for _, faces in lines.feed(chunk, at) if faces]


@pytest.mark.parametrize(
    "line",
    [
        b"ROLL 2 5 3",
        b"  dice = 2; 5; 3  ",
        b"Roll:2-5-3",
        b"2,5,3,",
        b'{"dice": [2, 5, 3]}',
        b'{"millis":1200,"dice":[2,5,3]}',
    ],
)
def test_what_sketches_print(line):
    assert parse_line(line) == (2, 5, 3)


@pytest.mark.parametrize(
    "line",
    [
        b"",
        b"ROLL",
        b"ROLL 2 5 7",
        b"ROLL 0 5 3",
        b"ROLL 253",
        b"ROLL -1",
        b"2 -1 3",
        b"2,,3",
        b"2.5",
        b"Roll 1: 5",
        b"DICE1 5",
        b"REROLL 2 5 3",
        b"ROLL 2 5 3 failed",
        b"\xffROLL 2 5 3",
        b"rst:0x1 (POWERON_RESET),boot:0x13",
        b"1 " * 13,
        b" " * 256 + b"1",
        "ROLL ２".encode(),
        b'{"dice": []}',
        b'{"dice": [2, 5, 7]}',
        b'{"dice": [true, 2.0]}',
        b'{"dice": [2, 5, 3]',
        b'{"dice": [2], "note": "\xff"}',
        b'{"temperature": [2, 5, 3]}',
    ],
)
def test_digits_are_never_picked_out_of_anything_else(line):
    assert parse_line(line) is None


def test_the_manuals_examples_are_true():
    manual = (Path(__file__).parents[2] / "docs/serial.md").read_text()
    rows = re.findall(r"^\| `(.+)` \| (ignored|[1-6](?:, [1-6])*)\b", manual, re.MULTILINE)
    assert len(rows) >= 8
    for line, outcome in rows:
        faces = None if outcome == "ignored" else tuple(map(int, outcome.split(",")))
        assert parse_line(line.encode()) == faces


def test_a_line_counts_only_once_it_ends():
    assert throws_in(b"1") == []
    assert throws_in(b"1", b"7\n") == []
    assert throws_in(b"1\r", b"\n2\n3\r") == [(1,), (2,), (3,)]


def test_faces_alone_are_not_believed_while_the_board_boots():
    assert throws_in(b'1 2\nROLL 3\n{"dice":[4]}\n', at=1.9) == [(3,), (4,)]


def test_a_line_begun_while_booting_is_boot_text():
    lines = LineBuffer(opened_at=0)
    lines.feed(b"1 ", 1.9)
    lines.feed(b"2", 2.1)
    assert lines.feed(b"\n3\n", 2.2) == [(b"1 2", None), (b"3", (3,))]


def test_an_endless_line_takes_no_memory_and_its_end_is_no_throw():
    lines = LineBuffer(opened_at=0)
    tracemalloc.start()
    for _ in range(1000):
        lines.feed(b" " * 4096, BOOTED)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 100_000
    assert [faces for _, faces in lines.feed(b"ROLL 1\nROLL 2\n", BOOTED)] == [None, (2,)]


@settings(max_examples=1000)
@given(near_misses | st.binary(max_size=40))
def test_fuzzed_lines_are_read_whole_or_not_at_all(line):
    faces = parse_line(line)
    if faces is not None and not line.strip().startswith(b"{"):
        words = re.sub(rb"[,;:=-]", b" ", line.lower()).split()
        if words[0] in (b"roll", b"dice"):
            del words[0]
        assert words == [b"%d" % face for face in faces]
    assert faces is None or (faces and set(faces) <= {1, 2, 3, 4, 5, 6})


@given(st.lists(printed_throws(), max_size=5), st.data())
def test_every_throw_survives_noise_between_lines_and_any_splitting(printed, data):
    noise = st.binary(max_size=300).map(lambda junk: b"\xfe" + re.sub(rb"[\r\n]", b"", junk))
    endings = st.sampled_from([b"\n", b"\r", b"\r\n"])
    stream = b"".join(
        data.draw(noise) + data.draw(endings) + line + data.draw(endings) for line, _ in printed
    )
    cuts = sorted(data.draw(st.lists(st.integers(0, len(stream)), max_size=20)))
    chunks = [stream[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    assert throws_in(*chunks) == [faces for _, faces in printed]
