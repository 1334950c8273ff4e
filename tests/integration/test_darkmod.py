"""The Dark Mod's maps, definitions and missions, through the program."""

import csv
import gzip
import io
import os
import random
import subprocess
import zipfile

import support
from darkmod_files import brush, definition, doorway, entity, level, proc

MISSION = support.FIXTURES / "darkmod"
CORPUS = support.CORPUS / "darkmod"
GUARD = "atdm:ai_citywatch"

# Frames, min, max, distance, and the tics between thinks from version 2.11 on.
WORKED_INTERVALS = [
    (10, 1000, 3000, 999, 1), (10, 1000, 3000, 1000, 1), (10, 1000, 3000, 1199, 1),
    (10, 1000, 3000, 1201, 2), (10, 1000, 3000, 1500, 3), (10, 1000, 3000, 2000, 6),
    (10, 1000, 3000, 2500, 8), (10, 1000, 3000, 2799, 9), (10, 1000, 3000, 2801, 10),
    (10, 1000, 3000, 2999, 10), (10, 1000, 3000, 3000, 10), (10, 1000, 3000, 3001, 10),
    (12, 1000, 3000, 1166, 1), (12, 1000, 3000, 1167, 2), (12, 1000, 3000, 2000, 7),
    (12, 1000, 3000, 3001, 12), (1, 1000, 3000, 2000, 1), (1, 1000, 3000, 3000, 1),
    (1, 1000, 3000, 3001, 1), (0, 1000, 3000, 5000, 1), (-5, 1000, 3000, 2000, 1),
    (-5, 1000, 3000, 5000, 1), (10, 3000, 1000, 5000, 1), (10, 2000, 2000, 1999, 1),
    (10, 2000, 2000, 2001, 10),
]


def guard(name="guard", origin="256 0 0", **keys):
    return entity(GUARD, name, origin=origin, **keys)


def corner(name, x, **keys):
    return entity("path_corner", name, origin=f"{x} 0 0", **keys)


def statue(name="statue", **keys):
    return entity("func_static", name, origin="64 0 0", **keys)


