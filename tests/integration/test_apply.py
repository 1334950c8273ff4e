"""tune --apply and --format patch: exact edits, all or nothing, and the promised figures."""

import gzip
import json
import os
import random
import subprocess
import threading

import arma_files
import support
import yaml

FAULTS = support.ROOT / "tests/faults"
CHARACTER = "activation.distances.character"


def eden(settings="", attributes="\t\t\tclass Attributes\n\t\t\t{\n\t\t\t};\n"):
    """A slot and one far soldier, laid out as Eden saves them."""

    def group(number, side, east, unit, own):
        return (
            f'\t\tclass Item{number}\n\t\t{{\n\t\t\tdataType="Group";\n\t\t\tside="{side}";\n'
            f'\t\t\tclass Entities{{items=1;class Item0{{dataType="Object";id={number + 10};'
            f'type="Man_é";class PositionInfo{{position[]={{{east},5,0}};}};'
            f"class Attributes{{{unit}}};}};}};\n{own}\t\t\tid={number};\n\t\t}};\n"
        )

    return (
        f"version=54;\n{settings}randomSeed=7;\nclass Mission\n{{\n\tclass Entities\n\t{{\n"
        f"\t\titems=2;\n{group(0, 'West', 0, 'isPlayable=1;', '')}"
        f"{group(1, 'East', 3000, '', attributes)}\t}};\n}};\n"
    )


FLAGGED = "\t\t\tclass Attributes\n\t\t\t{\n\t\t\t\tdynamicSimulation=1;\n\t\t\t};\n"
TOWN = """\
lodlint: 1   # the version
game: arma3
entities:
  - {id: p, playable: true, position: [0, 0]}
"""


class ApplyCase(support.TestCase):
    def files(self):
        return {
            str(path.relative_to(self.dir)): path.read_bytes()
            for path in self.dir.rglob("*")
            if path.is_file()
        }

    def apply(self, mission, *options, read=()):
        """Applies, and checks that the patch does the same and that the promise is kept."""
        before = self.files()
        promised = self.lodlint_json("tune", mission, *options, *read)
        patch = self.lodlint("tune", mission, *options, *read, "--format", "patch")
        self.assertEqual(self.files(), before, patch.stderr)
        report = self.lodlint_json("tune", mission, *options, *read, "--apply", expect=0)
        after = self.files()
        self.assertCountEqual(
            report["changed_files"], [name for name in after if after[name] != before[name]]
        )
        self.assertEqual(report["after"], promised["after"])
        again = self.lodlint_json("tune", mission, *options, *read)
        self.assertEqual(again["before"], promised["after"])
        self.assertIn("Nothing can be gained", again["verdict"])
        for name, content in before.items():
            self.write(name, content)
        subprocess.run(
            ["git", "apply", "--whitespace=nowarn"], input=support.encode(patch.stdout),
            cwd=self.dir, check=True, env={**os.environ, "GIT_CEILING_DIRECTORIES": str(self.dir)},
        )
        self.assertEqual(self.files(), after)
        return after

    def applied(self, name, text, *options):
        self.write(name, text)
        return support.decode(self.apply(name, *options)[name])

    def refused(self, *arguments):
        before = self.files()
        for mode in (["--apply"], ["--format", "patch"]):
            result = self.lodlint("tune", *arguments, *mode, expect=2)
            self.assertEqual((result.stdout, self.files()), ("", before))
            self.assertIn("nothing was changed", result.stderr)
        return result.stderr


