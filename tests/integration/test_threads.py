"""Every command gives the same bytes at any -j. CI also runs this file under ThreadSanitizer."""

import json
import random

import support
from advice_missions import mission, squad

LOOP = {"loop": True, "speed": 8, "points": [[5000, 200], [5000, 0]]}
PATHS = [word for name in "abc" for word in ("--path", f"{name}.csv")]


def crowded(triggers):
    """Enough AI that a survey is worth sharing out, and faults that take cures."""
    draw = random.Random(22)
    squads = [
        squad(f"s{i}-", draw.randrange(900, 3000), draw.randrange(-600, 600), dynamic=i % 4 > 0)
        for i in range(60)
    ]
    late = [
        {
            "id": f"t{i}",
            "area": {"center": [1000 + 300 * i, 0], "radius": 400},
            "events": [{"type": "create", "group": f"s{i}-"}],
        }
        for i in range(triggers)
    ]
    return mission(
        *squads,
        squad("patrol", 5000, count=1, route=LOOP),
        entities=[{"id": "truck", "kind": "vehicle", "group": "patrol", "position": [5000, 0]}],
        frame_rate=5,
        think={"max_frames": 4},
        activation={"distances": {"character": 900 if triggers else 150}},
        budget={"active": 30},
        triggers=late,
    )


class SameBytes(support.TestCase):
    def setUp(self):
        self.write("m.json", json.dumps(crowded(0), indent=1))
        self.write("triggers.json", json.dumps(crowded(6), indent=1))
        for number, name in enumerate("abc"):
            self.write(f"{name}.csv",
                       f"time,x,y,heading\n0,0,0,90\n{60 + number},3000,{number}00,90\n")

    def same(self, *arguments, holds):
        alone = self.lodlint(*arguments, "-j", 1)
        self.assertIn(holds, alone.stdout + alone.stderr)
        spread = self.lodlint(*arguments, "-j", 5)
        self.assertEqual(
            (spread.returncode, spread.stdout, spread.stderr),
            (alone.returncode, alone.stdout, alone.stderr),
        )

    def test_check_of_several_missions_and_recordings_with_cures(self):
        self.same("check", "m.json", "triggers.json", *PATHS, holds="this finding goes")
        self.same("check", support.FIXTURES, "--format", "json", holds="findings")

    def test_cures_that_use_up_their_work(self):
        self.same("simulate", "m.json", "--path", "a.csv", "--set", "frame_rate=6000",
                  "--report", "summary", "--format", "json", holds="character to 300. In")

    def test_of_several_bad_recordings_the_first_is_named(self):
        self.same("tune", "m.json", "--path", "a.csv", "--path", "gone.csv", "--path", "lost.csv",
                  holds="gone.csv")

    def test_survey(self):
        for name in ("m.json", "triggers.json", support.FIXTURES / "millbrook/town.yaml"):
            self.same("survey", name, "--players", 3, "--format", "json", holds="rows")

    def test_tune(self):
        self.same("tune", "triggers.json", "--format", "json", holds="range_savings")
        self.same("tune", "m.json", *PATHS, "--format", "patch", holds="@@")
        for name in ("camps/mission.yaml", "millbrook/town.yaml", "arma/Ridge_Road.Stratis"):
            self.same("tune", support.FIXTURES / name, "--format", "json", holds="verdict")

    def test_compare(self):
        for players in ([], ["--tour"], PATHS):
            self.same("compare", "m.json", "triggers.json", *players, "--format", "json",
                      holds="passed")
        town = support.FIXTURES / "millbrook"
        self.same("compare", town / "town.yaml", "--new-with", town / "festival.yaml", holds="load")
