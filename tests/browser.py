"""Headless Chromium, driven over a pipe by its debugging protocol."""

import json
import os
import shutil
import subprocess
import time
from base64 import b64decode
from itertools import count

NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None) if os.name == "posix" else None
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --remote-debugging-pipe"
)


class Browser:
    def __init__(self, profile):
        flags = [*FLAGS.split(), f"--user-data-dir={profile}"]
        if os.geteuid() == 0:  # It refuses to start otherwise.
            flags.append("--no-sandbox")
        # It reads descriptor 3 and writes descriptor 4.
        self._process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", CHROMIUM, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._numbers, self._unread, self._session, self._tab = count(1), b"", {}, None
        self.events = []

    def close(self):
        self._process.communicate(b'{"id": 0, "method": "Browser.close"}\0', timeout=60)

    def send(self, method, **params):
        number = next(self._numbers)
        message = {"id": number, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        self._process.stdin.flush()
        while (reply := self._receive()).get("id") != number:
            self.events.append(reply)
        assert "error" not in reply, reply
        return reply["result"]

    def _receive(self):
        while b"\0" not in self._unread:
            more = self._process.stdout.read1()
            assert more, "Chromium has stopped"
            self._unread += more
        message, self._unread = self._unread.split(b"\0", 1)
        return json.loads(message)

    def open(self, address, size=(1280, 800), phone=False):
        """In a new tab, which remembers nothing."""
        self._session = {}
        if self._tab:
            self.send("Target.closeTarget", targetId=self._tab)
        self._tab = self.send("Target.createTarget", url="about:blank")["targetId"]
        self._session = self.send("Target.attachToTarget", targetId=self._tab, flatten=True)
        self.events = []
        for domain in ("Runtime", "Log", "Network", "Page"):
            self.send(f"{domain}.enable")
        self.resize(size, phone)
        self.send("Emulation.setTouchEmulationEnabled", enabled=phone)
        self.send("Page.navigate", url=address)

    def resize(self, size, phone):
        screen = {"width": size[0], "height": size[1], "deviceScaleFactor": 1 + phone}
        self.send("Emulation.setDeviceMetricsOverride", mobile=phone, **screen)

    def value(self, expression):
        reply = self.send(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def wait_for(self, expression):
        deadline = time.monotonic() + 60
        while not self.value(f"Boolean({expression})"):
            assert time.monotonic() < deadline, f"gave up waiting for {expression}"
            time.sleep(0.01)

    def text(self, selector):
        return self.value(f"document.querySelector({selector!r}).textContent")

    def press(self, key):
        self.send("Input.dispatchKeyEvent", type="keyDown", key=key)
        self.send("Input.dispatchKeyEvent", type="keyUp", key=key)

    def click(self, selector, across=0.5):
        box = self.value(f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")
        assert box["width"], f"{selector} is not shown"
        at = {"x": box["x"] + box["width"] * across, "y": box["y"] + box["height"] / 2}
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **at)

    def swipe(self, start, end):
        for kind, (x, y) in (("touchStart", start), ("touchMove", end)):
            self.send("Input.dispatchTouchEvent", type=kind, touchPoints=[{"x": x, "y": y}])
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def screenshot(self):
        return b64decode(self.send("Page.captureScreenshot")["data"])

    def happened(self, *methods):
        return [event["params"] for event in self.events if event.get("method") in methods]

    @property
    def errors(self):
        return self.happened("Runtime.exceptionThrown", "Log.entryAdded")
