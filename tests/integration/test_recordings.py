"""Recordings: tables as people save them, JSON, unit captures, and their warnings."""

import gzip
import json

import jsonschema
import support
from arma_files import as_pbo, as_text, eden, group, thing
from ocap_files import ocap, unit

MISSION = """lodlint: 1
frame_rate: 2
view: {distance: null}
entities:
  - {id: player, playable: true, position: [0, 0, 0]}
  - {id: east, position: [9000, 0, 0], size: 1}
"""
CLEAN = "time,x,y,z,heading\n0,1200.5,-2,3,90\n1.5,1500,4,0.25,270\n"
SAMPLES = [{"time": 0, "x": 1200.5, "y": -2, "z": 3, "heading": 90},
           {"time": 1.5, "x": 1500, "y": 4, "z": 0.25, "heading": 270}]


def with_times(first, second, header="time"):
    return f"{header},x,y,z,heading\n{first},1200.5,-2,3,90\n{second},1500,4,0.25,270\n"


# Each of these, with its options, is the clean recording.
SAME = [
    [CLEAN.replace(",", ";").replace(".", ",")],
    [CLEAN.replace(",", ";")],
    [CLEAN.replace(",", "\t").replace(".", ",").encode("utf-16")],
    [CLEAN.replace(",", " , ").replace("\n", "\r\n")],
    ["# " + CLEAN.replace(",", "   ")],
    ["sep=:\n" + CLEAN.replace(",", ":")],
    ["Walk 3, night\n\n# columns: time, x, y\n" + CLEAN.replace("\n", ",,\n,,,,\n\n")],
    [CLEAN.replace("\n1.5", "\n# resumed\ntime,x,y,z,heading\n1.5")],
    [CLEAN.replace("\n0,", "\ns,m,m,m,deg\n0,")],
    [gzip.compress(CLEAN.encode())],
    ['"time","x","y","z","heading"\n"0","1,200.5","-2","3","90"\n"1.5","1,500","4",".25","270"'],
    ["time;x;y;z;heading\n0;1.200,5;\u22122;3;90\n1,5;1\u00a0500;4;2,5E-1;270\n"],
    [',Heading (°),note,Z [m],pos_y,PosX,Time (s)\n0,90,"a,""b""\nc",3,-2,1200.5,0\n'
     "1,270,,0.25,4,1.5e3,1.5\n"],
    [with_times(0, 1500, "time_ms")],
    [with_times(0, 1500, "elapsedMs")],
    [with_times(0, 1500, "t"), "--time-unit", "ms"],
    [with_times(0, 3, "frame")],
    [with_times(7, 8, "index"), "--time-step", "1.5"],
    [with_times(0, 1.5, "Zeit"), "--column", "zeit=time"],
    [with_times("00:00:00", "00:00:01.5")],
    [with_times("0:00.0", "0:01.5")],
    [with_times("2024-02-29T23:59:59Z", "2024-03-01T01:00:00.5+01:00", "timestamp")],
    [with_times("2023-12-31 23:59:59.25", "2024-01-01 00:00:00.75")],
    [with_times("1/2/2024 11:59:59 AM", "1/2/2024 12:00:00.5 PM")],
    ["time,x,y,z,yaw\n0,1200.5,-2,3,0\n1.5,1500,4,0.25,-180\n", "--yaw-zero", "east"],
    [CLEAN.replace("heading", "yaw"), "--yaw-zero", "north"],
    [CLEAN.replace("y,z", "z,y"), "--up", "y"],
    [CLEAN.replace("x,y", "y,x"), "--column", "x=y", "--column", "y=x"],
    ["time,x (cm),y_km,z,heading\n0,120050,-0.002,3,90\n1.5,150000,0.004,0.25,270\n"],
    [json.dumps(SAMPLES)],
    [json.dumps({"game": {"x": 1}, "samples": SAMPLES}, indent=1)],
    ["\n\n".join(map(json.dumps, SAMPLES))],
    ['{"t": "0", "pos": [1200.5, -2, 3], "heading": 90, "zoom": null, "player": "pl\\u0061yer"}\n'
     '{"t": 1.5, "position": {"z": 0.25, "x": 1500, "y": 4}, "heading": 270, "cut": false}\n'],
    ["// [[9,[9,9,9],9]]\n_path = [[0,[1200.5,-2,3],[1,0,0],[0,0,1],[1e-005,0,0]],\n"
     "[1.5,[1500,4,0.25],[-1,0,0],[0,0,1],[0,0,0]]];\n[heli, _path] spawn BIS_fnc_unitPlay;\n"],
    ["[[0,[1200.5,-2,3],90],[0,[1200.5,-2,3],90],[1.5,[1500,4,0.25],270]]"],
]

