"""A box to visit, and a person's habits at its page in Chromium. Nothing waits on real time."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from threading import Condition, Event, RLock, current_thread, main_thread

from playwright.sync_api import expect, sync_playwright

from firmware_host.web.remote import RemoteControl
from tests.web.wire import PATIENCE, running, served_rig

CHROMIUM = shutil.which("chromium")
PATIENCE_MS = 1000 * PATIENCE
PHONE = {"width": 390, "height": 844, "has_touch": True}
TV = {"width": 1920, "height": 1080}
# On a busy machine any click could outlast a hold, and any answer the page's patience. So its long
# timers wait for `letTimePass()`. Messages take `delay` each way, or are lost while `isCut`: true,
# or just "out" or "in". While `isDown` it does not reconnect. Its clock moves only with a press.
STAGE_HANDS = """delay => {
    const [later, forget, long] = [setTimeout.bind(window), clearTimeout.bind(window), new Map()];
    let ids = 1e6;
    const park = (repeats, act, ...args) => (long.set(++ids, [repeats, () => act(...args)]), ids);
    window.setTimeout = (act, ms, ...args) =>
        ms > (isDown ? 500 : 750) ? park(false, act, ...args) : later(act, ms, ...args);
    window.setInterval = (act) => park(true, act);
    window.clearTimeout = window.clearInterval = id => long.delete(id) || forget(id);
    window.letTimePass = (repeating) => [...long].forEach(([id, [repeats, act]]) => {
        if (repeats == Boolean(repeating)) (repeats || long.delete(id), act());
    });

    let now = performance.now();
    performance.now = () => now;
    window.tick = () => ((now += pressGap), (pressGap = 1000));
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, tick, true);

    Object.assign(window, { isCut: false, isDown: false, pressGap: 1000 });
    const carry = (way, act) => [true, way].includes(isCut) || (delay ? later(act, delay) : act());
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            window.link = this;
            this.addEventListener("message", message => carry("in", () => {
                this.reader?.(message);
                if ("pong" in JSON.parse(message.data)) window.onPong?.();
            }));
        }
        set onmessage(reader) { this.reader = reader; }
        send(message) { carry("out", () => super.send(message)); }
    };
}"""
ROUND_TRIP = """patience => new Promise((done, fail) => {
    window.onPong = done;
    AbortSignal.timeout(patience).onabort = fail;
    link.send('{"do": "ping"}');
})"""
GLOWS = "old => ![old, '', undefined].includes(roll.dataset.listening) && roll.dataset.listening"

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)
        yield browser
        browser.close()


class WatchedRemote(RemoteControl):
    """Knows which snapshot the server last made a frame of."""

    def __init__(self):
        super().__init__()
        self._framed, self._framing = None, Condition()

    def panel(self, snapshot):
        with self._framing:
            self._framed = snapshot
            self._framing.notify_all()
        return super().panel(snapshot)

    def wait_until_framed(self):
        with self._framing:
            assert self._framing.wait_for(lambda: self._framed is self.snapshot, PATIENCE)


class Staged:
    """A box in this process. After each input its clock runs on until it is at rest."""

    def __init__(self, rig, remote, address):
        self.rig, self.remote, self.url = rig, remote, "http://{}:{}/".format(*address)
        self.is_paused = False
        self._lock, self._poked, self._is_over = RLock(), Event(), False
        post = rig.box.post

        def post_and_poke(request, at=None, **how):
            post(request, at, **how)
            if current_thread() is not main_thread():
                self._poked.set()

        rig.box.post = post_and_poke

    @property
    def pin(self):
        return self.rig.box.launch.phone_help().pin

    @contextmanager
    def in_hand(self):
        """The rig, to press its own button or look at it."""
        with self._lock:
            self.rig.wait(0)
            if not self.is_paused:
                self.rig.rest()
            yield self.rig

    @contextmanager
    def paused(self):
        """The clock stands still, so a result stays half shown."""
        self.is_paused = True
        yield
        self.is_paused = False
        self._poked.set()

    def run(self):
        while self._poked.wait() and not self._is_over:
            self._poked.clear()
            with self.in_hand():
                pass

    def stop(self):
        self._is_over = True
        self._poked.set()


@contextmanager
def staged(launch):
    remote = WatchedRemote()
    with served_rig(launch, remote) as (rig, address):
        box = Staged(rig, remote, address)
        with running(box.run, box.stop):
            yield box


class Running:
    """`tablebox sim --web`, keeping its files in `folder`."""

    def __init__(self, folder, *options, config="", port=0):
        (folder / "box.toml").write_text(config, encoding="utf-8")
        own = ["--no-browser", *([] if port is None else ["--port", str(port)])]
        files = ["--config", folder / "box.toml", "--state", folder / "state"]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "firmware_host", "sim", "--web", *own, *files, *options],
            stderr=subprocess.PIPE,
            text=True,
        )
        self.said = ""
        while not self.said.endswith("ready\n"):
            self.said += (line := self.process.stderr.readline())
            assert line, self.said
        self.url, self.port = re.search(r"(http://[\d.]+:(\d+))/", self.said).groups()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        """Returns its exit status, and what else it said."""
        if self.process.returncode is None:
            self.process.terminate()
            self.said = self.process.communicate(timeout=PATIENCE_MS / 1000)[1]
        return self.process.returncode, self.said


class Visitor:
    def __init__(self, browser, box=None, *, width=1280, height=720, delay_ms=0, **context):
        self.box, self.has_touch = box, context.get("has_touch", False)
        self.page = browser.new_page(viewport={"width": width, "height": height}, **context)
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.add_init_script(f"({STAGE_HANDS})({delay_ms})")
        self.complaints = []
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.on("console", lambda line: self._note(line))
        self.button, self.words = self.page.locator("#roll"), self.page.locator("#words")
        self.turn, self.news = self.page.locator("#turn h2"), self.page.locator("#news")
        self.notice = self.page.locator("#notice")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.context.close()
        assert self.complaints == []

    def _note(self, line):
        if line.type == "error" and "WebSocket" not in line.text:  # as when the box is off
            self.complaints.append(line.text)

    def open(self, url):
        self.page.goto(url)
        self.wait_until_heeded()

    def wait_until_heeded(self, but_not_since=""):
        """Wait for the button's glow, and return the time that it dates from."""
        return self.page.wait_for_function(GLOWS, arg=but_not_since).json_value()

    @contextmanager
    def one_move(self):
        since = self.wait_until_heeded()
        yield
        self.wait_until_heeded(since)
        if isinstance(self.box, Staged):  # The button may glow again while the dice still tumble.
            with self.at_the_box():
                pass

    def round_trip(self):
        self.page.evaluate(ROUND_TRIP, PATIENCE_MS)

    @contextmanager
    def at_the_box(self):
        """The staged box, once it has all that the page has sent. Then the page catches up."""
        self.round_trip()
        with self.box.in_hand() as rig:
            yield rig
        self.box.remote.wait_until_framed()
        self.round_trip()  # whose answer cannot overtake that frame

    @property
    def status(self):
        with self.at_the_box() as rig:
            return rig.status

    def tap(self):
        with self.one_move():
            self.page.keyboard.press("Space")

    def click(self, *names):
        """Each button in turn, by its whole name or by the words that its name starts with."""
        for name in names:
            within = self.page.locator("dialog[open], body:not(:has(dialog[open]))").last
            within.get_by_role("button", name=re.compile(rf"^{re.escape(name)}( |$)")).first.click()

    def tap_at(self, point, *, after_ms=None):
        """A finger or a mouse on whatever is there, perhaps soon after the press before."""
        if after_ms:
            self.page.evaluate(f"pressGap = {after_ms}")
        (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(*point)

    def hang_up(self):
        self.page.evaluate("isDown = true; isCut = false; link.close()")
        expect(self.page.locator("body.lost")).to_be_attached()

    def reconnect(self):
        self.page.evaluate("isDown = false; letTimePass()")
        expect(self.page.locator("body.lost")).not_to_be_attached()

    def add(self, names):
        """To the list of people that is in view."""
        within = self.page.locator("dialog[open], body:not(:has(dialog[open]))").last
        field = within.locator(".people > form input").locator("visible=true")
        field.fill(names)
        field.press("Enter")
        expect(field).to_have_value("")

    def pick(self, *ids):
        """Each choice, die or box in turn, and wait for the box's reply."""
        for id in ids:
            self.page.locator(f'button[data-id="{id}"]').first.click()
            with self.at_the_box():
                pass

    def menu(self, *labels):
        self.click("Hold", *labels)

    def enter(self, faces):
        """Click these on the tray, whatever it looks like."""
        for face in str(faces):
            self.page.locator("#faces button").nth(int(face) - 1).click(force=True)

    def throw(self, *rolls):
        """Enter each roll, written as "253", and wait for it to be scored."""
        for roll in rolls:
            with self.one_move():
                self.enter(roll)

    def scores(self):
        rows = self.page.locator("#scores tbody tr").all()
        return {
            row.locator("bdi").text_content(): row.locator("td").all_text_contents() for row in rows
        }
