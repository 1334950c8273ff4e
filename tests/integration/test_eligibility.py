"""Which of an Arma mission's groups tune flags, and the reason that it gives for the others."""

import arma_files as arma
from advice_missions import AdviceCase

START = {**arma.group(90, arma.thing(91, "B_Soldier_F", at=(0, 0), isPlayable=1)), "side": "West"}
HERE = (3000, 0)


def man(number=2, kind="O_Soldier_F", **attributes):
    return arma.thing(number, kind, at=HERE, **attributes)


def loop(*points):
    moves = [arma.waypoint(10 + i, point) for i, point in enumerate(points)]
    return [*moves, arma.waypoint(20, points[0], type="Cycle")]


def module(kind):
    return {"dataType": "Logic", "type": kind, "id": 50}


def attribute(name, value):
    return {"Attribute0": {"property": name, "Value": {"data": {"value": value}}}}


def trigger(code):
    return {"dataType": "Trigger", "id": 50, "Attributes": {"onActivation": code}}


class EligibilityCase(AdviceCase):
    def save_arma(self, *items, links=(), **scripts):
        for old in self.dir.glob("m/*.sqf"):
            old.unlink()
        self.write("m/mission.sqm", arma.as_text(arma.eden(START, *items, connections=links)))
        for name, code in scripts.items():
            self.write(f"m/{name}.sqf", code)

    def verdict(self, *items, **keys):
        """Of group 1: "flagged", or why not."""
        self.save_arma(*items, **keys)
        report = self.report("tune", "m")
        verdicts = {flag["id"]: "flagged" for flag in report["flags"]}
        verdicts.update({one["id"]: one["reason"] for one in report["not_flagged"]})
        return verdicts["1"]