# The recording, the rule, the line, and words of the message or the help.
REFUSED = [
    ("", "bad-value", 1, "empty"),
    ("time,x,y\n", "bad-value", 1, "empty"),
    ("[]", "bad-value", 1, "empty"),
    ("0,1,2\n1,2,3\n", "syntax", 1, "--column"),
    ("x,y\n1,2\n", "bad-value", 2, "--time-step"),
    ("time;x;y\n0;1,000;2\n", "bad-value", 2, "--decimal"),
    ("time;x;y\n0;1.000;2\n", "bad-value", 2, "--decimal"),
    ('time,x,y\n0,"1,000",2\n', "bad-value", 2, "--decimal"),
    ("time;x;y\n0;1,5;2\n1;2.5;2\n", "bad-value", 3, "decimal point"),
    ("time,x,y\n0,1,000,2\n", "syntax", 2, "more cells"),
    ("time,x,y,z\n0,1,2,3\n1,1,2", "syntax", 3, "ends before its 'z'"),
    ('time,x,y\n0,"1,2\n1,1,2\n', "syntax", 2, "quote"),
    ("time,x,y\n0,,2\n", "bad-value", 2, "no value for 'x'"),
    ("time,x,y\n0,12m,2\n", "bad-value", 2, "not a number"),
    ("time,x,y\n0,1,2\n#N/A,1,2\n", "bad-value", 3, "not a number"),
    ("time,x,y,z\n0,1,2,NaN\n", "bad-value", 2, "not a number"),
    ("time,x,y\n0,1e999,2\n", "bad-value", 2, "not finite"),
    ("time,x,y,zoom\n0,1,2,0\n", "bad-value", 2, "zoom"),
    ("time,x,y,cut\n0,1,2,2\n", "bad-value", 2, "neither 0 nor 1"),
    ("time,x,y\n1,1,2\n1,1,2\n", "bad-value", 3, "do not rise"),
    ("time,x,y,yaw\n0,1,2,3\n", "bad-value", 2, "--yaw-zero"),
    ("time,x,y\n01:02,1,2\n", "bad-value", 2, "--time-unit"),
    ("timestamp,x,y\n1700000000000,1,2\n", "bad-value", 2, "--time-unit"),
    ("time (ticks),x,y\n0,1,2\n", "bad-value", 2, "unit"),
    ("time,x,y\n1/2/2024 23:59:59,1,2\n2/2/2024 00:00:01,1,2\n", "bad-value", 3, "2024-02-01"),
    ("time,x,X,y\n0,1,2,3\n", "bad-value", 2, "could both be"),
    ('[{"time": 0, "x": 1, "y": 2},\n]', "syntax", 1, "trailing comma"),
    ('{"time": 0, "x": 1, "y": 2}\n{"time": 1, "x": 1, "y"', "syntax", 2, "ends too early"),
    ('{"time": 0, "x": 1, "x": 1, "y": 2}', "syntax", 1, "duplicate key"),
    ('[{"time": 0, "x": 1}]', "bad-value", 1, "has no y"),
    ("[[0, 1, 2]]", "bad-value", 1, "must be an object"),
    ("[[0,[1,2,3],90],\n[1,[1,2", "syntax", 2, "cut short"),
    (b"PK\3\4\0\0sheet", "syntax", None, "spreadsheet"),
    ("time,player,x,y\n" + "".join(f"0,p{i},0,0\n" for i in range(1025)), "limit", 1026, "1,024"),
]


class RecordingCase(support.TestCase):
    def replay(self, recording, *options, mission=MISSION, report="states", expect=0):
        self.write("mission.yaml", mission)
        return self.lodlint_json("simulate", "mission.yaml", "--path", "-", "--report", report,
                                 *options, stdin=recording, expect=expect)

    def places(self, recording, *options, entity="player", **keywords):
        rows = self.replay(recording, *options, **keywords)["rows"]
        return {row["time"]: row["x"] for row in rows if row["entity"] == entity}


