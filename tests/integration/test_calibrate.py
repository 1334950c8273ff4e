"""`calibrate`: planted costs come back, real runs are predicted, and useless logs are refused."""

import csv
import io
import json
import random
import re
import statistics
from xml.etree import ElementTree

import engine_runs
import jsonschema
import support
import yaml
from timed_runs import PLANTED, TimedRun, plain


class Planted(TimedRun):
    def test_without_noise_the_overlay_reproduces_every_frame(self):
        frames = self.frames()
        self.write("t.csv", plain(frames))
        self.calibrate("-o", "costs.yaml", "--fail-on", "warning")
        self.assert_costs(yaml.safe_load((self.dir / "costs.yaml").read_text())["costs"], 0.001)
        again = self.replay("--with", "costs.yaml")
        self.assertLess(max(abs(new / old - 1) for new, old in zip(again, frames)), 0.001)

    def test_with_a_tenth_of_noise(self):
        for seed in range(4):
            with self.subTest(seed):
                report = self.report(self.frames(0.1, seed))
                self.assert_costs(self.costs(report), 0.05)
                self.assertEqual((report["hitches"], report["frame_cap"]), (0, None))
                errors = report["held_out"]
                self.assertAlmostEqual(errors["fit"]["frame"], 8, delta=0.5)
                self.assertGreater(errors["constant"]["window"], 10 * errors["fit"]["window"])

    def test_hitches_do_not_drag_it(self):
        for name, share, hitch in (("long", 0.02, lambda ms: ms + 200),
                                   ("short", 0.05, lambda ms: 2.5 * ms),
                                   ("many", 0.15, lambda ms: ms + 30)):
            with self.subTest(name):
                draw = random.Random(1)
                frames = [hitch(ms) if draw.random() < share else ms for ms in self.frames(0.1)]
                report = self.report(frames)
                self.assert_costs(self.costs(report), 0.05)
                self.assertAlmostEqual(report["hitches"] / len(frames), share, delta=0.01)

    def test_a_stall_at_the_start_does_not_either(self):
        frames = self.frames(0.1)
        self.assert_costs(self.costs(self.report([80] * 600 + frames[600:])), 0.05)

    def test_frames_at_a_cap_are_bounds(self):
        draw = random.Random(2)
        frames = [max(ms, 5 * draw.gauss(1, 0.01)) for ms in self.frames(0.1)]
        for arguments in ((), ("--frame-cap", 200)):
            report = self.report(frames, *arguments)
            self.assert_costs(self.costs(report), 0.05)
            self.assertAlmostEqual(report["frame_cap"], 200, delta=2)
            self.assertGreater(report["capped"], len(frames) / 3)
        uncapped = self.costs(self.report(frames, "--frame-cap", 0))
        self.assertGreater(uncapped["frame"], 1.5 * PLANTED["frame"])

    def test_no_cost_is_negative(self):
        less = self.replay("--set", "costs.character=0", "--set", "costs.vehicle=20")
        frames = [ms - other for ms, other in zip(self.frames(vehicle=0), less)]
        costs = self.costs(self.report(frames))
        self.assertEqual((costs["vehicle"], min(costs.values())), (0, 0))

    def test_the_offset_lines_the_clocks_up(self):
        frames = self.frames(0.1)[300:]
        self.assert_costs(self.costs(self.report(frames, "--timing-offset", 10)), 0.05)
        self.assertGreater(self.report(frames)["held_out"]["fit"]["window"], 10)

    def test_a_game_at_another_rate_than_the_missions(self):
        steady = self.frames(change=0)
        changes = [ms - base for ms, base in zip(self.frames(), steady)]
        faster = [(frame / 30 + part / 120, ms + change / 2)
                  for frame, (ms, change) in enumerate(zip(steady, changes)) for part in (0, 1)]
        self.write("t.csv", "time,frame_ms\n" + "".join(f"{t},{ms}\n" for t, ms in faster))
        self.assert_costs(self.costs(self.report()), 0.01)
        self.write("t.csv", "FrameTime,GameThreadTime\n" + "".join(
            f"{2000 / 30},{steady[frame] + sum(changes[max(frame - 1, 0):frame + 1])}\n"
            for frame in range(0, len(steady), 2)))
        self.assert_costs(self.costs(self.report()), 0.01)

    def test_an_entitys_own_cost_is_not_fitted(self):
        self.mission["entities"][0]["cost"] = 900
        self.write("m.json", json.dumps(self.mission))
        report = self.report(self.frames())
        self.assert_costs(self.costs(report), 0.001)
        self.assertIn("own `cost`", " ".join(report["assumptions"]))

    def test_kinds_that_cannot_be_told_apart_still_predict_the_frames(self):
        self.mission["entities"] = [
            {"id": f"{kind}{i}", "kind": kind, "position": [40 * i, 0], "group": f"g{i}"}
            for i in range(60) for kind in ("character", "vehicle")] + [
            {"id": "crate", "kind": "prop", "position": [0, 0], "count": 100}]
        self.mission["groups"] = [{"id": f"g{i}", "dynamic": True} for i in range(60)]
        self.write("m.json", json.dumps(self.mission))
        report = self.report(self.frames(0.05, prop=3))
        bases = [report["costs"][key]["basis"] for key in ("character", "vehicle", "prop")]
        self.assertEqual(bases, ["shared", "shared", "kept"])
        costs = self.costs(report)
        self.assertAlmostEqual(costs["vehicle"] / costs["character"], 80 / 50, delta=0.01)
        self.assertAlmostEqual(costs["character"] + costs["vehicle"], 150, delta=3)
        self.assertAlmostEqual(costs["frame"] + 100 * costs["prop"], 2300, delta=50)
        self.assertEqual(costs["prop"], 1)

    def test_a_towns_simplified_updates_teleports_and_paths(self):
        draw = random.Random(3)
        self.mission = {
            "lodlint": 1, "frame_rate": 30, "clock": {"scale": 2000},
            "schedule_lod": {"simplified_distance": 700},
            "locations": [{"id": f"l{i}", "position": [60 * i, 0]} for i in range(40)],
            "schedules": [{"id": f"s{i}", "blocks": [
                {"from": f"{start:02}:{i:02}", "to": f"{(start + 6) % 24:02}:{i:02}",
                 "location": f"l{draw.randrange(40)}"} for start in range(0, 24, 6)]}
                for i in range(0, 60, 3)],
            "entities": [{"id": f"n{i}", "schedule": f"s{i % 20 * 3}", "location": f"l{i % 40}",
                          "dynamic": True} for i in range(100)],
            "activation": {"distances": {"character": 1100}}}
        self.write("m.json", json.dumps(self.mission))
        wanted = {"character": 30, "simplified": 7, "teleport": 200, "path": 500, "frame": 2000}
        self.assert_costs(self.costs(self.report(self.frames(**wanted))), 0.001, wanted)


