"""The real command in its own process, and a person's habits at its page in Chromium."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
PATIENCE_MS = 120_000
# A busy machine can put seconds between two messages. So that this neither voids a press nor turns
# a tap into a hold, presses never lapse, and unless `isHolding` both edges are sent together.
COMMAND = """from firmware_host.cli import main
from firmware_host.web import browsers
browsers.PRESS_LEASE = 3600
main()"""
QUICK_TAPS = """{
    const send = WebSocket.prototype.send;
    let keptBack;
    Object.assign(window, { isHolding: false, asked: [] });
    WebSocket.prototype.send = function (message) {
        const action = JSON.parse(message).do;
        asked.push(action);
        if (action == "press" && !isHolding) return void (keptBack = message);
        if (action == "release" && keptBack) send.call(this, keptBack);
        if (action == "release" || action == "cancel") keptBack = null;
        send.call(this, message);
    };
}"""
GLOWS = "old => ![old, '', undefined].includes(roll.dataset.listening) && roll.dataset.listening"
# Notes what the screen said and where the pointer was, since neither stays for long.
KEEP_WATCH = """() => {
    window.seen = [];
    const note = () => seen.push([words.textContent, parseFloat(needle.style.rotate)]);
    new MutationObserver(note).observe(box, {subtree: true, childList: true, attributes: true});
}"""

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)
        yield browser
        browser.close()


class Running:
    """`tablebox sim --web`, keeping its files in `folder`."""

    def __init__(self, folder, *options, config="", port=0):
        (folder / "box.toml").write_text(config, encoding="utf-8")
        own = ["--no-browser", *([] if port is None else ["--port", str(port)])]
        files = ["--config", folder / "box.toml", "--state", folder / "state"]
        self.process = subprocess.Popen(
            [sys.executable, "-c", COMMAND, "sim", "--web", *own, *files, *options],
            stderr=subprocess.PIPE,
            text=True,
        )
        self.said = ""
        while not self.said.endswith("ready\n"):
            self.said += (line := self.process.stderr.readline())
            assert line, self.said
        self.url, self.port = re.search(r"(http://[\d.]+:(\d+))/", self.said).groups()

    def stop(self):
        """Returns its exit status, and what else it said."""
        if self.process.returncode is None:
            self.process.terminate()
            self.said = self.process.communicate(timeout=PATIENCE_MS / 1000)[1]
        return self.process.returncode, self.said


class Visitor:
    def __init__(self, browser, width=1280, height=720, **context):
        self.page = browser.new_page(viewport={"width": width, "height": height}, **context)
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.add_init_script(QUICK_TAPS)
        self.complaints = []
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.on("console", lambda line: self._note(line.text))
        self.button = self.page.get_by_role("button", name="Roll")
        self.words = self.page.locator("#words")
        self.turn = self.page.locator("#turn h2")

    def _note(self, line):
        if "Content Security Policy" in line:
            self.complaints.append(line)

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

    def tap(self):
        with self.one_move():
            self.page.keyboard.press("Space")

    @contextmanager
    def holding(self):
        self.page.evaluate("isHolding = true")
        yield
        self.page.evaluate("isHolding = false")

    def hold(self):
        with self.one_move(), self.holding():
            before = self.turn.text_content()
            self.page.keyboard.down("Space")
            expect(self.turn).not_to_have_text(before)
            self.page.wait_for_function("() => asked.includes('still')")
            self.page.keyboard.up("Space")

    def click_and_watch(self, pattern):
        """Click the button. Returns the screen's last match for this, and the pointer then."""
        self.page.evaluate(KEEP_WATCH)
        with self.one_move():
            self.button.click()
        seen = self.page.evaluate("seen")
        return [(found[1], at) for words, at in seen if (found := re.search(pattern, words))][-1]

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def throw(self, *rolls):
        """Enter each roll on the tray, written as "253"."""
        for roll in rolls:
            with self.one_move():
                for face in str(roll):
                    self.click(face)

    def scores(self):
        rows = self.page.locator("#scores tbody tr").all()
        return {
            row.locator("bdi").text_content(): row.locator("td").all_text_contents() for row in rows
        }
