"""Each symptom raises its finding, its mended twin raises none, and each proposed cure works."""

import copy
import json
import re

import support

REPLAY_RULES = {"frozen-in-view", "visible-change", "visible-teleport", "pop-in", "flicker",
                "never-sleeps", "over-budget", "wrong-machine", "event-ignored"}
HEADED = "time,x,y,heading\n"
STAND = HEADED + "0,0,0,0\n30,0,0,0\n"
APPROACH = HEADED + "0,0,0,0\n100,0,550,0\n"
PACE = "time,x,y\n" + "".join(f"{2 * i},0,{90 + 20 * (i % 2)}\n" for i in range(9))
SETTING = re.compile(r"([a-z_.]+) to (true|false|[\d.]+\d|\d)(?: on (.*))?")


def merged(base, **changes):
    """A copy with keys replaced; `a__b=1` sets base["a"]["b"] and `entities__0__x` a list's."""
    result = copy.deepcopy(base)
    for path, value in changes.items():
        *parents, last = path.split("__")
        node = result
        for key in parents:
            node = node[int(key)] if isinstance(node, list) else node.setdefault(key, {})
        node[last] = value
    return result


def guard(name="guard", y=600, **keys):
    return {"id": name, "dynamic": True, "position": [0, y], **keys}


def command(name, machine, time=5, **keys):
    return {"time": time, "type": "command", "name": name, "machine": machine, **keys}


def town(home, shop):
    return {"clock": {"start": "07:59", "scale": 6},
            "locations": [{"id": "home", "position": home}, {"id": "shop", "position": shop}],
            "schedules": [{"id": "day", "blocks": [
                {"from": "20:00", "to": "08:00", "location": "home", "activity": "sleep"},
                {"from": "08:00", "to": "20:00", "location": "shop", "activity": "sell"}]}],
            "entities": [{"id": "anna", "schedule": "day", "location": "home"}]}


def road(count=10, **keys):
    return [{"id": f"barn{i}", "kind": "prop", "size": 2, "memory": 1000000,
             "position": [5, 400 + 20 * i], **keys} for i in range(count)]


class Replay(support.TestCase):
    def report(self, mission, path, *options):
        self.write("mission.json",
                   json.dumps({"lodlint": 1, "frame_rate": 10, **mission}, indent=1))
        self.write("path.csv", path)
        return self.lodlint_json("simulate", "mission.json", "--path", "path.csv", *options)

    def findings(self, mission, path, *options):
        document = self.report(mission, path, "--report", "summary", *options)
        self.assertIn("summary", document, document["findings"])
        return [finding for finding in document["findings"] if finding["rule"] in REPLAY_RULES]

    def only(self, rule, mission, path):
        found = [finding for finding in self.findings(mission, path) if finding["rule"] == rule]
        self.assertEqual(len(found), 1, found)
        return found[0]

    def assert_quiet(self, mission, path):
        self.assertEqual(self.findings(mission, path), [])

    def cured(self, rule, mission, path):
        """The rule's one finding, after the cure that its help spells out is seen to work."""
        finding = self.only(rule, mission, path)
        advice = re.match(r"(?:Set|If nothing else will do, set) (.*?): replayed", finding["help"])
        self.assertIsNotNone(advice, finding["help"])
        settings = SETTING.findall(advice.group(1))
        mended, options = copy.deepcopy(mission), []
        for key, value, names in settings:
            options += [] if names else ["--set", f"{key}={value}"]
            for entity in mended["entities"]:
                if {entity["id"], f"all of group {entity.get('group')}"} & set(names.split(", ")):
                    entity[key] = json.loads(value)
        self.assertNotIn(rule, [left["rule"] for left in self.findings(mended, path, *options)])
        if "fix" in finding:
            fix = finding["fix"]
            self.assertEqual([(fix["key"], fix["value"], fix["entity"] or "")],
                             [(key, float(value), names) for key, value, names in settings])
        return finding


