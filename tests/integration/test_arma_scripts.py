"""Which calls in an Arma mission's scripts are applied, listed or reported."""

import support
from arma_files import as_text, eden, group, items, thing

CALL = '"Group" setDynamicSimulationDistance 777'
APPLIED = (
    "@", "call{@}", "0 = [] spawn {sleep 1; @;};", "if (isServer) then {@};",
    "if (!isServer) exitWith {}; @", "if !(isServer || isDedicated) then {} else {@}",
    "if (isServer && {true}) then {@}", "waitUntil {time > 0}; @", "if (x) then {hint ''}; @",
    "#define A {\\\n(\n@", "_a = 'it''s'; /* \" */ _b = _c # 0; @ // }",
    "'GROUP' SETDYNAMICSIMULATIONDISTANCE (7.77e2);", "f = {sleep 99}; [] spawn {sleep 99}; @",
    "#define RANGE 700 + 77\n'Group' setDynamicSimulationDistance RANGE",
    "{_x setDynamicSimulationDistance dynamicSimulationDistance _x + 277} forEach ['Group']",
    "if (x) then {'Group' setDynamicSimulationDistance 5}; @", "@; if (x) then {@}",
    "[{@}, [], 2] call CBA_fnc_waitAndExecute", "[] spawn {while {true} do {}}; @",
    "['Group', 777] remoteExec ['setDynamicSimulationDistance', 2]",
    "if (hasInterface) then {go = true; publicVariable 'go'}; waitUntil {!isNil 'go'}; @")
LISTED = (
    "if (x) then {@}", "if (isServer && x) then {@}", "if (x) exitWith {}; @",
    "sleep 60; @", "waitUntil {alarm}; @", "while {x} do {@}",
    "alarm = false; waitUntil {alarm}; @",
    "switch (x) do {case 1: {@}}", "{@} forEach x", "f = {@}; x addAction ['', {call f}]",
    "x addEventHandler ['Killed', {@}]", "_kind setDynamicSimulationDistance 777",
    "call {sleep 60}; @", "call {if (x) then {sleep 60}}; @", "[{@}] call some_fnc_ofAMod",
    '"Group" setDynamicSimulationDistance RANGE', "while {alive x} do {sleep 1}; @",
    "on = false; f = {on = true}; while {true} do {sleep 5; if (on) then {@}}",
    "for '_i' from 0 to 1 step 0 do {}; @", "f = {call f; @}; call f",
    "x setTriggerStatements ['this', '@', '']")
IGNORED = ("// @", "/* @ */", "hint '@'", "#define A @", "f = {@};", "#ifdef A\n@;\n#endif",
           "if (false) then {@}", "if (hasInterface) then {@}", "waitUntil {!isNull player}; @",
           "'Group' my_setDynamicSimulationDistance 7")


