"""What tune proposes is the best known, harms nothing, and does what it says."""

import re

import support
from advice_missions import AdviceCase, mission, squad

NOTICED = ("frozen-in-view", "visible-change", "visible-teleport", "pop-in")
LOOP = {"loop": True, "speed": 8, "points": [[5000, 200], [5000, 0]]}
TRUCK = {"id": "truck", "kind": "vehicle", "group": "patrol", "position": [5000, 0]}
CLOSE = ("--range", 100)
WALK = "time,x,y,heading\n0,0,0,90\n100,2000,0,90\n"


class TuneCase(AdviceCase):
    def tune(self, document, *arguments):
        report = self.report("tune", self.save(document), *arguments)
        return (
            {change["key"]: change["to"] for change in report["settings"]},
            [flag["id"] for flag in report["flags"]],
            report,
        )

    def replay(self, *arguments):
        report = self.lodlint_json("simulate", *arguments, "--report", "summary")
        seen = {
            (finding["rule"], member)
            for finding in report["findings"]
            if finding["rule"] in NOTICED
            for member in finding["members"]
        }
        return report["summary"]["cost_us"]["mean"], seen


class Activation(TuneCase):
    def test_no_step_of_the_editor_is_cheaper_and_unseen(self):
        world = mission(squad("a", 1500), squad("b", 3000))
        settings, flags, report = self.tune(world, *CLOSE)
        self.assertEqual((settings, flags), ({"activation.distances.character": 300}, ["a", "b"]))
        self.lodlint("tune", "mission.json", *CLOSE, "-o", "tuned.yaml", expect=0)
        unseen = {}
        for distance in range(50, 601, 50):
            cost, seen = self.replay(
                "mission.json",
                "--tour",
                "--with",
                "tuned.yaml",
                "--set",
                f"activation.distances.character={distance}",
            )
            unseen.update({} if seen else {distance: cost})
        self.assertEqual(min(unseen, key=unseen.get), 300)
        self.assertAlmostEqual(unseen[300], report["after"]["mean"]["cost_us"], delta=0.002)

    def test_zoom_comes_from_the_option_the_mission_or_the_recording(self):
        world = mission(squad("a", 1500))
        self.write("scope.csv", "time,x,y,heading,zoom\n0,0,0,90,1\n100,2000,0,90,4\n")
        for document, arguments in (
            (world, ["--zoom", 4]),
            ({**world, "view": {"zoom": 4}}, []),
            (world, ["--path", "scope.csv"]),
        ):
            self.assertEqual(
                self.tune(document, *arguments)[0], {"activation.distances.character": 1200}
            )

    def test_what_shows_at_the_view_distance_wakes_beyond_it(self):
        settings, flags, report = self.tune(mission(squad("a", 2900)), "--zoom", 10)
        self.assertEqual(
            settings, {"activation.distances.character": 1650, "activation.limit_to_view": False}
        )
        self.assertEqual((flags, sum(row["after"] for row in report["noticed"])), (["a"], 0))

    def test_a_distance_that_is_too_short_is_raised(self):
        settings, _, report = self.tune(
            mission(squad("a", 1500, dynamic=True), activation={"distances": {"character": 100}})
        )
        self.assertEqual(settings, {"activation.distances.character": 300})
        self.assertEqual(
            report["noticed"][0], {"rule": "frozen-in-view", "before": 4, "after": 0, "new": 0}
        )
        self.assertGreater(report["after"]["mean"]["cost_us"], report["before"]["mean"]["cost_us"])

    def test_a_patrol_is_flagged_only_if_the_longer_distance_pays(self):
        for guns, flagged in ((1, ["patrol"]), (200, [])):
            parked = [
                {"id": f"gun{i}", "kind": "vehicle", "dynamic": True, "position": [2500, i]}
                for i in range(guns)
            ]
            settings, flags, _ = self.tune(
                mission(squad("patrol", 5000, count=0, route=LOOP), entities=[TRUCK, *parked]),
                *CLOSE,
            )
            self.assertEqual(
                (flags, settings["activation.distances.vehicle"]),
                (flagged, 850 if flagged else 300),
            )

    def test_nothing_ineligible_is_flagged(self):
        squads = [
            squad("fine", 2000),
            squad("oneway", 4000, route={"points": [[4000, 900]]}),
            squad("waits", 6000, traits=["waits_for_trigger"]),
            squad("flies", 8000, traits=["aircraft"]),
            squad("mortar", 10000, traits=["artillery"]),
            squad("red", 12000),
            squad("blue", 12100, side="west"),
            squad("slots", 14000),
            squad("asleep", 16000),
            squad("passengers", 0, count=0),
            squad("scripted", 20000),
        ]
        extra = [
            {"id": "slot", "group": "slots", "playable": True, "position": [14000, 0]},
            {"id": "off", "group": "asleep", "simulated": False, "position": [16000, 0]},
            {"id": "heli", "kind": "vehicle", "traits": ["aircraft"], "position": [18000, 0]},
            {"id": "para", "group": "passengers", "rides": "heli"},
        ]
        events = [{"time": 9, "type": "set_dynamic", "group": "scripted", "value": False}]
        _, flags, report = self.tune(mission(*squads, entities=extra, events=events))
        self.assertEqual(flags, ["fine"])
        self.assertCountEqual(
            [part["reason"] for part in report["remaining"]],
            [
                "near",
                "one_way",
                "trigger",
                "aircraft",
                "long_range",
                "enemy",
                "player",
                "disabled",
                "events",
            ],
        )
        self.assertAlmostEqual(
            sum(part["cost_us"] for part in report["remaining"]),
            report["after"]["mean"]["cost_us"],
            delta=0.01,
        )

    def test_flagged_guns_and_one_way_routes_keep_their_reach(self):
        flak = {
            "id": "flak",
            "kind": "vehicle",
            "dynamic": True,
            "traits": ["anti_air"],
            "position": [6000, 0],
        }
        settings, _, report = self.tune(
            mission(
                squad("walk", 3000, dynamic=True, route={"points": [[3000, 1150]]}),
                entities=[flak],
                activation={"distances": {"character": 800, "vehicle": 1500}},
            ),
            *CLOSE,
        )
        self.assertEqual(settings, {"activation.distances.character": 600})
        self.assertNotIn(
            "route-can-freeze", [change["finding"]["rule"] for change in report["finding_changes"]]
        )

    def test_a_group_that_the_replay_shows_waking_is_spared(self):
        self.write(
            "dash.csv", "time,x,y,heading\n0,0,0,90\n20,0,0,90\n20.01,2900,0,90\n30,2900,0,90\n"
        )
        _, flags, report = self.tune(
            mission(squad("seen", 3000), squad("unseen", 6000)), "--path", "dash.csv"
        )
        self.assertEqual((flags, report["remaining"][0]["reason"]), (["unseen"], "seen"))

    def test_a_setting_given_with_set_is_left_alone(self):
        settings, flags, _ = self.tune(
            mission(squad("a", 1500)), "--set", "activation.distances.character=700"
        )
        self.assertEqual((settings, flags), ({}, ["a"]))

    def test_a_tuned_mission_has_nothing_to_gain(self):
        self.save(
            mission(
                squad("a", 1500),
                squad("patrol", 5000, count=1, route=LOOP),
                entities=[TRUCK],
                game="generic",
                think={},
            )
        )
        self.lodlint("tune", "mission.json", "-o", "tuned.yaml", expect=0)
        self.assertIn(
            "Nothing can be gained",
            self.lodlint("tune", "mission.json", "--with", "tuned.yaml", expect=0).stdout,
        )