class Tables(RecordingCase):
    def test_every_form_gives_the_clean_result(self):
        clean = self.replay(CLEAN)["rows"]
        self.assertEqual([clean[0][axis] for axis in "xyz"], [1200.5, -2, 3])
        self.assertEqual([row["in_view"] for row in clean[1::2]], [True, False, False, False])
        for recording, *options in SAME:
            with self.subTest(recording):
                self.assertEqual(self.replay(recording, *options)["rows"], clean)

    def test_what_is_wrong_or_ambiguous_is_refused_with_its_cause(self):
        for recording, rule, line, words in REFUSED:
            with self.subTest(recording[:80]):
                (finding,) = self.replay(recording, expect=1)["findings"]
                self.assertEqual((finding["rule"], finding["line"]), (rule, line))
                self.assertIn(words, finding["message"] + finding["help"])

    def test_an_owner_must_be_a_player_of_the_recording(self):
        recording = "time,player,x,y\n0,bertha,0,0\n"
        owned = MISSION + "  - {id: guard, position: [9, 0], owner: %s}\n"
        self.replay(recording, mission=owned % "bertha")
        for owner, advice in ("berhta", 'Did you mean "bertha"?'), ("zed", "under `machines`"):
            (finding,) = self.replay(recording, mission=owned % owner, expect=1)["findings"]
            self.assertEqual((finding["rule"], finding["line"]), ("unknown-reference", 7))
            self.assertIn(advice, finding["help"])

    def test_options_settle_what_is_ambiguous(self):
        self.assertEqual(self.places("time;x;y\n0;1,250;2\n", "--decimal", "comma"), {0: 1.25})
        self.assertEqual(self.places("time;x;y\n0;1,250;2\n", "--decimal", "point"), {0: 1250})
        self.assertEqual(self.places("time,x,y\n01:02,1,2\n", "--time-unit", "s"), {62: 1})
        self.assertEqual(self.places("time,x,y\n01:02,1,2\n", "--time-unit", "min"), {3720: 1})
        self.assertEqual(self.places("time,x,y,yaw\n0,1,2,3\n", "--column", "yaw=ignore"), {0: 1})

    def test_radians_become_degrees(self):
        self.assertTrue(self.replay("time,x,y,heading_rad\n0,0,0,1.5708\n")["rows"][1]["in_view"])

    def test_an_option_that_cannot_apply_is_a_usage_failure(self):
        self.write("mission.yaml", MISSION)
        for option, value in ("--column", "east=x"), ("--column", "x=up"), ("--time-unit", "days"):
            result = self.lodlint("simulate", "mission.yaml", "--path", "-", option, value,
                                  stdin=CLEAN, expect=2)
            self.assertIn(option, result.stderr)

    def test_cuts_hold_and_an_absence_needs_no_position(self):
        recording = "time,x,y,cut,present\n0,1,0,,\n1,5,0,TRUE,\n1.5,,,,0\n2.5,7,0\n"
        self.assertEqual(self.places(recording), {0: 1, 0.5: 1, 1: 5, 2.5: 7})

    def test_columns_that_are_not_read_are_listed(self):
        assumptions = self.replay("time,x,y,headng\n0,1,2,3\n")["assumptions"]
        self.assertIn("'headng'", " ".join(assumptions))

    def test_the_schema_agrees_with_the_program(self):
        schema = support.schema("recording")
        validator = jsonschema.Draft7Validator(schema)
        changes = [{}, {"z": None}, {"zoom": 2}, {"zoom": 0}, {"cut": True}, {"cut": 2},
                   {"x": None}, {"player": 7}, {"present": 0}, {"heading": "north"},
                   {"other": []}, {"y": [1]}]
        documents = [[{**SAMPLES[0], **change}] for change in changes]
        documents += [[], {"samples": SAMPLES}, [{"frame": 1, "x": 0, "y": 0}], [{"x": 0, "y": 0}]]
        for document in documents:
            with self.subTest(document):
                self.replay(json.dumps(document), expect=0 if validator.is_valid(document) else 1)


