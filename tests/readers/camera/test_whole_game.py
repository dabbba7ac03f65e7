import json
import subprocess
import sys
import threading
from itertools import groupby

from tests.fakes.dice_video import Film


def test_a_whole_game_is_played_from_a_video(tmp_path):
    film = Film().place(6, 6, 6).wait(1.5)  # Left there from last night.
    film.pick_up().throw(4, 5, 6).pick_up().throw(1, 2, 3)  # Ann will start,
    film.pick_up().throw(1)  # for one round.
    film.pick_up().throw(1, 3, 5).reach(linger=0.8).wait()
    film.pick_up().throw(1, 3, 5).light(0.6)
    film.pick_up().throw(2, 2, 2)  # This doubles her turn and earns another roll.
    film.pick_up().wait().throw(3, 4, 6)
    film.pick_up().throw(5, 5).throw(1).light(1)  # One of Ben's dice comes late.
    film.pick_up().throw(2, 4, 6).pick_up().throw(3, 3, 4).wait()
    config = tmp_path / "box.toml"
    config.write_text(f'[dice]\nsource = "camera"\ncamera = "{film.save(tmp_path / "game.avi")}"\n')

    command = [sys.executable, "-m", "firmware_host", "run", "--mock", "--json", "--game", "spot"]
    command += ["--players", "Ann,Ben", "--config", config, "--state", tmp_path / "state"]
    statuses = []
    with subprocess.Popen(command, stdout=subprocess.PIPE) as box:
        give_up = threading.Timer(300, box.terminate)
        give_up.start()
        try:
            for line in box.stdout:
                statuses.append(json.loads(line))
                if statuses[-1]["winners"]:
                    break
        finally:
            give_up.cancel()
            box.terminate()

    rolls = ["".join(map(str, status["last_roll"])) for status in statuses if status["last_roll"]]
    changes = [roll for roll, _ in groupby(rolls)]
    assert changes == ["456", "123", "1", "135", "222", "346", "155", "246", "334"]
    assert [player["score"] for player in statuses[-1]["players"]] == [(7 + 7 + 2) * 2, 9 + 0 + 4]
    assert any("Saw 2 dice" in " ".join(status["screen"]) for status in statuses)