class Scripts(support.TestCase):
    def prepare(self, entities, scripts):
        self.write("m/mission.sqm", as_text(eden(*entities)))
        for name, code in scripts.items():
            self.write(f"m/{name}.sqf", code)

    def convert(self, *entities, **scripts):
        self.prepare(entities, scripts)
        return self.lodlint_json("convert", "m", expect=0)

    def check(self, *entities, **scripts):
        self.prepare(entities, scripts)
        return self.lodlint_json("check", "m")["findings"]

    def test_what_is_sure_to_run(self):
        for codes, distance, listed in ((APPLIED, 777, False), (LISTED, None, True),
                                        (IGNORED, None, False)):
            for code in codes:
                with self.subTest(code):
                    mission = self.convert(init=code.replace("@", CALL))
                    found = mission.get("activation", {}).get("distances", {}).get("character")
                    self.assertEqual(found, distance)
                    self.assertEqual("at init.sqf:" in str(mission["assumptions"]), listed)

    def test_files_that_are_run(self):
        for code, runs in (('execVM "B.sqf"', True), ('#include "b.sqf"', True),
                           ('call compile preprocessFileLineNumbers "b.sqf"', True),
                           ('[] call compileScript ["b.sqf"]', True),
                           ('execVM "../b.sqf"', False), ('execVM (x + ".sqf"); (x)', False),
                           ('f = compile preprocessFile "b.sqf"', False),
                           ('if (x) then {execVM "b.sqf"}', False)):
            with self.subTest(code):
                mission = self.convert(init=code, b="\n" + CALL)
                self.assertEqual("activation" in mission, runs)
                self.assertEqual("at b.sqf:2;" in str(mission["assumptions"]), "(x)" in code)

    def test_the_machine_that_matters_wins(self):
        mission = self.convert(
            initServer=CALL + "; setObjectViewDistance 500",
            initPlayerLocal=CALL + "0; setObjectViewDistance [900, 50]; setViewDistance 4000;"
            "enableDynamicSimulationSystem false")
        self.assertEqual(mission["activation"], {"distances": {"character": 777}})
        self.assertEqual(mission["view"]["distance"], 900)

    def test_a_view_distance_can_be_given_back(self):
        mission = self.convert(init="setViewDistance 900; setViewDistance -1")
        self.assertEqual(mission["view"]["distance"], 1600)

    def test_targets(self):
        for init, script, flagged in (
                ("group this enableDynamicSimulation TRUE", "", ["1"]),
                ("call{(group this) enableDynamicSimulation true;}", "", ["1"]),
                ("{_x enableDynamicSimulation true} forEach units group this", "", ["2"]),
                ("", "{_x enableDynamicSimulation true} forEach allGroups", ["1", "3"]),
                ("", "{group _x enableDynamicSimulation true} forEach allUnits", ["1", "3"]),
                ("", "{_x enableDynamicSimulation true} forEach [Guards, car]", ["3", "5"]),
                ("", "{_x enableDynamicSimulation true} forEach [guards, other]", ["3"]),
                ("", "x select car enableDynamicSimulation true", []),
                ("", "if (hasInterface) then {car enableDynamicSimulation true}", [])):
            with self.subTest(init + script):
                mission = self.convert(group(1, thing(2, init=init)),
                                       group(3, thing(4), name="guards"),
                                       thing(5, "C_Offroad_01_F", name="car"), init=script)
                self.assertEqual([item["id"] for item in mission["groups"] + mission["entities"]
                                  if item.get("dynamic")], flagged)

    def test_switches_on_an_object(self):
        init = "this triggerDynamicSimulation false; this enableSimulation false"
        unit, = self.convert(group(1, thing(2, init=init)))["entities"]
        self.assertEqual((unit["can_wake"], unit["simulated"]), (False, False))

    def test_literals_are_linted_where_they_stand(self):
        bad = '"Prop" setDynamicSimulationDistance -5'
        for code, rule, column in (
                (bad, "negative-distance", 37), ("f={" + bad + "}", "negative-distance", 40),
                (bad + '; "Prop" setDynamicSimulationDistance 5', "negative-distance", 37),
                ('"Props" setDynamicSimulationDistance 5', "bad-value", 1)):
            with self.subTest(code):
                finding, = self.check(init="\n" + code)
                self.assertEqual([finding[key] for key in ("rule", "file", "line", "column")],
                                 [rule, "m/init.sqf", 2, column])

    def test_a_faulty_call_that_is_not_applied_stops_nothing(self):
        army = [group(100 + i, thing(i, at=(5000, 5000))) for i in range(20)]
        slot = group(99, thing(98, isPlayable=1))
        for code, rules in (('f = {"Prop" setDynamicSimulationDistance -5}', ["never-frozen"]),
                            ('"Props" setDynamicSimulationDistance 5', ["never-frozen"]),
                            ('"Prop" setDynamicSimulationDistance -5', [])):
            with self.subTest(code):
                fault, *others = self.check(slot, *army, init=code)
                self.assertEqual(fault["severity"], "error")
                self.assertEqual([finding["rule"] for finding in others], rules)
                self.lodlint("check", "m", "--fail-on", "never", expect=0 if rules else 1)

    def test_a_place_in_an_init_field_allows_for_its_quoting(self):
        finding, = self.check(thing(1, init='hint "a";\n"Prop" setDynamicSimulationDistance -5'))
        line = (self.dir / "m/mission.sqm").read_text().splitlines()[finding["line"] - 1]
        self.assertEqual(line[finding["column"] - 1:], '-5";')

    def test_functions_that_description_ext_declares(self):
        self.write("m/description.ext", 'author = "it\'s me"; list[] = {{1}, {2}}; MACRO(x)\n'
                                        'class CfgFunctions {\n#include "cfg\\list.hpp"\n};')
        self.write("m/cfg/list.hpp", '#include "..\\tags.hpp"')
        own = {"functions/Set/fn_up": CALL}
        for body, scripts, distance in (
                ("class Set { class up {preInit = 1;}; };", own, 777),
                ("class Set { class up {postInit = 1;}; };", own, 777),
                ("class Set { class up {postInit = 0;}; };", own, None),
                ("class Set { class up {\n#ifdef X\npreInit = 1;\n#endif\n}; };", own, None),
                ("class Set { class up {}; };", {**own, "init": "[] call my_fnc_UP;"}, 777),
                ("class Set { class up; };", {**own, "init": "0 spawn MY_fnc_up;"}, 777),
                ("class Set { class up {}; };", {**own, "init": "f = {call MY_fnc_up}"}, None),
                ("class Set { class up {}; };", {**own, "init": "f = MY_fnc_up"}, None),
                ('tag = "T"; class Set { class up {}; };', {**own, "init": "call T_fnc_up"}, 777),
                ('class A { file = "a\\b"; class up {preInit = 1;}; };', {"a/b/fn_up": CALL}, 777),
                ('class A { class up {file = "c.sqf"; preInit = 1;}; };', {"c": CALL}, 777)):
            with self.subTest(body, scripts=scripts):
                for old in self.dir.rglob("*.sqf"):
                    old.unlink()
                self.write("m/tags.hpp", "class MY {" + body + "};")
                mission = self.convert(**scripts)
                found = mission.get("activation", {}).get("distances", {}).get("character")
                self.assertEqual(found, distance)

    def test_the_search_for_scripts_is_bounded(self):
        self.write("m/deep/er/late.sqf", CALL)
        self.assertIn("activation", self.convert(init='execVM "deep/er/late.sqf"'))
        for number in range(20000):
            (self.dir / "m/deep" / str(number)).touch()
        mission = self.convert()
        self.assertIn("were not searched", str(mission["x-unread"]))
        self.assertNotIn("activation", mission)

    def test_a_script_that_is_no_text_is_left_out(self):
        finding, = self.check(init=bytes(range(256)))
        self.assertEqual((finding["rule"], finding["severity"], finding["file"]),
                         ("script-unreadable", "warning", "m/init.sqf"))

    def test_a_script_that_does_not_parse_stops_nothing(self):
        scripts = {"initServer": "\nhint 'a' hint 'b'", "unused": "[1,]", "init": CALL,
                   "cba_settings": "force a = 1;"}
        self.assertEqual([(finding["file"], finding["line"], finding["severity"])
                          for finding in self.check(**scripts)],
                         [("m/initServer.sqf", 2, "warning"), ("m/unused.sqf", 1, "note")])
        self.assertIn("activation", self.convert())

    def test_parameters(self):
        self.write("m/description.ext", "class Params {class A {default = 1;};"
                                        "class Reach {values[] = {777, 900}; default = 777;};};")
        for value in ("(paramsArray select 1)", "(['Reach', 5] call BIS_fnc_getParamValue)",
                      "getNumber (missionConfigFile >> 'Params' >> 'reach' >> 'default')"):
            with self.subTest(value):
                mission = self.convert(init=CALL.replace("777", value))
                self.assertEqual(mission["activation"]["distances"]["character"], 777)
                mission = self.lodlint_json("convert", "m", "--param", "reach=900")
                self.assertEqual(mission["activation"]["distances"]["character"],
                                 777 if "getNumber" in value else 900)
        self.lodlint("convert", "m", "--param", "Reach=far", expect=2)

    def test_layers_and_markers(self):
        layer = {"dataType": "Layer", "name": "Camp", "Entities": items(group(1, thing(2)))}
        marker = {"dataType": "Marker", "name": "ford", "position": [900, 0, 800]}
        mission = self.convert(
            layer, marker, group(3, thing(4, name="scout")),
            initServer="{_x enableDynamicSimulation true} forEach "
                       "(getMissionLayerEntities 'Camp' select 2); scout setPos markerPos 'ford'")
        self.assertEqual([item.get("dynamic") for item in mission["groups"]], [True, None])
        self.assertEqual(mission["entities"][1]["position"][:2], [900, 800])

    def test_deleting_a_vehicle_or_its_crew(self):
        for name, left in (("car", [("2", "character", "1")]),
                           ("man", [("3", "empty_vehicle", None)])):
            mission = self.convert(group(1, thing(2, name="man"), crew=[(2, 3, 1)]),
                                   thing(3, "C_Offroad_01_F", name="car"),
                                   initServer=f"deleteVehicle {name}")
            self.assertEqual([(item["id"], item["kind"], item.get("group"))
                              for item in mission["entities"]], left)

    def test_wrong_machine(self):
        for script, code, warns in (
                ("initPlayerLocal", "guard setUnitPos 'UP'", True),
                ("initPlayerLocal", "[guard, 'UP'] remoteExec ['setUnitPos', guard]", False),
                ("initPlayerLocal", "if (x) then {guard setUnitPos 'UP'}", False),
                ("initPlayerLocal", "player allowDamage false", False),
                ("init", "guard setUnitPos 'UP'; guard hideObjectGlobal true", False),
                ("initServer", "guard hideObject true", True),
                ("initServer", "guard addAction ['Talk', {}]", True),
                ("initServer", "[guard, ['Talk', {}]] remoteExec ['addAction']", False)):
            with self.subTest(code):
                findings = self.check(group(1, thing(2, name="guard")), **{script: code})
                (self.dir / f"m/{script}.sqf").unlink()
                rules = [finding["rule"] for finding in findings]
                self.assertEqual([rule for rule in rules if rule != "hidden-but-simulated"],
                                 ["wrong-machine"] * warns)

    def test_init_sqf_runs_again_too(self):
        for code, warns in (("@", True), ("if (isServer) then {@}", False),
                            ("if (hasInterface) then {@}", False),
                            ("if (!didJIP) then {@}", False)):
            with self.subTest(code):
                findings = self.check(init=code.replace("@", "'Box_F' createVehicle [0, 0]"))
                self.assertEqual([finding["rule"] for finding in findings],
                                 ["unguarded-init"] * warns)

    def test_unguarded_init(self):
        cargo = "this addItemCargoGlobal ['x', 1]"
        for code, warns in (
                (cargo, True), ("call{'Box_F' createVehicle [0, 0]}", True),
                (f"for '_i' from 1 to 3 do {{{cargo}}}", True), ("this setDamage 0.5", True),
                ("this setPosATL [1, 2, 3]", True), (f"if (isServer) then {{{cargo}}}", False),
                (f"if (!local this) exitWith {{}}; {cargo}", False),
                (f"if (isNil 'done') then {{{cargo}}}", False),
                (f"this addAction ['Fill', {{{cargo}}}]", False), ("this setDamage 1", False),
                ("this setPos getPos this", False), ("this allowDamage false", False),
                ("this addItemCargo ['x', 1]", False)):
            with self.subTest(code):
                findings = self.check(*(thing(i, "C_Offroad_01_F", init=code) for i in range(3)))
                self.assertEqual([(finding["rule"], finding["count"]) for finding in findings],
                                 [("unguarded-init", 3)] * warns)

    def test_nobody_joins_a_mission_for_one(self):
        for slot, count in (("isPlayer", 0), ("isPlayable", 1)):
            findings = self.check(group(1, thing(2, init="this setDamage 0.5", **{slot: 1})))
            self.assertEqual(len(findings), count)