class Editor(EligibilityCase):
    def test_waypoints(self):
        for reason, waypoints in (
            ("flagged", []),
            ("flagged", [arma.waypoint(10, HERE, type="Hold")]),
            ("flagged", loop((3400, 0), (3400, 300), (3000, 100))),
            ("flagged", loop((2700, 50), (3300, 50))),
            ("approach", loop((3400, 0), (3400, 300))),
            ("wide_loop", loop((3000, 10), (4500, 0))),
            ("one_way", [arma.waypoint(10, (3400, 0))]),
            ("hunts", [arma.waypoint(10, HERE, type="GUARD")]),
            ("hunts", [arma.waypoint(10, HERE, type="SeekAndDestroy")]),
            ("on_call", [arma.waypoint(10, HERE, type="Support")]),
            ("scripted", [arma.waypoint(10, HERE, type="GetInNearest")]),
            ("scripted", [arma.waypoint(10, HERE, type="some_mod_Dance")]),
            ("awaited", [arma.waypoint(10, HERE, expActiv="alarm = true")]),
            ("trigger", [arma.waypoint(10, HERE, type="Hold"),
                         arma.waypoint(11, HERE, expCond="a")]),
        ):
            with self.subTest(waypoints):
                self.assertEqual(self.verdict(arma.group(1, man(), *waypoints)), reason)

    def test_links(self):
        for reason, other in (
            ("flagged", module("ModuleTaskCreate_F")),
            ("on_call", module("SupportProvider_Artillery")),
            ("hunts", module("lambs_wp_TaskRush")),
            ("scripted", module("some_mod_module")),
            ("awaited", trigger("")),
        ):
            for link in ((2, 50), (50, 2)):
                with self.subTest((other, link)):
                    verdict = self.verdict(arma.group(1, man()), other, links=[link])
                    self.assertEqual(verdict, reason)

    def test_attributes_of_mods(self):
        for reason, name, value in (
            ("flagged", "speaker", "Male01"),
            ("flagged", "lambs_danger_enableGroupReinforce", 0),
            ("hunts", "lambs_danger_enableGroupReinforce", 1),
            ("scripted", "ENH_TaskPatrol", 100),
            ("kept_awake", "mod_editor_disableDynamicSimulation", 1),
        ):
            with self.subTest((name, value)):
                group = {**arma.group(1, man()), "CustomAttributes": attribute(name, value)}
                self.assertEqual(self.verdict(group), reason)

    def test_snipers_and_fights_beyond_reach(self):
        self.assertEqual(self.verdict(arma.group(1, man(kind="O_sniper_F"))), "long_range")
        self.assertEqual(self.verdict(arma.group(1, man(kind="O_Soldier_AA_F"))), "long_range")
        pilots = [arma.thing(6 + i, "B_Pilot_F", at=(0, 0), isPlayable=1) for i in range(2)]
        flight = {**arma.group(5, *pilots), "side": "West"}
        self.assertEqual(self.verdict(arma.group(1, man()), flight), "long_range")
        for x, reason in ((3700, "enemy"), (3900, "flagged")):
            rival = {**arma.group(5, arma.thing(6, at=(x, 0))), "side": "West"}
            self.assertEqual(self.verdict(arma.group(1, man()), rival), reason)

    def test_enemies_that_are_sent_to_it(self):
        hold = arma.waypoint(10, (9000, 0), type="Hold")
        for reason, side, slot, x in (
            ("enemy", "West", 0, 3700),
            ("flagged", "West", 0, 3900),
            ("flagged", "West", 1, 3700),
            ("flagged", "East", 0, 3700),
            ("flagged", "Civilian", 0, 3700),
        ):
            for before in ([], [hold]):
                with self.subTest((side, slot, x, before)):
                    leader = arma.thing(6, at=(9000, 0), isPlayable=slot)
                    other = arma.group(5, leader, *before, arma.waypoint(11, (x, 0)))
                    verdict = self.verdict(arma.group(1, man()), {**other, "side": side})
                    self.assertEqual(verdict, reason)

    def test_enemies_under_high_command(self):
        for reason, side, kind in (
            ("enemy", "West", "HighCommandSubordinate"),
            ("flagged", "East", "HighCommandSubordinate"),
            ("flagged", "West", "SupportProvider_Transport"),
        ):
            with self.subTest((side, kind)):
                other = {**arma.group(5, arma.thing(6, at=(9000, 0))), "side": side}
                verdict = self.verdict(arma.group(1, man()), other, module(kind), links=[(6, 50)])
                self.assertEqual(verdict, reason)

    def test_a_drone_and_a_group_that_is_always_near(self):
        self.assertEqual(self.verdict(arma.group(1, man(kind="O_UAV_AI"))), "scripted")
        self.assertEqual(self.verdict(arma.group(1, arma.thing(2, at=(300, 0)))), "always_near")

    def test_the_limit_stays_while_it_holds_a_long_distance_in(self):
        self.save_arma(
            arma.group(1, man(), crew=[(2, 3, 1)]),
            man(3, "O_MBT_02_cannon_F"),
            init="'Vehicle' setDynamicSimulationDistance 2500; setViewDistance 600",
        )
        report = self.report("tune", "m")
        self.assertEqual((report["settings"], len(report["flags"])), ([], 1))

    def test_a_tank_is_not_newly_frozen_in_sight_without_a_range(self):
        self.save_arma(arma.group(1, man(), crew=[(2, 3, 1)]), man(3, "O_MBT_02_cannon_F"))
        for options, distance in (([], 850), (["--range", 600], 600)):
            settings = self.report("tune", "m", *options)["settings"]
            changes = {one["key"]: one["to"] for one in settings}
            self.assertEqual(changes, {"activation.distances.vehicle": distance})


