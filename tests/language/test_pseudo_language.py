"""No sentence that a player sees or hears is outside the catalogues.

The pseudo-language is only a catalogue and two decks, so this also shows that no code is needed.
"""

import re
from pathlib import Path
from typing import get_args
from xml.etree.ElementTree import fromstring

import msgspec
import pytest
from click.testing import CliRunner

from firmware_host import language, web
from firmware_host.cli import main
from firmware_host.daemon.announce.calls import call_for
from firmware_host.devices.fault import MESSAGES, Fault, Part
from firmware_host.games.registry import MORE_GAMES, entry_of, load_settings
from firmware_host.journal.notices import Notice, NoticeId
from firmware_host.settings.reading import shipped
from firmware_host.table.inputs import Collected, Garbled, ReaderLink, Unsettled
from firmware_host.table.reach import Hotspot, NoPage, PhoneHelp, WifiTrouble
from firmware_host.web.desk import Desk
from firmware_host.web.parts import box_parts, guests_parts, watchers_parts
from firmware_host.web.remote import RemoteControl
from firmware_host.web.requests import Preview
from tests.language.pseudo import NAMES, PSEUDO, disguised, leaks, write_catalogue, write_decks
from tests.rig import launch_for, write_board
from tests.screen import tour
from tests.web.stage import CHROMIUM, Visitor, chromium, staged

SPOKEN = f'language = "{PSEUDO}"\n'
PAGE = Path(web.__file__).with_name("page")
# Keys of the page's parts whose values are for its scripts, and are never shown.
FIXED = {"id", "kind", "language", "colour", "lead", "power", "brightness", "state", "marks"}
FIXED |= {"pixels", "moment", "key", "put_down", "dice"}
# The tour's own board and house rules.
TOURS_OWN = ["Test", "Wolfgang", *re.findall(r'text = "(.*)"', "\n".join(tour.SQUARES))]
FILE_GAMES_OWN = [
    "Pig, Roll, Bank, banks, loses, at stake",
    "Roll one die as often as you dare, then bank what you have rolled.",
    "Hoard, hoard, Bow, Who? Keep dice until you have 40.",
]
DOM_WORDS = """() => [...document.querySelectorAll(":not(script,style,noscript)")].flatMap(node => [
    ...[...node.childNodes].filter(child => child instanceof Text).map(child => child.data),
    ...["aria-label", "title", "placeholder", "alt"].map(name => node.getAttribute(name) ?? ""),
])"""


@pytest.fixture(scope="module", autouse=True)
def pseudo_language(tmp_path_factory, messages):
    catalogues, config = tmp_path_factory.mktemp("catalogues"), tmp_path_factory.mktemp("config")
    write_catalogue(catalogues, messages)
    write_decks(config)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(language, "CATALOGUES", catalogues)
        patch.setattr(shipped, "SHIPPED", config)
        for name in MORE_GAMES:
            for message, words in entry_of(load_settings(None), name).rules.own_words.items():
                patch.setitem(words, PSEUDO, disguised(message))
        yield


def drawn(svg):
    for element in fromstring(svg).iter():
        if not element.tag.endswith("style"):
            yield from (element.text or "", element.get("aria-label", ""))


def texts_in(part):
    match part:
        case str() if part.startswith("<svg"):
            yield from drawn(part)
        case str():
            yield part
        case dict():
            yield from texts_in([value for key, value in part.items() if key not in FIXED])
        case list() | tuple():
            for item in part:
                yield from texts_in(item)


class Audience:
    """Collects the OLED's words, the page's parts and the voice's calls."""

    def __init__(self):
        self.texts, self._remote, self._parts = set(), RemoteControl(), {}

    def watch(self, snapshot):
        parts = box_parts(self._remote, snapshot, 0) | guests_parts(self._remote, snapshot)
        parts["watchers"] = watchers_parts(snapshot)
        if snapshot:
            parts |= {"oled": snapshot.frame.words, "voice": call_for(snapshot)}
        changed = {key: part for key, part in parts.items() if part != self._parts.get(key)}
        self.texts.update(texts_in(msgspec.to_builtins(changed)))
        self._parts = parts

    def join(self, box):
        box.box.watchers.append(self.watch)
        box.wait(0)
        return box


@pytest.fixture
def audience():
    return Audience()


def test_a_sentence_outside_the_catalogues_is_found(rig, audience, monkeypatch):
    monkeypatch.setattr("firmware_host.table.scene.tr", lambda message: message)
    audience.join(rig(config=SPOKEN))
    assert {"next", "pick"} <= leaks(audience.texts)


@pytest.mark.parametrize("players", [2, 5])
def test_every_screen_page_and_call(players, audience):
    from_files = Audience()

    def watch(snapshot):
        (from_files if snapshot.settings.games else audience).watch(snapshot)

    tour.tour(NAMES[:players], watch, language=PSEUDO)
    audience.watch(None)
    assert leaks(audience.texts, TOURS_OWN) == set()
    assert leaks(from_files.texts, FILE_GAMES_OWN) == set()


