import json
import os
import subprocess
import sys
import threading
from queue import SimpleQueue
from random import Random

from firmware_host.readers.camera.reader import CameraReader
from firmware_host.table.inputs import ReaderLink
from tests.fakes.dice_video import Film
from tests.fakes.picamera2 import Ribbon


def test_a_whole_game_is_played_by_camera(tmp_path):
    film, ribbon, config = Film(fps=5), Ribbon(tmp_path), tmp_path / "box.toml"
    config.write_text('[dice]\nsource = "camera"\ncamera = "ribbon"\n')
    command = [sys.executable, "-m", "firmware_host", "run", "--mock", "--json", "--game", "spot"]
    command += ["--players", "Ann,Ben", "--config", config, "--state", tmp_path / "state"]
    env = os.environ | {"PYTHONPATH": str(tmp_path)}

    def show(film, until):
        ribbon.show(film)
        return next(status for status in map(json.loads, box.stdout) if until(status))

    def throw(*faces):
        return show(film.pick_up().throw(*faces), lambda now: now["last_roll"] == list(faces))

    with subprocess.Popen(command, stdout=subprocess.PIPE, env=env) as box:
        give_up = threading.Timer(300, box.terminate)
        give_up.start()
        try:
            ribbon.plug_in()
            film.place(6, 6, 6).wait(2.5)  # Left there from last night.
            throw(4, 5, 6), throw(1, 2, 3)  # Ann will start,
            throw(1)  # for one round.
            throw(1, 3, 5)
            film.reach(linger=0.8).wait().pick_up().throw(1, 3, 5).light(0.6)
            throw(2, 2, 2), throw(3, 4, 6)  # This doubles her turn and earns another roll.
            show(film.pick_up().throw(5, 5), lambda now: "Saw 2 dice" in " ".join(now["screen"]))
            show(film.throw(1).light(1), lambda now: now["last_roll"] == [1, 5, 5])
            throw(2, 4, 6)
            end = show(film.pick_up().throw(3, 3, 4), lambda now: now["winners"])
        finally:
            give_up.cancel()
            box.terminate()

    assert [player["score"] for player in end["players"]] == [(7 + 7 + 2) * 2, 9 + 0 + 4]


YACHT_HANDS = {
    **{"ones": "11123", "twos": "22256", "threes": "31353", "fours": "44414", "fives": "52555"},
    **{"sixes": "66612", "three_alike": "33345", "four_alike": "22262", "full_house": "25255"},
    **{"small_straight": "12346", "large_straight": "65432", "yacht": "44444", "chance": "12456"},
}


def test_yacht_with_dice_kept_slid_and_knocked_takes_a_press_only_for_each_box(
    rig, tmp_path, monkeypatch
):
    monkeypatch.syspath_prepend(tmp_path)
    film, ribbon, reports, luck = Film(fps=5), Ribbon(tmp_path), SimpleQueue(), Random(0)
    box = rig("yacht", "Ann")
    box.box.reader = reader = CameraReader("ribbon", reports.put)

    def hear():
        ribbon.show(film)
        while isinstance(news := reports.get(timeout=300), ReaderLink):
            box.post(news)
        box.post(news)

    def any_dice(count):
        return luck.choices(range(1, 7), k=count)

    threading.Thread(target=reader.run, daemon=True).start()
    try:
        box.post(reports.get(timeout=300))
        ribbon.plug_in()
        film.wait(2.5)
        for turn, (name, hand) in enumerate(YACHT_HANDS.items()):
            faces = list(map(int, hand))
            film.pick_up().throw(*faces[:2], *any_dice(3), rest=0.4)
            hear()
            film.slide(turn % 2, shown=turn % 3 == 0).reach(take=3)
            film.throw(faces[2], *any_dice(2), rest=0.4)
            hear()
            film.reach(take=2).throw(*faces[3:], knock=turn % 3, rest=0.4)
            hear()
            if name != "chance":  # the last box needs no choosing
                assert sorted(box.game.hand.dice) == sorted(faces), (name, box.screen)
                box.pick(name)
    finally:
        reader.stop()

    upper, lower = 3 + 6 + 9 + 16 + 20 + 18, 18 + 14 + 25 + 30 + 40 + 50 + 18
    assert (box.status["awaiting"], box.column("score")) == ("over", {"Ann": upper + 35 + lower})