@support.needs_tool("git")
class Sqm(ApplyCase):
    def test_a_flag_is_written_as_eden_writes_it(self):
        named = '\t\t\tclass Attributes\n\t\t\t{\n\t\t\t\tname="a";\n%s\t\t\t};\n'
        for before, after in (
            ("\t\t\tclass Attributes\n\t\t\t{\n\t\t\t};\n", FLAGGED),
            ("", FLAGGED),
            (FLAGGED.replace("=1", "=0"), FLAGGED),
            (named % "", named % "\t\t\t\tdynamicSimulation=1;\n"),
            ("class attributes{};\n", "class attributes{dynamicSimulation=1;};\n"),
            ('class Attributes{name="a"};\n', 'class Attributes{dynamicSimulation=1;name="a"};\n'),
        ):
            with self.subTest(before):
                self.assertEqual(
                    self.applied("mission.sqm", eden(attributes=before)), eden(attributes=after)
                )

    def test_settings_go_in_edens_order(self):
        outer = "class DynamicSimulation\n{\n%s};\n"
        radii = "\tclass EnableRadiuses\n\t{\n%s\t};\n"
        wanted = outer % ("\tsaturateByObjectDistance=0;\n" + radii % "%s\t\tGroup=1650;\n")
        for before, kept in (
            ("", ""),
            (outer % (radii % "\t\tProp=70;\n"), "\t\tProp=70;\n"),
            (outer % (radii % "\t\tGroup=100.0;\n"), ""),
        ):
            with self.subTest(before):
                self.assertEqual(
                    self.applied("mission.sqm", eden(before), "--zoom", 10),
                    eden(wanted % kept, FLAGGED),
                )

    def test_the_files_own_spacing_is_followed(self):
        def restyle(text):
            return text.replace("\t", "    ").replace("=", " = ")

        self.assertEqual(
            self.applied("mission.sqm", restyle(eden())), restyle(eden(attributes=FLAGGED))
        )

    def test_every_other_byte_stays(self):
        for encoding, start, line_end, end in (
            ("utf-8", "", "\r\n", ""),
            ("utf-8", "\ufeff", "\r\r\n", "\x1a"),
            ("cp1252", "", "\r", "\0\0"),
            ("utf-16-le", "\ufeff", "\r\n", ""),
            ("utf-16-be", "", "\n", "// \u010a\U0001f600"),
        ):
            with self.subTest(encoding=encoding, line_end=line_end):
                before, after = (
                    (start + text.replace("\n", line_end) + end).encode(encoding)
                    for text in (eden(), eden(attributes=FLAGGED))
                )
                self.write("mission.sqm", before)
                self.assertEqual(self.apply("mission.sqm")["mission.sqm"], after)

    def test_a_second_byte_that_looks_like_ascii(self):
        def japanese(attributes):
            return eden(attributes=attributes).replace("é", "表ソ").encode("cp932")

        self.write("mission.sqm", japanese(""))
        after = self.apply("mission.sqm", read=("--encoding", "cp932"))
        self.assertEqual(after["mission.sqm"], japanese(FLAGGED))

    def test_a_file_with_macros(self):
        head = "#define FAR 900\nclass DynamicSimulation{class EnableRadiuses{Group=%s;};};\n"
        self.assertEqual(
            self.applied("mission.sqm", eden(head % "FAR"), "--range", 600),
            eden(head % "600", FLAGGED),
        )

    def test_what_is_not_text_is_refused(self):
        self.write("m.sqm.gz", gzip.compress(eden().encode()))
        self.assertIn("unpack it", self.refused("m.sqm.gz"))
        before = self.files()
        result = self.lodlint("tune", "-", "--apply", stdin=eden(), expect=2)
        self.assertIn("save it", result.stderr)
        self.assertEqual(self.files(), before)

    def test_a_packed_mission_is_refused(self):
        self.write("m.pbo", arma_files.as_pbo({"mission.sqm": eden().encode()}))
        self.assertIn("folder that it was packed from", self.refused("m.pbo"))

    def test_a_binarized_mission_is_refused(self):
        far = arma_files.group(1, arma_files.thing(2, at=(3000, 0)))
        start = arma_files.group(3, arma_files.thing(4, isPlayable=1))
        self.write("m.sqm", arma_files.as_binary(arma_files.eden(far, start)))
        self.assertRegex(self.refused("m.sqm"), "untick .* Binarize")