class Warnings(RecordingCase):
    def warnings(self, recording, *options, game="arma3", count=1, extra=""):
        mission = f"lodlint: 1\ngame: {game}\nframe_rate: 1\nentities:\n{extra}" + "".join(
            f"  - {{id: e{i}, position: [{2000 + i}, 6000, 0]}}\n" for i in range(count))
        findings = self.replay(recording, *options, mission=mission)["findings"]
        return " ".join(f"{finding['rule']}: {finding['message']}" for finding in findings)

    def test_the_likely_cause_of_a_far_recording_is_named(self):
        for place, words in [("6000,2000,0", "x and y axes"), ("2000,0,6000", "Y-up"),
                             ("2000,-6000,0", "south"), ("200000,600000,0", "centimetres"),
                             ("2,6,0", "kilometres"), ("15000,15000,0", "another terrain")]:
            self.assertRegex(self.warnings(f"time,x,y,z\n0,{place}\n"), f"off-map.*{words}")

    def test_a_path_that_passes_by_between_samples_is_not_far(self):
        self.assertEqual(self.warnings("time,x,y\n0,2000,0\n2,2000,12000\n"), "")

    def test_a_native_mission_needs_more_evidence(self):
        swapped, away = "time,x,y\n0,6000,2000\n", "time,x,y\n0,2000,11000\n"
        self.assertEqual(self.warnings(swapped, game="generic", count=9), "")
        self.assertIn("swapped", self.warnings(swapped, game="generic", count=10))
        self.assertEqual(self.warnings(away, game="generic", count=10), "")

    def test_swapped_axes_show_by_the_start_even_near_something(self):
        slot = "  - {id: slot, playable: true, position: [6000, 2000, 0]}\n"
        self.assertIn("swapped", self.warnings("time,x,y\n0,2000,6000\n", extra=slot))

    def test_an_ocap_recording_of_another_terrain_or_mission(self):
        sqm = as_text(eden(group(1, thing(2, at=(100, 100), isPlayable=1)),
                           group(3, thing(4, at=(3000, 100)))))
        for name in ("op.Altis/mission.sqm", "op.v2/mission.sqm", "bare.sqm"):
            self.write(name, sqm)
        self.write("op.Altis.pbo", as_pbo({"mission.sqm": sqm}))
        for mission, world, places, words in (
                ("op.Altis", "takistan", [3000], "terrain takistan, and the mission is on Altis"),
                ("op.Altis.pbo", "takistan", [3000], "is on Altis"),
                ("op.Altis", "altis", [3000] * 4, None), ("op.v2", "altis", [3000, 100], None),
                ("bare.sqm", "altis", [3000] * 4, "all 4 players start at least 2,900 m"),
                ("bare.sqm", "altis", [3000] * 3, None),
                ("bare.sqm", "altis", [3000, 3000, 3000, 900], None)):
            with self.subTest(mission, world=world, places=places):
                players = (unit(i, f"p{i}", [x]) for i, x in enumerate(places))
                self.write("r.json", json.dumps({**json.loads(ocap(*players)), "worldName": world}))
                findings = self.lodlint_json("simulate", mission, "--path", "r.json")["findings"]
                found = [item["message"] for item in findings if "off-map" in item["rule"]]
                self.assertEqual([words in text for text in found if words], [True] * bool(words))
                self.assertEqual(len(found), bool(words))

    def test_a_y_up_walk_is_questioned_until_the_axis_is_stated(self):
        walk = "time,x,y,z\n0,0,1.8,0\n2,10,1.9,90\n"
        self.assertIn("recording-y-up", self.warnings(walk, game="generic"))
        self.assertEqual(self.warnings(walk, "--up", "z", game="generic"), "")

    def test_a_name_with_a_separate_accent_is_questioned(self):
        slot = "  - {id: Zo\u00eb, playable: true, position: [2000, 6000, 0]}\n"
        for name, expected in ("Zoe\u0308", True), ("Zo\u00eb", False), ("Zoe", False):
            warnings = self.warnings(f"time,player,x,y\n0,{name},2000,6000\n", extra=slot)
            self.assertEqual("player-misnamed" in warnings, expected, name)

    def test_one_name_in_two_spellings_is_questioned(self):
        for time, name, expected in (1, "ANN", True), (0, "ANN", False), (1, "Bob", False):
            warnings = self.warnings(
                f"time,player,x,y\n0,Ann,2000,6000\n{time},{name},2000,6000\n2,Ann,2000,6000\n")
            self.assertEqual("player-misnamed" in warnings, expected, name)
