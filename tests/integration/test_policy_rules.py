"""What a designer is told about a policy or a trigger: one finding for a cause, and none for a
sound policy."""

import copy
import re

import support
from advice_missions import AdviceCase

HERE = {"id": "here", "within": 1000}
STORED = {"id": "stored", "state": "absent"}
WALK = "time,x,y,heading\n0,0,0,0\n400,0,2000,0\n"


def sites(*norths, bands=(HERE, STORED), count=4, **keys):
    return {
        "lodlint": 1,
        "frame_rate": 10,
        "think": {"max_frames": 1},
        "policies": [{"id": "spawn", "bands": copy.deepcopy(list(bands)), **keys}],
        "groups": [{"id": f"site{north}", "policy": "spawn"} for north in norths],
        "entities": [{"id": f"man{north}", "group": f"site{north}", "position": [20, north],
                      "count": count} for north in norths],
    }


def ambush(radius, **keys):
    return {
        "lodlint": 1,
        "frame_rate": 10,
        "groups": [{"id": "reserve"}],
        "entities": [{"id": "man", "group": "reserve", "position": [0, 1500], "count": 6}],
        "triggers": [{"id": "trap", "area": {"center": [0, 1500], "radius": radius},
                      "events": [{"type": "create", "group": "reserve"}], **keys}],
    }


class PolicyCase(AdviceCase):
    def warnings(self, world, path=WALK):
        self.write("path.csv", path)
        found = self.lodlint_json("check", self.save(world), "--path", "path.csv")["findings"]
        return [one for one in found if one["severity"] != "note"]

    def only(self, rule, world, path=WALK):
        found = self.warnings(world, path)
        self.assertEqual([one["rule"] for one in found], [rule])
        return found[0]

    def proposed(self, finding, key):
        """The value that the finding's cure gives the key."""
        self.assertIn("replayed with that, this finding goes", finding["help"])
        return float(re.search(rf"Set {key}\b.*? to ([\d.]+)", finding["help"])[1])


class Policies(PolicyCase):
    def test_a_sound_policy_raises_nothing(self):
        bands = [{**HERE, "leave": 1200, "cap": 50}, STORED]
        self.assertEqual(self.warnings(sites(1500, 2500, bands=bands, poll=2, leave_delay=20)), [])

    def test_ai_appear_in_view(self):
        world = sites(1000, 1500, bands=[{**HERE, "within": 150}, STORED])
        found = self.only("visible-change", world)
        world["policies"][0]["bands"][0]["within"] = self.proposed(found, "within")
        self.assertEqual(self.warnings(world), [])

    def test_lateness_that_shows_is_one_finding(self):
        drive = "time,x,y,heading\n0,0,0,0\n40,0,1200,0\n"
        for state in ("absent", "frozen"):
            world = sites(1100, bands=[HERE, {**STORED, "state": state}], poll=30)
            found = self.only("comes-late", world, drive)
            world["policies"][0]["poll"] = self.proposed(found, "poll")
            self.assertEqual(self.warnings(world, drive), [])

    def test_an_aircraft_starts_site_after_site(self):
        flight = "time,x,y,z,mount\n0,0,0,600,plane\n120,0,24000,600,plane\n"
        world = sites(3000, 7000, 11000, 15000, 19000)
        self.assertRegex(self.only("flicker", world, flight)["help"], "Set viewers.*plane")
        world["policies"][0]["viewers"] = {"plane": 0}
        self.assertEqual(self.warnings(world, flight), [])

    def test_a_cap_names_who_used_it_up(self):
        world = sites(-100, 1700, bands=[{**HERE, "within": 1600, "leave": 2500, "cap": 4}, STORED],
                      overflow="refuse")
        found = self.only("cap-keeps-out", world)
        self.assertRegex(found["message"], "kept group site1700 out.*used up by group site-100")
        self.assertIn("overflow to demote", found["help"])

    def test_a_cap_that_turns_away_only_the_farthest_raises_nothing(self):
        world = sites(100, 950, bands=[{**HERE, "cap": 4}, STORED])
        self.assertEqual(self.warnings(world, "time,x,y\n0,0,0\n30,0,0\n"), [])

    def test_a_group_that_never_fits_needs_no_recording(self):
        world = sites(5000, bands=[{**HERE, "cap": 3}, STORED])
        (found,) = self.findings(world, "cap-too-small")
        self.assertIn("Raise the cap to 4", found["help"])

    def test_a_band_flickers(self):
        pacing = "time,x,y\n" + "".join(f"{i},0,{5 * (-1) ** i}\n" for i in range(20))
        world = sites(1000)
        found = self.only("flicker", world, pacing)
        world["policies"][0]["bands"][0]["leave"] = self.proposed(found, "leave")
        self.assertEqual(self.warnings(world, pacing), [])

    def test_budgets_count_the_ai_of_the_bands_in_force(self):
        world = sites(0, 1500, 9000)
        for key in ("ai", "ai_active"):
            (found,) = self.findings({**world, "budget": {key: 7}}, "over-budget")
            self.assertRegex(found["message"], "has 8 (active )?AI")
            self.assertEqual(self.findings({**world, "budget": {key: 8}}, "over-budget"), [])