@support.needs_tool("git")
class Scripts(ApplyCase):
    SET = '"Group" setDynamicSimulationDistance '

    def edited(self, **scripts):
        self.write("m/mission.sqm", eden(attributes=FLAGGED))
        for name, text in scripts.items():
            self.write(f"m/{name}.sqf", text)
        after = self.apply("m", "--range", 800)
        self.assertEqual(after["m/mission.sqm"].decode(), eden(attributes=FLAGGED))
        return [after[f"m/{name}.sqf"].decode() for name in scripts]

    def test_the_change_goes_where_the_value_is_set(self):
        support.copy(FAULTS / "tune-sqf-overridden", self.dir / "m")
        after = self.apply("m", "--range", 800)
        self.assertEqual(after["m/init.sqf"].decode(), self.SET + "800;\n")
        untouched = (FAULTS / "tune-sqf-overridden/mission.sqm").read_bytes()
        self.assertEqual(after["m/mission.sqm"], untouched)

    def test_only_the_call_that_wins_changes(self):
        self.assertEqual(
            self.edited(initServer=self.SET + "1500;",
                        init=f"// {self.SET}1500\r\n{self.SET}1.5e3"),
            [self.SET + "1500;", f"// {self.SET}1500\r\n{self.SET}800"],
        )

    def test_a_literal_that_is_given_a_name(self):
        for script in (
            "private _far = %s; // _far\n" + self.SET + "_far;",
            "#define FAR (%s)\n" + self.SET + "FAR;",
            '[%s] call {params ["_far"]; ' + self.SET + "_far};",
            '{(_x select 0) setDynamicSimulationDistance (_x select 1)} forEach [["Group", %s]];',
        ):
            with self.subTest(script):
                self.assertEqual(self.edited(init=script % 1500), [script % 800])
        self.assertEqual(
            self.edited(initServer="far = 1500;", init=self.SET + "far;"),
            ["far = 800;", self.SET + "far;"],
        )

    def test_a_literal_that_other_code_uses_stays(self):
        shared = "far = 1500; spawn_radius = FAR;"
        self.assertEqual(
            self.edited(initServer=shared, init=self.SET + "far;"), [shared, self.SET + "800;"]
        )

    def test_a_literal_that_is_shared_further_on_stays(self):
        for script in (
            'far = 1500; private _far = far; spawn_radius = _far; ' + self.SET + "%s;",
            '[1500] call {params ["_far"]; ' + self.SET + "%s; spawn_radius = _far};",
        ):
            with self.subTest(script):
                self.assertEqual(self.edited(init=script % "_far"), [script % 800])

    def test_a_loop_over_categories_is_followed_by_a_call(self):
        for value in ("1500", "((dynamicSimulationDistance _x) * 3)"):
            loop = f'\t{{ _x setDynamicSimulationDistance {value} }} forEach ["Group","Prop"];\n'
            self.assertEqual(self.edited(init=loop), [f"{loop}\t{self.SET}800;\n"])

    def test_a_literal_in_an_init_field(self):
        field = 'class Attributes{init="""Group"" setDynamicSimulationDistance %s";%s};\n'
        self.assertEqual(
            self.applied("mission.sqm", eden(attributes=field % (1500, "dynamicSimulation=1;")),
                         "--range", 800),
            eden(attributes=field % (800, "dynamicSimulation=1;")),
        )

    def test_a_formula_is_the_authors(self):
        self.write("m/mission.sqm", eden())
        self.write("m/init.sqf", "\n" + self.SET + "(750 * 2);")
        self.assertRegex(
            self.refused("m", "--range", 800), rf"init.sqf:2: .* 800 .* --set {CHARACTER}=1500"
        )
        after = self.apply("m", "--range", 800, "--set", f"{CHARACTER}=1500")
        self.assertEqual(after["m/mission.sqm"].decode(), eden(attributes=FLAGGED))

    def test_a_change_that_would_reach_further_is_caught_on_reading_back(self):
        self.write("m/mission.sqm", eden())
        self.write(
            "m/init.sqf",
            self.SET + "1500;"
            '"Prop" setDynamicSimulationDistance dynamicSimulationDistance "Group";',
        )
        self.assertIn("activation.distances.prop", self.refused("m", "--range", 800))


