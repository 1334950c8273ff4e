"""The formats of check and decide agree with their schemas and with what CI services need."""

import csv
import io
import json
import re
import xml.etree.ElementTree as ElementTree

import jsonschema
import yaml

import support

FORMATS = ("text", "json", "jsonl", "csv", "sarif", "github", "gitlab", "junit", "gcc")
SLOW = "lodlint: 1\nthink: {max_frames: 45}\n"


def closed(node):
    """The schema with no room for keys that it does not name, so that a new key is noticed."""
    if not isinstance(node, dict):
        return node
    extra = {"additionalProperties": False} if "properties" in node else {}
    return {**{key: closed(value) for key, value in node.items()}, **extra}


def validate(document, name):
    jsonschema.validate(document, closed(support.schema(name)))


class SarifChecks:
    def assert_fit_for_github(self, sarif):
        run, = sarif["runs"]
        rules = run["tool"]["driver"]["rules"]
        for rule in rules:
            for key in ("shortDescription", "fullDescription", "help"):
                self.assertIn(len(rule[key]["text"]), range(1, 1025))
        self.assertTrue(run["results"])
        for result in run["results"]:
            self.assertEqual(rules[result["ruleIndex"]]["id"], result["ruleId"])
            self.assertTrue(result["message"]["text"])
            place = result["locations"][0]["physicalLocation"]
            self.assertRegex(place["artifactLocation"]["uri"], r"^[\w%][\w%./~-]*$")
            region = place["region"]
            self.assertLessEqual(1, min(region["startLine"], region["startColumn"]))
            self.assertEqual(region["startLine"], region["endLine"])
            self.assertLess(region["startColumn"], region["endColumn"])
        prints = [r["partialFingerprints"]["lodlintFinding/v1"] for r in run["results"]]
        self.assertEqual(len(set(prints)), len(prints))


class Formats(support.TestCase, SarifChecks):
    def setUp(self):
        support.copy(support.FIXTURES / "mistakes", self.dir / "with space")
        self.write("clean.yaml", "lodlint: 1\n")
        self.findings = self.lodlint_json("check", expect=1)["findings"]

    def check(self, name, *arguments, expect=1, **options):
        return self.lodlint("check", "--format", name, *arguments, expect=expect, **options).stdout

    def test_json_lines_and_csv_hold_the_same_findings(self):
        validate({"lodlint": 1, "findings": self.findings}, "findings")
        self.assertEqual([json.loads(line) for line in self.check("jsonl").splitlines()],
                         self.findings)
        rows = list(csv.DictReader(io.StringIO(self.check("csv"))))
        self.assertEqual(rows, [{key: "" if finding[key] is None else str(finding[key])
                                 for key in rows[0]} for finding in self.findings])

    def test_sarif_is_fit_for_github_even_from_an_absolute_path(self):
        sarif = json.loads(self.check("sarif", self.dir))
        self.assert_fit_for_github(sarif)
        self.assertEqual(len(sarif["runs"][0]["results"]), len(self.findings))
        self.assertIn('"with%20space/mission.yaml"', json.dumps(sarif))

    def test_sarif_keeps_the_worst_25000(self):
        entities = [{"id": f"e{number}", "position": [0, 0], "think": {"max_frames": 31 + number}}
                    for number in range(25000)]
        self.write("z.json", json.dumps({"lodlint": 1, "entities": entities}))
        run, = json.loads(self.check("sarif"))["runs"]
        self.assertEqual([result["level"] for result in run["results"]], ["error"] * 25000)
        self.assertIn(f"The {len(self.findings)} mildest", json.dumps(run["invocations"]))

    def test_gitlab_fingerprints_are_unique_and_survive_moved_lines(self):
        before = json.loads(self.check("gitlab", "./with space"))
        self.assertEqual(len({issue["fingerprint"] for issue in before}), len(self.findings))
        for issue, finding in zip(before, self.findings):
            self.assertEqual((issue["check_name"], issue["description"][:20], issue["location"]), (
                finding["rule"], finding["message"][:20],
                {"path": finding["file"], "lines": {"begin": finding["line"]}}))
            self.assertIn(issue["severity"], ("info", "minor", "major", "critical"))
        mission = self.dir / "with space/mission.yaml"
        mission.write_text("\n\n" + mission.read_text())
        self.assertEqual([issue["fingerprint"] for issue in json.loads(self.check("gitlab"))],
                         [issue["fingerprint"] for issue in before])

    def test_junit_fails_a_case_for_each_finding_and_passes_a_clean_file(self):
        root = ElementTree.fromstring(self.check("junit"))
        count = len(self.findings)
        self.assertEqual(
            {suite.get("name"): (len(suite), len(suite.findall("*/failure"))) for suite in root},
            {"with space/mission.yaml": (count, count), "clean.yaml": (1, 0)})
        self.assertEqual((root.get("tests"), root.get("failures")), (str(count + 1), str(count)))

    def test_threads_change_no_byte(self):
        for number in range(24):
            self.write(f"many/{number}.yaml", SLOW + "include: [../with space/mission.yaml]\n")
        for name in FORMATS:
            self.assertEqual(self.check(name, "-j", "1"), self.check(name, "-j", "7"), name)

    def test_a_baseline_holds_from_another_folder_and_in_a_moved_copy(self):
        self.check("text", "--write-baseline", "known.json", expect=0)
        validate(json.loads((self.dir / "known.json").read_text()), "baseline")
        for name in ("known.json", "with space"):
            support.copy(self.dir / name, self.dir / "moved" / name)
        self.assertEqual("", self.check("gcc", "--baseline", "../known.json", expect=0,
                                        cwd=self.dir / "moved/with space"))