class Seeing(Replay):
    SHORT = {"activation": {"distances": {"character": 100}},
             "entities": [guard(), guard("mate", 610)]}

    def test_ai_stands_frozen_in_sight(self):
        finding = self.cured("frozen-in-view", self.SHORT, APPROACH)
        self.assertEqual((finding["count"], finding["members"]), (2, ["guard", "mate"]))
        self.assertEqual((finding["fix"]["key"], finding["fix"]["value"]),
                         ("activation.distances.character", 300))
        # 1.8 m is six pixels across at 288 m, which a walk at 5.5 m/s reaches after 56.7 s.
        self.assertEqual((finding["time"], finding["frame"]), (56.8, 568))
        self.assertIn("upper bound", finding["help"])
        lines = (self.dir / "mission.json").read_text().splitlines()
        self.assertIn('"character": 100', lines[finding["line"] - 1])
        self.assert_quiet(merged(self.SHORT, activation__distances__character=300), APPROACH)

    def test_ai_wakes_in_sight(self):
        self.assertEqual(self.cured("visible-change", self.SHORT, APPROACH)["count"], 2)

    def test_what_is_behind_the_player_is_not_seen(self):
        self.assert_quiet(self.SHORT, HEADED + "0,0,0,180\n100,0,550,180\n")

    def test_without_a_heading_every_direction_counts(self):
        self.cured("frozen-in-view", self.SHORT, "time,x,y\n0,0,1200\n100,0,650\n")

    def test_the_cure_allows_for_optics_shape_and_a_small_multiplier(self):
        zoomed = "time,x,y,heading,zoom\n0,0,-600,0,3\n100,0,550,0,3\n"
        walker = guard(route={"points": [[0, 700], [0, 600]], "loop": True})
        for change in ({}, {"activation__shape": "square"}, {"activation__moving_multiplier": 0.5}):
            for rule in ("frozen-in-view", "visible-change"):
                self.cured(rule, merged(self.SHORT, entities=[walker], **change), zoomed)

    def test_a_wake_at_the_edge_of_view_needs_the_limit_lifted(self):
        mission = {"view": {"distance": 200}, "entities": [guard()]}
        finding = self.cured("visible-change", mission, APPROACH)
        self.assertIn("activation.limit_to_view to false", finding["help"])

    def test_a_player_who_wakes_nothing_is_the_cause(self):
        mission = {"entities": [guard(), {"id": "player", "position": [0, 0], "can_wake": False}]}
        self.assertIn("can_wake to true on player",
                      self.cured("frozen-in-view", mission, APPROACH)["help"])

    def test_a_parked_vehicle_may_be_frozen_but_not_one_with_a_route(self):
        parked = {"entities": [guard("truck", 700, kind="vehicle")]}
        self.assert_quiet(parked, STAND)
        driving = merged(parked, entities__0__route={"points": [[50, 700], [0, 700]], "loop": True})
        self.assertEqual(self.cured("frozen-in-view", driving, STAND)["fix"]["value"], 850)

    def test_an_npc_appears_on_screen(self):
        finding = self.cured("visible-teleport", town([0, -400], [0, 20]), STAND)
        self.assertIn("0 departures, 1 arrival", finding["message"])
        self.assertEqual(finding["time"], 10)
        self.assert_quiet(town([0, -400], [0, -20]), STAND)

    def test_an_npc_vanishes_on_screen(self):
        finding = self.cured("visible-teleport", town([0, 150], [0, -900]), STAND)
        self.assertIn("1 departure, 0 arrivals", finding["message"])


class Jumps(Replay):
    LINE = {"entities": [guard("between", 2000), guard("there", 4100)]}

    def woken(self, path):
        rows = self.report(self.LINE, path, "--report", "events")["rows"]
        return [(row["entity"], row["time"]) for row in rows if row["to"] == "active"]

    def test_a_plain_sample_sweeps_the_line(self):
        self.assertEqual([name for name, _ in self.woken("time,x,y\n0,0,0\n10,0,4000\n")],
                         ["between", "there"])

    def test_a_cut_wakes_only_where_it_lands_and_nobody_sees_it(self):
        path = "time,x,y,cut\n0,0,0,0\n10,0,4000,1\n12,0,4000,0\n"
        self.assertEqual(self.woken(path), [("there", 10)])
        self.assert_quiet(self.LINE, path)

    def test_an_absent_player_wakes_nothing(self):
        path = "time,x,y,present\n0,0,0,1\n1,0,0,0\n10,0,4000,1\n12,0,4000,1\n"
        self.assertEqual(self.woken(path), [("there", 10)])
        self.assert_quiet(self.LINE, path)


