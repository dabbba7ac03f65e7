"""The Phone entry of the menus: how to open the page, and switching the box's own Wi-Fi."""

from collections.abc import Callable, Iterator
from functools import partial

from firmware_host.language import tr, translatable
from firmware_host.table.effects import SwitchHotspot
from firmware_host.table.reach import Hotspot, NoPage, PhoneHelp, QrPage, WifiTrouble
from firmware_host.table.scene import Choice, Menu, Pages, Scene, back
from firmware_host.table.stage import Stage
from firmware_host.table.view import Captions, Page, Picture

SHOWN_FOR = 540.0  # a little less than a PIN lasts
LOOK_EVERY = 0.25

NO_PAGE: dict[NoPage, str] = {
    "private": translatable('To let phones in, set host = "0.0.0.0" under [web].'),
    "no_network": translatable("The box is not on a network."),
    "port_busy": translatable("Another program is using {address}. The box keeps trying."),
    "port_reserved": translatable("The box may not use {address}. Pick a port above 1023."),
    "wrong_host": translatable("{address} is not the box's address. The box keeps trying."),
}
WIFI_TROUBLE: dict[WifiTrouble, str] = {
    "no_manager": translatable("NetworkManager does not answer. Run tablebox doctor."),
    "no_radio": translatable("This Pi has no Wi-Fi radio."),
    "blocked": translatable("The Wi-Fi radio is switched off. Run tablebox doctor."),
    "not_set_up": translatable("It is not set up. Run sudo hw/install.sh --hotspot."),
    "not_allowed": translatable("The box may not switch it. Run sudo hw/install.sh --hotspot."),
    "no_start": translatable("It did not start. Try again, or run tablebox doctor."),
    "no_stop": translatable("It did not stop. Switch the box off and on again."),
}


def entry(stage: Stage) -> Iterator[Choice]:
    if ask := stage.config.phone_help:
        yield Choice("phone", tr("Phone"), _Phone(stage, ask).open)


class _Phone:
    def __init__(self, stage: Stage, ask: Callable[[], PhoneHelp]) -> None:
        self._stage, self._ask = stage, ask

    def open(self) -> None:
        facts = self._ask()
        if facts.hotspot is None:
            self._show_codes()
        elif facts.hotspot.is_switching:
            self._wait(facts.hotspot)
        else:
            entries = [*self._entries(facts, facts.hotspot), back(self._stage.carry_on)]
            self._stage.open(Menu(tr("Phone"), entries))

    def _entries(self, facts: PhoneHelp, hotspot: Hotspot) -> Iterator[Choice]:
        if hotspot.is_on or facts.no_page not in ("private", "no_network"):
            where = tr("On the box's own Wi-Fi") if hotspot.is_on else tr("On the home network")
            yield Choice("pair", tr("Pair a phone"), self._show_codes, where)
        switch = partial(self._switch, hotspot)
        if hotspot.is_on:
            yield Choice(
                "hotspot_off", tr("Stop own Wi-Fi"), switch, tr("Back to the home network")
            )
        else:
            detail = _trouble(hotspot.trouble) or tr("The box leaves the home Wi-Fi")
            yield Choice("hotspot_on", tr("Start own Wi-Fi"), switch, detail)

    def _show_codes(self) -> None:
        facts = self._ask()
        if facts.no_page:
            why = tr(NO_PAGE[facts.no_page], address=facts.address)
            self._stage.tell([Page(tr("Phone"), why)])
        else:
            codes = Pages(list(_codes(facts)), self._stage.carry_on, tr("go on"))
            codes.secret, codes.lapse = True, (self._stage.now + SHOWN_FOR, self._stage.carry_on)
            self._stage.open(codes)

    def _switch(self, hotspot: Hotspot) -> None:
        self._stage.request(SwitchHotspot(on=not hotspot.is_on))
        self._wait(hotspot)

    def _wait(self, before: Hotspot) -> None:
        def look() -> None:
            after = self._ask().hotspot
            if after is None or after.switches == before.switches:
                return
            if after.trouble:
                self._stage.tell([Page(tr("Own Wi-Fi"), _trouble(after.trouble))])
            elif after.is_on:
                self._show_codes()
            else:
                stopped = tr("It is off. The box joins the home Wi-Fi if that is in range.")
                self._stage.tell([Page(tr("Own Wi-Fi"), stopped)])

        self._stage.open(_Waiting(self._stage, look))


def _trouble(trouble: WifiTrouble | None) -> str:
    return tr(WIFI_TROUBLE[trouble]) if trouble else ""


def _codes(facts: PhoneHelp) -> Iterator[QrPage]:
    title = tr("Scan or open")
    if (wifi := facts.hotspot) and wifi.is_on:
        # Neither holds a character that this format would have to escape.
        content = f"WIFI:T:WPA;S:{wifi.name};P:{wifi.password};;"
        text = tr("{name}\nPassword:\n{password}", name=wifi.name, password=wifi.password)
        yield QrPage(tr("1. Join Wi-Fi"), text, content=content)
        title = tr("2. Open page")
    # A browser keeps what follows the # to itself, so the PIN is in no request's address.
    content = f"http://{facts.address}/#pin={facts.pin}"
    in_two_lines = "\n:".join(facts.address.rsplit(":", 1))
    text = tr("{address}\nPIN {pin}", address=in_two_lines, pin=facts.pin)
    yield QrPage(title, text, content=content)


class _Waiting(Scene):
    """Up until the radio has switched. The table need not wait: a press goes back to the game."""

    def __init__(self, stage: Stage, look: Callable[[], None]) -> None:
        self._stage, self._look = stage, look
        self._look_at = stage.now + LOOK_EVERY

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        return Page(tr("Own Wi-Fi"), tr("One moment…"))

    def captions(self, now: float) -> Captions:
        return Captions(tr("go on"), tr("go on"))

    def tap(self, now: float) -> None:
        self._stage.carry_on()

    hold = tap

    def deadline(self, pressed: bool) -> float:
        return self._look_at

    def expire(self, now: float) -> None:
        self._look_at = now + LOOK_EVERY
        self._look()