class Schemas(support.TestCase):
    def test_findings_of_a_replay(self):
        self.write("m.yaml", "lodlint: 1\nassumptions: [Flat ground.]\n"
                   "entities: [{id: guard, position: [0, 100], dynamic: true}]\n"
                   "activation: {distances: {character: 20}}\n")
        self.write("walk.csv", "time,x,y,heading\n0,0,0,0\n20,0,95,0\n")
        report = self.lodlint_json("check", "m.yaml", "--path", "walk.csv")
        validate(report, "findings")
        self.assertEqual(report["assumptions"], ["m.yaml: Flat ground."])
        self.assertLessEqual({"members", "fix", "time", "frame", "position"},
                             {key for finding in report["findings"] for key in finding})

    def test_decisions(self):
        report = self.lodlint_json("decide", support.FIXTURES / "town/town.contract.json", expect=0)
        validate(report, "decide")
        self.assertEqual(report["summary"], {"requests": len(report["rows"]), "blocked": 0})
        self.assertTrue(report["rows"])
        blocked = self.lodlint_json("decide", support.FIXTURES / "mistakes/mission.yaml", expect=1)
        validate(blocked, "decide")
        self.assertEqual(blocked["rows"], [])

    def test_the_configuration_schema_and_the_program_accept_the_same_files(self):
        self.write("m.yaml", "lodlint: 1\n")
        entry = ("with: m.yaml, set: [seed=2], recordings: [], camera: hero, game_dir: ., map: a, "
                 "difficulty: 1, column: [a=x], decimal: comma, yaw_zero: east, up: y, "
                 "time_unit: ms, time_step: 0.5, eye_height: 68")
        good = ["", "lodlint: 1", "fail_on: never", "x-note: [1]", "exclude: old", "ignore:",
                "rules: {flicker: {severity: note, seconds: 2}, pop-in: 'off'}",
                "ignore: [{entity: 7, reason: Old.}]", f"missions: [{{match: m.yaml, {entry}}}]"]
        bad = ["lodlint: 2", "fail_on: all", "colour: red", "[]", "exclude: [[a]]", "rules: []",
               "rules: {flicker: loud}", "rules: {flicker: {seconds: -1}}", "ignore: [flicker]",
               "ignore: [{rule: flicker}]", "ignore: [{reason: Old.}]", "missions: [{map: a}]",
               "missions: [{match: a, difficulty: 3}]", "missions: [{match: a, time_step: 0}]",
               "missions: [{match: a, output: b}]"]
        validator = jsonschema.Draft7Validator(support.schema("config"))
        for text in good + bad:
            with self.subTest(text):
                self.write(".lodlint.yaml", text + "\n")
                found = self.lodlint("check", "--format", "gcc").stdout
                self.assertEqual("[bad-config]" not in found, text in good)
                self.assertEqual(validator.is_valid(yaml.safe_load(text)), text in good)

    def test_the_manuals_configuration_has_no_mistake(self):
        text = re.search(r"```yaml\n(.*?)```", (support.ROOT / "docs/ci.md").read_text(), re.S)[1]
        self.write(".lodlint.yaml", text)
        self.write("ci/budget.yaml", "budget: {active: 200}\n")
        self.write("ci/harbour.csv", "time,x,y\n0,0,0\n")
        self.write("missions/harbour.yaml", "lodlint: 1\n")
        report = self.lodlint_json("check", "missions/harbour.yaml", expect=0)
        self.assertEqual(report["findings"], [])
        self.assertIn("budget.yaml", report["assumptions"][0])


@support.needs_shared
class Corpus(support.TestCase, SarifChecks):
    def test_one_baseline_makes_it_green_and_one_new_mistake_red(self):
        support.copy(support.CORPUS, self.dir)
        sarif = json.loads(self.lodlint("check", "--format", "sarif").stdout)
        jsonschema.validate(sarif, json.loads((self.dir / "sarif-schema-2.1.0.json").read_text()))
        self.assert_fit_for_github(sarif)
        self.lodlint("check", "--write-baseline", "known.json", expect=0)
        strict = ("check", "--baseline", "known.json", "--fail-on", "note")
        self.assertEqual(self.lodlint_json(*strict, expect=0)["findings"], [])

        level = next((self.dir / "darkmod/lt4").rglob("*.map"))
        level.write_bytes(re.sub(rb'("classname" "atdm:ai_[^"]*")',
                                 rb'\1\n"max_interleave_think_frames" "45"', level.read_bytes(), 1))
        findings = self.lodlint_json(*strict, expect=1)["findings"]
        self.assertEqual([finding["rule"] for finding in findings], ["interleave-too-high"])