class Streaming(Replay):
    DRIVE = HEADED + "0,0,0,0\n10,0,500,0\n"

    def resident(self, mission):
        return [row["resident_bytes"] for row in self.report(mission, self.DRIVE)["rows"]]

    def test_low_detail_pops_in(self):
        finding = self.cured("pop-in", {"streaming": {"detail": 0.3}, "entities": road()},
                             self.DRIVE)
        self.assertEqual((finding["count"], finding["fix"]["value"]), (10, 1))
        self.assert_quiet({"entities": road()}, self.DRIVE)

    def test_hidden_too_near(self):
        finding = self.cured("pop-in", {"entities": road(1, hide_distance=100)}, self.DRIVE)
        self.assertEqual(finding["fix"], {"key": "hide_distance", "value": 320, "entity": "barn0"})
        self.cured("pop-in", {"entities": road(3, hide_distance=100)}, self.DRIVE)

    def test_a_camera_outruns_the_disk(self):
        mission = {"streaming": {"load_rate": 500000}, "entities": road()}
        self.assertEqual(self.cured("pop-in", mission, self.DRIVE)["fix"]["key"],
                         "streaming.load_rate")
        resident = self.resident(mission)
        loads = [i for i in range(1, len(resident)) if resident[i] > resident[i - 1]]
        self.assertEqual([b - a for a, b in zip(loads, loads[1:])], [20, 20, 20])

    def test_a_shared_asset_counts_once(self):
        self.assertEqual(max(self.resident({"entities": road()})), 10000000)
        self.assertEqual(max(self.resident({"entities": road(asset="barn")})), 1000000)

    def test_a_memory_cap_cannot_be_kept(self):
        mission = {"streaming": {"memory_budget": "4 MiB"}, "entities": road()}
        finding = self.cured("over-budget", mission, self.DRIVE)
        self.assertIn("resident memory", finding["message"])
        self.assertIn("barn0", finding["message"])
        self.assert_quiet(merged(mission, entities=road(asset="barn")), self.DRIVE)


class Flicker(Replay):
    SITES = {"groups": [{"id": f"site{i}", "side": "east", "dynamic": True} for i in range(4)],
             "entities": [{"id": f"man{i}-{j}", "group": f"site{i}",
                           "position": [3000 * i, 2000 + j]}
                          for i in range(4) for j in range(5)]}
    JET = {"id": "jet", "kind": "vehicle", "side": "west", "position": [-2000, 2000],
           "route": {"speed": 200, "points": [[12000, 2000]]}}

    def test_pacing_across_the_edge(self):
        finding = self.cured("flicker", {"entities": [guard()]}, PACE)
        self.assertEqual(finding["count"], 8)
        self.assertIn("the player", finding["message"])

    def test_a_cure_that_was_not_replayed_says_so(self):
        crowd = [{"id": f"rock{i}", "kind": "prop", "position": [i, 0]} for i in range(2000)]
        finding = self.only("flicker", {"entities": [guard()] + crowd}, PACE + "20000,0,0\n")
        self.assertIn("not replayed", finding["help"])
        self.assertNotIn("fix", finding)

    def test_an_npc_at_the_edge_of_its_lod(self):
        finding = self.cured("flicker", town([0, 200], [0, 200]), PACE)
        self.assertIn("schedule_lod.hysteresis to true", finding["help"])

    def test_driving_past_and_coming_back_is_not_flicker(self):
        crate = {"entities": [guard("crate", 40, kind="prop"), guard(y=495)]}
        self.assert_quiet(crate, "time,x,y\n0,-100,0\n5,100,0\n10,-100,0\n")

    def test_an_aircraft_wakes_every_site_it_crosses(self):
        mission = merged(self.SITES, entities=self.SITES["entities"] + [self.JET], budget__active=3)
        path = HEADED + "0,0,0,180\n70,0,0,180\n"
        flicker = self.cured("flicker", mission, path)
        self.assertEqual((flicker["count"], flicker["members"]),
                         (4, [f"site{i}" for i in range(4)]))
        self.assertRegex(flicker["message"], "^jet ")
        self.assertIn("group site0 with 5, woken by jet",
                      self.cured("over-budget", mission, path)["message"])
        self.assert_quiet(merged(mission, entities__20__can_wake=False), path)

    def test_a_flying_player_is_named(self):
        mission = merged(self.SITES, entities=self.SITES["entities"] + [
            {"id": "pilot", "playable": True, "position": [0, 0]}])
        path = "time,player,x,y,heading\n0,pilot,-2000,1600,180\n70,pilot,12000,1600,180\n"
        self.assertRegex(self.cured("flicker", mission, path)["message"], "^player pilot ")


