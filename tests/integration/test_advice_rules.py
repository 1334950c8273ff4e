"""The rules that need no recording fire at their thresholds, and stay quiet short of them."""

import arma_files as arma
import support
from advice_missions import AdviceCase, mission, squad

LOOP = {"loop": True, "points": [[3000, 200], [3000, 0]]}


class NeverFrozen(AdviceCase):
    def count(self, *squads, **keys):
        return [
            finding["count"] for finding in self.findings(mission(*squads, **keys), "never-frozen")
        ]

    def test_it_names_the_groups_the_saving_and_the_tick(self):
        world = mission(
            squad("a", 2000, count=12), squad("b", 4000, count=8), squad("close", 900, count=5)
        )
        (finding,) = self.findings(world, "never-frozen")
        self.assertEqual((finding["count"], finding["members"]), (20, ["a", "b"]))
        self.assertIn("1,000 us a frame at the start, 80% of 1,250 us", finding["message"])
        self.assertIn("Composition: State", finding["help"])

    def test_what_may_be_frozen_already_is_a_note_or_nothing(self):
        far = arma.group(1, *(arma.thing(10 + i, at=(5000, i)) for i in range(20)))
        start = arma.group(2, arma.thing(3, isPlayable=1))
        for module, links, script, severities in (
            ("mod_other", [], "", ["warning"]),
            ("mod_other", [], "if (luck) then {g enableDynamicSimulation true};", ["note"]),
            ("mod_cacheSettings", [], "", []),
            ("mod_spawnGroups", [(4, 10)], "", []),
        ):
            logic = {"dataType": "Logic", "type": module, "id": 4}
            eden = arma.eden(far, start, logic, connections=links)
            self.write("m/mission.sqm", arma.as_text(eden))
            self.write("m/init.sqf", script)
            found = self.lodlint_json("check", "m")["findings"]
            self.assertEqual(
                [one["severity"] for one in found if one["rule"] == "never-frozen"], severities
            )

    def test_thresholds(self):
        self.assertEqual(self.count(squad("a", 2000, count=19)), [])
        self.assertEqual(self.count(squad("a", 1000, count=20)), [])
        self.assertEqual(self.count(squad("a", 1001, count=20)), [20])
        self.assertEqual(
            self.count(squad("a", 1400, count=20), activation={"distances": {"character": 750}}), []
        )
        self.assertEqual(self.count(squad("a", 1900, count=20), meters_per_unit=0.5), [])

    def test_a_configuration_moves_them(self):
        self.write(".lodlint.yaml", "rules: {never-frozen: {min_ai: 3}}\n")
        self.assertEqual(self.count(squad("a", 2000)), [4])

    def test_it_is_off_where_flags_do_nothing_or_no_start_is_known(self):
        for keys in (
            {"game": "arma2"},
            {"game": "ofp"},
            {"game": "darkmod"},
            {"activation": {"enabled": False}},
        ):
            self.assertEqual(self.count(squad("a", 2000, count=20), **keys), [], keys)
        world = mission(squad("a", 2000, count=20))
        self.assertEqual(
            self.findings({**world, "entities": world["entities"][1:]}, "never-frozen"), []
        )

    def test_only_harmless_routes_are_eligible(self):
        for route, expected in (
            (LOOP, [20]),
            ({"points": [[3002, 0]]}, [20]),
            ({"points": [[3100, 0]]}, []),
        ):
            self.assertEqual(self.count(squad("a", 3000, count=20, route=route)), expected)


class Waking(AdviceCase):
    def test_wakes_together_needs_nine_in_ten_of_twenty(self):
        for west, east, rest, expected in ((9, 9, 2, [18]), (9, 8, 3, []), (10, 9, 0, [])):
            world = mission(
                squad("w", 3000, count=west, dynamic=True),
                squad("e", 3990, count=east, dynamic=True),
                squad("r", 9000, count=rest, dynamic=True),
            )
            self.assertEqual(
                [finding["count"] for finding in self.findings(world, "wakes-together")], expected
            )

    def test_enemies_that_hold_each_other_awake_are_one_note(self):
        world = mission(
            squad("red", 3000, count=10, dynamic=True),
            squad("blue", 3400, count=10, side="west", dynamic=True),
        )
        (finding,) = self.findings(world, "awake-from-start")
        self.assertEqual(finding["members"], ["red", "blue"])
        self.assertIn("frozen_units_wake", finding["help"])
        self.assertEqual(self.findings(world, "wakes-together"), [])
        self.assertEqual(
            self.findings(world, "awake-from-start", "--set", "activation.frozen_units_wake=false"),
            [],
        )

    def test_waking_spreads_from_what_is_awake(self):
        world = mission(
            squad("a", 3000, side="west"),
            squad("b", 3400, dynamic=True),
            squad("c", 3800, side="west", dynamic=True),
            squad("d", 4400, dynamic=True),
            activation={"frozen_units_wake": False},
        )
        self.assertEqual(self.findings(world, "awake-from-start")[0]["members"], ["b", "c"])

    def test_each_budget_is_held_at_the_worst_place(self):
        for key, load in (("cost_us", 200), ("active", 4), ("thinks", 4)):
            for budget, expected in ((load, 0), (load - 1, 1)):
                self.assertEqual(
                    len(
                        self.findings(
                            mission(squad("a", 3000, dynamic=True), budget={key: budget}),
                            "over-budget",
                        )
                    ),
                    expected,
                )