class Triggers(PolicyCase):
    def test_a_trigger_creates_ai_in_view(self):
        found = self.only("visible-change", ambush(100))
        self.assertRegex(found["message"], "trigger .?trap.? creates")
        self.assertEqual(self.warnings(ambush(self.proposed(found, "area"))), [])

    def test_its_delay_is_blamed_when_its_area_is_wide_enough(self):
        self.assertEqual(self.proposed(self.only("visible-change", ambush(400, delay=60)), "delay"),
                         0)

    def test_a_survey_fires_it_only_inside_its_area(self):
        report = self.report("survey", self.save(ambush(300)), "--step", 100)
        inside = {(row["x"] ** 2 + (row["y"] - 1500) ** 2 <= 300 ** 2, row["ai"])
                  for row in report["rows"]}
        self.assertEqual(inside, {(True, 6), (False, 0)})
        self.assertEqual(report["summary"]["headcount"], {"ai": 0, "ai_most": 6})
        self.assertEqual(report["summary"]["unoptimized"]["ai_active"], 6)

    def test_one_with_no_area_waits_for_fire(self):
        name = self.save(ambush(1, area=None))
        for fire, ai in (((), 0), (("--fire", "trap"), 6), (("--fire", "all"), 6)):
            rows = self.lodlint_json("simulate", name, "--at", "0,1500", *fire)["rows"]
            self.assertEqual(rows[0]["ai"], ai)
        self.assertIn("trap", self.lodlint("simulate", name, "--at", "0,0", "--fire", "trpa",
                                           expect=2).stderr)

    def test_compare_fails_when_an_unknown_condition_brings_more_ai(self):
        world = ambush(1, area=None)
        self.save(world, "old.json")
        world["entities"][0]["count"] = 18
        self.save(world, "new.json")
        said = self.lodlint("compare", "old.json", "new.json", "--max-increase", "10%", expect=1)
        self.assertIn("the most AI rose by more than 10%", said.stdout)
        self.lodlint("compare", "new.json", "old.json", "--max-increase", "10%", expect=0)
        self.lodlint("compare", "old.json", "new.json", expect=0)


class Mistakes(support.TestCase):
    POLICY = "policies:\n  - id: p\n    bands:\n      - {}\n      - {}\n      - {}\n"
    MISTAKES = [
        (POLICY.format("{id: a, within: 50}", "{id: b, within: 50}", "{id: c}"), 6, "above the 50"),
        (POLICY.format("{id: a, within: 50, leave: 40}", "{id: b, within: 90}", "{id: c}"), 5,
         "at least its"),
        (POLICY.format("{id: a, within: 50}", "{id: b}", "{id: c}"), 6, "only the last"),
        (POLICY.format("{id: a, within: 5}", "{id: b, within: 9}", "{id: c, cap: 3}"), 7, "last"),
        (POLICY.format("{id: a, within: 5}", "{id: b, within: 9}", "{id: c, within: 20}"), 7,
         "last"),
        (POLICY.format("{id: a, within: 5}", "{id: a, within: 9}", "{id: c}"), 6, "twice"),
        ("entities:\n  - {id: e, position: [0, 0], policy: nobody}\n", 3, "nobody"),
        ("triggers:\n  - {id: t, area: {center: [0, 0]}}\n", 3, "radius"),
        ("triggers:\n  - id: t\n    events: [{type: create, group: nobody}]\n", 4, "nobody"),
        ("entities:\n  - {id: e, position: [0, 0], count: 900000000}\n", 3, "1,000,000"),
    ]

    def test_each_blocks_at_its_line(self):
        for text, line, words in self.MISTAKES:
            with self.subTest(text):
                self.write("m.yaml", "lodlint: 1\n" + text)
                report = self.lodlint_json("simulate", "m.yaml", "--at", "0,0")
                self.assertEqual(report["rows"], [])
                (found,) = report["findings"]
                self.assertEqual(found["line"], line)
                self.assertIn(words, found["message"])