class Range(TuneCase):
    CHARACTER = "activation.distances.character"

    def world(self, distance, **keys):
        route = {**LOOP, "speed": 1, "points": [[3000, 50], [3000, 0]]}
        return mission(
            squad("a", 3000, dynamic=True, route=route),
            activation={"distances": {"character": distance}},
            **keys,
        )

    def test_without_one_nothing_is_lowered_and_its_saving_is_told(self):
        settings, _, report = self.tune(self.world(1200))
        self.assertEqual(settings, {})
        self.assertEqual([saving["range"] for saving in report["range_savings"]], [800, 500])
        for saving in report["range_savings"]:
            ranged = self.tune(self.world(1200), "--range", saving["range"])[2]
            self.assertEqual(ranged["after"]["mean"]["cost_us"], saving["cost_us"])
            self.assertEqual((ranged["range"], ranged["range_savings"]), (saving["range"], []))
        self.assertIn("With --range 800", self.lodlint("tune", "mission.json").stdout)

    def test_a_distance_goes_to_it_from_either_side(self):
        cases = ((1200, 800, 800), (1200, 810, 850), (400, 800, 800), (820, 810, 820))
        for now, wanted, then in cases:
            settings = self.tune(self.world(now), "--range", wanted)[0]
            self.assertEqual(settings.get(self.CHARACTER, now), then)

    def test_the_view_distance_does_not_cut_it_short(self):
        settings = self.tune(self.world(1200, view={"distance": 600}), "--range", 800)[0]
        self.assertIs(settings["activation.limit_to_view"], False)

    def test_nothing_is_flagged_under_a_shorter_distance_that_is_set(self):
        world = mission(squad("a", 3000))
        self.assertEqual(self.tune(world, "--range", 800, "--set", f"{self.CHARACTER}=500")[1], [])

    def test_enemies_who_fight_stay_in_reach(self):
        world = mission(
            squad("red", 3000, count=1, dynamic=True),
            squad("blue", 3720, count=1, dynamic=True, side="west"),
            squad("far", 9000, dynamic=True),
            activation={"distances": {"character": 1200}},
        )
        self.assertEqual(self.tune(world, "--range", 400)[0], {self.CHARACTER: 750})

    def test_other_games_need_none_and_heed_one(self):
        world = self.world(1200, game="generic")
        self.assertEqual(self.tune(world)[0][self.CHARACTER], 300)
        self.assertEqual(self.tune(world, "--range", 640)[0][self.CHARACTER], 640)


