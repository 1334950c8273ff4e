"""The Windows build must print the same bytes as the native one, for every command and format."""

import gzip
import subprocess
import unittest

import support

NATIVE = support.BUILD / "lodlint"
OUTPOST = "fixtures/outpost/mission.yaml"
RECORDING = "fixtures/outpost/path.csv"
REPORTS = ("summary", "frames", "states", "events", "entities", "machines")
MISSION_SUFFIXES = (".sqm", ".pbo", ".map", ".pk4")


@unittest.skipUnless(support.WINDOWS, "compares two builds; ./bootstrap windows runs it")
class SameBytes(support.TestCase):
    def compare(self, *arguments, stdin=b"", cwd=support.ROOT):
        """Returns the exit status that both builds gave."""
        native = subprocess.run([NATIVE, *arguments], cwd=cwd, input=stdin, capture_output=True,
                                env=support.environment(), check=False)
        windows = support.lodlint(*arguments, cwd=cwd, stdin=stdin, expect=native.returncode)
        for stream in ("stdout", "stderr"):
            expected, actual = support.decode(getattr(native, stream)), getattr(windows, stream)
            if expected != actual:
                pairs = zip(expected.split("\n") + [None], actual.split("\n") + [None])
                first = next(pair for pair in pairs if pair[0] != pair[1])
                self.fail(f"{arguments}: {stream} differs (native, Windows): {first}")
        self.assertTrue(native.stdout or native.stderr, arguments)
        return native.returncode

    def compare_success(self, *arguments, **options):
        self.assertEqual(self.compare(*arguments, "--fail-on", "never", **options), 0, arguments)

    def test_findings_in_every_format(self):
        for name in ("text", "json", "jsonl", "csv", "sarif", "github", "gitlab", "junit", "gcc"):
            self.assertEqual(self.compare("check", "fixtures", "--format", name), 1)

    def test_every_report_of_every_example(self):
        for example in ("outpost", "mansion", "town"):
            mission, recording = f"fixtures/{example}/mission.yaml", f"fixtures/{example}/path.csv"
            for report in REPORTS:
                for name in ("csv", "json", "text") if report == "summary" else ("csv",):
                    self.compare_success("simulate", mission, "--path", recording,
                                         "--report", report, "--format", name)

    def test_advice(self):
        self.compare_success("survey", OUTPOST, "--format", "csv")
        self.compare_success("tune", OUTPOST, "--path", RECORDING)
        self.compare_success("compare", OUTPOST, OUTPOST, "--tour", "--format", "json")

    def test_a_preset_and_a_calibration(self):
        self.write("m.yaml", "lodlint: 1\npreset: minetest\ntables: {entities: entities.csv}\n")
        for name in ("entities.csv", "minetest-stock/path.csv", "minetest-stock/timing.csv"):
            self.write(name.split("/")[-1], (support.ROOT / "tests/engines" / name).read_bytes())
        for name in ("text", "json", "yaml", "html"):
            self.assertEqual(self.compare("calibrate", "m.yaml", "--path", "path.csv", "--timing",
                                          "timing.csv", "--format", name, cwd=self.dir), 0)

    def test_binary_standard_input(self):
        packed = gzip.compress((support.ROOT / RECORDING).read_bytes())
        self.compare_success("simulate", OUTPOST, "--path", "-", stdin=packed)

    def compare_game_files(self, root, folder):
        missions = [path.relative_to(root) for path in sorted(folder.rglob("*"))
                    if path.suffix in MISSION_SUFFIXES]
        self.assertTrue(missions)
        for mission in missions:
            self.compare("convert", mission, cwd=root)
            self.compare("check", mission, cwd=root)

    def test_example_game_files(self):
        self.compare_game_files(support.ROOT, support.FIXTURES)

    @support.needs_shared
    def test_real_missions(self):
        self.compare_game_files(support.CORPUS, support.CORPUS)
        self.compare_success("simulate", "arma/a4e_new_hope.sqm", "--format", "csv",
                             "--path", "arma/a4e_new_hope.path.csv", cwd=support.CORPUS)
