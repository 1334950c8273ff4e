"""What an Arma mission's groups, crews, waypoints and modules become."""

import support
from arma_files import as_binary, as_text, eden, group, items, thing, waypoint

DRIVER, TURRET, CARGO = 1, 2, 3


def show_hide(number, state):
    values = {"ModuleShowHide_F_Units": 1, "ModuleShowHide_F_State": state}
    return {"dataType": "Logic", "id": number, "type": "ModuleShowHide_F", "CustomAttributes": {
        f"Attribute{i}": {"property": name, "Value": {"data": {"value": value}}}
        for i, (name, value) in enumerate(values.items())}}


class Mapping(support.TestCase):
    def convert(self, config, write=as_text):
        self.write("a.sqm", write(config))
        self.mission = self.lodlint_json("convert", "a.sqm", expect=0)
        self.assumed = " ".join(self.mission["assumptions"])
        return {item["id"]: item for item in self.mission["groups"] + self.mission["entities"]}

    def test_a_vehicle_joins_its_drivers_group(self):
        found = self.convert(eden(
            group(1, thing(2, at=(9000, 9000)), crew=[(2, 9, CARGO)]),
            group(3, thing(4), thing(5, flags=6), crew=[(4, 9, DRIVER), (5, 9, DRIVER)]),
            thing(9, "mod_thing")))
        self.assertEqual((found["9"]["kind"], found["9"]["group"]), ("vehicle", "3"))
        self.assertEqual([found[i]["seat"] for i in "245"], ["cargo", "driver", "cargo"])
        self.assertNotIn("position", found["2"])
        self.assertEqual(found["3"]["leader"], "5")

    def test_a_vehicle_with_only_slots_is_empty(self):
        found = self.convert(eden(group(1, thing(2, isPlayable=1), crew=[(2, 9, TURRET)]),
                                  thing(9, "mod_thing"), thing(10, "MOD_thing")))
        self.assertEqual([found[i]["kind"] for i in ("9", "10")], ["empty_vehicle"] * 2)
        self.assertNotIn("group", found["9"])

    def test_oddities_are_no_errors(self):
        found = self.convert(eden(
            group(1), group(2, waypoint(3, (1, 1))), {"dataType": "Object"}, thing(4), thing(4),
            group(5, thing(6), crew=[(6, 99, DRIVER), (6, 6, DRIVER), (4, 6, DRIVER)]),
            thing(7, at=(float("nan"), 0)), {"dataType": "Layer"},
            *({"dataType": "Logic", "type": "HeadlessClient_F", "name": name}
              for name in ("hc", "hc", "server"))), as_binary)
        self.assertEqual(len(found), 7)
        self.assertEqual(len(set(self.mission["machines"]) - {"server"}), 3)
        self.assertIn("not on any map: 1 item", self.assumed)

    def test_kinds_and_traits_by_name(self):
        cases = {
            "B_Heli_Light_01_F": ["aircraft"], "CUP_O_2S6M_RU": ["anti_air"], "C_Van_01_box_F": [],
            "rhs_D30_msv": ["artillery"], "B_Radar_System_01_F": ["radar"], "LIB_Willys_MB": [],
            "UK3CB_TKA_O_MIG21_AA": ["aircraft"], "B_supplyCrate_F": None, "Land_Wreck_UAZ_F": None,
            "rhs_magazine_rgd5": None, "M113Wreck": None}
        self.convert(eden(*(thing(i, name) for i, name in enumerate(cases))))
        self.assertEqual(
            {entity["editor"]["class"]: None if entity["kind"] == "prop"
             else entity.get("traits", []) for entity in self.mission["entities"]}, cases)

    def test_a_flag_overrides_disabled_but_not_simple(self):
        found = self.convert(eden(
            thing(1, disableSimulation=1), thing(2, disableSimulation=1, dynamicSimulation=1),
            thing(3, createAsSimpleObject=1, dynamicSimulation=1),
            group(9, thing(4, disableSimulation=1), dynamicSimulation=1)))
        self.assertEqual([found[i].get("simulated", True) for i in "1234"],
                         [False, True, False, True])

    def test_cycle_goes_to_the_nearest_earlier_point(self):
        found = self.convert(eden(group(
            1, thing(2), waypoint(3, (0, 0)), waypoint(4, (500, 0), speed="FULL", timeoutMid=8),
            waypoint(5, (500, 500)), waypoint(6, (480, 10), type="Cycle"), waypoint(7, (9, 9)))))
        self.assertEqual(found["1"]["route"], {
            "speed": 3, "loop": True, "loop_to": 1,
            "points": [[0, 0, 0], {"position": [500, 0, 0], "wait": 8, "speed": 4.5},
                       {"position": [500, 500, 0], "speed": 4.5}]})

    def test_a_route_ends_where_the_group_waits(self):
        for keys, connections, points, traits in (
                ({}, [(9, 3)], 1, ["waits_for_trigger"]),
                ({"expCond": "alarm"}, [], 1, ["waits_for_trigger"]),
                ({"expCond": "call{true}"}, [], 2, None),
                ({"type": "Hold"}, [], 1, ["scripted"])):
            found = self.convert(eden(
                group(1, thing(2), waypoint(3, (0, 0), **keys), waypoint(4, (9, 9))),
                {"dataType": "Trigger", "id": 9}, connections=connections))
            self.assertEqual((len(found["1"]["route"]["points"]), found["1"].get("traits")),
                             (points, traits))

    def test_a_module_hides_unless_a_trigger_holds_it(self):
        for state, connections, hidden in ((0, [], True), (1, [], False), (0, [(9, 8)], False)):
            found = self.convert(eden(
                group(1, thing(2), thing(3)), show_hide(8, state), {"dataType": "Trigger", "id": 9},
                connections=[(2, 8), *connections]))
            self.assertEqual(found["3"].get("simulated", True), not hidden)

    def test_ai_that_may_be_a_modules_template_is_counted_and_said_to_be(self):
        module = {"dataType": "Logic", "type": "mod_generatorComposition", "id": 8}
        for synchronised, said in ((2, True), (3, False), (4, False)):
            found = self.convert(eden(group(1, thing(2)), group(5, thing(3, isPlayable=1)),
                                      thing(4), module,
                                      connections=[(8, synchronised)]))
            self.assertNotIn("simulated", found["2"])
            self.assertEqual("may be a template" in self.assumed, said)

    def test_guesses_are_stated(self):
        self.convert({**eden(thing(1), {"dataType": "Logic", "type": "Site_OPFOR"},
                             {"dataType": "Logic", "type": "mod_cacheSettings"},
                             {"dataType": "Comment"}, {"dataType": "Objet"}), "version": 55})
        for words in ("version (55)", "AI created by script is not counted", "view distance",
                      "does not know: 1 item", "mod_cacheSettings may freeze"):
            self.assertIn(words, self.assumed)

    def test_the_2d_editor(self):
        def member(number, name, **keys):
            return {"position": [10, 1, 20], "id": number, "vehicle": name, **keys}
        found = self.convert({"version": 11, "Mission": {
            "addOns": ["cacharacters2"], "Intel": {"resistanceEast": 1},
            "Groups": items(
                {"side": "GUER",
                 "Vehicles": items(member(0, "GUE_Soldier_AA", special="CARGO", player="PLAY CDG"),
                                   member(1, "BMP2_Gue", leader=1)),
                 "Waypoints": items({"position": [1, 2, 3], "synchronizations": [4]},
                                    {"position": [5, 5, 5]})},
                {"side": "LOGIC", "Vehicles": items(member(2, "Logic"))}),
            "Vehicles": items(member(3, "UAZ_RU"), member(4, "Barrels")),
            "Sensors": items({"synchronizations": [4]})}})
        self.assertEqual((self.mission["game"], self.mission["enemies"]),
                         ("arma2", [["west", "east"]]))
        self.assertEqual([entity["kind"] for entity in self.mission["entities"]],
                         ["character", "vehicle", "empty_vehicle", "prop"])
        self.assertEqual((found["0"]["rides"], found["0"]["playable"]), ("1", True))
        self.assertEqual(found["group-0"], {
            "id": "group-0", "side": "independent", "leader": "1", "traits": ["waits_for_trigger"],
            "route": {"speed": 12, "points": [[1, 3, 2]]}})