@support.needs_tool("git")
class DarkMod(ApplyCase):
    MAP = (
        'Version 2\n{\n"classname" "worldspawn"\n}\n'
        '{\n"classname" "info_player_start"\n"name" "start"\n"origin" "0 0 0"\n}\n'
        '{\n"classname" "atdm:ai_citywatch"\n"name" "own"\n"max_interleave_think_frames" "45"\n'
        '"origin" "2500 0 0"\n}\n'
        '{\n"classname" "manor:ai_cook"\n"name" "heir"\n"origin" "9000 0 0" // cook\n}\n'
        '{ "classname" "atdm:ai_citywatch" "name" "tight" "origin" "0 9000 0" }\n'
    )
    DEF = (
        'entityDef manor:ai_cook {\n"inherit" "atdm:ai_citywatch"\n'
        '"max_interleave_think_frames" "60"\n}\n'
    )

    def test_spawnargs_go_on_the_entities_of_the_map(self):
        self.write("fm/maps/m.map", self.MAP.replace("\n", "\r\n"))
        self.write("fm/def/cook.def", self.DEF)
        after = self.apply("fm/maps/m.map")
        self.assertEqual(after["fm/def/cook.def"].decode(), self.DEF)
        text = after["fm/maps/m.map"].decode()
        self.assertEqual(text.count("\n"), text.count("\r\n"))
        self.assertIn('"own"\r\n"max_interleave_think_frames" "25"\r\n"origin"', text)
        self.assertRegex(text, r'// cook\r\n(".*_interleave_.*" "\d+"\r\n)+}')
        self.assertRegex(text, r'"0 9000 0"( "\w+_interleave_\w+" "\d+")+ }')
        entities = self.lodlint_json("convert", "fm/maps/m.map")["entities"]
        self.assertEqual([entity["think"]["max_frames"] for entity in entities[1:]], [25, 25, 25])

    @support.needs_shared
    def test_a_real_map_only_gains_spawnargs(self):
        support.copy(support.CORPUS / "darkmod/lt4", self.dir / "lt4")
        name, = (name for name in self.files() if name.endswith(".map"))
        before = self.files()[name].splitlines()
        after = self.apply(name)[name].splitlines()
        self.assertNotEqual(before, after)
        self.assertEqual(*([line for line in lines if b"_interleave_think_" not in line]
                           for lines in (before, after)))


