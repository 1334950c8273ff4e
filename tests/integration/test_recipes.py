"""Runs the commands and files of docs/recipes.md, taken from the page itself."""

import collections
import csv
import json
import os
import re
import subprocess
from xml.etree import ElementTree

import jsonschema
import yaml

import support

PAGE = (support.ROOT / "docs" / "recipes.md").read_text(encoding="utf-8")
OUTPOST = ("fixtures/outpost/mission.yaml", "--path", "fixtures/outpost/path.csv")
OLD_MISTAKE = "lodlint: 1\nthink: {max_frames: 40}\n"
NEW_MISTAKE = "lodlint: 1\nthink: {min_distance: -5}\n"
CAMP = """lodlint: 1
groups: [{id: camp, dynamic: true}]
entities:
  - {id: hero, playable: true, position: [0, 0]}
  - {id: cook, group: camp, position: [3000, 0]}
"""
NEVER_FROZEN = "".join(f"  - {{id: ai{n}, position: [6000, {n}]}}\n" for n in range(200))
# No rule objects to one more in the camp, but the load there doubles.
HEAVIER = "  - {id: helper, group: camp, position: [3000, 5]}\n"
GIT_IDENTITY = {f"GIT_{role}_{key}": "test" for role in ("AUTHOR", "COMMITTER")
                for key in ("NAME", "EMAIL")}


def blocks(heading):
    """The fenced blocks of one section. Tests unpack them all, so none can go untested."""
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"^```\w+\n(.*?)^```$", section, re.MULTILINE | re.DOTALL)


def rows(text):
    return list(csv.DictReader(text.splitlines()))


@support.needs_posix
class Recipe(support.TestCase):
    """Runs shell commands in the folder `project`, with lodlint on PATH."""

    def setUp(self):
        self.project = self.dir / "project"
        self.project.mkdir()
        program_folder = os.path.dirname(support.PROGRAM[-1])
        inherited = {key: value for key, value in support.environment().items()
                     if not key.startswith("GIT_")}
        self.env = {**inherited, **GIT_IDENTITY, "HOME": str(self.dir), "TMPDIR": str(self.dir),
                    "PATH": program_folder + os.pathsep + os.environ["PATH"]}

    def shell(self, script, expect=0):
        result = subprocess.run(["bash", "-ec", script], cwd=self.project, env=self.env,
                                text=True, capture_output=True, check=False)
        self.assertEqual(result.returncode, expect, script + result.stdout + result.stderr)
        return result

    def read(self, name):
        return (self.project / name).read_text(encoding="utf-8")


