"""Wherever memory runs out, the run says so with status 2, and an existing output stays whole."""

import gzip
import io
import json
import resource
import subprocess
import zipfile

import support
from arma_files import as_binary, as_pbo, as_text, eden, thing
from darkmod_files import entity, level

COUNT = 2000
STEP = 384 * 1024
MOST = 400 * STEP
ENTITIES = [{"id": f"guard \u00e9{i}", "position": [i, 0]} for i in range(COUNT)]
SAMPLES = [{"time": i / COUNT, "x": i, "y": 0} for i in range(COUNT)]
SCENE = eden(*(thing(i) for i in range(COUNT)))
MAP = level(*(entity("atdm:ai_guard", f"guard{i}", origin="0 0 0") for i in range(COUNT)))


def as_pk4(text):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packer:
        packer.writestr("maps/a.map", text)
        for i in range(COUNT):
            packer.writestr(f"textures/{i}.tga", "")
    return archive.getvalue()


@support.needs_posix
class OutOfMemory(support.TestCase):
    def run_within(self, most_bytes, *arguments):
        return subprocess.run(
            support.PROGRAM + list(arguments), cwd=self.dir, env=support.environment(),
            capture_output=True, timeout=support.TIMEOUT_SECONDS, check=False,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes)))

    def setUp(self):
        if self.run_within(MOST, "--version").returncode != 0:
            self.skipTest("a sanitizer's build cannot start in limited address space")
        self.least = next(size for size in range(4 * STEP, MOST, STEP)
                          if self.run_within(size, "--version").returncode == 0)

    def assert_stops_cleanly(self, *arguments):
        """Raises the limit until the command gives the result that it gives without one."""
        arguments += ("-o", "out.json")
        self.lodlint(*arguments, expect=0)
        whole = (self.dir / "out.json").read_bytes()
        for size in range(self.least, MOST, STEP):
            output = self.write("out.json", "old")
            result = self.run_within(size, *arguments)
            if result.returncode == 0:
                break
            self.assertEqual(result.returncode, 2)
            self.assertRegex(result.stderr, rb"\Alodlint: out of memory.*\n\Z")
            self.assertEqual(output.read_text(), "old")
        self.assertGreater(size, self.least)
        self.assertEqual(output.read_bytes(), whole)

    def test_in_each_reader_of_missions(self):
        text = json.dumps({"lodlint": 1, "entities": ENTITIES})
        for name, content in (
                ("m.json", text), ("m.json.gz", gzip.compress(text.encode("utf-16"))),
                ("m.yaml", f"lodlint: 1\nx-long: {'a' * STEP}\nentities: {ENTITIES}"),
                ("m.sqm", as_text(SCENE)), ("m.pbo", as_pbo({"mission.sqm": as_binary(SCENE)})),
                ("m.map", MAP), ("m.pk4", as_pk4(MAP))):
            with self.subTest(name):
                self.write(name, content)
                self.assert_stops_cleanly("check", name)

    def test_in_a_replay(self):
        self.write("m.yaml", "lodlint: 1\nentities: [{id: guard, position: [0, 0]}]\n")
        unit = {"id": 0, "type": "unit", "startFrameNum": 0, "name": "Ann", "isPlayer": 1,
                "positions": [[[1, 1, 0], 0, 1, 0, "Ann", 1]] * COUNT * 4}
        for recording in ([{**SAMPLES[0], "note": "\u00e9" * STEP}, *SAMPLES[1:]],
                          {"entities": [unit], "events": [], "captureDelay": 1e-4, "endFrame": 9}):
            self.write("path.json", json.dumps(recording))
            self.assert_stops_cleanly("simulate", "m.yaml", "--path", "path.json")
