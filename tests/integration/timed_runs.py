"""A mission, a path through it, and made-up frame times with known costs."""

import csv
import io
import json
import random

import support

PLANTED = {"character": 30, "vehicle": 120, "change": 400, "frame": 2000}


def plain(frames, first=0):
    return "frame,frame_ms\n" + "".join(f"{first + i},{ms:.3f}\n" for i, ms in enumerate(frames))


class TimedRun(support.TestCase):
    def setUp(self):
        super().setUp()
        draw = random.Random(0)
        self.mission = {"lodlint": 1, "frame_rate": 30, "entities": [
            {"id": f"{kind}{i}", "kind": kind, "dynamic": True,
             "position": [draw.gauss(middle, 300), draw.gauss(0, 100)]}
            for kind, count, middle in (("character", 200, 700), ("vehicle", 50, 1700))
            for i in range(count)]}
        self.write("m.json", json.dumps(self.mission))
        self.write("p.csv", "time,x,y\n0,-500,0\n65,2900,0\n125,-400,0\n170,2800,0\n240,-500,0\n")

    def replay(self, *arguments):
        rows = self.lodlint("simulate", "m.json", "--path", "p.csv", "--format", "csv", *arguments,
                            expect=0).stdout
        return [float(row["cost_us"]) / 1000 for row in csv.DictReader(io.StringIO(rows))]

    def frames(self, noise=0, seed=0, **costs):
        """In milliseconds."""
        draw = random.Random(seed)
        self.write("planted.json", json.dumps({"costs": {**PLANTED, **costs}}))
        return [ms * draw.gauss(1, noise) for ms in self.replay("--with", "planted.json")]

    def calibrate(self, *arguments, expect=0):
        return self.lodlint("calibrate", "m.json", "--path", "p.csv", "--timing", "t.csv",
                            *arguments, expect=expect)

    def report(self, frames=None, *arguments):
        if frames is not None:
            self.write("t.csv", plain(frames))
        return json.loads(self.calibrate("--format", "json", *arguments).stdout)

    def costs(self, report):
        self.assertEqual(report["verdict"], "calibrated")
        return {key: cost["cost_us"] for key, cost in report["costs"].items()}

    def assert_costs(self, costs, tolerance, wanted=None):
        for key, cost in (wanted or PLANTED).items():
            self.assertAlmostEqual(costs[key], cost, delta=tolerance * cost, msg=key)
