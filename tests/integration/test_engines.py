"""Presets, and their agreement with the logs of real engines in tests/engines."""

import csv
import io
import re
import subprocess

import engine_runs
import support

PRESETS = sorted(path.stem for path in (support.ROOT / "presets").glob("*.yaml"))


class Agreement(support.TestCase):
    def test_each_run_agrees_as_far_as_the_manual_says(self):
        page = (support.ROOT / "docs/engines.md").read_text(encoding="utf-8")
        for name, run in engine_runs.RUNS.items():
            with self.subTest(name):
                share = engine_runs.agreement(self.dir, name)
                self.assertGreaterEqual(share, run.least)
                self.assertRegex(page, rf"(?m)^\| `{name}` .* {100 * share:.2f}% \|$")


class Scripts(support.TestCase):
    @support.needs_tool("godot3-server")
    def test_the_manuals_godot_script_writes_a_scene_and_a_path(self):
        page = (support.ROOT / "docs/engines.md").read_text(encoding="utf-8")
        self.write("recorder.gd", re.search(r"(?s)```gdscript\n(.*?)```", page)[1])
        self.write("project.godot", "config_version=4\n")
        self.write("play.gd", """extends SceneTree
var camera = Camera.new()
func _initialize():
    for place in [["east", Vector3(150, 2, -10)], ["west", Vector3(-50, 0, 0)]]:
        var node = Spatial.new()
        node.name = place[0]
        node.translation = place[1]
        node.add_to_group("lod")
        root.add_child(node)
    camera.set_script(load("res://recorder.gd"))
    camera.rotation_degrees.y = -90
    root.add_child(camera)
func _idle(_delta):
    camera.translation.x += 10
    if camera.translation.x > 80:
        quit()
""")
        subprocess.run(["godot3-server", "--path", self.dir, "--fixed-fps", "60", "-s", "play.gd"],
                       env=support.environment({"HOME": str(self.dir)}), capture_output=True,
                       timeout=20, check=False)
        rows = self.lodlint_json("simulate", "scene.yaml", "--path", "path.csv", "--report",
                                 "states", expect=0)["rows"]
        east = [row for row in rows if row["entity"] == "/root/east"]
        self.assertEqual([east[0][axis] for axis in "xyz"], [150, 10, 2])
        self.assertEqual((east[0]["band"], east[-1]["band"]), ("paused", "running"))
        self.assertEqual({row["band"] for row in rows if row not in east}, {"paused"})


class Presets(support.TestCase):
    def convert(self, text, *arguments):
        self.write("m.yaml", "lodlint: 1\n" + text)
        return self.lodlint_json("convert", "m.yaml", *arguments, expect=0)

    def bands(self, text, *arguments):
        self.write("m.yaml", "lodlint: 1\n" + text)
        rows = self.lodlint("simulate", "m.yaml", *(arguments or ("--at", "0,0")), "--report",
                            "states", "--format", "csv", expect=0).stdout
        return [row["band"] for row in csv.DictReader(io.StringIO(rows))]

    def test_each_is_built_in_clean_documented_and_says_how_it_was_checked(self):
        page = (support.ROOT / "docs/engines.md").read_text(encoding="utf-8")
        self.assertGreaterEqual(len(PRESETS), 13)
        for name in PRESETS:
            with self.subTest(name):
                mission = self.convert(f"preset: {name}\nentities: [{{id: a, position: [0, 5]}}]")
                self.assertRegex(mission["assumptions"][0],
                                 f"^The preset {name} was (checked against|only read from)")
                self.lodlint("check", "m.yaml", "--fail-on", "error", expect=0)
                self.assertIn(f"`{name}`", page)

    def test_the_mission_overrides_it(self):
        mission = self.convert("preset: minetest\npolicies: [{id: minetest, poll: 0}]")
        [policy] = mission["policies"]
        self.assertEqual((policy["poll"], policy["cell"]), (0, 16))

    def test_set_names_one(self):
        self.assertEqual(self.convert("", "--set", "preset=Minecraft")["frame_rate"], 20)

    def test_its_metres_become_the_missions_unit(self):
        for unit in ("unit: cm", "meters_per_unit: 0.01"):
            self.assertEqual(self.bands(f"preset: unreal-mass\n{unit}\nentities: "
                                        "[{id: a, position: [0, 4999]}, "
                                        "{id: b, position: [0, 5001]}]"),
                             ["high", "medium"])

    def test_its_policy_goes_to_those_that_name_none(self):
        self.assertEqual(self.bands("""preset: dac
policies: [{id: own, bands: [{id: always}]}]
groups: [{id: g}, {id: exempt, policy: null}]
entities:
  - {id: near, group: g, position: [0, 10]}
  - {id: far, group: g, position: [0, 5000]}
  - {id: boss, group: exempt, position: [0, 5000]}
  - {id: hermit, policy: null, position: [0, 5000]}
  - {id: other, policy: own, position: [0, 5000]}
  - {id: gone, position: [0, 5000]}
  - {id: crate, kind: prop, position: [0, 5000]}
"""), ["built", "built", "", "", "always", ""])

    def test_an_unknown_name_is_an_error_at_its_line(self):
        self.write("m.yaml", "lodlint: 1\npreset: godto\n")
        [finding] = self.lodlint_json("check", "m.yaml", expect=1)["findings"]
        self.assertEqual((finding["rule"], finding["line"]), ("bad-value", 2))
        self.assertIn('did you mean "godot"', finding["message"])
        self.assertIn("unreal-mass", finding["help"])

    def test_so_is_a_repeat(self):
        self.write("m.yaml", "lodlint: 1\npreset: [godot, dac, Godot]\n")
        self.assertIn("2:22: error: the preset", self.lodlint("check", "m.yaml", expect=1).stdout)

    def test_each_key_of_the_view_test_by_itself(self):
        scene = """default_policy: {character: p}
entities:
  - {id: corner, position: [90, 95]}
  - {id: edge, position: [51.5, 50]}
  - {id: big, position: [0, 104], size: 10}
  - {id: behind, position: [0, -1.2]}
policies: [{id: p, bands: [{id: y, within: 0, within_in_view: 100}, {id: n, state: frozen}], %s}]
"""
        for keys, wanted in (("", "nnnn"), ("far_plane: flat", "ynnn"), ("body: box", "nnyn"),
                             ("body: box, default_size: 2", "nyyn"),
                             ("body: sphere, default_size: 2", "nnyn"),
                             ("body: sphere, default_size: 3", "nyyy")):
            with self.subTest(keys):
                self.assertEqual("".join(self.bands(scene % keys, "--at", "0,0", "--heading", 0)),
                                 wanted)

    def test_a_late_decision_lands_on_the_next_frame(self):
        self.write("p.csv", "frame,x,y\n0,0,0\n1,50,0\n2,0,0\n3,0,0\n")
        scene = """entities: [{id: a, position: [0, 1], policy: p}]
policies: [{id: p, late: %s, bands: [{id: y, within: 10}, {id: n, state: frozen}]}]
"""
        self.assertEqual(self.bands(scene % "false", "--path", "p.csv"), list("ynyy"))
        self.assertEqual(self.bands(scene % "true", "--path", "p.csv"), list("yyny"))
