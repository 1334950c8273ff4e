"""Drives a headless Chromium over its DevTools pipe, which needs no port and no library."""

import base64
import json
import os
import select
import shutil
import subprocess
import tempfile

PATH = shutil.which(os.environ.get("CHROMIUM", "chromium")) or shutil.which("chromium-browser")
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update",
         "--disable-dev-shm-usage", "--remote-debugging-pipe"]
# With these the browser acts on a key itself, and moves the focus or presses a button.
ACTING_KEYS = {"Tab": {"windowsVirtualKeyCode": 9},
               "Enter": {"windowsVirtualKeyCode": 13, "text": "\r"},
               " ": {"windowsVirtualKeyCode": 32, "text": " "}}
TIMEOUT_SECONDS = 180
PAINTED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Browser:
    """One tab. An uncaught error or a refused request in its page fails the next call."""

    def __init__(self):
        self.profile = tempfile.mkdtemp(prefix="lodlint-chromium-")
        sandbox = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        # Chromium reads descriptor 3 and writes descriptor 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", PATH, *FLAGS,
             *sandbox, f"--user-data-dir={self.profile}", "about:blank"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.unread, self.calls, self.session, self.events = b"", 0, {}, []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.resize(1280, 800)

    def close(self):
        self.process.stdin.close()
        try:
            self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        self.process.stdout.close()
        shutil.rmtree(self.profile, ignore_errors=True)

    def receive(self):
        while b"\0" not in self.unread:
            ready = select.select([self.process.stdout], [], [], TIMEOUT_SECONDS)[0]
            chunk = self.process.stdout.read(1 << 20) if ready else b""
            if not chunk:
                raise AssertionError("Chromium stopped answering")
            self.unread += chunk
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if message.get("method") in ("Runtime.exceptionThrown", "Log.entryAdded"):
            if message["params"].get("entry", {}).get("level", "error") == "error":
                raise AssertionError(f"the page failed: {message['params']}")
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (message := self.receive()).get("id") != self.calls:
            pass
        if "error" in message or "exceptionDetails" in message["result"]:
            raise AssertionError(f"{method} failed: {message}")
        return message["result"]

    def run(self, script):
        """The value of a JavaScript expression, once it has settled."""
        result = self.call("Runtime.evaluate", expression=script, awaitPromise=True,
                           returnByValue=True)
        return result["result"].get("value")

    def resize(self, width, height):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)

    def open(self, path, fragment=""):
        self.load("about:blank")
        self.load(path.resolve().as_uri() + fragment)

    def load(self, address):
        self.events.clear()
        self.call("Page.navigate", url=address)
        while not any(event["method"] == "Page.loadEventFired" for event in self.events):
            self.receive()
        self.run(PAINTED)

    def requests(self):
        """The addresses that were asked for since the page was opened."""
        return [event["params"]["request"]["url"] for event in self.events
                if event["method"] == "Network.requestWillBeSent"]

    def text(self, selector):
        return self.run(f"document.querySelector({json.dumps(selector)}).textContent")

    def box(self, selector):
        return self.run(f"document.querySelector({json.dumps(selector)})"
                        ".getBoundingClientRect().toJSON()")

    def mouse(self, kind, x, y, **more):
        self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, **more)
        self.run(PAINTED)

    def click(self, selector, across=0.5):
        self.run(f"document.querySelector({json.dumps(selector)})"
                 ".scrollIntoView({block: 'nearest'})")
        box = self.box(selector)
        self.click_at(box["x"] + box["width"] * across, box["y"] + box["height"] / 2)

    def click_at(self, x, y):
        for kind in ("mousePressed", "mouseReleased"):
            self.mouse(kind, x, y, button="left", clickCount=1)

    def texts(self, selector):
        return self.run(f"[...document.querySelectorAll({json.dumps(selector)})]"
                        ".map((element) => element.textContent)")

    def type(self, text):
        self.call("Input.insertText", text=text)
        self.run(PAINTED)

    def press(self, key, shift=False):
        for kind in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key=key, modifiers=8 if shift else 0,
                      **ACTING_KEYS.get(key, {}))
        self.run(PAINTED)

    def screenshot(self):
        """A PNG."""
        self.run(PAINTED)
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])