class Sleep(Replay):
    def test_a_camera_holds_units_awake(self):
        mission = {"entities": [guard(y=5000), guard("mate", 5010),
                                {"id": "zeus", "playable": True, "position": [0, 0]}]}
        path = "time,player,x,y\n0,anna,0,0\n0,zeus,0,4600\n30,anna,0,0\n30,zeus,0,4600\n"
        finding = self.cured("never-sleeps", mission, path)
        self.assertEqual(finding["members"], ["guard", "mate"])
        self.assertIn("by player zeus", finding["message"])
        self.assert_quiet(merged(mission, entities__2__can_wake=False), path)

    def test_enemies_hold_each_other_awake(self):
        mission = {"entities": [guard("red", 5000, side="east"), guard("blue", 5400, side="west")]}
        self.assertIn("blue", self.cured("never-sleeps", mission, STAND)["message"])
        self.assert_quiet(merged(mission, entities__1__position=[0, 5600]), STAND)

    def test_a_whole_group_is_named_as_one(self):
        mission = {"groups": [{"id": "post", "side": "west"}], "entities": [
            guard("red", 5000, side="east"),
            *({"id": f"man{i}", "group": "post", "position": [i, 5400]} for i in range(3))]}
        self.assertIn("on all of group post:", self.cured("never-sleeps", mission, STAND)["help"])

    def test_one_frame_says_nothing(self):
        self.assert_quiet({"entities": [guard(y=100)]}, HEADED + "0,0,0,0\n")


class Budgets(Replay):
    CAMP = {"groups": [{"id": "camp", "dynamic": True}],
            "entities": [{"id": f"man{i}", "group": "camp", "position": [i, -450]}
                         for i in range(4)]
            + [{"id": "sentry", "position": [0, 50]}]}
    VISIT = HEADED + "0,0,100,0\n10,0,0,0\n20,0,100,0\n"

    def test_each_budget_names_frames_contributors_and_waker(self):
        for key, limit, share in (("active", 4, "4"), ("thinks", 4, "4"),
                                  ("cost_us", 249, "200 us")):
            finding = self.cured("over-budget", merged(self.CAMP, budget={key: limit}), self.VISIT)
            self.assertEqual((finding["count"], finding["frame"]), (101, 50))
            self.assertIn("(50 to 150)", finding["message"])
            self.assertIn(f"group camp with {share}, woken by the player; sentry",
                          finding["message"])
            self.assertEqual(finding["fix"]["key"], "activation.distances.character")

    def test_a_cure_names_what_it_costs(self):
        mission = {"budget": {"active": 0}, "entities": [guard(y=250)]}
        self.assertIn("but frozen-in-view appears",
                      self.cured("over-budget", mission, STAND)["help"])
        mission["entities"].append(guard("mate", 280, kind="character", size=4))
        mission["activation"] = {"distances": {"character": 260}}
        self.assertIn("but frozen-in-view gets worse",
                      self.cured("over-budget", mission, STAND)["help"])

    def test_a_budget_that_is_just_met_is_kept(self):
        self.assert_quiet(merged(self.CAMP, budget={"active": 5, "cost_us": 250}), self.VISIT)

    def test_with_nothing_to_tune_the_budget_is_the_last_resort(self):
        mission = merged(self.CAMP, groups__0__dynamic=False, budget__active=2)
        finding = self.cured("over-budget", mission, self.VISIT)
        self.assertEqual((finding["fix"]["key"], finding["fix"]["value"]), ("budget.active", 5))