class Widening(TuneCase):
    def test_no_distance_is_raised_for_a_flag_if_the_tour_gets_dearer(self):
        def gun(name, x, y=0, **keys):
            return {"id": name, "kind": "vehicle", "position": [x, y], **keys}

        guns = [gun(f"gun{i}", 600 * (i % 3 + 1), i, dynamic=True) for i in range(10)]
        guns += [gun("tank", 1200, 900), gun("far", 1200, 9000, cost=1)]
        self.assertEqual(self.tune(mission(entities=guns))[:2], ({}, []))
        wider = {"activation": {"distances": {"vehicle": 850}}}
        self.save({**wider, "entities": [{"id": "tank", "dynamic": True}]}, "wider.json")
        for players, is_dearer in (([], False), (["--tour"], True)):
            both = self.report("compare", "mission.json", "--new-with", "wider.json", *players)
            old, new = (both[version]["mean"]["cost_us"] for version in ("old", "new"))
            self.assertEqual(new > old, is_dearer)


class Rates(TuneCase):
    def native(self, *squads, **keys):
        return mission(*squads, **{"game": "generic", "activation": {"enabled": False}, **keys})

    def test_thinking_slows_beyond_sight_and_never_past_30_frames(self):
        own = {"id": "dozy", "position": [50, 0], "think": {"max_frames": 45}}
        settings, _, report = self.tune(
            self.native(squad("a", 2000), entities=[own], think={"max_frames": 40})
        )
        self.assertEqual(
            settings, {"think.min_distance": 300, "think.max_distance": 300, "think.max_frames": 30}
        )
        self.assertEqual(report["own_max_frames_lowered"], ["dozy"])
        self.lodlint("tune", "mission.json", "-o", "tuned.yaml")
        self.lodlint("check", "mission.json", "--with", "tuned.yaml", expect=0)

    def test_thinking_that_shows_is_moved_out(self):
        think = {
            "min_distance": 20,
            "max_distance": 100,
            "max_frames": 30,
            "full_rate_in_view": False,
        }
        self.assertEqual(
            self.tune(self.native(squad("a", 2000), think=think))[0],
            {"think.min_distance": 300, "think.max_distance": 300},
        )

    def town(self, **lod):
        blocks = [{"from": "00:00", "to": "24:00", "location": "shop"}]
        return self.native(
            entities=[{"id": "anna", "schedule": "day", "location": "home"}],
            game="arma3",
            schedule_lod=lod,
            locations=[
                {"id": "home", "position": [2000, 0]},
                {"id": "shop", "position": [2100, 0]},
            ],
            schedules=[{"id": "day", "blocks": blocks}],
        )

    def test_schedule_distances_hide_both_ends_of_a_teleport(self):
        self.assertEqual(self.tune(self.town())[0], {"schedule_lod.simplified_distance": 300})
        self.assertEqual(
            self.tune(self.town(full_distance=900, simplified_distance=1500))[0],
            {"schedule_lod.full_distance": 400, "schedule_lod.simplified_distance": 400},
        )
        self.assertEqual(
            self.tune(self.town(hysteresis=True))[0],
            {"schedule_lod.full_distance": 300, "schedule_lod.simplified_distance": 350},
        )

    def test_streaming_detail_goes_to_one_from_either_side(self):
        self.write("walk.csv", WALK)
        props = [
            {"id": f"p{x}", "kind": "prop", "size": 1, "memory": 1000, "position": [x, 0]}
            for x in (1000, 2300)
        ]
        for detail, popped, resident in ((0.3, 1, 1000), (3, 0, 2000)):
            settings, _, report = self.tune(
                self.native(entities=props, streaming={"detail": detail}), "--path", "walk.csv"
            )
            self.assertEqual(settings, {"streaming.detail": 1})
            self.assertEqual(
                report["noticed"][3], {"rule": "pop-in", "before": popped, "after": 0, "new": 0}
            )
            self.assertEqual(
                (report["before"]["peak_resident_bytes"], report["after"]["peak_resident_bytes"]),
                (resident, 1000),
            )


