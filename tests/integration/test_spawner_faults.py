"""Small missions whose triggers and spawners were once misread, each with its right result."""

import support

FAULTS = support.ROOT / "tests" / "faults"
ROW = ('spawners: [{module: "*_generateSoldiers", count: [unitCount, groupCount], '
       "distance: activationNearestPlayerDistance}]")


class SpawnerFaults(support.TestCase):
    def awake(self, name, *options):
        rows = self.lodlint("simulate", FAULTS / name, *options, "--format", "csv").stdout.split()
        return int(rows[-1].split(",")[rows[0].split(",").index("ai_active")])

    def check(self, name):
        report = self.lodlint_json("check", FAULTS / name)
        return report["findings"], report["coverage"][0]

    def test_shown_by_trigger(self):
        self.assertEqual([self.awake("shown-by-trigger/m.Altis", "--at", at, "--duration", "1")
                          for at in ("2500,0", "2300,0")], [24, 0])
        self.assertEqual(self.check("shown-by-trigger")[0], [])

    def test_presence_of_ten_percent(self):
        findings, coverage = self.check("presence-ten-percent")
        self.assertEqual((findings, coverage["ai_most"]), ([], 24))
        self.assertIn(coverage["ai"], range(1, 6))

    def test_a_modules_count(self):
        versions = [FAULTS / "module-count-ignored" / name for name in ("m.Altis", "new.Altis")]
        report = self.lodlint("compare", *versions, "--max-increase", "10%", expect=0).stdout
        self.assertRegex(" ".join(report.split()),
                         "spawner a4es_modules_generateSoldiers has changed, .* cannot weigh")
        self.assertNotIn("has changed", self.lodlint("compare", versions[0], versions[0]).stdout)
        self.write("rows.yaml", ROW)
        report = self.lodlint_json("compare", *versions, "--max-increase", "10%",
                                   "--config", "rows.yaml", expect=1)
        self.assertEqual((report["old_headcount"]["ai_most"], report["new_headcount"]["ai_most"],
                          report["changed_spawners"]), (10, 500, []))

    def test_zeus_is_no_ai(self):
        coverage = self.check("zeus-logic-cited-as-ai")[1]
        self.assertEqual((coverage["ai"], coverage["ai_most"], coverage["unread"]), (0, 12, []))
        self.assertEqual(
            self.awake("zeus-logic-cited-as-ai/m.Altis", "--at", "2900,0", "--duration", "1"), 12)

    def test_released_by_script(self):
        support.copy(FAULTS / "released-by-script/m.Altis", self.dir / "m")
        for script, raised in ((None, False), ("", True)):
            if script is not None:
                self.write("m/initServer.sqf", script)
            rules = [finding["rule"] for finding in self.lodlint_json("check", "m")["findings"]]
            self.assertEqual("route-can-freeze" in rules, raised)

    def test_unplayed_slots(self):
        path = ("--path", FAULTS / "unplayed-slots/p.csv")
        said = " ".join(self.lodlint("simulate", FAULTS / "unplayed-slots", *path).stdout.split())
        self.assertRegex(said, "taken as switched off in the lobby.*--set empty_slots=ai")
        self.assertEqual(self.awake("unplayed-slots", *path), 0)
        self.assertEqual(self.awake("unplayed-slots", *path, "--set", "empty_slots=ai"), 10)
        support.copy(FAULTS / "unplayed-slots", self.dir / "m")
        self.write("m/description.ext", "disabledAI = 1;")
        self.assertNotIn("lobby", self.lodlint("check", "m").stdout)