@support.needs_tool("git")
class Gates(Recipe):
    """Each gate passes with an old mistake in the baseline, and fails on a new error or warning."""

    def setUp(self):
        super().setUp()
        self.write("project/old.yaml", OLD_MISTAKE)
        self.write("project/camp.yaml", CAMP)
        support.copy(support.FIXTURES / "arma", self.project / "arma")
        self.shell("git init -q")
        write_baseline, self.check_baseline = blocks("Start green on old missions")
        self.shell(write_baseline)

    def plant_mistake(self):
        self.write("project/new.yaml", NEW_MISTAKE)

    def assert_stops_never_frozen_ai(self, script):
        self.write("project/camp.yaml", CAMP + NEVER_FROZEN)
        result = self.shell(script, expect=1)
        self.assertIn("never-frozen", result.stdout + result.stderr)
        self.write("project/camp.yaml", CAMP)

    def commit_base(self):
        """The job's clone has only the change's last commit, so the base must be fetched."""
        base = self.shell("git add -A; git commit -qm base; git rev-parse HEAD").stdout.strip()
        self.shell("git commit -q --allow-empty -m change; cd ..; mv project origin; "
                   'git clone -q --depth 1 "file://$PWD/origin" project')
        return base

    def assert_compares_with_the_base(self, script):
        script = 'rm -rf "$TMPDIR/base"; git worktree prune\n' + script
        self.shell(script)
        self.assert_stops_never_frozen_ai(script)
        self.write("project/camp.yaml", CAMP + HEAVIER)
        self.shell(self.check_baseline)
        return self.shell(script, expect=1).stdout

    def publish_stand_in(self):
        """A repository like lodlint's, whose bootstrap links the program that is under test."""
        support.copy(support.ROOT / ".pre-commit-hooks.yaml",
                     self.dir / "upstream" / ".pre-commit-hooks.yaml")
        self.write("upstream/bootstrap", '#!/bin/sh\ncd "$(dirname "$0")" && mkdir build && '
                   f"ln -s '{support.PROGRAM[-1]}' build/lodlint\n").chmod(0o755)
        self.env["LODLINT_URL"] = (self.dir / "upstream").as_uri()
        return self.shell("cd ../upstream; git init -q; git add -A; git commit -qm start; "
                          "git rev-parse HEAD").stdout.strip()

    def test_baseline(self):
        self.shell("lodlint check", expect=1)
        self.shell(self.check_baseline)
        self.assert_stops_never_frozen_ai(self.check_baseline)
        self.plant_mistake()
        output = self.shell(self.check_baseline, expect=1).stdout
        self.assertIn("negative-distance", output)
        self.assertNotIn("interleave-too-high", output)

    def github_steps(self, job):
        """The job's steps after the one that builds lodlint, which is run."""
        (workflow,) = blocks("GitHub Actions")
        build, *steps = yaml.safe_load(workflow)["jobs"][job]["steps"][1:]
        self.publish_stand_in()
        self.env.update(RUNNER_TEMP=str(self.dir), GITHUB_PATH=str(self.dir / "path"))
        self.shell(build["run"])
        self.env["PATH"] = (self.dir / "path").read_text().strip() + os.pathsep + os.defpath
        return steps

    def test_github_pull_request(self):
        (compare,) = self.github_steps("compare")
        self.env.update(BASE=self.commit_base(), GITHUB_STEP_SUMMARY=str(self.dir / "summary"))
        self.assert_compares_with_the_base(compare["run"])
        self.assertIn("- camp.yaml: the mean or the peak cost rose by more than 10%\n",
                      (self.dir / "summary").read_text().replace("\\", ""))

    def test_github_actions(self):
        sarif, upload, check = self.github_steps("lodlint")
        self.shell(sarif["run"])
        self.shell(check["run"])
        self.assert_stops_never_frozen_ai(check["run"])
        self.plant_mistake()
        self.shell(sarif["run"])
        (result,) = json.loads(self.read(upload["with"]["sarif_file"]))["runs"][0]["results"]
        self.assertEqual(result["ruleId"], "negative-distance")
        self.assertIn("::error file=new.yaml,line=2", self.shell(check["run"], expect=1).stdout)

    def gitlab_job(self, name):
        (pipeline,) = blocks("GitLab CI")
        jobs = yaml.safe_load(pipeline)
        job = {**jobs[jobs[name]["extends"]], **jobs[name]}
        self.publish_stand_in()
        return job, "\n".join([f"PATH='{os.environ['PATH']}'", *job["before_script"],
                               *job["script"]])

    def test_gitlab_merge_request(self):
        _, script = self.gitlab_job("lodlint-compare")
        self.env["CI_MERGE_REQUEST_DIFF_BASE_SHA"] = self.commit_base()
        self.assertIn("camp.yaml: the mean or the peak cost rose",
                      self.assert_compares_with_the_base(script))

    def test_gitlab_ci(self):
        job, script = self.gitlab_job("lodlint")
        reports = job["artifacts"]["reports"]
        self.assert_stops_never_frozen_ai(script)
        self.shell(script)
        unread = json.loads(self.read(reports["codequality"]))
        self.assertEqual({issue["check_name"] for issue in unread}, {"coverage"})
        self.plant_mistake()
        self.shell(script, expect=1)
        issue, *others = json.loads(self.read(reports["codequality"]))
        self.assertEqual(others, unread)
        self.assertEqual(issue["location"]["path"], "new.yaml")
        junit = ElementTree.fromstring(self.read(reports["junit"]))
        self.assertEqual(len(junit.findall(".//failure")), 1)

    def assert_hook_stops_the_mistake(self):
        self.shell("git add -A; git commit -m old")
        self.assert_stops_never_frozen_ai("git add -A; git commit -m more")
        for name in ("scripts/simulation.sqf", "description.ext", "functions.hpp"):
            self.shell("git reset -q --hard")
            self.write(f"project/arma/Ridge_Road.Stratis/{name}", "// changed\n")
            self.assertIn("Checked 3 missions", self.shell("git add -A; git commit -m x").stderr)
        self.plant_mistake()
        self.assertIn("negative-distance",
                      self.shell("git add -A; git commit -m new", expect=1).stderr)

    @support.needs_tool("pre-commit")
    def test_pre_commit(self):
        config, _ = blocks("Before each commit")
        config = config.replace("LODLINT_REVISION", self.publish_stand_in())
        config += "        verbose: true\n"
        self.write("project/.pre-commit-config.yaml",
                   config.replace("LODLINT_URL", self.env["LODLINT_URL"]))
        self.shell("pre-commit install")
        self.assert_hook_stops_the_mistake()

    def test_plain_git_hook(self):
        _, install = blocks("Before each commit")
        self.shell(install)
        self.assert_hook_stops_the_mistake()


