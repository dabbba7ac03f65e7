import pytest

from firmware_host.language import languages
from tests.benchmarks.names import COMMON, listed, presses_for


@pytest.mark.parametrize("language", languages())
def test_four_common_names_take_under_70_presses(tmp_path, language):
    names = listed(language)[:100]
    fours = [presses_for(tmp_path, language, names[first::25]) for first in range(25)]
    assert max(presses_for(tmp_path, language, COMMON[language]), sum(fours) / 25) < 70


@pytest.mark.parametrize("name", ["A", "Sam", "Zq", "Olivi", "A" * 20])
def test_deleting_a_letter_takes_three_presses(rig, name):
    box = rig(config=f'players = ["{name}"]')
    box.choose("Players", "Change a name", name, "Rename")
    box.tap()
    if box.status["selected"] != "Delete":
        box.tap()
    box.hold()
    assert box.box.table.view().picture.so_far == name[:-1]


def test_a_whole_name_is_offered_once_with_its_accents_and_can_still_be_changed(rig):
    box = rig(config='language = "es"')
    box.choose("Jugadores", "Añadir nombre", "K L M N O", "L")
    assert box.status["selected"] == "Lucía"
    box.choose("U V W X Y Z", "U")
    assert box.status["selected"] == "Lucas"
    box.hold()
    assert box.status["choice_ids"][0] == "done"
    box.choose("Borrar")
    assert box.box.table.view().picture.so_far == "Luca"
