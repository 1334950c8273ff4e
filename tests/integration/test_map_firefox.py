"""The map opens and plays in Firefox, which is driven by its Marionette protocol."""

import json
import os
import shutil
import socket
import subprocess
import time
import unittest

import browser
import test_map
from test_map import OUTPOST

PATH = shutil.which(os.environ.get("FIREFOX", "firefox-esr")) or shutil.which("firefox")
# Port 0 has it choose one and write it down; without DNS it asks nothing of any other host.
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True}


class Firefox:
    def __init__(self, profile):
        profile.mkdir()
        (profile / "user.js").write_text("".join(
            f"user_pref({json.dumps(key)}, {json.dumps(value)});\n"
            for key, value in PREFERENCES.items()))
        self.profile, self.calls, self.stream = profile, 0, None
        self.process = subprocess.Popen(
            [PATH, "--headless", "--marionette", "--no-remote", "--profile", profile],
            env={**os.environ, "HOME": str(profile)}, stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.stream:
            self.stream.close()
        self.process.terminate()
        self.process.wait(browser.TIMEOUT_SECONDS)

    def connect(self):
        port = self.profile / "MarionetteActivePort"
        deadline = time.time() + browser.TIMEOUT_SECONDS
        while not (port.exists() and port.read_text()):
            if self.process.poll() is not None or time.time() > deadline:
                raise AssertionError("Firefox did not start")
            time.sleep(0.1)
        with socket.create_connection(("127.0.0.1", int(port.read_text())),
                                      browser.TIMEOUT_SECONDS) as connection:
            self.stream = connection.makefile("rwb")
        self.receive()
        self.call("NewSession", capabilities={})

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def call(self, command, **parameters):
        self.calls += 1
        request = json.dumps([0, self.calls, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(request), request))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise AssertionError(f"{command} failed: {error}")
        return result

    def run(self, script):
        """The value of an expression, once the page has been painted."""
        return self.call("ExecuteScript", script=f"return {browser.PAINTED}.then(() => {script})",
                         args=[])["value"]

    def text(self, selector):
        return self.run(f"document.querySelector({json.dumps(selector)}).textContent")

    def click(self, selector):
        found = self.call("FindElement", using="css selector", value=selector)["value"]
        self.call("ElementClick", id=next(iter(found.values())))

    def press(self, key):
        self.call("PerformActions", actions=[{"type": "key", "id": "keys", "actions": [
            {"type": kind, "value": key} for kind in ("keyDown", "keyUp")]}])


@unittest.skipUnless(PATH, "firefox is not installed")
class InFirefox(test_map.MapCase):
    def test_a_replay_plays_and_a_survey_opens(self):
        page = self.page("simulate", OUTPOST / "mission.yaml", "--path", OUTPOST / "path.csv")
        with Firefox(self.dir / "profile") as firefox:
            firefox.connect()
            firefox.call("Navigate", url=page.as_uri() + "#frame=6000&entity=captain")
            self.assertIn("783.9 m from orderly", firefox.text("#details .distance"))
            self.assertGreater(firefox.run("""new Set(new Uint32Array(document.getElementById("map")
              .getContext("2d").getImageData(0, 0, 900, 400).data.buffer)).size"""), 20)
            firefox.click("#zoom-in")
            firefox.press(" ")
            self.assertEqual(firefox.text("#play"), "Pause")
            firefox.press(" ")
            frame = int(firefox.text("#frame").split()[1].rstrip(","))
            self.assertGreater(frame, 6000)
            self.assertIn(f"#frame={frame}&", firefox.run(
                "new Promise((done) => setTimeout(() => done(location.hash), 500))"))
            firefox.press("P")
            self.assertIn("the costliest", firefox.text("#frame"))
            self.assertIn("woken by player raider", firefox.text("#awake"))

            firefox.call("Navigate", url=self.page("survey", OUTPOST / "mission.yaml").as_uri())
            first = firefox.text("#awake-note")
            firefox.click("#spots li:nth-child(2) button")
            self.assertNotEqual(firefox.text("#awake-note"), first)
            self.assertIn("woken here", firefox.text("#awake"))