class Script(TuneCase):
    def test_names_stay_out_of_the_code(self):
        evil = 'x"]; call evil; //\n#include "evil"'
        named, unit, bare = (
            squad("1", 2000, editor={"name": "alpha"}),
            squad("2", 4000),
            squad(evil, 6000, editor={"name": evil}),
        )
        unit[1][2]["editor"] = {"name": "sniper_1"}
        path = self.save(mission(named, unit, bare, name=evil))
        script = self.lodlint("tune", path, *CLOSE, "--format", "sqf", expect=0).stdout
        self.assertNotIn("evil", script)
        flag = "enableDynamicSimulation true;"
        self.assertEqual(
            [line for line in script.splitlines() if re.match(r'["(\[]', line)],
            [
                '"Group" setDynamicSimulationDistance 300; // was 500',
                f'(missionNamespace getVariable ["alpha", grpNull]) {flag} // id 1',
                f'(group (missionNamespace getVariable ["sniper_1", objNull])) {flag} // id 2',
                '[[6000, 0], ""] call _flagAt;',
            ],
        )
        self.lodlint("tune", "mission.json", "-o", "tuned.yaml", expect=0)
        self.assertEqual(self.report("tune", "mission.json", "--with", "tuned.yaml")["flags"], [])


@support.needs_shared
class RealMissions(TuneCase):
    def test_the_overlay_gives_the_promised_cost_and_nothing_new_to_see(self):
        ratios = {}
        for path in sorted((support.CORPUS / "arma").glob("*.sqm")):
            with self.subTest(path.name):
                for change in self.report("tune", path)["settings"]:
                    if change["key"] != "activation.limit_to_view":
                        self.assertGreater(change["to"], change["from"])
                promised = self.report("tune", path, "--range", 500)["after"]["mean"]["cost_us"]
                self.lodlint("tune", path, "--range", 500, "-o", "tuned.yaml", expect=0)
                (before, seen_before), (after, seen_after) = (
                    self.replay(path, "--tour"),
                    self.replay(path, "--tour", "--with", "tuned.yaml"),
                )
                self.assertAlmostEqual(after, promised, delta=0.002)
                self.assertLessEqual(seen_after, seen_before)
                checked = self.report("compare", path, path, "--with", "tuned.yaml")["findings"]
                self.assertNotIn("never-frozen", [finding["rule"] for finding in checked])
                ratios[path.name] = after / before
        self.assertLess(ratios["misfit_fubar.sqm"], 0.8)