class Useless(TimedRun):
    def assert_refused(self, verdict, advice, *arguments):
        result = self.calibrate("--format", "json", "--fail-on", "warning", *arguments, expect=1)
        report = json.loads(result.stdout)
        self.assertEqual((report["verdict"], report["costs"]), (verdict, None))
        [finding] = [item for item in report["findings"] if item["severity"] != "note"]
        self.assertEqual(finding["rule"], "calibration-failed")
        self.assertIn(advice, finding["help"])
        return report

    def test_noise(self):
        for seed in range(6):
            draw = random.Random(seed)
            level = 0
            frames = []
            for _ in range(7200 if seed % 2 else 900):
                level = 0.995 * level + draw.gauss(0, 0.1)
                frames.append((draw.gauss(10, 1), draw.uniform(9, 11), 10 + level)[seed % 3])
            with self.subTest(seed):
                self.write("t.csv", plain(frames))
                self.assert_refused("no_better_than_constant", "in and out")

    def test_a_load_that_never_varies(self):
        self.write("t.csv", plain(self.frames(0.1)))
        self.assert_refused("steady_load", "in and out", "--set", "activation.enabled=false",
                            "--set", "think.max_frames=1")

    def test_logs_that_do_not_overlap(self):
        self.write("t.csv", plain(self.frames(0.1), first=30000))
        self.assert_refused("too_few_frames", "add -1000 to --timing-offset")
        self.assert_costs(self.costs(self.report(None, "--timing-offset", -1000)), 0.05)

    def test_a_run_that_never_leaves_its_cap(self):
        draw = random.Random(0)
        self.write("t.csv", plain([draw.gauss(33.333, 0.2) for _ in range(7200)]))
        report = self.assert_refused("capped", "limiter off")
        self.assertAlmostEqual(report["frame_cap"], 30, delta=0.1)

    def test_its_overlay_changes_nothing_and_its_page_says_why(self):
        self.write("t.csv", plain([5] * 10))
        self.assertIn("changes no cost", self.calibrate("-o", "costs.yaml").stderr)
        self.assertEqual(yaml.safe_load((self.dir / "costs.yaml").read_text()), {"lodlint": 1})
        self.assertIn("overlap in 10 frames", self.calibrate("--format", "html").stdout)


