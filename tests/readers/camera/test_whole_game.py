import json
import os
import subprocess
import sys
import threading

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
