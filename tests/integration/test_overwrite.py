"""No output replaces a file that the run read, or one of the mission's own."""

import gzip
import os
import re
import subprocess
import zipfile

import arma_files
import support

RELEASED = support.ROOT / "tests" / "released" / "written"
WALK = "time,x,y\n0,0,0\n1,5,0\n"
CONFIG = "missions: [{match: '*', with: ci/laid.yaml, recordings: ci/walk.csv}]\n"
AROUND = [".lodlint.yaml", "ci/laid.yaml", "ci/walk.csv"]
# Each way to name a mission, and the files that are then not to be replaced.
ARMA = ["A/mission.sqm", "A/init.sqf", "A/scripts/simulation.sqf", "A/description.ext",
        "A/unused.hpp", "A/stringtable.csv", "A/briefing.html", "A/docs/README.md", "linked/x.txt"]
DARKMOD = ["D/maps/counting_house.map", "D/maps/counting_house.proc", "D/def/counting_house.def",
           "D/startingmap.txt", "D/darkmod.txt", "D/maps/counting_house.script", "D/more.pk4",
           "D/xdata/letter.xd"]
KEPT = {"m.yaml": ["m.yaml", "part.json", "deeper.yaml.gz", *AROUND],
        "A": ARMA, "A/mission.sqm": ARMA[:4], "around.yaml": ["A/mission.sqm", "A/unused.hpp"],
        "A.pbo": ["A.pbo"], "D": DARKMOD, "D/maps/counting_house.map": DARKMOD[1:3] + DARKMOD[-1:],
        "D.pk4": ["D.pk4"], "loose/t.map": ["loose/t.proc", "loose/t.script"]}


def writers(mission):
    """Each command that writes about a mission, up to the name of the file."""
    return [["check", mission, "--format", "text", "-o"], ["check", mission, "--write-baseline"],
            ["simulate", mission, "--at", "0,0", "--format", "csv", "-o"],
            ["decide", mission, "--format", "json", "-o"],
            ["convert", mission, "--format", "yaml", "-o"],
            ["survey", mission, "--format", "html", "-o"],
            ["tune", mission, "--format", "yaml", "-o"], ["tune", mission, "--format", "sqf", "-o"],
            ["why", mission, "a", "--at", "0,0", "--when", "0", "--format", "text", "-o"],
            ["calibrate", mission, "--path", "run.csv", "--timing", "run.csv", "--format", "yaml",
             "-o"],
            ["compare", mission, "other.yaml", "--format", "markdown", "-o"],
            ["compare", "other.yaml", mission, "--format", "text", "-o"]]


class Project(support.TestCase):
    def setUp(self):
        support.copy(support.FIXTURES / "arma/Ridge_Road.Stratis", self.dir / "A")
        support.copy(support.FIXTURES / "darkmod", self.dir / "D")
        self.write("other.yaml", "lodlint: 1\nentities: [{id: a, position: [0, 0]}]\n")
        self.write("run.csv", "time,x,y,frame_ms\n0,0,0,5\n")

    def read(self, name):
        return (self.dir / name).read_bytes()

    def assert_refused(self, *arguments):
        before = self.read(arguments[-1])
        result = self.lodlint(*arguments, expect=2)
        self.assertEqual(self.read(arguments[-1]), before)
        self.assertRegex(result.stderr, re.escape(arguments[-1]) + " .*; write to another file")
        self.assertEqual(result.stdout, "")


