"""Every name that a user's files can hold stays text, in every command's every format."""

import csv
import io
import json
import re
import xml.etree.ElementTree as ElementTree

import support
import yaml
from arma_files import as_pbo, as_text, eden, group, thing

TAIL = ('evil\x1b[31m\x9b\u202e\u2066\r\n::error::x\t##[error]##vso[task] <script>&]]>'
        '[a](http://x)|`*";=1+1;call boom;//')
MARKDOWN = r"<script|(?<!\\)(\[a\]|://|`\*)"
FORMATS = {
    "check": "text json jsonl csv sarif github gitlab junit gcc", "decide": "text json jsonl csv",
    "convert": "yaml json", "survey": "text json jsonl csv html",
    "tune": "text json yaml sqf",
    "compare": "text json markdown", "simulate": "text json jsonl csv"}
REPORTS = ("summary", "frames", "states", "events", "entities", "machines")


def name(start):
    return start + TAIL


def mission(dynamic):
    home, shop, machine = name("=home"), name("+shop"), name("@machine")
    guards = [{"id": name(f"::{i}"), "position": [3000 + i, 0], "group": name(f"-group{i}"),
               "editor": {"name": name("n"), "class": name("c"), "layer": name("l")}}
              for i in range(24)]
    return {
        "lodlint": 1, "name": name("\u3000::"), "game": "arma3", "frame_rate": 1,
        "assumptions": [name("::")], "machines": [machine], "budget": {"active": 1},
        "locations": [{"id": home, "position": [0, 150]}, {"id": shop, "position": [90, 150]}],
        "links": [[home, shop]],
        "schedules": [{"id": name("s"), "blocks": [
            {"from": "01:00", "to": "23:00", "location": shop, "activity": name("=act")}]}],
        "requests": [{"id": name("::r"), "schedule": name("s"), "time": "12:00", "location": home,
                      "player_distance": 1, "expect": {"activity": name("other")}}],
        "groups": [{"id": guard["group"], "dynamic": dynamic, "side": name("side"),
                    "owner": machine} for guard in guards],
        "entities": [*guards, {"id": name("=p"), "playable": True, "position": [0, 0]},
                     {"id": name("=npc"), "schedule": name("s"), "location": home},
                     {"id": name("=prop"), "kind": "prop", "position": [2900, 9], "size": 9,
                      "asset": name("a"), "hide_distance": 150, "dynamic": True}],
        "events": [{"time": 1, "type": "command", "name": "moveInDriver", "machine": "server",
                    "entity": name("::0")}]}


class HostileNames(support.TestCase):
    def setUp(self):
        self.write("old.json", json.dumps(mission(dynamic=False), indent=1))
        self.write("new.json", json.dumps(mission(dynamic=True), indent=1))
        self.write("path.json", json.dumps([
            {"time": time, "x": 600 * time, "y": 0, "heading": 90, "player": name("=p"),
             name("column"): 1} for time in (0, 5)]))

    def assert_harmless(self, text, own_commands=False):
        text.encode("utf-8")
        self.assertNotRegex(text, "[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e\u2066]")
        self.assertNotRegex(text, r"##(vso)?\[|(?m:^\s*::error::x)")
        if not own_commands:
            self.assertNotRegex(text, r"(?m)^\s*::")

    def assert_well_formed(self, text, form):
        if form in ("json", "sarif", "gitlab", "trace"):
            json.loads(text)
        elif form == "jsonl":
            for line in text.splitlines():
                json.loads(line)
        elif form == "yaml":
            yaml.safe_load(text)
        elif form == "junit":
            self.assertNotIn("script", {item.tag for item in ElementTree.fromstring(text).iter()})
        elif form == "html":
            self.assertNotIn("<script>&", text)
        elif form == "markdown":
            self.assertNotRegex(text, MARKDOWN)
        elif form == "sqf":
            self.assertNotIn("evil", text)
        elif form == "csv":
            rows = list(csv.reader(io.StringIO(text)))
            self.assertEqual({len(row) for row in rows}, {len(rows[0])})
            for piece in re.split(";", ";".join(cell for row in rows for cell in row)):
                self.assertNotRegex(piece, r"^ *([=+@]|-(?![\d.]+$))")

    def try_formats(self, command, *arguments, expect=None, forms=None):
        """Returns all that was printed."""
        printed = ""
        for form in (forms or FORMATS[command]).split():
            with self.subTest(" ".join((command, *arguments, form))):
                result = self.lodlint(command, *arguments, "--format", form, expect=expect)
                self.assert_harmless(result.stdout, own_commands=form == "github")
                self.assert_harmless(result.stderr)
                if result.stdout:
                    self.assert_well_formed(result.stdout, form)
                printed += result.stdout + result.stderr
        self.assertIn("evil", printed)
        return printed

    def test_reports_on_a_mission(self):
        for file in ("old.json", "new.json"):
            self.try_formats("check", file, "--path", "path.json", expect=1)
            self.try_formats("survey", file)
        self.try_formats("decide", "old.json", expect=1)
        self.try_formats("convert", "old.json", expect=1)
        self.assertIn("call _flagAt", self.try_formats("tune", "old.json"))
        self.try_formats("compare", "old.json", "new.json", "--path", "path.json")

    def test_reports_of_a_replay(self):
        for report in REPORTS:
            self.try_formats("simulate", "new.json", "--path", "path.json", "--report", report,
                             expect=1)
        self.try_formats("simulate", "new.json", "--path", "path.json", forms="html trace")
        self.try_formats("why", "new.json", "*", "--path", "path.json", "--when", "f1",
                         forms="text json")

    def test_convert_keeps_the_names(self):
        for form in ("yaml", "json"):
            text = self.lodlint("convert", "old.json", "--format", form).stdout
            self.assertEqual(yaml.safe_load(text)["machines"], [name("@machine")])

    def test_findings_that_quote_a_broken_file(self):
        arma = as_text(eden(group(0, thing(1, kind=name("="), name=name("=")))))
        files = {"key.json": json.dumps({"lodlint": 1, name("="): 1, "metric": name("=")}),
                 "include.json": json.dumps({"lodlint": 1, "include": name("=")}),
                 "raw.yaml": "lodlint: 1\n::" + TAIL, "cut.sqm": arma[:arma.index("boom")],
                 "cut.pbo": as_pbo({name("="): "long enough"}, trailer=False, prefix="p")[:-3],
                 "cut.map": "Version 2\n{\n" + TAIL}
        for file, content in files.items():
            self.write(file, content)
            self.try_formats("check", file)

    @support.needs_posix
    def test_file_names(self):
        file = name("::\udce9").replace("/", "") + ".json"
        self.write(file, json.dumps(mission(dynamic=True)))
        self.try_formats("check", file, "--path", "path.json", expect=1)
        self.try_formats("compare", file, "old.json", "--path", "path.json")
        self.try_formats("tune", file)

    @support.needs_posix
    def test_usage_errors(self):
        evil = name("::\udce9")
        options = ("--format", "--with", "--set", "--fail-on", "--report", "--camera", "--at",
                   "--column", "--time-unit", "--config", "--duration", "--path")
        lines = [(evil,), ("explain", evil), ("check", evil), ("check", "--" + evil),
                 ("check", "--baseline", evil), ("convert", "old.json", "-o", evil + "/a/b.json"),
                 *(("simulate", "old.json", "--path", "path.json", option, evil)
                   for option in options)]
        for line in lines:
            with self.subTest(line):
                result = self.lodlint(*line, expect=2)
                self.assert_harmless(result.stdout + result.stderr)