class Editors(Recipe):
    def setUp(self):
        super().setUp()
        copy, self.mission, self.settings = blocks("Editors")
        self.shell(copy.replace("/usr/local/share/lodlint", f"'{support.ROOT}'")
                   + "chmod -R u+w .schemas")

    def validator(self, name):
        path = self.project / name
        schema = json.loads(self.read(name))
        resolver = jsonschema.RefResolver(path.as_uri(), schema)
        return jsonschema.validators.validator_for(schema)(schema, resolver=resolver)

    def test_the_comment_names_a_schema_that_catches_a_mistake(self):
        validator = self.validator(re.search(r"\$schema=(.*)", self.mission)[1])
        validator.validate(yaml.safe_load(self.mission))
        self.assertFalse(validator.is_valid(yaml.safe_load(NEW_MISTAKE)))

    def test_the_settings_name_schemas_that_catch_an_unknown_key(self):
        settings = json.loads(self.settings)
        for name in [*settings["yaml.schemas"], *(s["url"] for s in settings["json.schemas"])]:
            errors = self.validator(name).iter_errors({"lodlint": 1, "misspelt": 1})
            self.assertIn("misspelt", str([error.message for error in errors]), name)

    def test_the_copied_schemas_are_not_taken_for_missions(self):
        self.write("project/mission.yaml", self.mission)
        self.assertEqual(self.shell("lodlint check --format gcc").stdout, "")


class Reporting(Recipe):
    def setUp(self):
        super().setUp()
        support.copy(support.FIXTURES, self.project / "fixtures")

    def replay(self, *options):
        return self.lodlint_json("simulate", *OUTPOST, *options, cwd=self.project)

    @support.needs_tool("jq")
    def test_jq_counts_findings(self):
        command, _ = blocks("jq")
        printed = [line.split() for line in self.shell(command).stdout.splitlines()]
        findings = self.lodlint_json("check", "fixtures", cwd=self.project)["findings"]
        self.assertTrue(findings)
        self.assertEqual({rule: int(count) for count, rule in printed},
                         collections.Counter(finding["rule"] for finding in findings))

    @support.needs_tool("jq")
    def test_jq_selects_frames(self):
        _, command = blocks("jq")
        limit = int(re.search(r"> (\d+)", command)[1])
        frames = self.replay()["rows"]
        expected = [row["frame"] for row in frames if row["cost_us"] > limit]
        self.assertTrue(0 < len(expected) < len(frames))
        printed = self.shell(command).stdout.splitlines()
        self.assertEqual([json.loads(line)["frame"] for line in printed], expected)

    @support.needs_tool("sqlite3")
    def test_sqlite_agrees_with_the_summary(self):
        load, by_minute, by_kind = blocks("sqlite3")
        self.shell(load)
        summary = self.replay("--report", "summary")["summary"]
        minutes, kinds = rows(self.shell(by_minute).stdout), rows(self.shell(by_kind).stdout)
        self.assertEqual(max(float(row["peak_us"]) for row in minutes), summary["cost_us"]["max"])
        self.assertAlmostEqual(sum(float(row["cost_us"]) for row in kinds) / summary["frames"],
                               summary["cost_us"]["mean"], places=2)

    def test_python_sweep_shows_that_longer_reach_costs_more(self):
        script, command = blocks("Python")
        self.write("project/sweep.py", script)
        low, middle, high = (float(row["mean_us"]) for row in rows(self.shell(command).stdout))
        self.assertTrue(low < middle < high, (low, middle, high))
