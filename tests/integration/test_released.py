"""What version 1 wrote and printed still opens and still holds. See tests/released/README.md."""

import json
import re

import yaml

import support

RELEASED = support.ROOT / "tests" / "released"
MISSIONS = {"outpost": "outpost/mission.yaml", "town": "town/mission.yaml",
            "mansion": "mansion/mission.yaml", "arma": "arma/Ridge_Road.Stratis",
            "darkmod": "darkmod"}


def pinned(name):
    return json.loads((RELEASED / f"{name}.json").read_text())


def options_in(help_text):
    """Each option of a --help as "-o, --output FILE", with the words that describe it."""
    entries = re.findall(r"^ +((?:-\w, )?--\S+(?: \S+)?) {2,}(.*(?:\n {20,}.*)*)", help_text, re.M)
    return {spelling: re.findall(r"\w+", words) for spelling, words in entries}


def typed_keys(value, path=""):
    """Each place in a JSON value with its type, as in "rows[].frame: number". Null is no type."""
    if isinstance(value, dict):
        return {key for name, child in value.items()
                for key in {f"{path}.{name}"[1:]} | typed_keys(child, f"{path}.{name}")}
    if isinstance(value, list):
        return {key for child in value for key in typed_keys(child, path + "[]")}
    kind = {str: "text", bool: "boolean", int: "number", float: "number"}.get(type(value))
    return {f"{path[1:]}: {kind}"} if kind else set()


def property_names(schema):
    if isinstance(schema, list):
        return {name for child in schema for name in property_names(child)}
    if not isinstance(schema, dict):
        return set()
    return set(schema.get("properties", ())) | property_names(list(schema.values()))


class Released(support.TestCase):
    def setUp(self):
        support.copy(RELEASED / "inputs", self.dir)
        support.copy(RELEASED / "written", self.dir)

    def assert_holds(self, actual, stored, path=""):
        """`actual` has every value of `stored`, and may have more keys."""
        if isinstance(stored, dict):
            for key, value in stored.items():
                self.assertIn(key, actual, path)
                self.assert_holds(actual[key], value, f"{path}.{key}")
        elif isinstance(stored, list):
            self.assertEqual(len(actual), len(stored), path)
            for index, (item, value) in enumerate(zip(actual, stored)):
                self.assert_holds(item, value, f"{path}[{index}]")
        else:
            self.assertEqual(actual, stored, path)


class Interface(Released):
    def test_options_and_their_choices(self):
        for command, options in pinned("options").items():
            offered = options_in(self.lodlint(command, "--help", expect=0).stdout)
            by_name = {re.sub(r" [^-].*", "", spelling): (spelling, words)
                       for spelling, words in offered.items()}
            for name, option in options.items():
                with self.subTest(command=command, option=name):
                    self.assertIn(name, by_name)
                    spelling, words = by_name[name]
                    self.assertEqual(spelling != name, option["takes_value"])
                    self.assertLessEqual(set(option["choices"]), set(words))

    def test_rules_and_their_thresholds(self):
        rules = {rule["name"]: rule for rule in self.lodlint_json("explain", expect=0)["rules"]}
        for name, rule in pinned("rules").items():
            with self.subTest(name):
                self.assertIn(name, rules)
                levels = ["note", "warning", "error"]
                self.assertLessEqual(levels.index(rules[name]["severity"]),
                                     levels.index(rule["severity"]))
                self.assertLessEqual(rules[name]["blocking"], rule["blocking"])
                self.assertLessEqual(set(rule["thresholds"]),
                                     {threshold["name"] for threshold in rules[name]["thresholds"]})

    def test_columns_keep_their_order(self):
        for command, header in pinned("columns").items():
            with self.subTest(command):
                printed = self.lodlint(*command.split(), "--format", "csv").stdout
                columns = header.split(",")
                self.assertEqual(printed.split("\n")[0].split(",")[:len(columns)], columns)

    def test_json_keys_keep_their_types(self):
        for name, report in pinned("keys").items():
            with self.subTest(name):
                keys = set().union(*(typed_keys(self.lodlint_json(*command.split()))
                                     for command in report["commands"]))
                self.assertEqual(set(report["keys"]) - keys, set())

    def test_schemas_keep_their_keys(self):
        for name, keys in pinned("schemas").items():
            with self.subTest(name):
                self.assertEqual(set(keys) - property_names(support.schema(name)), set())

    def test_exit_statuses(self):
        for command, status in pinned("statuses").items():
            with self.subTest(command):
                self.lodlint(*command.split(), expect=status)


class StoredFiles(Released):
    def findings(self, *arguments, expect):
        """Each finding's rule, severity and file, but for those of rules that came later."""
        report = self.lodlint_json("check", *arguments, expect=expect)
        return sorted([found["rule"], found["severity"], found["file"]]
                      for found in report["findings"] if found["rule"] in pinned("rules"))

    def test_the_baseline_accepts_what_it_did(self):
        for arguments in (["mistakes"], ["arma"],
                          ["outpost", "--with", "budget.yaml", "--path", "outpost/path.csv"]):
            with self.subTest(arguments):
                self.assertTrue(self.findings(*arguments, "--fail-on", "note", expect=1))
                self.assertEqual(
                    self.findings(*arguments, "--baseline", "baseline.json", expect=0), [])

    def test_the_baseline_accepts_no_more_than_it_did(self):
        found = self.findings("outpost", "--set", "think.max_frames=31",
                              "--baseline", "baseline.json", expect=1)
        self.assertIn("interleave-too-high", [rule for rule, _, _ in found])

    def test_the_baseline_has_no_figures_and_accepts_any(self):
        self.assertEqual(self.findings(
            "outpost", "--with", "budget.yaml", "--path", "outpost/path.csv",
            "--set", "costs.character=5000", "--baseline", "baseline.json", expect=0), [])

    def test_the_configuration_does_what_it_did(self):
        found = self.findings("outpost", "mistakes", "darkmod", "--config", ".every-key.yaml",
                              expect=1)
        self.assertEqual([row for row in pinned("configured") if row not in found], [])
        self.assertFalse({rule for rule, _, _ in found}
                         & {"bad-config", "flag-ignored", "interleave-range", "unknown-key"})

    def test_overlays_from_tune_apply_whole(self):
        for name, mission in MISSIONS.items():
            with self.subTest(name):
                overlay = f"{name}.tuned.yaml"
                self.assert_holds(
                    self.lodlint_json("convert", mission, "--with", overlay, expect=0),
                    yaml.safe_load((self.dir / overlay).read_text()))

    def test_converted_missions_open_whole(self):
        for name in MISSIONS:
            stored = json.loads((self.dir / f"{name}.converted.json").read_text())
            for extension in ("json", "yaml"):
                with self.subTest(name=name, extension=extension):
                    self.assert_holds(
                        self.lodlint_json("convert", f"{name}.converted.{extension}", expect=0),
                        stored)

    def test_missions_and_recordings_give_the_same_figures(self):
        for command, summary in pinned("summaries").items():
            with self.subTest(command):
                report = self.lodlint_json(*command.split(), "--report", "summary", expect=0)
                self.assert_holds(report["summary"], summary)
