"""Which calls in an Arma mission's scripts are applied, listed or reported."""

import support
from arma_files import as_text, eden, group, thing

CALL = '"Group" setDynamicSimulationDistance 777'
APPLIED = (
    "@", "call{@}", "0 = [] spawn {sleep 1; @;};", "if (isServer) then {@};",
    "if (!isServer) exitWith {}; @", "if !(isServer || isDedicated) then {} else {@}",
    "if (isServer && {true}) then {@}", "waitUntil {time > 0}; @", "if (x) then {hint ''}; @",
    "#define A {\\\n(\n@", "_a = 'it''s'; /* \" */ _b = _c # 0; @ // }",
    "'GROUP' SETDYNAMICSIMULATIONDISTANCE (7.77e2);", "f = {sleep 99}; [] spawn {sleep 99}; @")
LISTED = (
    "if (x) then {@}", "if (isServer && x) then {@}", "if (x) exitWith {}; @", "f = {@};",
    "sleep 60; @", "waitUntil {alarm}; @", "@ * 2", "#ifdef A\n@;\n#endif", "while {x} do {@}",
    "switch (x) do {case 1: {@}}", "{@} forEach x", "if (false) then {@}", "@; }",
    "x addEventHandler ['Killed', {@}]", "_kind setDynamicSimulationDistance 777",
    "call {sleep 60}; @", "call {if (x) then {sleep 60}}; @",
    '"Group" setDynamicSimulationDistance RANGE', "(" * 100 + "@" + ")" * 100)
IGNORED = ("// @", "/* @ */", "hint '@'", "#define A @",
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
                           ('execVM "init.sqf"; execVM "../b.sqf"', False),
                           ('f = compile preprocessFile "b.sqf"', False),
                           ('if (x) then {execVM "b.sqf"}', False)):
            with self.subTest(code):
                mission = self.convert(init=code, b="\n" + CALL)
                self.assertEqual("activation" in mission, runs)
                self.assertEqual("at b.sqf:2;" in str(mission["assumptions"]), not runs)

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
                ("", "{_x enableDynamicSimulation true} forEach [guards, other]", []),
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
                self.assertEqual("Not applied" in str(mission["assumptions"]), distance is None)

    def test_the_search_for_scripts_is_bounded(self):
        self.write("m/deep/er/late.sqf", CALL)
        self.assertIn("late.sqf:1", str(self.convert()["assumptions"]))
        for number in range(20000):
            (self.dir / "m/deep" / str(number)).touch()
        assumptions = str(self.convert()["assumptions"])
        self.assertIn("were not searched", assumptions)
        self.assertNotIn("late.sqf", assumptions)

    def test_a_script_that_is_no_text_is_left_out(self):
        mission = self.convert(init=bytes(range(256)))
        self.assertIn("init.sqf cannot be read", str(mission["assumptions"]))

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