@support.needs_tool("git")
class Native(ApplyCase):
    def test_comments_and_layout_stay(self):
        guard = "  - id: guard\n    position: [3000, 0]   # on the hill\n%s\n# the end\n"
        self.assertEqual(
            self.applied("m.yaml", TOWN + guard % "", "--range", 300),
            TOWN + guard % "    dynamic: true\nactivation:\n  distances:\n    character: 300\n",
        )

    def test_each_way_to_write_a_setting(self):
        guard = "  - {id: é, dynamic: true, position: [3000, 0]}\n"
        for before, after in (
            ("activation: {}\n", "activation: {distances: {character: 300}}\n"),
            ("activation:  # none\n", "activation: {distances: {character: 300}}  # none\n"),
            ("activation: {distances: {prop: 9,}}",
             "activation: {distances: {prop: 9, character: 300,}}"),
            ("activation:\n    distances:\n        character: '900' # far\n...\n",
             "activation:\n    distances:\n        character: 300 # far\n...\n"),
            ("activation: {distances: {character: &far 900}}\n",
             "activation: {distances: {character: &far 300}}\n"),
            ("x-far: &far 900\nactivation: {distances: {character: *far, prop: *far}}\n",
             "x-far: &far 900\nactivation: {distances: {character: 300, prop: *far}}\n"),
            ("x-a: &a {distances: {prop: 9}}\nactivation: {<<: *a}\n",
             "x-a: &a {distances: {prop: 9}}\n"
             "activation: {<<: *a, distances: {prop: 9, character: 300}}\n"),
            ("name: |\n  Two\n  lines\n\n",
             "name: |\n  Two\n  lines\nactivation:\n  distances:\n    character: 300\n\n"),
        ):
            with self.subTest(before):
                self.assertEqual(
                    self.applied("m.yaml", TOWN + guard + before, "--range", 300),
                    TOWN + guard + after,
                )

    def test_any_layout_gives_the_same_mission(self):
        draw = random.Random(19)
        for round_ in range(12):
            entities = [{"id": "p", "playable": True, "position": [0, 0]}] + [
                {"id": draw.choice([f"g {i}", i + 1, f"ö{i}"]), "position": [3000 + 900 * i, 0],
                 **draw.choice([{}, {"dynamic": False}, {"think": {"max_frames": 45}}])}
                for i in range(3)
            ]
            document = {"lodlint": 1, "entities": entities,
                        **draw.choice([{}, {"think": {"max_frames": 4}}, {"activation": {}}])}
            name = draw.choice(["m.yaml", "m.json"])
            text = (
                json.dumps(document, indent=draw.choice([None, 1, "\t"]), ensure_ascii=round_ % 2)
                if name == "m.json" else
                yaml.safe_dump(document, default_flow_style=draw.choice([None, True, False]),
                               indent=draw.choice([2, 4]), allow_unicode=True)
            )
            with self.subTest(text):
                self.write(name, text)
                self.lodlint("tune", name, "-o", "tuned.yaml")
                wanted = self.lodlint_json("convert", name, "--with", "tuned.yaml")
                after = self.applied(name, text)
                found = (json.loads if name == "m.json" else yaml.safe_load)(after)
                for entity in found["entities"] + wanted["entities"]:
                    entity["id"] = str(entity["id"])
                self.assertEqual(found, wanted)

    def test_an_include_is_edited_where_it_holds_the_value(self):
        self.write("a b/folk.json", '{\n\t"entities": [\n\t\t{\n\t\t\t"id": "g",\n'
                                    '\t\t\t"position": [3000, 0]\n\t\t}\n\t]\n}')
        self.write('q"/far.yaml' if not support.WINDOWS else "q/far.yaml",
                   "activation: {distances: {character: 900}}")
        far, = (name for name in self.files() if name.endswith("far.yaml"))
        main = TOWN + f"include: [a b/folk.json, '{far}']\n"
        self.write("m.yaml", main)
        after = self.apply("m.yaml", "--range", 300)
        self.assertEqual(after["m.yaml"].decode(), main)
        self.assertEqual(after[far], b"activation: {distances: {character: 300}}")
        self.assertIn(b'[3000, 0],\n\t\t\t"dynamic": true\n\t\t}', after["a b/folk.json"])

    def test_an_archetype_stays_and_a_count_is_one_item(self):
        kinds = "archetypes: [{id: man, dynamic: false}]\n"
        item = "  - {id: g, archetype: man, count: 3, spread: 9, position: [3000, 0]%s}\n"
        self.assertEqual(
            self.applied("m.yaml", TOWN + item % "" + kinds),
            TOWN + item % ", dynamic: true" + kinds,
        )

    def test_an_overlay_is_never_edited(self):
        self.write("m.yaml", TOWN + "  - {id: g, position: [3000, 0]}\n")
        self.write("far.yaml", "activation: {distances: {character: 900}}\n")
        self.assertRegex(
            self.refused("m.yaml", "--with", "far.yaml", "--range", 300), "far.yaml:1: .* overlay"
        )
        self.write("on.yaml", "activation: {enabled: true}\n")
        after = self.apply("m.yaml", "--with", "on.yaml", "--range", 300)
        self.assertIn(b"activation:\n  distances:\n    character: 300\n", after["m.yaml"])
        self.assertNotIn(b"enabled", after["m.yaml"])

    def test_a_value_that_an_anchor_shares_is_refused(self):
        self.write("m.yaml", TOWN + "  - {id: g, position: [3000, 0]}\n"
                   "activation: {distances: {character: &far 900, prop: *far}}\n")
        self.assertIn("activation.distances.prop", self.refused("m.yaml", "--range", 300))

    def test_a_row_of_a_table_is_refused(self):
        self.write("folk.csv", "id,x,y\ng,3000,0\n")
        self.write("m.yaml", TOWN + "tables: {entities: folk.csv}\n")
        self.assertRegex(self.refused("m.yaml"), "folk.csv:2: .* -o tuned.yaml")

    def test_a_second_tune_finds_nothing_more(self):
        support.copy(FAULTS / "tune-twice", self.dir)
        self.assertNotIn(b"character: 900", self.apply("m.yaml")["m.yaml"])