def packed(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


class Case(support.TestCase):
    def entities(self, path, *options):
        document = self.lodlint_json("convert", path, *options, expect=0)
        return {item["id"]: item for item in document["entities"]}

    def convert(self, *entities, options=()):
        return self.entities(self.write("room.map", level(*entities)), *options)

    def findings(self, path, *options):
        return self.lodlint_json("check", path, *options)["findings"]

    def check(self, *entities):
        self.write("room.map", level(*entities))
        return self.findings("room.map")

    def assert_rules(self, findings, *rules):
        self.assertEqual([finding["rule"] for finding in findings], list(rules), findings)

    def line_of(self, finding):
        return (self.dir / finding["file"]).read_text().splitlines()[finding["line"] - 1]

    def states(self, path, *options):
        arguments = ("simulate", path, "--report", "states", "--fail-on", "never", *options)
        return self.lodlint_json(*arguments, expect=0)["rows"]


class Thinking(Case):
    def test_worked_intervals(self):
        self.write("room.map", level(*(
            guard(f"g{row}", f"{distance} 0 0", max_interleave_think_frames=frames,
                  min_interleave_think_dist=low, max_interleave_think_dist=high)
            for row, (frames, low, high, distance, _) in enumerate(WORKED_INTERVALS))))
        rows = self.states("room.map", "--at", "0,0,0", "--duration", "1")
        for number, worked in enumerate(WORKED_INTERVALS):
            own = [row for row in rows if row["entity"] == f"g{number}"]
            thinks = [row["frame"] for row in own if row["thinks"]]
            self.assertEqual({row["interval"] for row in own}, {worked[-1]}, worked)
            self.assertEqual({b - a for a, b in zip(thinks, thinks[1:])}, {worked[-1]}, worked)

    def test_a_bend_hides_one_room_from_another(self):
        def seen(place):
            return {row["entity"]: row["interval"] for row in self.states(MISSION, "--at", place)
                    if row["interval"] is not None}
        # The clerk is farther from the hall than the vault's guard, but in an area that it sees.
        self.assertEqual(seen("128,256,0"),
                         {"clerk": 1, "vault_guard": 7, "yard_guard": 13, "extra_guard": 10})
        self.assertEqual(set(seen("640,256,0").values()), {1})

    def test_a_converted_map_replays_to_the_same_bytes(self):
        for extension in ("yaml", "json"):
            self.lodlint("convert", MISSION, "-o", f"copy.{extension}", expect=0)
            runs = [self.lodlint("simulate", path, "--path", MISSION / "walk.log", "--report",
                                 "states", "--format", "json", expect=0).stdout
                    for path in (MISSION, f"copy.{extension}")]
            self.assertIn('"vault_guard"', runs[0])
            self.assertEqual(runs[0], runs[1])


class Classes(Case):
    def mission(self, defs, *entities):
        self.write("fm/def/own.def", defs)
        self.write("fm/maps/room.map", level(*entities))
        return "fm/maps/room.map"

    def test_own_keys_win_and_then_parents_in_order(self):
        path = self.mission(
            definition("a", max_interleave_think_frames=3, min_interleave_think_dist=30)
            + definition("b", inherit=GUARD, min_interleave_think_dist=40,
                         max_interleave_think_dist=400)
            + definition("Both", inherit="A", inherit2="b", max_interleave_think_frames=5)
            + definition("both", max_interleave_think_frames=6),
            entity("BOTH", "one", origin="0 0 0"),
            entity("both", "two", origin="0 0 0", MAX_interleave_think_frames=7))
        found = self.entities(path)
        self.assertEqual(found["one"]["think"],
                         {"max_frames": 5, "min_distance": 30, "max_distance": 400})
        self.assertEqual(found["two"]["think"]["max_frames"], 7)

    def test_def_syntax(self):
        path = self.mission(
            'model m { anim walk a/b.md5anim { frame 1 sound "}" } inherit other }\n'
            '/* entityDef x { */ x { "inherit"\n"atdm:ai_" \\ "cook" // }\n'
            '"max_interleave_think_frames" 4 }', entity("x", "cook", origin="0 0 0"))
        self.assertEqual(self.entities(path)["cook"]["think"], {"max_frames": 4})
        self.assert_rules(self.findings(path))

    def test_the_spawnclass_decides_and_a_complete_class_has_the_engines_default(self):
        path = self.mission(
            definition("cart", spawnclass="CAIVehicle") + definition(GUARD, spawnclass="idLight"),
            entity("cart", "cart", origin="0 0 0"), guard(),
            entity("atdm:ai_head_bald", "head", origin="0 0 0"))
        found = self.entities(path)
        self.assertEqual(list(found), ["start", "cart"])
        self.assertEqual(found["cart"]["think"], {"max_frames": 12})

    def test_an_inherited_value_is_reported_once_at_its_line(self):
        path = self.mission(
            definition("used", inherit=GUARD, max_interleave_think_frames=45)
            + definition("unused", inherit=GUARD, max_interleave_think_frames=50),
            entity("used", "a", origin="0 0 0"), entity("used", "b", origin="0 0 0"))
        found = self.findings(path)
        self.assertEqual([(item["rule"], item["file"], item["line"], item["count"])
                          for item in found],
                         [("interleave-too-high", "fm/def/own.def", 4, 2),
                          ("interleave-too-high", "fm/def/own.def", 9, 1)])
        self.assertEqual([item["line"] for item in self.findings("fm/def/own.def")], [4, 9])

    def test_load_order(self):
        def frames(count):
            return definition("c", spawnclass="idAI", max_interleave_think_frames=count)

        def result():
            found = self.entities("fm", "--game-dir", "game")
            return found["c"]["think"]["max_frames"]
        self.write("fm/startingmap.txt", "room")
        self.write("fm/maps/room.map", level(entity("c", "c", origin="0 0 0")))
        steps = [("game/core.pk4", packed({"def/b.def": frames(2)})),
                 ("game/def/a.def", frames(3)),
                 ("fm/a.pk4", packed({"DEF/Z.DEF": frames(4)})),
                 ("fm/b.pk4", packed({"def/z.def": frames(5)})),
                 ("fm/def/z.def", frames(6)), ("fm/def/y.def", frames(7))]
        for count, (name, content) in enumerate(steps, 2):
            self.write(name, content)
            self.assertEqual(result(), count, name)

    def test_a_cycle_is_a_warning_and_a_deep_chain_a_limit(self):
        path = self.mission(definition("a", inherit="b") + definition("b", inherit="a"),
                            entity("a", "one"))
        self.assert_rules(self.findings(path), "broken-definition")
        chain = [definition(f"c{i}", inherit=f"c{i + 1}") for i in range(5000)]
        for defs in (chain, reversed(chain)):
            self.assert_rules(self.findings(self.mission("".join(defs))), "limit")

    def test_a_replaced_model_drops_the_inherited_lod(self):
        path = self.mission(
            definition("tree", inherit="func_static", model="oak", lod_1_distance=300,
                       model_lod_1="oak_low", dist_check_period=0.7),
            entity("tree", "elm", origin="0 0 0", model="elm"),
            entity("tree", "ash", origin="0 0 0", model="ash", model_lod_1="ash_low"),
            entity("tree", "off", origin="0 0 0", lod_1_distance=0))
        found = self.entities(path)
        self.assertEqual([name for name in found if "levels" in found[name]], ["ash"])
        self.assertEqual([(item["rule"], item["entity"]) for item in self.findings(path)],
                         [("lod-key-ignored", "elm")])


class Entities(Case):
    def test_lod_keys(self):
        found = self.convert(
            statue("staged", lod_1_distance=100, lod_2_distance=-1, lod_3_distance=300,
                   hide_distance=-1),
            statue("off", lod_1_distance=100, no_lod=1),
            statue("unchecked", hide_distance=100, dist_check_period=0),
            statue("spared", hide_distance=100, lod_hide_probability=0), statue("plain"))
        self.assertEqual(found["staged"]["levels"], [{"distance": 100}, {"distance": 300}])
        self.assertEqual([name for name in found if {"levels", "hide_distance"} & set(found[name])],
                         ["staged"])
        self.assertNotIn("plain", found)

    def test_difficulty(self):
        guards = (guard("always"), guard("hard", diff_0_nospawn=1, diff_1_nospawn=1),
                  guard("never", diff_0_nospawn=1, diff_1_nospawn=1, diff_2_nospawn=1))
        for options, names in (((), ["always", "hard"]), (("--difficulty", 0), ["always"]),
                               (("--difficulty", 2), ["always", "hard"])):
            self.assertEqual(list(self.convert(*guards, options=options))[1:], names)

    def test_only_the_maps_own_keys_keep_an_entity_from_spawning(self):
        self.write("fm/def/a.def", definition("t:shy", inherit=GUARD, diff_0_nospawn=1)
                   + definition("t:rare", inherit=GUARD, random_remove=0)
                   + definition("t:rarer", inherit="t:rare"))
        self.write("fm/maps/m.map", level(
            *(entity(f"t:{name}", name, origin="9 0 0") for name in ("shy", "rare", "rarer")),
            guard("own_level", diff_0_nospawn=1), guard("own_chance", random_remove=0)))
        self.assertEqual(list(self.entities("fm", "--difficulty", 0)),
                         ["start", "shy", "rare", "rarer"])

    def test_the_editors_other_files_are_named_for_what_they_are(self):
        portable = '<?xml version="1.0"?>\n<map version="1" format="portable">\n</map>\n'
        for name, content, words in [
                ("room.mapx", portable, "save it as .map"),
                ("room.map", portable.encode("utf-16"), "save it as .map"),
                ("room.darkradiant", "DarkRadiant Map Information File Version 2\n", "with a map"),
                ("room.cm", 'CM "1.00"\n1\n', "with a map"),
                ("room.aas32", 'DewmAAS "1.07"\n1\n', "with a map")]:
            (finding,) = self.findings(self.write(name, content))
            self.assertIn(words, finding["message"])
        self.write("fm/maps/room.mapx", portable)
        self.assertIn("save maps/room.mapx as .map", self.lodlint("convert", "fm", expect=2).stderr)

    def test_a_name_may_repeat_only_across_difficulties(self):
        apart = (guard(diff_0_nospawn=1, diff_1_nospawn=1), guard(diff_2_nospawn=1))
        self.assertEqual(list(self.convert(*apart)), ["start", "guard", "guard#3"])
        self.assert_rules(self.check(guard(), guard("Guard")))
        self.assertEqual([(item["rule"], item["count"])
                          for item in self.check(statue(), statue(), statue())],
                         [("duplicate-id", 2)])

    def test_geometry_comments_and_quotes_in_values(self):
        odd = ('"note" "say \\"hi\\" now"\n' + brush((0, 0, 0), (8, 8, 8))
               + '{ patchDef2 { "textures/a}b" ( 3 3 0 0 0 ) /* } */ } } // {\n'
               '"ORIGIN" "1 2 3  "\n"origin" "4 5 6"\n')
        self.assertEqual(self.convert(guard(body=odd))["guard"]["position"], [4, 5, 6])

    def test_encodings(self):
        text = level(guard("gardé"))
        for content in (text.encode("utf-16"), text.replace("\n", "\r\n").encode("cp1252"),
                        text.replace("\n", "\r").encode("utf-8-sig"), gzip.compress(text.encode())):
            self.assertIn("gardé", self.entities(self.write("Ünï code.MAP", content)))
        self.assertIn("gardé", self.lodlint("convert", "-", stdin=text, expect=0).stdout)

    def test_a_truncated_map_is_never_read_as_whole(self):
        text = level(guard(body=brush((0, 0, 0), (8, 8, 8))))
        for length in range(text.index(GUARD), len(text) - 1, 37):
            self.write("room.map", text[:length])
            self.assert_rules(self.findings("room.map"), "syntax")


class Patrols(Case):
    def route(self, *entities, options=()):
        return self.convert(*entities, options=options)["guard"].get("route")

    def test_a_loop_through_a_wait(self):
        route = self.route(
            guard(target="pause"), entity("path_wait", "pause", wait=2, target="a"),
            corner("a", 10, target="b", run=1), corner("b", 20, target="pause"))
        self.assertEqual(route, {"speed": 55, "loop": True, "loop_to": 1, "points": [
            {"position": [256, 0, 0], "wait": 2}, {"position": [10, 0, 0], "speed": 150},
            {"position": [20, 0, 0], "wait": 2}]})

    def test_where_a_patrol_ends(self):
        for kind in ("path_waitfortrigger", "path_cycleanim"):
            route = self.route(guard(target="a"), corner("a", 10, target="stop"),
                               entity(kind, "stop", target="b"), corner("b", 20))
            self.assertEqual(route, {"speed": 55, "points": [[10, 0, 0]]})
        self.assertIsNone(self.route(guard(target="a", patrol=0), corner("a", 10)))
        self.assertIsNone(self.route(guard(target="a"), corner("a", 10, alert_idle_only=1)))
        self.assertIsNone(self.route(guard(target="t"), entity("path_turn", "t", target="u"),
                                     entity("path_turn", "u", target="t")))

    def test_a_look_takes_no_time_unless_it_waits_for_a_trigger(self):
        for keys, xs in [({"wait": 0}, [10]), ({"wait": "0.0", "wait_max": 0}, [10]),
                         ({}, [10, 20]), ({"wait": 3}, [10, 20]),
                         ({"wait": 0, "wait_max": 4}, [10, 20])]:
            route = self.route(guard(target="a"), corner("a", 10, target="look"),
                               entity("path_lookat", "look", target="b", **keys), corner("b", 20))
            self.assertEqual(route["points"], [[x, 0, 0] for x in xs], keys)

    def test_many_guards_on_one_long_chain_reach_a_limit(self):
        chain = [corner(f"p{i}", i, target=f"p{i + 1}") for i in range(1100)]
        found = self.check(*chain, *(guard(f"g{i}", target="p0") for i in range(1000)))
        self.assertEqual([item["rule"] for item in found if item["severity"] == "error"], ["limit"])

    def test_branches_and_waits_follow_the_seed(self):
        nodes = (guard(target="hub"), corner("hub", 0, target0="often", target1="seldom"),
                 corner("often", 1, chance=0.8, target="hub"), corner("seldom", 2, target="rest"),
                 entity("path_wait", "rest", wait=2, wait_max=5, target="hub"))
        points = self.route(*nodes)["points"]
        waits = [point["wait"] for point in points if isinstance(point, dict)]
        self.assertGreater(points.count([1, 0, 0]), 2 * len(waits))
        self.assertGreater(len(set(waits)), 3)
        self.assertTrue(all(2 <= wait <= 5 for wait in waits))
        self.assertEqual(points, self.route(*nodes)["points"])
        self.assertNotEqual(points, self.route(*nodes, options=("--set", "seed=1"))["points"])


class Rules(Case):
    def test_what_raises_each(self):
        cases = [
            ("misread-number", guard(min_interleave_think_dist="1,000"), "1,000"),
            ("misread-number", guard(max_interleave_think_frames="10.9"), "10.9"),
            ("misread-number", guard(max_interleave_think_frames=""), "frames"),
            ("misread-number", guard(neverdormant="true"), "true"),
            ("misread-number", guard(origin="1,2,3"), "1,2,3"),
            ("interleave-too-high", guard(max_interleave_think_frames=31), "31"),
            ("interleave-too-high", guard(max_interleave_think_frames="9" * 400), "99"),
            ("interleave-too-high", entity("fm:cook", "c", max_interleave_think_frames=31), "31"),
            ("interleave-range", guard(max_interleave_think_dist=500), "500"),
            ("interleave-range", entity("fm:cook", "c", min_interleave_think_dist=4000), "4000"),
            ("negative-distance", guard(min_interleave_think_dist=-1), "-1"),
            ("negative-distance", entity("fm:cook", "c", max_interleave_think_dist=-1), "-1"),
            ("levels-out-of-order", statue(lod_1_distance=500, lod_3_distance=200), "200"),
            ("levels-out-of-order", statue(lod_1_distance=500, hide_distance=300), "500"),
            ("lod-key-ignored", statue(lod_1_distance=50, skin_lod_2="low"), "skin_lod_2"),
            ("lod-key-ignored", statue(lod_6_distance=50), "lod_6"),
            ("lod-key-ignored", statue(lod1_distance=50), "lod1"),
            ("lod-key-ignored", guard(max_interleave_think_frame=5), "frame"),
            ("lod-key-ignored", statue(max_interleave_think_frames=5), "frames"),
            ("lod-key-ignored", statue(dist_check_period=1), "period"),
            ("lod-key-ignored", statue(hide_distance=90, dist_check_period=0), "90"),
            ("lod-key-ignored", statue(hide_distance=90, no_lod=1), "90"),
            ("lod-key-ignored", statue(hide_distance=90, lod_fadeout_range=-5), "-5"),
            ("lod-key-ignored", statue(min_lod_bias=2, max_lod_bias=1), "min_lod_bias"),
            ("missing-target", statue(Target3="Start"), "Start"),
            ("broken-patrol", guard(target="gone"), "gone"),
            ("self-target", statue(target="statue"), "target"),
            ("unused-path-node", corner("a", 1, target="b") + corner("b", 2, target="a"), '"a"'),
        ]
        for rule, text, on_line in cases:
            with self.subTest(text):
                found = self.check(text)
                self.assert_rules(found, rule)
                self.assertIn(on_line, self.line_of(found[0]))

    def test_what_raises_nothing(self):
        self.assert_rules(self.check(
            guard("a", target="-", target0="gate", max_interleave_think_frames="30.0"),
            guard("b", max_interleave_think_frames=-5, hide_distance=-1, noshadows_lod_1=1),
            corner("gate", 1), corner("later", 2),
            entity("atdm:target_changetarget", "change", add="later", wait="long"),
            statue("c", hide_distance="1e3", target="player1", target_offset="0 0 8"),
            statue("d", lod_1_distance=" 50", offset_lod_1="0,0,0", model_lod_2="-")))

    def test_one_cause_is_one_finding(self):
        found = self.check(*(statue(f"s{i}", hide_distance="1,500", target="gone")
                             for i in range(40)))
        self.assertEqual([(item["rule"], item["count"]) for item in found],
                         [("misread-number", 40), ("missing-target", 40)])

    def test_a_script_that_is_no_clean_text_stops_nothing(self):
        self.write("fm/maps/room.map", level(corner("gate", 64)))
        self.write("fm/script/room.script", b"old\0\0\xff $gate;")
        self.assert_rules(self.findings("fm/maps/room.map"))

    def test_a_script_may_use_a_path_node(self):
        self.write("fm/maps/room.map", level(corner("secret_way", 1)))
        self.assert_rules(self.findings("fm/maps/room.map"), "unused-path-node")
        self.write("fm/maps/room.script", "void main() { $guard.addTarget($secret_way); }")
        self.assert_rules(self.findings("fm/maps/room.map"))

    def test_a_loose_map_brings_its_script_and_what_that_includes(self):
        self.write("t.map", level(corner("a", 1), corner("b", 2), corner("c", 3)))
        self.write("T.Script", '#include "maps/more.script"\nvoid go() { $a.remove(); }')
        self.write("more.script.gz", gzip.compress(b'#include "t.script"\n$b.remove();'))
        self.write("other.script", "$c.remove();")
        for _ in ("alone", "beside a def folder"):
            self.assertEqual([(f["entity"], f["count"]) for f in self.findings("t.map")],
                             [("c", 1)])
            self.write("def/a.def", "")


class ConsoleTimes(Case):
    """In each log the player walks east at one unit a millisecond."""

    def walk(self, log, *options):
        self.write("m.yaml", "lodlint: 1\nframe_rate: 100\nentities: [{id: a, position: [0, 0]}]\n")
        report = self.lodlint_json("simulate", "m.yaml", "--path", "-", "--report", "states",
                                   *options, stdin=log, expect=0)
        return [row["distance"] for row in report["rows"]], " ".join(report["assumptions"])

    def test_stamps_and_frame_times_give_the_time(self):
        view, game = "{x} 0 67.75 : 0 90 0\n", "game {t}: all:0.9 th:0.8 ev:0.1 212 ents \n"
        for form in ("[{t}]" + view, "^7[{t}] " + view, view + game, view + "noise\n" + game,
                     "[{wall}]" + view + "[{wall}]" + game, "[{t}]{x} 0 67.75 : 0\n90 0\n",
                     "[{t}]" + view + "[{t}]" + view):
            log = "".join(form.format(x=x, t=51000 + x, wall=9 * x) for x in (0, 7, 14, 45, 50))
            self.assertEqual(self.walk(log)[0], [0, 10, 20, 30, 40, 50], form)

    def test_stamps_in_seconds(self):
        log = "".join(f"[{51 + x // 1000}]{x} 0 67.75 : 0 90 0\n" for x in range(0, 2001, 20))
        self.assertEqual(self.walk(log)[0], list(range(0, 2001, 10)))
        slow = "[0]0 0 67.75   0.0 90.0 0.0\n[60]60 0 67.75   0.0 90.0 0.0\n"
        self.assertEqual(len(self.walk(slow)[0]), 7)
        self.assertEqual(len(self.walk(slow, "--time-unit", "s")[0]), 6001)
        self.assertEqual(len(self.walk(slow, "--time-step", 2)[0]), 201)

    def test_a_clock_that_starts_late_or_goes_back(self):
        log = "".join(f"{x} 0 67.75 : 0 90 0\n" + (f"game {t}: all:1\n" if t else "")
                      for x, t in [(0, None), (16, 900), (24, 908), (500, 100), (510, 110)])
        distances, assumed = self.walk(log)
        self.assertEqual(distances, [0, 10, 20, 24, 500, 510])
        self.assertIn("goes back (1 time)", assumed)
        self.assertIn("no time of their own (1)", assumed)


class Archives(Case):
    def files(self):
        return {str(path.relative_to(MISSION).as_posix()): path.read_bytes()
                for path in MISSION.rglob("*") if path.is_file()}

    def test_a_packed_mission_converts_like_its_folder(self):
        loose = self.lodlint("convert", MISSION, expect=0).stdout
        for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            self.write("fm.PK4", packed(self.files(), method))
            self.assertEqual(self.lodlint("convert", "fm.PK4", expect=0).stdout, loose)
        self.assertEqual(os.listdir(self.dir), ["fm.PK4"])
        piped = self.lodlint("convert", "-", stdin=packed(self.files()), expect=0)
        self.assertEqual(piped.stdout, loose)

    def test_truncated_and_corrupt(self):
        whole = packed(self.files(), zipfile.ZIP_STORED)
        first, last, ending = whole.index(b"PK\1\2"), whole.rindex(b"PK\1\2"), len(whole) - 22

        def spoilt(at):
            return whole[:at] + b"\x7f" + whole[at + 1:]

        damaged = f"ends at offset {len(whole)} without a whole zip directory"
        for content, words in ((whole[:2000], "ends at offset 2000"), (b"", "ends at offset 0"),
                               (spoilt(first), damaged), (spoilt(last), damaged),
                               (spoilt(last + 29), damaged), (spoilt(ending + 19), damaged),
                               (whole.replace(b"vault_guard", b"vault_guarD"), "CRC")):
            self.write("fm.pk4", content)
            found = self.findings("fm.pk4")
            self.assertEqual([(item["rule"], item["file"], item["line"]) for item in found],
                             [("syntax", "fm.pk4", None)])
            self.assertIn(words, found[0]["message"])

    def test_the_size_that_a_member_claims(self):
        data = bytearray(packed({"maps/room.map": level()}))
        at = data.index(b"PK\1\2") + 24
        for size, rule in ((2 ** 31, "limit"), (10, "syntax"), (10 ** 6, "syntax")):
            data[at:at + 4] = size.to_bytes(4, "little")
            self.write("fm.pk4", bytes(data))
            self.assert_rules(self.findings("fm.pk4"), rule)

    def test_every_map_of_a_campaign_is_checked(self):
        files = {"tdm_mapsequence.txt": "Mission 1: a b\nMission 2: c a\n", "maps/a.map": level(),
                 "maps/b.map": "Version 2\n{", "maps/c.map": level(statue("s", target="s")),
                 "maps/unused.map": "Version 2\n{", "def/a.def": "entityDef a { inherit b }"}
        self.write("fm.pk4", packed(files))
        for name, text in files.items():
            self.write(f"fm/{name}", text)
        for mission in ("fm", "fm.pk4"):
            self.assertEqual([(item["rule"], item["count"]) for item in self.findings(mission)],
                             [("broken-definition", 1), ("syntax", 1), ("self-target", 1)])
            found = self.lodlint_json("check", mission, "--map", "a", expect=0)["findings"]
            self.assert_rules(found, "broken-definition")

    def test_a_search_passes_over_an_archive_with_no_map(self):
        self.write("textures.pk4", packed({"textures/a.tga": "x"}))
        self.write("room.map", level())
        self.assert_rules(self.findings("."))
        self.assertIn("holds no map", self.lodlint("check", "textures.pk4", expect=2).stderr)


def maze(size, chooser):
    """Square rooms of 256 units, each with a narrow doorway to its east and north neighbours."""
    rooms, gaps = [], {}
    for area in range(size * size):
        x, y = 256 * (area % size), 256 * (area // size)
        rooms.append((area, x, y, x + 256, y + 256))
        if x + 256 < 256 * size:
            gaps[area, area + 1] = y + chooser.randrange(16, 176)
        if y + 256 < 256 * size:
            gaps[area, area + size] = x + chooser.randrange(16, 176)
    doorways = [doorway(a, b, (rooms[b][1], at), (rooms[b][1], at + 64)) if b == a + 1
                else doorway(b, a, (at, rooms[b][2]), (at + 64, rooms[b][2]))
                for (a, b), at in gaps.items()]
    return proc(rooms, doorways), gaps


def rooms_on_a_ray(size, gaps, point, step):
    """The rooms that a straight line enters until it meets a wall."""
    cell = [int(point[0] // 256), int(point[1] // 256)]
    while True:
        here = cell[0] + size * cell[1]
        yield here
        times = [(256 * (cell[i] + (step[i] > 0)) - point[i]) / step[i] for i in (0, 1)]
        axis = times.index(min(times))
        cell[axis] += 1 if step[axis] > 0 else -1
        at = gaps.get(tuple(sorted((here, cell[0] + size * cell[1]))), -1000)
        along = point[1 - axis] + times[axis] * step[1 - axis]
        if not (0 <= cell[axis] < size and at + 1 < along < at + 63):
            return


class Sight(Case):
    def visible(self, text):
        self.write("room.map", level())
        self.write("room.proc", text)
        return self.lodlint_json("convert", "room.map", expect=0)["areas"]["visible"]

    def test_every_line_of_sight_is_in_the_set_and_little_else(self):
        chooser = random.Random(5)
        text, gaps = maze(7, chooser)
        listed = {(a, b) for a, row in enumerate(self.visible(text)) for b in row}
        cast = set()
        for _ in range(150000):
            point = (chooser.uniform(0, 7 * 256), chooser.uniform(0, 7 * 256))
            rooms = list(rooms_on_a_ray(7, gaps, point, (chooser.gauss(0, 1), chooser.gauss(0, 1))))
            cast |= {pair for room in rooms for pair in ((rooms[0], room), (room, rooms[0]))}
        self.assertEqual(cast - listed, set())
        self.assertLess(len(listed), 1.3 * len(cast))

    def test_a_thousand_portals_are_within_the_bound_on_work(self):
        self.visible(maze(24, random.Random(1))[0])
        document = self.lodlint_json("convert", "room.map", expect=0)
        self.assertEqual(len(document["areas"]["visible"]), 576)
        self.assertNotIn("bound on work", " ".join(document["assumptions"]))

    def test_too_many_portals_or_too_deep_a_tree_fall_back_to_no_view(self):
        self.write("room.map", level())
        rooms = [(i % 2, i, 0, i + 1, 1) for i in range(683)]
        door = doorway(0, 1, (1, 0), (1, 1))
        for text in proc(rooms[:2], [door] * 8193), proc(rooms, [door]):
            self.write("room.proc", text)
            document = self.lodlint_json("convert", "room.map", expect=0)
            self.assertEqual(document["view"]["test"], "none")
            self.assertIn("too large", document["assumptions"][0])

    def test_without_portals_every_area_sees_every_other(self):
        self.visible(proc([(0, -64, -64, 64, 64), (1, 4000, 0, 4100, 64)], []))
        self.write("room.map", level(guard(origin="4050 32 0")))
        self.assertEqual([row["interval"] for row in self.states("room.map", "--at", "0,0,0")], [1])

    def test_a_map_of_one_area_is_compiled_without_portals_or_nodes(self):
        models = "".join(f'model {{ /* name = */ "{name}" /* numSurfaces = */ 0\n}}\n'
                         for name in ("_area0", "door_1"))
        self.write("room.map", level(guard("far", origin="5000 0 0")))
        self.write("room.proc", "mapProcFile003\n" + models)
        self.assertEqual([(row["in_view"], row["interval"])
                          for row in self.states("room.map", "--at", "0,0,0")], [(True, 1)])
        self.write("room.proc", "mapProcFile003\n" + models.replace("door_1", "_area1"))
        self.assert_rules(self.findings("room.map"), "syntax")

    def test_a_faulty_proc_is_refused_at_its_place(self):
        text = (MISSION / "maps" / "counting_house.proc").read_text()
        self.write("room.map", level())
        for faulty in (text[:text.index("nodes {")], text[:-40], text.replace("4 4 2", "4 5 2"),
                       text.replace(") 2 6", ") 1 6"), text.replace(") -5 0", ") -6 0"),
                       text.replace("nodes { 36", "nodes { 2000000000"), "<html>"):
            self.write("room.proc", faulty)
            self.assertEqual([(item["rule"], item["file"]) for item in self.findings("room.map")],
                             [("syntax", "room.proc")])


@support.needs_posix
class Memory(Case):
    def assert_checked_within_half_again(self, chunks):
        if b"__asan_init" in (support.BUILD / "lodlint").read_bytes():
            self.skipTest("a sanitizer takes memory of its own")
        path = self.dir / "large.map"
        with path.open("w") as file:
            file.write(level())
            while file.tell() < 100_000_000:
                file.write(next(chunks))
        process = subprocess.Popen([*support.PROGRAM, "check", path], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        self.assertEqual(process.returncode, 0)
        self.assertLess(usage.ru_maxrss * 1024, 1.5 * path.stat().st_size)

    def test_a_map_of_brushes(self):
        body = brush((0, 0, 0), (64, 64, 64)) * 8
        self.assert_checked_within_half_again(
            guard(f"g{i}") if i % 50 == 0 else statue(f"s{i}", body=body, hide_distance=900)
            for i in range(10 ** 6))

    def test_a_map_of_models_with_lod(self):
        stages = {f"{key}{stage}{end}": value for stage in (1, 2, 3) for key, end, value in (
            ("lod_", "_distance", 300 * stage), ("model_lod_", "", "models/trees/far_pine.lwo"))}
        self.assert_checked_within_half_again(
            statue(f"func_static_{i}", hide_distance=2000, **stages) for i in range(10 ** 6))

    def test_a_map_of_models(self):
        self.assert_checked_within_half_again(
            statue(f"func_static_{i}", model="models/darkmod/containers/crate01.lwo")
            for i in range(10 ** 6))


@support.needs_shared
class Corpus(Case):
    def table(self, name):
        with (CORPUS / name).open() as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        self.assertTrue(rows)
        return rows

    def test_counts(self):
        columns = {"path_corners": "path_corner", "may_go_dormant": "neverdormant_0"}
        for row in self.table("EXPECTED.tsv"):
            document = self.lodlint_json("convert", CORPUS / row["map"], expect=0)
            counts = document["x-darkmod"]
            self.assertEqual(counts, {key: int(row[columns.get(key, key)]) for key in counts})
            entities = document["entities"]
            self.assertEqual(sum(item["kind"] == "character" for item in entities), int(row["ai"]))
            starts = [" ".join(map(str, item["position"])) for item in entities if "traits" in item]
            self.assertEqual(starts or ["-"], [row["player_start_origin"]])

    def test_intervals_at_the_start(self):
        rows = self.states(CORPUS / "lt4", "--at", "2398,-1192,-120")
        self.assertEqual(
            {row["entity"]: (round(row["distance"], 1), row["interval"])
             for row in rows if row["interval"]},
            {row["name"]: (float(row["dist_from_start"]), max(1, int(row["N"])))
             for row in self.table("EXPECTED_AI.tsv")})

    def test_lt4_has_no_error(self):
        for options in ((), ("--game-dir", CORPUS / "darkradiant")):
            found = self.lodlint_json("check", CORPUS / "lt4", *options, expect=0)["findings"]
            self.assertEqual([(item["rule"], item["count"]) for item in found],
                             [("lod-key-ignored", 10)])

    def test_both_archives(self):
        for name in ("altar.pk4", "map_loading_test.pk4"):
            path = CORPUS / "darkradiant" / name
            with zipfile.ZipFile(path) as archive:
                first = min(member for member in archive.namelist() if member.endswith(".map"))
                expected = archive.read(first).count(b'"classname"')
            document = self.lodlint_json("convert", path, expect=0)
            self.assertEqual(document["x-darkmod"]["entities"], expected)

    def test_a_class_from_the_games_definitions(self):
        found = self.convert(entity("atdm:ai_builder_guard", "guard", origin="0 0 0"),
                             options=("--game-dir", CORPUS / "darkradiant"))
        self.assertEqual(found["guard"]["levels"], [{"distance": 150}, {"distance": 250}])
        self.assertNotIn("hide_distance", found["guard"])