class Outputs(TimedRun):
    def setUp(self):
        super().setUp()
        self.write("t.csv", plain(self.frames(0.1)))

    def test_reports_with_the_overlay_say_calibrated_and_from_what(self):
        self.assertIn("better than peaks", " ".join(self.calibrate("-o", "c.yaml").stderr.split()))
        for command in (("simulate", "--at", "0,0"),
                        ("simulate", "--at", "0,0", "--format", "json"),
                        ("simulate", "--at", "0,0", "--format", "html"), ("survey",),
                        ("survey", "--format", "html"), ("tune",), ("compare", "m.json")):
            with self.subTest(command):
                text = self.lodlint(command[0], "m.json", *command[1:], "--with", "c.yaml").stdout
                text = " ".join(re.sub(r'(?s)<script type="module">.*', "", text).split())
                self.assertRegex(text, "calibrated from .{1,6}frame_ms.{1,6} in t.csv, "
                                       "over 7,201 frames of p.csv")
                self.assertNotIn("odelled", text)

    def test_it_replaces_its_own_overlay_until_that_is_edited(self):
        self.calibrate("-o", "c.yaml")
        self.calibrate("-o", "c.yaml")
        edited = (self.dir / "c.yaml").read_text() + "seed: 3\n"
        self.write("c.yaml", edited)
        for name in ("c.yaml", "m.json", "t.csv"):
            self.calibrate("-o", name, "--format", "yaml", expect=2)
        self.assertEqual((self.dir / "c.yaml").read_text(), edited)

    def test_the_json_follows_its_schema(self):
        schema = support.schema("calibration")
        schema["$defs"]["finding"] = support.schema("report")["$defs"]["finding"]
        for arguments in ((), ("--timing-offset", 9999)):
            jsonschema.validate(self.report(None, *arguments), schema)

    def test_the_page_draws_both_curves_and_keeps_names_as_text(self):
        self.write("m.json", json.dumps({**self.mission, "name": "<script>alert(1)</script>"}))
        self.calibrate("-o", "fit.html")
        page = (self.dir / "fit.html").read_text()
        self.assertNotIn("<script", page)
        timeline, scatter = map(ElementTree.fromstring, re.findall(r"(?s)<svg.*?</svg>", page))
        measured, predicted = ([float(point.split(",")[1]) for point in line.get("points").split()]
                               for line in timeline.iter("polyline"))
        self.assertGreater(statistics.correlation(measured, predicted), 0.98)
        self.assertEqual(len(list(scatter.iter("circle"))), len(measured))


class Minetest(support.TestCase):
    """Each run is cut in two, and the costs of one half predict the other."""

    def test_the_mean_of_the_other_half(self):
        page = (support.ROOT / "docs/calibrate.md").read_text(encoding="utf-8")
        for name in ("minetest-tight", "minetest-poll", "minetest-stock"):
            mission, logs = engine_runs.write_mission(self.dir, name), engine_runs.LOGS / name
            frames = [float(row["frame_ms"]) for row in engine_runs.rows(logs / "timing.csv")]
            half = len(frames) // 2
            errors = []
            for fitted, unseen in ((slice(0, half), slice(half, None)),
                                   (slice(half, None), slice(0, half))):
                self.write("t.csv", plain(frames[fitted], fitted.start))
                arguments = (mission, "--path", logs / "path.csv")
                self.lodlint("calibrate", *arguments, "--timing", "t.csv", "-o", "c.yaml", expect=0)
                rows = csv.DictReader(io.StringIO(self.lodlint(
                    "simulate", *arguments, "--with", "c.yaml", "--format", "csv").stdout))
                predicted = [float(row["cost_us"]) / 1000 for row in rows][unseen]
                errors.append(100 * (sum(predicted) / sum(frames[unseen]) - 1))
            with self.subTest(name):
                self.assertLess(max(map(abs, errors)), 12 if name == "minetest-stock" else 10)
                self.assertIn("| `{}` | {:+.1f}% | {:+.1f}% |".format(name, *errors), page)
