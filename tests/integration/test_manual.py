"""The rule table's examples are real, and the manual keeps up with the program."""

import json
import re
import subprocess

import support

MANUAL = support.ROOT / "man/lodlint.1"
# These take more than a mission file and a recording to raise, so they have no example.
NEED_MORE = {"calibration-failed", "maps-not-checked"}
OF_A_SEARCH = {"no-missions", "nearly-a-mission"}


def rules():
    return json.loads(support.lodlint("explain", "--format", "json", expect=0).stdout)["rules"]


class Rules(support.TestCase):
    def test_no_rule_lacks_a_text(self):
        self.assertEqual([(rule["name"], key) for rule in rules()
                          for key in ("summary", "why", "fix", "wrong", "right")
                          if not rule[key] and not (
                              rule["name"] in NEED_MORE and key in ("wrong", "right"))], [])

    def check_example(self, rule, which):
        folder = self.dir / rule["name"] / which
        name = rule["example_file"]
        support.write_file(folder / name, rule[which])
        arguments = ["." if name == ".lodlint.yaml" or rule["name"] in OF_A_SEARCH else name]
        if rule["example_recording"]:
            support.write_file(folder / "path.csv", rule["example_recording"])
            arguments += ["--path", "path.csv"]
        findings = self.lodlint_json("check", *arguments, cwd=folder)["findings"]
        return {finding["rule"]: finding["severity"] for finding in findings}

    def test_each_wrong_example_raises_its_rule_and_each_right_one_passes(self):
        for rule in rules():
            if rule["name"] not in NEED_MORE:
                with self.subTest(rule["name"]):
                    self.assertIn(rule["name"], self.check_example(rule, "wrong"))
                    mended = self.check_example(rule, "right")
                    self.assertNotIn(rule["name"], mended)
                    self.assertNotIn("error", mended.values())

    def test_the_page_of_rules_is_current(self):
        page = self.lodlint("explain", "--format", "markdown", expect=0).stdout
        self.assertTrue(page == (support.ROOT / "docs/rules.md").read_text(encoding="utf-8"),
                        "run: lodlint explain -o docs/rules.md")


class ManualPage(support.TestCase):
    def test_it_has_an_entry_for_every_command_and_option_and_for_no_other(self):
        overview = self.lodlint("--help", expect=0).stdout
        commands = re.findall(r"(?m)^  ([a-z]+)  +", overview)
        helps = overview + "".join(self.lodlint(name, "--help").stdout for name in commands)
        options = set(re.findall(r"(?m)^  (?:-\w, |    )(--[a-z-]+)", helps))
        entries = " ".join(re.findall(r"(?m)^\.TP\n(.*)", MANUAL.read_text())).replace("\\-", "-")
        self.assertIn("--fail-on", options)
        self.assertEqual(set(re.findall(r"--[a-z-]+", entries)), options)
        self.assertLessEqual(set(commands), set(entries.split()))

    def test_it_lists_each_commands_formats(self):
        entries = re.findall(r"(?ms)^\.TP\n\.B[IR] ([a-z]+) .*?^Formats: (.*?)\.$",
                             MANUAL.read_text())
        self.assertEqual(len(entries), 10)
        for command, listed in entries:
            usage = self.lodlint(command, "--help", expect=0).stdout
            known = re.search(r"(?s)the output's format: (.*?)\n  -o", usage)[1]
            self.assertEqual(re.sub(r" \(.*?\)", "", listed).split(", "),
                             re.split(r",\s+|\s+or\s+", known), command)

    @support.needs_tool("groff")
    def test_it_formats_without_a_warning(self):
        result = subprocess.run(["groff", "-man", "-ww", "-z", MANUAL], capture_output=True,
                                text=True, check=True)
        self.assertEqual(result.stderr, "")
