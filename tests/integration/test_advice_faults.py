"""Small missions that once got harmful or useless advice, each with its right result."""

import support
from advice_missions import AdviceCase

FAULTS = support.ROOT / "tests" / "faults"


class AdviceFaults(AdviceCase):
    def check(self, name, *options):
        return self.lodlint_json("check", FAULTS / name, *options)["findings"]

    def rules(self, name, *options):
        return [(one["rule"], one["severity"]) for one in self.check(name, *options)]

    def replayed(self, name, rule, path="path.csv"):
        found = self.check(f"{name}/mission.yaml", "--path", FAULTS / name / path)
        return [one for one in found if one["rule"] == rule][-1]

    def test_the_authors_distance_stays(self):
        report = self.report("tune", FAULTS / "tune-cuts-to-300/m.Altis")
        self.assertEqual(report["settings"], [])
        self.assertEqual([one["range"] for one in report["range_savings"]], [800, 500])

    def test_groups_with_duties_are_not_flagged(self):
        for name, reasons in (
            ("long-approach-then-loop", ["approach"]),
            ("guard-and-hunt-waypoints", ["hunts", "hunts"]),
            ("support-assets-flagged", ["on_call", "on_call"]),
            ("waypoint-waits-for-waypoint", ["awaited", "awaited"]),
            ("scripted-patrol-called-parked", ["scripted"]),
        ):
            for options in ([], ["--range", 500]):
                with self.subTest((name, options)):
                    report = self.report("tune", FAULTS / name / "m.Altis", *options)
                    self.assertEqual(report["flags"], [])
                    self.assertEqual([one["reason"] for one in report["not_flagged"]], reasons)
            self.assertEqual(self.rules(name), [])

    def test_a_long_approach_can_freeze(self):
        self.assertIn(("route-can-freeze", "warning"), self.rules("long-approach-no-warning"))

    def test_a_flag_that_times_a_getaway_is_only_a_note(self):
        for severity, first, wait, end in (
            ("note", 5000, 900, 9000),
            ("warning", 5000, 10, 9000),
            ("warning", 6000, 900, 9000),
            ("warning", 5000, 900, 100),
        ):
            with self.subTest((first, wait, end)):
                points = f"[{{position: [{first}, 0], wait: {wait}}}, [{end}, 0]]"
                self.write("m.yaml", f"""lodlint: 1
entities:
  - {{id: slot, playable: true, position: [0, 0]}}
  - {{id: courier, dynamic: true, position: [5000, 0], route: {{points: {points}}}}}
""")
                found = self.lodlint_json("check", "m.yaml")["findings"]
                self.assertEqual(
                    [one["severity"] for one in found if one["rule"] == "route-can-freeze"],
                    [severity],
                )

    def test_a_scripted_patrol_counts_as_moving(self):
        self.write("flag.yaml", "groups: [{id: '3', dynamic: true}]")
        self.assertEqual(
            self.rules("scripted-patrol-called-parked/m.Altis", "--with", "flag.yaml"),
            [("frozen-in-view", "warning")],
        )

    def test_no_warning(self):
        self.assertEqual(self.rules("hold-is-not-a-route"), [])
        self.assertEqual(self.rules("distance-order-nothing-flagged"), [("distance-order", "note")])

    def test_a_flagged_helicopter_cannot_answer(self):
        self.assertEqual(self.rules("flagged-helicopter-on-call"), [("flagged-on-call", "note")])

    def test_hidden_ai_can_shoot(self):
        self.assertEqual(self.rules("hidden-but-simulated"), [("hidden-but-simulated", "warning")])

    def test_a_transfer_loses_a_waypoints_trigger(self):
        self.assertEqual(self.replayed("hc-trigger-waypoint", "wrong-machine")["entity"], "reserve")

    def test_awake_for_nearly_all_of_a_replay(self):
        finding = self.replayed("awake-98-percent", "never-sleeps", "left.csv")
        self.assertRegex(finding["message"], "98% of the whole 10 min by player zeus")
        self.write("late.csv", "time,x,y\n0,0,0\n100,2900,0\n600,2900,0\n")
        self.assertEqual(self.rules("awake-98-percent/mission.yaml", "--path", "late.csv"), [])

    def test_a_cure_names_the_warning_that_it_brings(self):
        name = "cure-raises-unannounced-warning"
        finding = self.replayed(name, "over-budget")
        self.assertRegex(finding["help"], "frozen-in-view appears.* Frozen AI do not shoot")
        cure = "{key}={value}".format(**finding["fix"])
        cured = self.rules(f"{name}/mission.yaml", "--set", cure)
        self.assertIn(("frozen-in-view", "warning"), cured)

    def test_a_far_teleport_gets_advice_on_its_destination(self):
        finding = self.replayed("teleport-cure-5050", "visible-teleport")
        self.assertTrue(finding["help"].startswith('The destination "square" is in sight'))
        self.assertIsNone(finding.get("fix"))

    def test_the_summary_points_to_flags_only_where_tune_has_some(self):
        self.write("far.yaml", "lodlint: 1\nentities: [{id: guard, position: [0, 2000]}]")
        for path, flags in ((FAULTS / "flag-advice-dead-end/m.yaml", False), ("far.yaml", True)):
            summary = self.lodlint("simulate", path, "--at", "0,0", "--duration", 5).stdout
            self.assertEqual("is not flagged" in summary, flags)
            self.assertEqual(bool(self.report("tune", path)["flags"]), flags)

    def test_a_barrel_hidden_at_arms_length_and_a_harmless_key(self):
        self.assertEqual(
            self.rules("tdm-tune/t.map"),
            [("lod-key-ignored", "note"), ("hidden-too-near", "warning")]
        )
        self.assertIn("76 cm", self.check("tdm-tune/t.map")[1]["message"])