class Writing(ApplyCase):
    def setUp(self):
        self.write("m/mission.sqm", eden())
        self.write("m/init.sqf", Scripts.SET + "1500;")
        self.command = ("tune", "m", "--range", 800, "--apply")

    @support.needs_posix
    def test_a_file_that_changed_since_it_was_read(self):
        os.mkfifo(self.dir / "walk.csv")

        def save_then_feed():
            with open(self.dir / "walk.csv", "w") as pipe:
                self.write("m/init.sqf", Scripts.SET + "1500; // saved meanwhile")
                pipe.write("time,x,y\n0,0,0\n9,5,0\n")

        feeder = threading.Thread(target=save_then_feed, daemon=True)
        feeder.start()
        result = self.lodlint(*self.command, "--path", "walk.csv", expect=2)
        self.assertIn("init.sqf has changed since it was read", result.stderr)
        self.assertEqual(self.files(), {
            "m/mission.sqm": eden().encode(),
            "m/init.sqf": (Scripts.SET + "1500; // saved meanwhile").encode()})

    @support.needs_posix
    def test_links_and_permissions_stay(self):
        (self.dir / "m/init.sqf").rename(self.dir / "shared.sqf")
        (self.dir / "m/init.sqf").symlink_to("../shared.sqf")
        (self.dir / "m/mission.sqm").chmod(0o640)
        report = self.lodlint(*self.command, expect=0).stdout
        self.assertRegex(report, r"m/mission.sqm, in 1 place\n +m/init.sqf, in 1 place")
        self.assertTrue((self.dir / "m/init.sqf").is_symlink())
        self.assertEqual((self.dir / "shared.sqf").read_text(), Scripts.SET + "800;")
        self.assertEqual((self.dir / "m/mission.sqm").stat().st_mode & 0o777, 0o640)

    def test_an_output_still_replaces_no_input(self):
        before = self.files()
        for options in (["-o", "m/init.sqf", "--format", "text"], ["-o", "tuned.yaml"]):
            self.lodlint(*self.command, *options, expect=2)
        self.assertEqual(self.files(), before)

    def test_a_patch_from_elsewhere_says_where_it_starts(self):
        (self.dir / "elsewhere").mkdir()
        result = self.lodlint("tune", "../m", "--format", "patch", cwd=self.dir / "elsewhere")
        self.assertRegex(result.stdout, r"\A--- a/mission.sqm\n\+\+\+ b/mission.sqm\n@@ ")
        self.assertRegex(result.stderr, r"start from .*/m\n")

    def test_with_nothing_to_gain_no_file_is_touched(self):
        self.lodlint(*self.command, expect=0)
        stamps = [path.stat().st_mtime_ns for path in sorted((self.dir / "m").iterdir())]
        self.assertIn("Nothing can be gained", self.lodlint(*self.command, expect=0).stdout)
        self.assertEqual(self.lodlint(*self.command, "--format", "patch", expect=0).stdout, "")
        self.assertEqual(
            stamps, [path.stat().st_mtime_ns for path in sorted((self.dir / "m").iterdir())]
        )