def test_notices_and_faults():
    language.speak(PSEUDO)
    names = ["games", "game", "aside", "file", "reason", "setting", "chip", "pin", "bus", "address"]
    slots = dict.fromkeys([*names, "fault"], 1)
    pages = [Notice(id, slots).page() for id in get_args(NoticeId)]
    faults = [Fault(part, kind, slots) for part in get_args(Part) for kind in MESSAGES]
    assert leaks([f"{page.title} {page.text}" for page in pages] + list(map(str, faults))) == set()


def test_trouble_with_real_dice(rig, audience):
    box = audience.join(rig("spot", NAMES, config=SPOKEN))
    for news in (ReaderLink(working=True), Collected((1,)), Garbled("?"), Unsettled()):
        box.post(news)
        tour.watch_slides(box)
    assert leaks(audience.texts) == set()


def test_phone(rig, audience):
    reached = {"address": "10.42.0.1:8642", "pin": "123456"}
    wifi = {"name": "tablebox", "password": "12345678"}
    hotspots = [Hotspot(**wifi, is_on=True), Hotspot(**wifi), Hotspot(**wifi, is_switching=True)]
    hotspots += [Hotspot(**wifi, trouble=trouble) for trouble in get_args(WifiTrouble)]
    cases = [PhoneHelp(**reached, no_page=why) for why in (None, *get_args(NoPage))]
    for facts in cases + [PhoneHelp(**reached, hotspot=hotspot) for hotspot in hotspots]:
        box = audience.join(rig(config=SPOKEN, phone_help=lambda facts=facts: facts))
        tour.pick(box, "phone")
        tour.walk_list(box)
        if "pair" in tour.offered(box):
            tour.pick(box, "pair")
        tour.read_pages(box)
    assert leaks(audience.texts) == set()


def test_the_pages_editors(rig, tmp_path):
    desk = Desk(rig(config=SPOKEN).box.snapshot, tmp_path)
    skulls = [{"kind": "red_skull"}, {"kind": "black_skull"}]
    unwinnable = [{"kind": "start"}, *skulls, *[{"kind": "cannon", "move": -9}] * 9]
    drafts = {"oddshot.board": unwinnable, "oddshot.most_likely": "…τραγουδά;"}
    previews = [desk.answer(Preview(key, draft)) for key, draft in drafts.items()]
    assert len(previews[0]["lines"]) == 5  # its length, its size and three warnings
    assert leaks(list(texts_in(previews))) == set()


@pytest.mark.parametrize("stakes", ["", 'forfeit = "points"', "own_board = true", "house rules"])
def test_the_paper_kit(tmp_path, stakes):
    own = write_board(tmp_path, *tour.SQUARES, size=60)
    config = own if stakes == "house rules" else f"[oddshot]\n{stakes}"
    (tmp_path / "box.toml").write_text(SPOKEN + config, "utf-8")
    files = ["--config", str(tmp_path / "box.toml"), "--out", str(tmp_path)]
    assert CliRunner().invoke(main, ["print", *files]).exit_code == 0
    texts = [text for sheet in tmp_path.glob("*.svg") for text in drawn(sheet.read_bytes())]
    assert leaks(texts, TOURS_OWN) == set()


def test_the_pages_scripts_and_styles_hold_no_words():
    """Words, unlike the names in code, start with a capital or end a sentence."""
    styles = "".join(file.read_text("utf-8") for file in PAGE.rglob("*.css"))
    scripts = [file.read_text("utf-8") for file in PAGE.rglob("*.js")]
    code = "\n".join([*scripts, *re.findall("content:.*", styles)])
    tokens = re.findall(r'(?s)//[^\n]*|/\*.*?\*/|"([^"\n]*)"|`([^`]*)`', code)
    strings = {re.sub(r"\$\{.*?\}", "", "".join(token)) for token in tokens}
    wordy = {text for text in strings if re.search(r"^[A-Z][a-z]+\b|[a-z]{2}[.!?…]$", text)}
    assert wordy - {"Space", "Enter", "Escape", "Backspace"} == set()  # keys


@pytest.mark.skipif(CHROMIUM is None, reason="needs Debian's chromium")
def test_the_page_in_a_browser(tmp_path):
    config = SPOKEN + "[voice]\nenabled = true"
    launch = launch_for(tmp_path, "oddshot", NAMES, config=config, state=tmp_path / "state")
    with staged(launch) as box, chromium() as browser, Visitor(browser, box) as visitor:
        visitor.open(box.url)
        visitor.tap()
        texts = visitor.page.evaluate(DOM_WORDS)
        visitor.click(disguised("Settings"), disguised("Board"))
        visitor.page.locator(".picture svg").wait_for()
        texts += visitor.page.evaluate(DOM_WORDS)
        assert visitor.page.locator("html").get_attribute("lang") == PSEUDO
    assert leaks(texts) == set()