class Sight(AdviceCase):
    def test_characters_freeze_in_view_below_288_m(self):
        for distance, view, expected in (
            (287, {}, [4]),
            (288, {}, []),
            (200, {"fog": 150}, []),
            (200, {"test": "none"}, []),
        ):
            world = mission(
                squad("a", 3000, dynamic=True),
                activation={"distances": {"character": distance}},
                view=view,
            )
            found = self.findings(world, "frozen-in-view")
            self.assertEqual([finding["count"] for finding in found], expected)
            self.assertEqual([finding["fix"]["value"] for finding in found], [300] * len(expected))

    def test_a_vehicle_does_only_with_a_route_and_no_wider_escort(self):
        truck = {"id": "truck", "kind": "vehicle", "group": "a", "position": [3000, 0]}
        for keys, escort, expected in (
            ({}, 0, 0),
            ({"route": LOOP}, 0, 1),
            ({"route": LOOP}, 1, 0),
        ):
            world = mission(
                squad("a", 3000, count=escort, dynamic=True, **keys),
                entities=[truck],
                activation={"distances": {"character": 900}},
            )
            self.assertEqual(len(self.findings(world, "frozen-in-view")), expected)

    def test_optics_of_the_mission_or_a_recording(self):
        world = mission(squad("a", 3000, dynamic=True))
        self.assertEqual(self.findings(world, "optics-range", "--set", "view.zoom=1.7"), [])
        (finding,) = self.findings(world, "optics-range", "--set", "view.zoom=2")
        self.assertIn("characters out to 576 m, while they wake at 500 m", finding["message"])
        self.write("scope.csv", "time,x,y,zoom\n0,0,0,1\n1,0,0,2\n")
        self.assertIn(
            "optics-range",
            [
                one["rule"]
                for one in self.lodlint_json("simulate", "mission.json", "--path", "scope.csv")[
                    "findings"
                ]
            ],
        )


class Notes(AdviceCase):
    def test_a_players_group_is_no_cause_for_any(self):
        extra = [
            {"id": "slot", "group": "a", "playable": True, "position": [0, 0]},
            {
                "id": "flak",
                "kind": "vehicle",
                "group": "a",
                "traits": ["anti_air"],
                "position": [9000, 0],
            },
        ]
        for entities, expected in (
            (extra, []),
            (extra[1:], ["flagged-long-range", "group-spread"]),
        ):
            found = self.lodlint_json(
                "check", self.save(mission(squad("a", 3000, dynamic=True), entities=entities))
            )["findings"]
            self.assertEqual(
                sorted(one["rule"] for one in found if one["rule"] != "flag-ignored"), expected
            )

    def test_an_eden_vehicle_flagged_without_its_crew(self):
        tank = [
            {"id": "tank", "kind": "vehicle", "group": "a", "dynamic": True, "position": [3000, 0]},
            {"id": "driver", "group": "a", "rides": "tank", "seat": "driver"},
        ]
        for dynamic, expected in ((False, [["tank"]]), (True, [])):
            found = self.findings(
                mission(squad("a", 3000, count=0, dynamic=dynamic), entities=tank),
                "crew-not-flagged",
            )
            self.assertEqual([finding["members"] for finding in found], expected)


@support.needs_shared
class RealMissions(AdviceCase):
    def test_none_gets_more_than_ten_findings_and_the_warned_places_are_real(self):
        warned = 0
        for path in sorted((support.CORPUS / "arma").glob("*.sqm")):
            found = self.lodlint_json("check", path, expect=0)["findings"]
            self.assertLessEqual(len(found), 10, path.name)
            for finding in (one for one in found if one["rule"] == "wakes-together"):
                rows = self.lodlint_json(
                    "simulate",
                    path,
                    "--at",
                    ",".join(map(str, finding["position"])),
                    "--report",
                    "entities",
                )["rows"]
                awake = [
                    row
                    for row in rows
                    if row["thinks"] and (row["group"] or row["entity"]) in finding["members"]
                ]
                self.assertEqual(len(awake), finding["count"], path.name)
                warned += 1
        self.assertGreater(warned, 0)
