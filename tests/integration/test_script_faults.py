"""Small missions whose scripts were once misread, each with its right result."""

import support

FAULTS = support.ROOT / "tests" / "faults"


class ScriptFaults(support.TestCase):
    def convert(self, name):
        return self.lodlint_json("convert", FAULTS / name, expect=0)

    def check(self, name, *options):
        return self.lodlint_json("check", FAULTS / name, *options)["findings"]

    def rules(self, name):
        return [finding["rule"] for finding in self.check(name)]

    def test_distances(self):
        for name, distances in (
                ("start-wait-with-or/m.Altis", {"character": 1100, "vehicle": 2000}),
                ("waituntil-player-on-server", None), ("execvm-order", {"character": 300}),
                ("sleep-order", {"character": 300}), ("sp-init-order", {"character": 300}),
                ("unapplied-distance-still-judged/m.Altis", {"character": 1100, "vehicle": 1100}),
                ("cba-postinit/m.Altis", {"character": 900})):
            with self.subTest(name):
                mission = self.convert(name)
                self.assertEqual(mission.get("activation", {}).get("distances"), distances)
                self.assertNotIn("x-unread", mission)
        self.assertNotIn("frozen-in-view", self.rules("start-wait-with-or"))

    def test_single_player(self):
        self.assertEqual(self.convert("sp-machine-tests")["view"]["distance"], 4000)

    def test_calls_apply(self):
        self.assertEqual(self.convert("setfriend")["enemies"], [["west", "east"]])
        mission = self.convert("remoteexec")
        self.assertEqual((mission["groups"][1]["dynamic"], mission["view"]["distance"]),
                         (True, 3000))
        for name in ("unhide", "showhide-then-script"):
            unit = self.convert(name)["entities"][1]
            self.assertEqual((unit.get("traits"), unit.get("simulated")), (None, None))
        hidden = [unit.get("traits") for unit in self.convert("unary-hideObject")["entities"]]
        self.assertEqual(hidden[1::4], [["hidden"]] * 3)

    def test_a_trigger_that_is_true_from_the_start(self):
        self.assertIs(self.convert("trigger-unflags-synced/m.Altis")["groups"][1]["dynamic"], False)
        self.assertEqual(self.rules("trigger-unflags-synced"), [])

    def test_a_template_is_absent(self):
        mission = self.convert("template-deleted-at-start/m.Altis")
        self.assertEqual((len(mission["groups"]), len(mission["entities"])), (1, 1))
        self.assertEqual(self.rules("template-deleted-at-start"), [])

    def test_tunes_script_is_read_back(self):
        mission = support.copy(FAULTS / "tuned-sqf-not-read-back/m.Altis", self.dir / "m")
        self.write("m/initServer.sqf", self.lodlint("tune", mission, "--format", "sqf").stdout)
        self.assertTrue(self.lodlint_json("convert", mission)["groups"][1]["dynamic"])

    def test_unguarded_init(self):
        self.assertEqual([(finding["rule"], finding["file"][-10:], finding["line"])
                          for finding in self.check("global-effect-via-function")],
                         [("unguarded-init", "spares.sqf", 2), ("unguarded-init", "spares.sqf", 3)])
        self.assertEqual(self.rules("local-light-in-init"), [])
        text = (FAULTS / "local-light-in-init/m.Altis/mission.sqm").read_text()
        self.write("m.sqm", text.replace("#lightpoint", "Lamp_F"))
        finding, = self.lodlint_json("check", "m.sqm")["findings"]
        self.assertIn("Logic (id 3, at 50 50)", finding["message"])

    def test_wrong_machine(self):
        for name, words in (("server-only-in-client-script", "hideObjectGlobal .* the server"),
                            ("hc-transfer-in-sqm", "disableAI for sentry .* is lost")):
            with self.subTest(name):
                finding, = self.check(name)
                self.assertEqual(finding["rule"], "wrong-machine")
                self.assertRegex(finding["message"], words)

    def test_the_full_table_of_commands(self):
        findings = self.check("unknown-commands-pass/mission.yaml",
                              "--path", FAULTS / "unknown-commands-pass/path.csv")
        names = {finding["message"].split()[0] for finding in findings}
        self.assertLessEqual({"doMove", "forceWeaponFire", "setVehicleAmmo", "flyInHeight"}, names)

    def test_a_captive_is_no_enemy(self):
        self.assertEqual(self.rules("captive-counts-as-enemy"), [])
