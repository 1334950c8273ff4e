"""The triggers of Arma missions, and the AI that their scripts and modules create."""

import csv

import support
from arma_files import as_binary, as_text, eden, group, items, links, thing

SQUAD = "[[500, 600], east, %s] call BIS_fnc_spawnGroup"
PLAYERS = {**group(1, thing(2, at=(9, 9), isPlayable=1, name="hero")), "side": "West"}
GUARDS = group(3, thing(4, at=(3000, 100), name="guard"), thing(5, at=(3010, 100)),
               dynamicSimulation=1)


def trigger(code="", number=30, **attributes):
    return {"dataType": "Trigger", "id": number, "position": [3000, 0, 200],
            "Attributes": {"activationBy": "ANYPLAYER", "onActivation": code, **attributes}}


def module(name, number=40, **values):
    return {"dataType": "Logic", "type": name, "id": number,
            "PositionInfo": {"position": [2000, 0, 700]},
            "CustomAttributes": {
                f"Attribute{i}": {"property": f"{name}_{key}", "Value": {"data": {"value": value}}}
                for i, (key, value) in enumerate(values.items())}}


class Spawners(support.TestCase):
    def load(self, *entities, script="", rows="[]", connections=(), **files):
        self.write("m/mission.sqm",
                   as_text(eden(PLAYERS, GUARDS, *entities, connections=connections)))
        self.write("m/initServer.sqf", script)
        self.write(".lodlint.yaml", f"spawners: {rows}")
        for name, text in files.items():
            self.write(f"m/{name}.sqf", text)
        self.mission = self.lodlint_json("convert", "m", expect=0)
        self.triggers = {one["id"]: one for one in self.mission.get("triggers", [])}
        self.spawned = [one for one in self.mission["entities"]
                        if "spawned" in one.get("traits", [])]
        self.report = self.lodlint_json("check", "m", expect=0)
        coverage, = self.report["coverage"]
        self.unread = " ".join(line["what"] for line in coverage["unread"])
        return coverage["ai"] - 2, coverage["ai_most"] - 2

    def test_lists_hold_what_was_created(self):
        self.assertEqual(self.load(script=f"""while {{count units east < 7}} do {{{SQUAD % 1}}};
            {{_x enableDynamicSimulation true}} forEach allGroups"""), (5, 5))
        groups = {one["id"]: one.get("dynamic") for one in self.mission["groups"]}
        self.assertEqual([groups[one["group"]] for one in self.spawned], [True] * 5)

    def test_a_crew_fills_only_the_empty_seats(self):
        tank = "_v = 'O_MBT_02_cannon_F' createVehicle [5, 6]; createVehicleCrew _v;"
        self.assertEqual(self.load(script=tank + "createVehicleCrew _v"), self.load(script=tank))

    def test_a_list_is_deleted_at_once(self):
        self.assertEqual(self.load(script=f"deleteVehicle units ({SQUAD % 3}); {SQUAD % 2}"),
                         (2, 2))

    def test_a_view_distance_is_kept_within_the_games_range(self):
        for written, wanted in (("50", 200), ("1e5", 40000), ("1000 * 1.1", 1100)):
            self.load(script=f"setViewDistance ({written})")
            self.assertEqual(self.mission["view"]["distance"], wanted)

    def test_an_area(self):
        self.load({**trigger(sizeA=600, sizeB=-400, isRectangle=1, timeout=[1, 5, 9], name="t"),
                   "angle": 1.5707964}, trigger(number=31))
        self.assertEqual(self.triggers["30"], {
            "id": "30", "delay": 5, "editor": {"name": "t"},
            "area": {"center": [3000, 200, 0], "size": [600, 400], "angle": 90,
                     "shape": "rectangle"}})
        self.assertEqual(self.triggers["31"]["area"]["size"], [50, 50])

    def test_only_a_players_presence_gives_an_area(self):
        cases = [({"activationBy": "WEST"}, True), ({"activationBy": "EAST"}, False),
                 ({"activationBy": "WEST D"}, False), ({"activationBy": "ALPHA"}, False),
                 ({"activationType": "NOT PRESENT"}, False), ({"sizeA": 0}, False),
                 ({"condition": "call{isServer && this}"}, True),
                 ({"condition": "vehicle player in thisList", "activationBy": "ANY"}, True),
                 ({"condition": "this && {_x isKindOf 'Land'} count thisList > 0"}, True),
                 ({"condition": "this && !alive guard"}, False), ({"condition": "!this"}, False),
                 ({"condition": "this || done"}, False), ({"condition": "true"}, False)]
        self.load(*(trigger(number=100 + i, **keys) for i, (keys, _) in enumerate(cases)))
        self.assertEqual([(keys, "area" in self.triggers[str(100 + i)])
                          for i, (keys, _) in enumerate(cases)], cases)
        self.assertEqual([key for key, one in self.triggers.items() if "fired" in one], ["112"])

    def test_a_trigger_that_is_tied_to_a_unit(self):
        mission = eden(PLAYERS, GUARDS, trigger(), trigger(number=31))
        mission["Mission"]["Connections"] = links((30, 2, {"type": "TriggerOwner"}),
                                                  (4, 31, {"type": "TriggerOwner"}))
        self.write("a.sqm", as_binary(mission))
        self.assertEqual(["area" in one
                          for one in self.lodlint_json("convert", "a.sqm")["triggers"]],
                         [True, False])

    def test_the_2d_editor(self):
        unit = {"position": [1, 0, 2], "id": 0, "vehicle": "SoldierWB", "player": "PLAY CDG"}
        sensor = {"position": [30, 0, 40], "a": 70, "angle": 45, "rectangular": 1, "timeoutMid": 3,
                  "activationBy": "WEST",
                  "expActiv": "'SoldierEB' createUnit [[5, 6], createGroup east]"}
        tied = {"position": [30, 0, 40], "activationBy": "VEHICLE", "idVehicle": 0}
        self.write("a.sqm", as_text({"version": 11, "Mission": {
            "Groups": items({"side": "WEST", "Vehicles": items(unit)}),
            "Sensors": items(sensor, tied)}}))
        first, second = self.lodlint_json("convert", "a.sqm")["triggers"]
        self.assertEqual(first, {
            "id": "trigger-0", "delay": 3, "events": [{"type": "create",
                                                       "group": "spawned-group-1"}],
            "area": {"center": [30, 40, 0], "size": [70, 50], "angle": 45, "shape": "rectangle"}})
        self.assertIn("area", second)

    def test_what_a_trigger_does_becomes_its_events(self):
        self.load(trigger("0 spawn {{group _x enableDynamicSimulation false} forEach units guard;"
                          "guard enableSimulationGlobal false; sleep 300; deleteVehicle guard;"
                          "waitUntil {done}; group guard enableDynamicSimulation nil}"))
        self.assertEqual(self.triggers["30"]["events"],
                         [{"type": "set_dynamic", "group": "3", "value": False},
                          {"type": "disable", "entity": "4"}])
        later = self.triggers["30+300s"]
        self.assertEqual((later["area"], later["delay"], later["events"]),
                         (self.triggers["30"]["area"], 300, [{"type": "die", "entity": "4"}]))
        self.assertIn("enableDynamicSimulation is not applied", self.unread)

    def test_a_change_in_doubt_is_no_event(self):
        self.load(trigger("if (random 1 > 0.5) then {deleteVehicle guard}"))
        self.assertNotIn("events", self.triggers["30"])
        self.assertIn("deleteVehicle is not applied", self.unread)

    def test_an_event_on_what_the_start_deleted_is_left_out(self):
        self.load(trigger("guard enableSimulation false"), script="deleteVehicle guard")
        self.assertNotIn("events", self.triggers["30"])

    def test_counts_that_are_known(self):
        for script, count in (
                (SQUAD % 7, 7), (SQUAD % "['a', 'b', selectRandom ['c']]", 3),
                ("f = {params ['_n']; _g = createGroup east; for '_i' from 1 to _n do {"
                 "_g createUnit ['a', [7, 8] getPos [9, 90], [], 0, 'NONE']}}; 3 call f; 4 call f",
                 7),
                ("_g = createGroup east; while {count units _g < 5} do {"
                 "'a' createUnit [[1, 2], _g]}", 5),
                ("_i = 0; while {_i < 6} do {%s; _i = _i + 1; sleep 1}" % (SQUAD % 2), 12),
                ("for [{i = 0}, {i < 4}, {i = i + 1}] do {%s; sleep 1}" % (SQUAD % 3), 12),
                ("deleteVehicle leader (%s)" % (SQUAD % 4), 3),
                ("createAgent ['C_man_1', [1, 2]]; createAgent ['Sheep_random_F', [1, 2]]", 1),
                ("createGroup sideLogic createUnit [x, y];"
                 "'Logic' createUnit [[1, 2], group guard];"
                 "'B_Truck_01_F' createVehicle [1, 2]", 0)):
            with self.subTest(script):
                self.assertEqual((self.load(script=script), self.unread), ((count, count), ""))
                self.assertEqual(self.load(trigger("execVM 'a.sqf'"), a=script), (0, count))
                self.assertEqual((list(self.triggers), self.unread), (["30"], ""))

    def test_what_is_not_known_is_listed(self):
        for script, counts, words in (
                (SQUAD % "configFile >> 'CfgGroups' >> 'x'", (0, 0), "how many is not known"),
                (SQUAD % "1e9", (0, 0), "more than the limit"),
                ("for '_i' from 1 to random 9 do {%s}" % (SQUAD % 2), (0, 2), "counted once"),
                ("if (x) then {%s} else {%s}" % (SQUAD % 4, SQUAD % 9), (0, 9), "counted once"),
                ("if (x) exitWith {%s}; %s" % (SQUAD % 9, SQUAD % 4), (0, 9), "counted once"),
                ("[x, east, 3] call BIS_fnc_spawnGroup", (3, 3), "place that is not known"),
                ("[[1, 2], 0, 'O_MBT_02_cannon_F', east] call BIS_fnc_spawnVehicle", (3, 3),
                 "guessed"),
                ("guard addEventHandler ['Killed', {%s}]" % (SQUAD % 3), (0, 0), "not followed"),
                ("f = {%s}; guard addAction ['Go', 'call f']" % (SQUAD % 3), (0, 0),
                 "not followed"),
                ("f = {%s}; guard addAction ['Go', {t setTriggerStatements ['this', 'call f', '']}]"
                 % (SQUAD % 3), (0, 0), "not followed"),
                ("[4] call mod_fnc_spawnPatrol", (0, 0), "mod_fnc_spawnPatrol may create AI")):
            with self.subTest(script):
                self.assertEqual(self.load(script=script), counts)
                self.assertIn(words, self.unread)

    def test_a_script_that_an_unknown_name_may_run_is_listed(self):
        self.load(a=SQUAD % 3)
        self.assertEqual(self.unread, "")
        self.load(script="execVM name")
        self.assertIn("not followed", self.unread)

    def test_a_script_that_is_only_named_in_a_log_is_not_listed(self):
        self.load(script="['initServer.sqf'] call mod_fnc_log; diag_log 'a.sqf';" + SQUAD % 1,
                  a=SQUAD % 3)
        self.assertEqual(self.unread, "")

    def test_nobody_sees_ai_appear_at_a_place_that_is_a_guess(self):
        self.write("p.csv", "time,player,x,y,heading\n0,2,3000,100,0\n20,2,3000,180,0\n")
        for where, seen in (("getPos thisTrigger", True), ("x", False)):
            self.load(trigger(f"[{where}, east, 2] call BIS_fnc_spawnGroup"))
            findings = self.lodlint_json("check", "m", "--path", "p.csv")["findings"]
            self.assertEqual(any("seen to appear" in one["message"] for one in findings), seen)

    def test_waits(self):
        script = f"sleep 90; {SQUAD % 2};\nwaitUntil {{go}};\n{SQUAD % 3}"
        self.assertEqual(self.load(script=script), (0, 5))
        self.assertEqual(self.mission["events"],
                         [{"type": "create", "group": "spawned-group-1", "time": 90}])
        self.assertEqual(list(self.triggers), ["initServer.sqf:2"])
        self.assertEqual(self.load(trigger(SQUAD % 2, condition="true", timeout=[90, 90, 90])),
                         (0, 2))

    def test_what_is_done_to_the_result(self):
        self.load(script="g = createGroup east; v = 'O_Truck_F' createVehicle [0, 0];"
                         "v setPos [70, 80];"
                         "for '_i' from 1 to 2 do {g createUnit ['a', [0, 0]] moveInAny v};"
                         "g enableDynamicSimulation true")
        self.assertEqual([(one["kind"], one.get("position"), one.get("seat"))
                          for one in self.spawned],
                         [("vehicle", [70, 80, 0], None), ("character", None, "driver"),
                          ("character", None, "gunner")])
        self.assertEqual((self.mission["groups"][-1]["dynamic"], self.unread), (True, ""))

    def test_lists_hold_what_was_made(self):
        flag = "{_x enableDynamicSimulation true} forEach allGroups"
        counts = self.load(script=f"{SQUAD % 3}; {flag}; deleteVehicle (units east select 4)")
        self.assertEqual((counts, self.mission["groups"][-1]["dynamic"]), ((2, 2), True))

    def test_what_every_machine_creates_is_counted_once(self):
        self.assertEqual(self.load(init=SQUAD % 3), (3, 3))
        self.assertEqual(self.load(init="", initPlayerLocal=SQUAD % 3), (3, 3))
        self.assertIn("for each player", self.unread)

    def test_a_condition_of_presence(self):
        self.write("m/description.ext",
                   "class Params {class Hard {values[] = {0, 1}; default = 0;};};")
        extra = group(6, thing(7, presenceCondition="'Hard' call BIS_fnc_getParamValue > 0",
                               init="if (isServer) then {%s}" % (SQUAD % 2)))
        self.assertEqual((self.load(extra), self.unread), ((0, 0), ""))
        coverage, = self.lodlint_json("check", "m", "--param", "Hard=1")["coverage"]
        self.assertEqual(coverage["ai"], 5)
        self.assertEqual(self.load(group(6, thing(7, presenceCondition="daytime > 9"))), (1, 1))
        self.assertIn("condition of presence", self.unread)

    def test_a_modules_row(self):
        maker = module("x_Maker", deactivationRange=9, activationRange="800", units=4, waves=3,
                       stats="[1, 2,30]")
        self.assertEqual(self.load(maker, rows="[{module: X_m*, count: [units, waves, 2], "
                                               "distance: activationRange}]"), (0, 24))
        self.assertEqual(self.triggers["40"]["area"],
                         {"center": [2000, 700, 0], "size": [800, 800]})
        self.assertEqual(self.load(maker, rows="{module: x_Maker, count: stats#2}"), (30, 30))
        self.assertEqual(self.load(maker, trigger(), connections=[(40, 30)],
                                   rows="{module: x_Maker, count: 5}"), (0, 5))
        self.assertEqual((list(self.triggers), self.unread), (["30"], ""))
        self.assertEqual(self.load(maker, rows="{module: x_Maker, count: men}"), (0, 0))
        self.assertIn("ends in men", self.unread)

    def test_a_scripts_row(self):
        self.assertEqual(self.load(trigger("[thisTrigger] execVM 'Qrf.sqf'"), qrf=SQUAD % "x",
                                   rows="{script: QRF.sqf, count: 48}"), (0, 48))
        self.assertEqual((self.spawned[0]["position"], self.unread), ([3000, 200, 0], ""))
        self.assertIn("events", self.triggers["30"])
        self.load(qrf="setViewDistance 900", script="execVM 'qrf.sqf'",
                  rows="{script: qrf.sqf, count: 0}")
        self.assertIn("setViewDistance is not applied", self.unread)

    def test_a_functions_row(self):
        script = "a_fnc_b = {%s}; {[_x] call a_fnc_b} forEach [[1, 2], [3, 4]]" % (SQUAD % 1)
        self.assertEqual(self.load(script=script,
                                   rows="{function: A_fnc_*, count: 6, distance: 90}"),
                         (0, 12))
        self.assertEqual([one["area"]["center"] for one in self.triggers.values()],
                         [[1, 2, 0], [3, 4, 0]])

    def test_templates(self):
        script = "[[guard]] call camp_fnc_keep"
        self.assertEqual(self.load(script=script, rows="{function: camp_fnc_keep, template: true}"),
                         (-2, 0))
        self.assertEqual(self.load(module("x"), connections=[(40, 4), (40, 2)],
                                   rows="{module: x, template: true, count: 0}"), (-2, -2))
        self.assertEqual([one["id"] for one in self.mission["entities"]], ["2"])

    def test_built_in_rows(self):
        town = {**module("ModuleCivilianPresence_F", **{"x": 1}), "areaSize": [100, -1, 250]}
        town["CustomAttributes"]["Attribute0"] = {"property": "#unitCount",
                                                  "Value": {"data": {"value": 7}}}
        self.assertEqual(self.load(town, module("ModuleSpawnAI_F", 41, ManpowerCap=50),
                                   module("Site_Minefield", 42),
                                   module("ModuleSpawnAIPoint_F", 43)),
                         (50, 57))
        self.assertEqual((self.triggers["40"]["area"]["size"], self.unread), ([250, 250], ""))

    def test_alive(self):
        more = group(6, thing(7), thing(8), thing(9), thing(10))
        self.load(more, module("ALiVE_sys_profile", spawnRadius="1000", activeLimiter="1",
                               syncronised="IGNORE"))
        policy, = self.mission["policies"]
        self.assertEqual((policy["bands"][0], policy["viewers"]),
                         ({"id": "spawned", "within": 1000, "leave": 1200, "cap": 3},
                          {"helicopter": 1.5, "plane": 0}))
        self.assertEqual([one.get("policy") for one in self.mission["groups"]],
                         [None, "alive", "alive"])
        self.assertIn("up to 1 groups", self.unread)
        self.load(more, module("ALiVE_sys_profile"), connections=[(40, 7)])
        self.assertEqual([one.get("policy") for one in self.mission["groups"]],
                         [None, None, "alive"])

    def test_the_lines_to_add_are_printed_once_and_work(self):
        self.load(module("x_Troops", unitCount=4, groupCount=2, TriggerRadius=500),
                  script="execVM 'it''s.sqf'; call compileScript ['lib.sqf']; call lib_fnc_men",
                  lib="lib_fnc_men = {%s};" % (SQUAD % "x"), **{"it's": SQUAD % "x"})
        support.copy(self.dir / "m", self.dir / "n")
        text = self.lodlint("check", ".").stdout
        lines = text[text.index("\nspawners:"):text.index("Checked")]
        self.assertEqual(sorted(lines.split("\n  - ")[1:3] + [lines.split("\n  - ")[3].strip()]), [
            "{function: lib_fnc_men, count: HOW_MANY}  # 2 missions",
            "{module: x_Troops, count: [unitCount, groupCount], distance: TriggerRadius}"
            "  # 2 missions",
            "{script: 'it''s.sqf', count: HOW_MANY}  # 2 missions"])
        self.write(".lodlint.yaml", lines.replace("HOW_MANY", "10"))
        report = self.lodlint_json("check", ".", expect=0)
        self.assertEqual([one["ai_most"] for one in report["coverage"]], [30, 30])
        self.assertNotIn("spawners_to_add", report)

    def test_compare_names_a_script_that_it_cannot_weigh(self):
        self.load(trigger("4 execVM 'a.sqf'"), a=SQUAD % "x * _this")
        support.copy(self.dir / "m", self.dir / "old")
        for code, script, changed in (("4", SQUAD % "x  *\r\n_this", []),
                                      ("40", SQUAD % "x * _this", ["a.sqf"]),
                                      ("4", SQUAD % "x * _this * 2", ["a.sqf"]),
                                      ("4", "", ["a.sqf"])):
            self.load(trigger(f"{code} execVM 'a.sqf'"), a=script)
            self.assertEqual(self.lodlint_json("compare", "old", "m")["changed_spawners"], changed)

    def test_mistakes_in_a_row(self):
        self.load()
        for row, words in (("{count: 1}", "exactly one of"), ("{module: a}", 'needs a "count"'),
                           ("{script: a, count: HOW_MANY}", "only a module has attributes"),
                           ("{module: a, count: -1}", "from 0 to"),
                           ("{module: a, cuont: 1}", '"count"?'),
                           ("{module: a, template: 3}", "true or false"),
                           ("[3]", "must be a mapping")):
            self.write(".lodlint.yaml", f"\nspawners: {row}")
            finding, = self.lodlint_json("check", "m")["findings"]
            self.assertEqual((finding["rule"], finding["line"]), ("bad-config", 2))
            self.assertIn(words, finding["message"])

    def test_the_table(self):
        self.load(trigger(SQUAD % 8), trigger(SQUAD % 20, 31, activationBy="ALPHA"),
                  module("Site_OPFOR"))
        self.write("n/mission.sqm", "class Mission {")
        rows = list(csv.reader(self.lodlint("check", ".", "--table", "--format",
                                            "csv").stdout.split()))
        self.assertEqual(rows, [
            ["mission", "ai", "ai_worst", "ai_most", "cost_us_worst", "errors", "warnings", "notes",
             "unread"],
            ["m", "2", "10", "30", "500", "0", "0", "0", "1"],
            ["n", "0", "", "0", "", "1", "0", "0", "0"]])
        self.assertRegex(self.lodlint("check", ".", "--table").stdout, r"\nm +2 +10 +30 +500 ")
        self.assertEqual(self.lodlint_json("check", "m", "--table")["missions"][0]["ai_worst"], 10)
        self.assertIn("--table needs",
                      self.lodlint("check", "--table", "--format", "sarif", expect=2).stderr)