@support.needs_posix
class Inputs(Project):
    def setUp(self):
        super().setUp()
        for name, content in {
                ".lodlint.yaml": CONFIG, "ci/laid.yaml": "seed: 3\n", "ci/walk.csv": WALK,
                "m.yaml": "lodlint: 1\ninclude: [part.json]\nentities: []\n",
                "part.json": '{"include": ["deeper.yaml.gz"]}',
                "deeper.yaml.gz": gzip.compress(b"frame_rate: 30\n"),
                "around.yaml": "lodlint: 1\ninclude: [A/mission.sqm]\n",
                "A.pbo": arma_files.as_pbo({"mission.sqm": self.read("A/mission.sqm")}),
                "loose/t.map": self.read(DARKMOD[0]), "loose/t.proc": self.read(DARKMOD[1]),
                "loose/t.script": "// the author's\n"}.items():
            self.write(name, content)
        self.pack("D.pk4", DARKMOD[:5])
        self.pack("D/more.pk4", DARKMOD[2:3])
        for name in ARMA + DARKMOD:
            if not (self.dir / name).exists():
                self.write(name, "// the author's\n")
        (self.dir / "A/shared").symlink_to("../linked")

    def pack(self, archive, names):
        with zipfile.ZipFile(self.dir / archive, "w") as packed:
            for name in names:
                packed.writestr(name[len("D/"):], self.read(name))

    def test_the_commands_here_are_all_that_read_and_write(self):
        commands = re.findall(r"(?m)^  ([a-z]+)  +", self.lodlint("--help").stdout)
        self.assertEqual({writer[0] for writer in writers("m")}, set(commands) - {"explain"})

    def test_no_command_replaces_any_kind_of_file(self):
        for mission, names in KEPT.items():
            for writer in writers(mission):
                for name in names:
                    with self.subTest(" ".join([*writer, name])):
                        self.assert_refused(*writer, name)

    def test_nor_under_another_name(self):
        (self.dir / "folder").symlink_to(".")
        for number, (mission, name) in enumerate(
                [("A", "A/init.sqf"), ("A", "A/briefing.html"), ("m.yaml", "part.json"),
                 ("D", "D/more.pk4"), *(("m.yaml", name) for name in AROUND)]):
            (self.dir / f"soft{number}").symlink_to(name)
            os.link(self.dir / name, self.dir / f"hard{number}")
            for alias in (f"soft{number}", f"hard{number}", f"folder/{name}", f"ci/../{name}",
                          str(self.dir / name)):
                with self.subTest(name=name, alias=alias):
                    self.assert_refused("convert", mission, "--format", "yaml", "-o", alias)

    def test_nor_what_an_option_names(self):
        self.write("own.yaml", "fail_on: note\n")
        self.write("game/def/a.def", "entityDef a {}\n")
        self.lodlint("check", "A", "--write-baseline", "known.json", expect=0)
        self.lodlint("simulate", "other.yaml", "--at", "0,0", "--report", "states", "-o", "was.csv")
        self.lodlint("tune", "A", "-o", "tuned.yaml", expect=0)
        for command, name in (("tune A --config own.yaml", "own.yaml"),
                              ("check A --baseline known.json", "known.json"),
                              ("simulate other.yaml --path was.csv", "was.csv"),
                              ("tune A --with tuned.yaml", "tuned.yaml"),
                              ("check D --game-dir game", "game/def/a.def"),
                              ("tune m.yaml --no-config", ".lodlint.yaml"),
                              ("check .", "part.json"),
                              ("survey m.yaml --format csv", "other.yaml"),
                              ("convert m.yaml --format yaml", "A/mission.sqm")):
            with self.subTest(command):
                self.assert_refused(*command.split(), "-o", name)

    def test_nor_an_overlay_of_its_own_that_the_mission_includes(self):
        self.lodlint("tune", "A", "-o", "tuned.yaml", expect=0)
        self.write("around.yaml", "lodlint: 1\ninclude: [A/mission.sqm, tuned.yaml]\n")
        self.assert_refused("tune", "around.yaml", "-o", "tuned.yaml")

    def test_nor_standard_input(self):
        before = self.read("other.yaml")
        with open(self.dir / "other.yaml") as source:
            result = subprocess.run([*support.PROGRAM, "convert", "-", "-o", "other.yaml"],
                                    cwd=self.dir, stdin=source, capture_output=True, check=False)
        self.assertEqual((result.returncode, self.read("other.yaml")), (2, before))

    def test_nor_what_a_broken_file_may_name(self):
        self.write("m.yaml", "lodlint: 1\ninclude: [part.json\n")
        self.assert_refused("check", "m.yaml", "-o", "part.json")
        self.write(".lodlint.yaml", CONFIG + "[")
        self.assert_refused("check", "other.yaml", "-o", "ci/walk.csv")

    def test_one_refusal_stops_both_files(self):
        self.assert_refused("check", "A", "--write-baseline", "new.json", "--format", "text", "-o",
                            "A/init.sqf")
        self.lodlint("check", "A", "--write-baseline", "new.json", "-o", "./new.json", expect=2)
        self.assertFalse((self.dir / "new.json").exists())


