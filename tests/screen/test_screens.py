"""What the screens say and show, read from the emulated panel."""

from firmware_host.games.oddshot.ring import CHIP_HEIGHT, CHIP_WIDTH, PLACES, _chip
from firmware_host.screen.dice import DICE_TOP, DIE, PIPS, die, die_left
from tests.rig import write_board

ONE_ROUND = "[spot]\nrounds = 1"


def die_on_panel(box, index, dice=3):
    left = die_left(index, dice)
    return box.pixels().crop((left, DICE_TOP, left + DIE, DICE_TOP + DIE))


def spots_showing(box, label, *, grey=False):
    wanted, pixels = _chip(label, on_grey_track=grey).tobytes(), box.pixels()
    chips = (pixels.crop((x, y, x + CHIP_WIDTH, y + CHIP_HEIGHT)) for x, y in PLACES)
    return [spot for spot, chip in enumerate(chips) if chip.tobytes() == wanted]


def test_each_face_has_its_number_of_pips():
    assert [len(set(PIPS[face])) for face in range(1, 7)] == [1, 2, 3, 4, 5, 6]


def test_dice_tumble_from_the_press_and_land_as_rolled(rig):
    box = rig("spot")
    box.press()
    tumbling = set()
    for _ in range(5):
        tumbling.add(die_on_panel(box, 0).tobytes())
        box.wait(0.04)
    assert len(tumbling) == 5
    assert box.status["last_roll"] == []
    box.release()
    box.wait(2)
    landed = [die_on_panel(box, index).tobytes() for index in range(3)]
    assert landed == [die(face).tobytes() for face in box.status["last_roll"]]


def test_spot_picks_out_scoring_pips_and_shows_the_running_score(rig):
    box = rig("spot", config=ONE_ROUND)
    box.dice("666", "111", "253")
    wanted = [die(2, scoring=0), die(5, scoring=4), die(3, scoring=2)]
    assert [die_on_panel(box, n).tobytes() for n in range(3)] == [d.tobytes() for d in wanted]
    assert die(5, scoring=4).tobytes() != die(5).tobytes()
    assert box.screen.startswith("Ann 6 2 rolls left +6")


def test_an_even_triple_is_celebrated_and_standings_follow_the_turn(rig):
    box, words = rig("spot", config=ONE_ROUND, every_frame=True), set()
    box.box.watchers.append(lambda snapshot: words.update(snapshot.frame.words))
    box.dice("666", "111", "253")
    assert "DOUBLE!" not in words
    box.dice("444")
    assert "DOUBLE!" in words
    box.dice("116", "312")
    assert box.screen.startswith("Ann scores 22 Ann 22 Ben 0 Next: Ben")


def test_the_ring_shows_each_place_and_the_grey_track(rig, tmp_path):
    box = rig("oddshot", config=write_board(tmp_path))
    assert box.status["turn"] == "Ann"
    box.dice(6, 3)
    assert spots_showing(box, "1") == [len(PLACES) * 6 // 24]
    assert spots_showing(box, "2", grey=True) == [round(len(PLACES) * 21 / 24)]
    assert box.screen.startswith("Ben ←3 27 to go DRINK Ben sips 1 Next: Ann 18 to go")


def test_everyone_in_a_crowd_gets_a_turn_on_the_ring(rig):
    box, seen = rig("oddshot", list("ABCDEFGHIJKL")), set()
    for _ in range(4):
        seen.update(seat for seat in range(1, 13) if spots_showing(box, str(seat)))
        assert spots_showing(box, "+9")
        box.wait(4)
    assert seen == set(range(1, 13))


def test_a_hold_fills_a_bar(rig):
    box, lengths = rig("spot"), []
    box.press()
    for _ in range(3):
        box.wait(0.45)
        lengths.append(box.pixels().crop((0, 54, 128, 55)).getbbox()[2])
    assert 0 < lengths[0] < lengths[1] < lengths[2] < 128
