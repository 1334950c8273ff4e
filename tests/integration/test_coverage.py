"""What `check` says of the parts of a mission that it could not work out."""

import json
from xml.etree import ElementTree

import support
from arma_files import as_text, eden, group, thing

ROUTED = support.ROOT / "tests/faults/start-wait-with-or/m.Altis"
UNKNOWN = "\n'Vehicle' setDynamicSimulationDistance (profileNamespace getVariable 'reach');"


class Coverage(support.TestCase):
    def prepare(self, script, name="m"):
        support.copy(ROUTED, self.dir / name)
        self.write(f"{name}/init.sqf", script)

    def frozen(self, *options):
        return [finding for finding in self.lodlint_json("check", "m", *options)["findings"]
                if finding["rule"] == "frozen-in-view"]

    def test_json(self):
        self.prepare(UNKNOWN + '\n#include "\\x\\mod.hpp"\ncreateGroup east createUnit ["a"]')
        coverage, = self.lodlint_json("check", "m")["coverage"]
        self.assertEqual((coverage["file"], coverage["ai"], coverage["ai_most"]), ("m", 2, 2))
        self.assertEqual([(line["file"], line["line"], line["what"].split()[0])
                          for line in coverage["unread"]],
                         [("m/init.sqf", 2, "setDynamicSimulationDistance"),
                          ("m/init.sqf", 3, "#include"), ("m/init.sqf", 4, "createUnit")])

    def test_ai_that_comes_later(self):
        self.write("m.yaml", "lodlint: 1\nentities: [{id: a, position: [0, 0]}, "
                             "{id: b, position: [0, 0]}]\n"
                             "events: [{time: 9, type: create, entity: b}]")
        self.assertEqual(self.lodlint_json("check", "m.yaml")["coverage"],
                         [{"file": "m.yaml", "ai": 1, "ai_most": 2, "unread": []}])

    def test_every_format_has_it(self):
        self.prepare(UNKNOWN)
        self.prepare("", "other")

        def run(name):
            return self.lodlint("check", ".", "--format", name).stdout

        self.assertRegex(run("text"), r"in 1 of the 2 missions:\n  - m/init.sqf:2: setDyn")
        self.assertRegex(run("github"), r"::notice file=m/init.sqf,line=2,.*title=coverage::setDyn")
        self.assertIn({"path": "m/init.sqf", "lines": {"begin": 2}},
                      [issue["location"] for issue in json.loads(run("gitlab"))])
        note, = json.loads(run("sarif"))["runs"][0]["invocations"][0]["toolExecutionNotifications"]
        self.assertEqual(note["locations"][0]["physicalLocation"]["region"]["startLine"], 2)
        self.assertIn("m/init.sqf:2: setDyn",
                      ElementTree.fromstring(run("junit")).findtext("*/system-out"))

    def test_a_finding_that_rests_on_it_is_a_note_until_it_is_settled(self):
        self.prepare(UNKNOWN)
        finding, = self.frozen()
        self.assertEqual(finding["severity"], "note")
        self.assertIn("init.sqf:2, which was not understood", finding["message"])
        self.assertIn("--set activation.distances.vehicle=", finding["help"])
        for options in (("--set", "activation.distances.vehicle=350"),
                        ("--with", self.write("sure.yaml", "x-unread: []"))):
            self.assertEqual(self.frozen(*options)[0]["severity"], "warning")
        self.assertEqual(self.frozen("--set", "activation.distances.vehicle=2000"), [])

    def test_it_is_a_note_for_every_command(self):
        self.prepare(UNKNOWN)
        for command in (("simulate", "m", "--tour", "--report", "summary"), ("compare", "m", "m")):
            found = self.lodlint_json(*command)["findings"]
            self.assertEqual({one["severity"] for one in found if one["rule"] == "frozen-in-view"},
                             {"note"}, command)

    def test_a_doubt_about_something_else_changes_nothing(self):
        self.prepare(UNKNOWN.replace("Vehicle", "Prop"))
        self.assertEqual(self.frozen()[0]["severity"], "warning")

    def test_a_doubt_about_flags_must_cover_the_whole_finding(self):
        army = [group(100 + i, thing(i, at=(5000, 5000)), name=f"g{i}") for i in range(20)]
        self.write("m/mission.sqm", as_text(eden(group(99, thing(98, isPlayable=1)), *army)))
        made = "x addAction ['', {_g = createGroup east; _g enableDynamicSimulation true}]"
        for script, severity in (
                ("if (x) then {g1 enableDynamicSimulation true}", "warning"), (made, "warning"),
                ("if (x) then {{_x enableDynamicSimulation true} forEach allGroups}", "note"),
                ("x enableDynamicSimulation true", "note"),
                ("x enableDynamicSimulation false", "warning")):
            with self.subTest(script):
                self.write("m/initServer.sqf", script)
                finding, = self.lodlint_json("check", "m")["findings"]
                self.assertEqual((finding["rule"], finding["severity"]), ("never-frozen", severity))