class Machines(Replay):
    BASE = {"machines": ["hc1"], "groups": [{"id": "garrison"}],
            "entities": [{"id": "ivan", "group": "garrison", "position": [0, 50]},
                         {"id": "oleg", "group": "garrison", "position": [5, 50]}]}
    MOVE = {"time": 10, "type": "set_owner", "group": "garrison", "machine": "hc1"}

    def story(self, *events, **keys):
        return merged(self.BASE, events=list(events), **keys), STAND

    def test_orders_run_on_the_wrong_machine(self):
        orders = [command("doMove", "server", 15, entity=name) for name in ("ivan", "oleg")]
        finding = self.only("wrong-machine", *self.story(self.MOVE, *orders))
        self.assertEqual((finding["count"], finding["members"], finding["time"]),
                         (2, ["ivan", "oleg"], 15))
        self.assertIn("machine: hc1", finding["help"])
        self.assert_quiet(*self.story(self.MOVE, command("DOMOVE", "hc1", 15, entity="ivan")))

    def test_running_it_everywhere_reaches_the_owner(self):
        self.assert_quiet(*self.story(*[command("doMove", machine, entity="ivan")
                                        for machine in ("player", "server", "hc1")]))

    def test_a_garrison_leaves_its_post_after_a_transfer(self):
        hold = command("disableAI", "server", entity="ivan")
        finding = self.only("wrong-machine", *self.story(hold, self.MOVE))
        self.assertIn("is lost when the owner changes to hc1: at 10 s", finding["message"])
        self.assert_quiet(*self.story(hold, self.MOVE,
                                      command("disableAI", "hc1", 11, entity="ivan")))
        self.assert_quiet(*self.story(hold, command("enableAI", "server", 6, entity="ivan"),
                                      self.MOVE))
        self.only("wrong-machine",
                  *self.story(hold, self.MOVE, command("disableAI", "hc1", 25, entity="ivan")))

    def test_a_transfer_on_the_first_frame_loses_state_too(self):
        self.only("wrong-machine", *self.story(command("allowDamage", "server", 0, entity="ivan"),
                                               {**self.MOVE, "time": 0}))

    def test_an_effect_stays_local(self):
        hide = [command("hideObject", machine, entity="ivan") for machine in ("server", "player")]
        self.assertIn("hideObjectGlobal", self.only("wrong-machine", *self.story(hide[0]))["help"])
        self.assert_quiet(*self.story(*hide))
        self.assert_quiet(*self.story(hide[1], host="player"))

    def test_fog_differs_by_game(self):
        self.assertIn("only on the server",
                      self.only("wrong-machine",
                                *self.story(command("setFog", "player")))["message"])
        self.assert_quiet(*self.story(command("setFog", "server")))
        self.assertIn("only there", self.only(
            "wrong-machine", *self.story(command("setFog", "server"), game="ofp"))["message"])

    def test_a_hint_needs_a_screen_and_unknown_commands_pass(self):
        self.only("wrong-machine", *self.story(command("hint", "server")))
        self.assert_quiet(*self.story(command("hint", "player"), command("ourOwn", "hc1")))

    def test_events_for_the_dead_are_one_finding(self):
        events = [{"time": time, "type": kind, "entity": "ivan"}
                  for time, kind in ((1, "die"), (2, "disable"), (3, "enable"))]
        finding = self.only("event-ignored", *self.story(*events))
        self.assertEqual((finding["count"], finding["entity"], finding["time"]), (2, "ivan", 2))

    def test_getting_into_a_rider_is_impossible(self):
        trucks = [{"id": name, "kind": "empty_vehicle", "position": [0, 9]}
                  for name in ("car", "ferry")]
        mission, path = self.story({"time": 1, "type": "get_in", "entity": "ivan",
                                    "vehicle": "car"},
                                   {"time": 2, "type": "get_in", "entity": "car",
                                    "vehicle": "ferry"},
                                   entities=self.BASE["entities"] + trucks)
        self.assertIn("car cannot do that", self.only("event-ignored", mission, path)["message"])


class WithoutAReplay(Replay):
    """The symptoms that need no recording."""

    def assert_twins(self, rules, wrong, right):
        for mission, wanted in ((wrong, rules), (right, set())):
            self.write("mission.json", json.dumps({"lodlint": 1, **mission}))
            found = self.lodlint_json("check", "mission.json")["findings"]
            self.assertEqual({finding["rule"] for finding in found}, wanted)

    def test_a_flagged_helicopter_never_leaves(self):
        flight = {"groups": [{"id": "lift", "dynamic": True,
                              "route": {"speed": 50, "points": [[5000, 0]]}}],
                  "activation": {"distances": {"vehicle": 850}, "moving_multiplier": 1},
                  "entities": [{"id": "heli", "kind": "vehicle", "group": "lift",
                                "position": [0, 0]}]}
        self.assert_twins({"route-can-freeze"}, flight, merged(flight, groups__0__dynamic=False))

    def test_travellers_stop_out_of_range(self):
        pilgrim = {"entities": [guard("pilgrim", 0, route={"points": [[3000, 0]]})]}
        self.assert_twins({"route-can-freeze"}, pilgrim,
                          merged(pilgrim, entities__0__dynamic=False))

    def test_one_period_twice_and_another_not_at_all(self):
        right = town([0, 0], [9, 0])
        wrong = merged(right, schedules__0__blocks__1__from="20:00",
                       schedules__0__blocks__1__to="08:00")
        self.assert_twins({"schedule-overlap", "schedule-gap"}, wrong, right)

    def test_a_mistyped_waypoint(self):
        right = town([0, 0], [9, 0])
        self.assert_twins({"unknown-location"},
                          merged(right, schedules__0__blocks__1__location="shpo"), right)

    def test_a_waypoint_is_cut_off(self):
        base = town([0, 0], [9, 0])
        base["locations"].append({"id": "well", "position": [5, 5]})
        self.assert_twins({"unreachable-location"}, merged(base, links=[["home", "well"]]),
                          merged(base, links=[["home", "well"], ["well", "shop"]]))
