"""Browsers that Playwright cannot drive: Debian's WebKit, and the Chromium of an old TV."""

import base64
import json
import os
import re
import shutil
import socket
import subprocess
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from io import BytesIO
from itertools import count
from pathlib import Path

from PIL import Image, ImageGrab
from websockets.sync.client import connect

from tests.web.stage import STAGE_HANDS
from tests.web.wire import PATIENCE, until

HAS_WEBKIT = bool(shutil.which("WebKitWebDriver") and shutil.which("Xvfb"))
NODE_MODULES = Path(__file__).parents[2] / "node_modules"
UNPACK = "process.stdout.write(zlib.brotliDecompressSync(fs.readFileSync(process.argv[1])))"
NOTE_ERRORS = "window.errors = [], addEventListener('error', it => errors.push(it.message), true)"
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's key for one


@contextmanager
def _process(*command, **how):
    with subprocess.Popen(command, **{"stderr": subprocess.DEVNULL} | how) as process:
        try:
            yield process
        finally:
            process.terminate()


class Browser:
    def text(self, selector):
        return self.run(f"[...document.querySelectorAll({selector!r})].map(it => it.textContent)")

    def wait_for(self, selector, words=""):
        until(lambda: any(words in text for text in self.text(selector)))

    def keep_shot(self, name):
        if folder := os.environ.get("TABLEBOX_SHOTS"):
            self.shot().save(f"{folder}/{name}.png")


class WebKit(Browser):
    def __init__(self, port, display):
        self._port, self._display, self._path = port, display, "/session"
        self._path += "/" + self.call("", capabilities={})["sessionId"]

    def call(self, path, method="POST", **body):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)) as driver:
            driver.request(method, self._path + path, json.dumps(body) * (method == "POST"))
            value = json.load(response := driver.getresponse())["value"]
        assert response.status == 200, value
        return value

    def open(self, url):
        self.call("/url", url=url)
        self.wait_for("html[lang] #roll")
        self.run(f"({STAGE_HANDS})(0), {NOTE_ERRORS}")

    def run(self, script):
        return self.call("/execute/sync", script=f"return {script}", args=[])

    def shot(self):
        return ImageGrab.grab(xdisplay=self._display)

    def find(self, selector):
        """The first that is in view and at rest, clear of the bars at the top and the bottom."""
        usable = f"[...document.querySelectorAll({selector!r})].find(it => it.offsetWidth)"
        until(lambda: self.run(f"Boolean({usable} && !document.querySelector('[aria-busy]'))"))
        self.run(f"{usable}.scrollIntoView({{block: 'center'}})")
        self.run(
            "dispatchEvent(new Event('scroll')), tick()"
        )  # the page hears a press before we do
        return f"/element/{self.run(usable)[ELEMENT]}"

    def click(self, *selectors):
        for selector in selectors:
            self.call(f"{self.find(selector)}/click")

    def choose(self, selector, value):
        self.find(selector)
        option = self.run(f"document.querySelector({selector!r} + ' [value={value}]')")
        self.call(f"/element/{option[ELEMENT]}/click")

    def type(self, selector, text):
        self.call(f"{self.find(selector)}/value", text=text.replace("\n", "\ue007"))


@contextmanager
def webkit():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    screen = ["-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with _process("Xvfb", *screen, stdout=subprocess.PIPE, text=True) as xvfb:
        own = {name: it for name, it in os.environ.items() if "proxy" not in name.lower()}
        own |= {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
        with _process("WebKitWebDriver", f"--port={port}", env=own):
            until(lambda: _is_listening(port))
            browser = WebKit(port, own["DISPLAY"])
            try:
                yield browser
            finally:
                browser.call("", "DELETE")


def _is_listening(port):
    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


class OldChromium(Browser):
    def __init__(self, link):
        self._link, self._ids = link, count(1)
        self.call("Page.enable")
        self.call("Page.addScriptToEvaluateOnNewDocument", source=NOTE_ERRORS)

    def call(self, method, **params):
        self._link.send(
            json.dumps({"id": (id := next(self._ids)), "method": method, "params": params})
        )
        while (reply := json.loads(self._link.recv(PATIENCE))).get("id") != id:
            pass
        return reply.get("result", {})

    def open(self, url):
        self.call("Page.navigate", url=url)

    def run(self, script):
        result = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        return result.get("result", {}).get("value", [])  # it has none between two pages

    def shot(self):
        return Image.open(BytesIO(base64.b64decode(self.call("Page.captureScreenshot")["data"])))


def packed_chromium(version):
    return next(NODE_MODULES.glob(f"chromium-{version}/bin/*.br"), None)


@contextmanager
def old_chromium(version, folder):
    with (program := folder / "chromium").open("wb") as file:
        subprocess.run(["node", "-e", UNPACK, packed_chromium(version)], stdout=file, check=True)
    program.chmod(0o755)
    options = ["--disable-gpu", "--no-proxy-server", "--window-size=1920,1080"]
    options += ["--remote-debugging-port=0", *["--no-sandbox"] * (os.geteuid() == 0)]
    with (
        (log := folder / "chromium.log").open("w") as said,
        _process(program, "--headless", *options, "about:blank", stderr=said),
    ):
        port = int(until(lambda: re.search(r"ws://[\d.]+:(\d+)", log.read_text()))[1])

        def tabs():
            with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as tools:
                tools.request("GET", "/json")
                return json.load(tools.getresponse())

        url = until(tabs)[0]["webSocketDebuggerUrl"]
        with connect(url, proxy=None, max_size=None, ping_interval=None) as link:
            yield OldChromium(link)
    program.unlink()