class Scripts(EligibilityCase):
    def test_init_fields(self):
        for reason, code in (
            ("flagged", "this disableAI 'PATH'; this setUnitPos 'UP'; this setPos getPos this"),
            ("flagged", "['r', this] call f_fnc_assignGear"),
            ("scripted", "[this] call some_mod_fnc_doThings"),
            ("scripted", "[this, 'zone'] execVM '\\some_mod\\ups.sqf'"),
            ("scripted", "[group this, 300] remoteExec ['CBA_fnc_taskDefend', 2]"),
            ("hunts", "[group this, 1000] spawn lambs_wp_fnc_taskHunt"),
            ("scripted", "this doMove [0, 0, 0]"),
            ("scripted", "reserve = group this"),
            ("scripted", "reserves pushBack group this"),
            ("kept_awake", "group this enableDynamicSimulation false"),
        ):
            with self.subTest(code):
                self.assertEqual(self.verdict(arma.group(1, man(init=code))), reason)

    def test_files(self):
        for reason, code in (
            ("flagged", "waitUntil {!alive boss_1}; boss_1 setSkill 1; hint 'bossy'"),
            ("flagged", "{_x setSkill 0.5} forEach allUnits"),
            ("flagged", "createGroup east addWaypoint [[0, 0, 0], 0]"),
            ("on_call", "waitUntil {time > 600}; group boss_1 move [0, 0, 0]"),
            ("scripted", "box addAction ['Call', 'BOSS_1 doMove getPos player']"),
            ("scripted", "hint str (missionNamespace getVariable format ['boss_%1', number])"),
            ("scripted", "sleep 600; if (alarm) then {{_x move [0, 0, 0]} forEach allGroups}"),
            ("scripted", "box addEventHandler ['Killed', {{_x move [0, 0, 0]} forEach allGroups}]"),
            ("transferred", "sleep 600; {_x setGroupOwner 4} forEach allGroups"),
            ("transferred", "kept = allGroups select {dynamicSimulationEnabled _x}"),
        ):
            with self.subTest(code):
                group = arma.group(1, man(name="boss_1"))
                self.assertEqual(self.verdict(group, initServer=code), reason)

    def test_a_name_in_a_modules_attribute(self):
        other = {**module("mod_onEnter"), "CustomAttributes": attribute("code", "boss move spot")}
        self.assertEqual(self.verdict(arma.group(1, man(name="boss")), other), "scripted")

    def test_the_report_gives_the_evidence_and_a_converted_mission_keeps_it(self):
        self.save_arma(arma.group(1, man(name="boss")), initServer="\nboss doMove [0, 0, 0]")
        self.lodlint("convert", "m", "-o", "m.yaml", expect=0)
        for path in ("m", "m.yaml"):
            self.assertIn(
                "group of boss (id 1, O_Soldier_F, at 3000 0): "
                "doMove in initServer.sqf:2 is used on it",
                self.lodlint("tune", path).stdout,
            )

    def test_an_order_to_flagged_ai_warns_unless_the_flag_is_cleared(self):
        clear = "group taxi enableDynamicSimulation false;"
        for code, expected in (("", ["warning"]), (clear, [])):
            self.save_arma(
                arma.group(1, man(name="taxi"), dynamicSimulation=1),
                trigger(code + "taxi doMove [0, 0, 0]"),
            )
            found = self.lodlint_json("check", "m")["findings"]
            self.assertEqual(
                [one["severity"] for one in found if one["rule"] == "flagged-on-call"], expected
            )


class Labels(EligibilityCase):
    def test_a_group_is_named_as_the_editor_shows_it(self):
        callsign = {"CustomAttributes": attribute("groupID", "Bravo 2")}
        for group, label in (
            (arma.group(1, man()), "group of O_Soldier_F (id 1, at 3000 0)"),
            ({**arma.group(1, man()), **callsign},
             'group "Bravo 2" (id 1, O_Soldier_F, at 3000 0)'),
            (arma.group(1, man(), name="post"), "group post (id 1, O_Soldier_F, at 3000 0)"),
        ):
            self.save_arma(group)
            self.assertEqual(
                self.report("tune", "m")["flags"], [{"id": "1", "type": "group", "label": label}]
            )