class EarlierOutput(Project):
    def formats(self, command):
        listed = re.search(r"the output's format: (.*?)\n  -o",
                           self.lodlint(command, "--help").stdout, re.DOTALL)[1]
        return [word for word in re.findall(r"\w+", listed) if word != "or"]

    def assert_writes_twice(self, *arguments):
        self.assertNotEqual(self.lodlint(*arguments).returncode, 2)
        first = self.read(arguments[-1])
        again = self.lodlint(*arguments)
        self.assertNotEqual(again.returncode, 2, again.stderr)
        self.assertEqual(self.read(arguments[-1]), first)
        (self.dir / arguments[-1]).unlink()

    def test_every_format_is_written_again_in_the_missions_folder(self):
        self.write("asks.yaml", "locations: [{id: l, position: [0, 0]}]\n"
                   "schedules: [{id: s, blocks: [{from: '00:00', to: '24:00', location: l}]}]\n"
                   "requests: [{id: r, schedule: s, time: '12:00', location: l, "
                   "player_distance: 1}]\n")
        self.write("walk.csv", "time,x,y\n0,2000,2700\n1,3050,3900\n")
        commands = ["calibrate A --path walk.csv --timing run.csv",
                    "check A", "check A --color always", "check D", "decide A", "convert A",
                    "decide A --with asks.yaml", "convert D", "survey A", "tune A", "compare A A",
                    "tune A --set activation.enabled=false", "simulate A --at 0,0",
                    *(f"simulate A --path walk.csv --report {report}"
                      for report in ("summary", "states", "events", "entities", "machines"))]
        for command in map(str.split, commands):
            for name in self.formats(command[0]):
                with self.subTest(command=command, format=name):
                    self.assert_writes_twice(*command, "--format", name, "-o", f"{command[1]}/out")

    def test_a_report_and_a_baseline_in_a_searched_folder(self):
        for folder in (".", "A"):
            self.assert_writes_twice("check", "-o", f"{folder}/report.json")
            self.assert_writes_twice("check", "--write-baseline", f"{folder}/known.json")
        self.lodlint("check", "--write-baseline", "known.json", expect=0)
        self.lodlint("check", "--baseline", "known.json", "--write-baseline", "known.json",
                     expect=0)

    def test_a_script_that_the_mission_runs_stays_whole(self):
        self.write("A/initServer.sqf", self.read("A/initServer.sqf") + b'\nexecVM "tuned.sqf";\n')
        self.lodlint("tune", "A", "--range", 300, "-o", "A/tuned.sqf", expect=0)
        self.assertIn(b"setDynamicSimulationDistance", self.read("A/tuned.sqf"))
        self.assert_refused("check", "A", "--format", "text", "-o", "A/tuned.sqf")
        self.assert_writes_twice("tune", "A", "-o", "A/tuned.sqf")

    def test_a_proposal_stays_once_it_is_edited(self):
        for name in ("A/tuned.sqf", "A/tuned.yaml", "tuned.sqf"):
            self.lodlint("tune", "A", "--range", 300, "-o", name, expect=0)
            written = self.read(name)
            self.write(name, written.replace(b"\n", b"\r\n"))
            self.lodlint("tune", "A", "-o", name, expect=0)
            edits = [written + b"// mine\n", written.replace(b"0", b"1")]
            if name.startswith("A/"):
                edits += [b"// mine\n" + written, written.partition(b"\n")[2]]
            for edited in edits:
                with self.subTest(name=name, edited=edited):
                    self.write(name, edited)
                    self.assert_refused("tune", "A", "-o", name)

    def test_what_version_1_wrote_is_replaced(self):
        for command, name in (("tune A -o", "arma.tuned.sqf"), ("tune A -o", "arma.tuned.yaml"),
                              ("convert A -o", "arma.converted.json"),
                              ("check A --write-baseline", "baseline.json")):
            support.copy(RELEASED / name, self.dir / "A" / name)
            self.lodlint(*command.split(), f"A/{name}", expect=0)
        self.write("A/tuned.sqf", (RELEASED / "arma.tuned.sqf").read_text() + 'hint "mine";\n')
        self.assert_refused("tune", "A", "-o", "A/tuned.sqf")


class Sources(support.TestCase):
    def test_inputs_are_opened_in_one_place(self):
        opening = re.compile(r"\b(f?open|freopen|gzopen|zip_open|zip_source_file(_create)?)\(")
        openers = {path.name for path in (support.ROOT / "src").rglob("*.c")
                   if opening.search(path.read_text(encoding="utf-8"))}
        # replacement.c writes, and formats.c looks again at a file that it has already opened.
        self.assertEqual(openers - {"replacement.c", "formats.c"}, {"overwrite.c"})
