"""For `make sim`: prints `--web` if this machine can show a page, and nothing otherwise."""

import os
import sys
import webbrowser


def has_browser() -> bool:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))):
        return False
    try:
        browser = webbrowser.get()
    except webbrowser.Error:
        return False
    return browser.name not in ("www-browser", "links", "elinks", "lynx", "w3m")


if __name__ == "__main__" and has_browser() and "--script" not in " ".join(sys.argv):
    print("--web")
