"""The script from tune does what it claims, when it is read back as part of the mission."""

import re

import support
from arma_files import as_text, eden, group, thing

FAULTS = support.ROOT / "tests/faults"


def soldier(number, east, kind="O_Soldier_F", unit=None, **attributes):
    return group(number, thing(number + 100, kind, at=(east, 0), **(unit or {})), **attributes)


class ReadBack(support.TestCase):
    def run_script(self, *options):
        """The script, once its claim has been checked; and the groups that then have a flag."""
        script = self.lodlint("tune", "m", *options, "--format", "sqf", expect=0).stdout
        self.write("m/initServer.sqf", script)
        claimed = re.search(r"(?:to|of) ([\d,.]+) us", script)[1].replace(",", "")
        summary = self.lodlint_json("simulate", "m", "--tour", "--report", "summary")["summary"]
        self.assertAlmostEqual(summary["cost_us"]["mean"], float(claimed), delta=0.6)
        groups = self.lodlint_json("convert", "m")["groups"]
        return script, [one["id"] for one in groups if one.get("dynamic")]

    def place(self, *groups, **top):
        slot = {**soldier(1, 0, unit={"isPlayable": 1}), "side": "West"}
        self.write("m/mission.sqm", as_text(eden(slot, *groups, **top)))

    def test_two_groups_at_one_place(self):
        support.copy(FAULTS / "flagat-two-groups/m.Altis", self.dir / "m")
        script, flagged = self.run_script()
        self.assertEqual(flagged, ["3", "5"])
        self.assertNotIn("Left out", script)
        self.assertEqual(self.lodlint_json("check", "m")["coverage"][0]["unread"], [])

    def test_a_neighbour_that_must_not_be_flagged(self):
        off = {"disableSimulation": 1}
        self.place(soldier(2, 3000), soldier(3, 3001, unit=off),
                   soldier(4, 5000), soldier(5, 5001, "O_Medic_F", unit=off))
        script, flagged = self.run_script()
        self.assertEqual(flagged, ["4"])
        self.assertIn("not counted above: the flag of id 2,", script)

    def test_a_group_whose_place_is_drawn_is_found_only_by_a_name(self):
        self.place(soldier(2, 3000, placementRadius=50),
                   soldier(3, 4000, unit={"placementRadius": 9}),
                   soldier(4, 5000, unit={"presence": 0.99}), soldier(5, 6000),
                   soldier(6, 7000, placementRadius=50, name="six"))
        self.assertEqual(self.run_script()[1], ["5", "6"])

    def test_it_outlasts_the_missions_own_script(self):
        support.copy(FAULTS / "tune-sqf-overridden", self.dir / "m")
        self.run_script("--range", 800)
        distances = self.lodlint_json("convert", "m")["activation"]["distances"]
        self.assertEqual(distances["character"], 800)

    def test_a_distance_that_is_set_later_still_is_not_claimed(self):
        self.place(soldier(2, 3000))
        self.write("m/init.sqf", 'sleep 20; "Group" setDynamicSimulationDistance 1500;')
        script, flagged = self.run_script("--range", 800)
        self.assertEqual(flagged, ["2"])
        self.assertIn("activation.distances.character, which something else sets last", script)
        self.assertNotIn("setDynamicSimulationDistance", script)
