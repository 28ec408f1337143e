"""Players in real headless Chromium, at a desk or on a phone."""

import io
import re
from contextlib import contextmanager

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.display import PATIENCE
from tests.programs import need, wait_for

DESK = {"viewport": {"width": 1100, "height": 700}}
_HANDHELD = {"device_scale_factor": 3, "has_touch": True, "is_mobile": True}
PHONE = {"viewport": {"width": 390, "height": 844}, **_HANDHELD}
SIDEWAYS = {"viewport": {"width": 844, "height": 390}, **_HANDHELD}
ARROWS = {"u": "Up", "r": "Right", "d": "Down", "l": "Left", "f": "Up", "b": "Down"}


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", *flags]
        browser = playwright.chromium.launch(executable_path=need("chromium"), args=flags)
        yield browser
        browser.close()


class Tab:
    """It notes every script error, breach of the page's policy, request and socket."""

    def __init__(self, context, url):
        self.context, self.page = context, context.new_page()
        self.errors, self.requests, self.sockets = [], [], []
        page = self.page
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._logged)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", lambda socket: self.sockets.append(socket.url))
        page.goto(url)

    @property
    def lines(self):
        shown = "#screen:not([hidden]) #text div, #transcript p, #status"
        return self.page.locator(shown).all_text_contents()

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def size(self):
        """Columns and rows."""
        return tuple(
            self.page.evaluate(
                """() => {
                    const text = document.getElementById("text"), rows = text.children.length;
                    const { width, height } = document.getElementById("picture");
                    return [(2 * rows * width) / height, rows];
                }"""
            )
        )

    def until(self, condition):
        return wait_for(condition, lambda: self.text)

    def see(self, *texts):
        self.until(lambda: all(text in shown for shown in [self.text] for text in texts))
        return self

    def find(self, pattern):
        return self.until(lambda: re.search(pattern, self.text))

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def command(self, line):
        self.page.keyboard.type(f"/{line}")
        self.press("Enter")

    def place(self, words):
        """Where some words on the screen begin, in the window."""
        self.see(words)
        y, line = next((y, line) for y, line in enumerate(self.lines) if words in line)
        box, (columns, rows) = self.page.locator("#picture").bounding_box(), self.size
        across, down = (line.index(words) + 0.1) / columns, (y + 0.5) / rows
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def tap(self, words):
        self.page.touchscreen.tap(*self.place(words))

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}"))

    def photograph(self):
        return Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")

    def _logged(self, message):
        if message.type == "error" and not message.text.startswith("WebSocket connection"):
            self.errors.append(message.text)
