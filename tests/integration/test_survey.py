"""The survey agrees with the simulator, and finds the worst places."""

import itertools
import random

import support
from advice_missions import AdviceCase, banded_world, mission, squad, still_world

# Every think interval of still_world divides this many frames.
WINDOW = 60


def where(row):
    return f"{row['x']},{row['y']},{row['z']}"


class Agreement(AdviceCase):
    def replayed(self, *arguments):
        rows = self.lodlint_json("simulate", *arguments, "--report", "frames")["rows"][-WINDOW:]
        self.assertEqual(len(rows), WINDOW)
        return {key: sum(row[key] for row in rows) / WINDOW
                for key in ("active", "thinks", "cost_us", "ai", "ai_active")}

    def assert_same(self, load, replayed):
        for key, value in replayed.items():
            self.assertAlmostEqual(load[key], value, delta=0.002, msg=key)

    def assert_steady(self, load, *arguments):
        self.assert_same(load, self.replayed(*arguments))

    def test_places_of_random_missions(self):
        self.assert_places_agree(still_world, range(80))

    def test_places_under_policies_and_triggers(self):
        self.assert_places_agree(banded_world, range(300, 380))

    def assert_places_agree(self, make_world, seeds):
        for seed in seeds:
            world = make_world(seed)
            rows = self.report("survey", self.save(world), "--step", 350)["rows"]
            loads = {row["cost_us"]: row for row in rows}
            for row in random.Random(seed).sample(list(loads.values()), min(4, len(loads))):
                with self.subTest(seed=seed, at=where(row)):
                    replays = [self.replayed(name, "--at", where(row), "--duration", 2)
                               for name in self.moments(world, row["clock"])]
                    self.assert_same(row, max(replays, key=lambda load: load["cost_us"]))

    def assert_party(self, load, world, clock, places):
        lines = [f"{time},p{i},{x},{y},{z}" for time in (0, 2)
                 for i, (x, y, z) in enumerate(places)]
        self.write("party.csv", "\n".join(["time,player,x,y,z", *lines]) + "\n")
        replays = [self.replayed(name, "--path", "party.csv")
                   for name in self.moments(world, clock)]
        self.assert_same(load, min(replays, key=lambda one: abs(one["cost_us"] - load["cost_us"])))

    def test_players_who_split_up(self):
        for seed in range(100, 112):
            world = still_world(seed, played=False)
            world["events"] = [one for one in world.get("events", []) if "player" not in str(one)]
            if seed % 2:
                for item in (*world["groups"], *world["entities"], *world.get("archetypes", [])):
                    item.pop("policy", None)
                    item.pop("anchor", None)
                world.pop("policies", None)
            report = self.report("survey", self.save(world), "--step", 350, "--players", 3)
            party = report["summary"]["party"]
            rows = list({row["cost_us"]: row for row in report["rows"]}.values())
            with self.subTest(seed=seed):
                self.assert_party(party["load"], world, party["clock"], party["places"])
                for row in random.Random(seed).sample(rows, min(3, len(rows))):
                    self.assert_party(row, world, party["clock"],
                                      [*party["places"][:2], (row["x"], row["y"], row["z"])])

    def test_an_entity_named_like_the_standing_player_is_played(self):
        for can_wake in (True, False):
            player = {
                "id": "player",
                "group": "own",
                "playable": True,
                "position": [0, 0],
                "can_wake": can_wake,
            }
            name = self.save(
                mission(
                    squad("own", 4000, dynamic=True),
                    squad("far", 2000, dynamic=True),
                    entities=[player],
                )
            )
            for row in self.report("survey", name, "--step", 2000)["rows"][:7]:
                self.assert_steady(row, name, "--at", where(row), "--duration", 2)

    @support.needs_shared
    def test_the_first_frame_at_the_worst_spots_of_real_missions(self):
        for path in sorted((support.CORPUS / "arma").glob("*.sqm")):
            for spot in self.report("survey", path, "--step", 2000)["summary"]["spots"][:2]:
                at = ",".join(map(str, spot["places"][0]))
                (row,) = self.lodlint_json("simulate", path, "--at", at)["rows"]
                self.assertEqual({key: row[key] for key in spot["load"]}, spot["load"], path.name)


class WorstPlace(AdviceCase):
    def test_a_sliver_between_two_groups_is_found_on_a_large_map(self):
        world = mission(
            squad("a", 20017, 333, 1, dynamic=True),
            squad("b", 21015, 333, 1, dynamic=True),
            budget={"cost_us": 99},
        )
        spot = self.report("survey", self.save(world), expect=1)["summary"]["spots"][0]
        self.assertEqual(spot["load"]["cost_us"], 100)
        self.assertEqual([part["id"] for part in spot["awake"]], ["a", "b"])
        (finding,) = self.findings(world, "over-budget")
        self.assertIn("has 100 us", finding["message"])
        self.assertEqual(self.findings({**world, "budget": {"cost_us": 100}}, "over-budget"), [])

    def test_the_search_is_never_beaten_by_a_fine_grid(self):
        for seed in range(200, 215):
            world = still_world(seed)
            world.update(metric="ground", view={"distance": 1600}, budget={"active": 1000})
            rows = self.lodlint_json("survey", self.save(world), "--step", 40)["rows"]
            self.assertEqual(
                max(row["active"] for row in rows if row["place"] == "peak"),
                max(row["active"] for row in rows),
                seed,
            )

    def test_spots_are_distinct_and_heaviest_first(self):
        world = mission(
            squad("small", 3000, count=2, dynamic=True),
            squad("large", 6000, count=9, dynamic=True),
            squad("middle", 9000, count=5, dynamic=True),
            squad("always", 12000, count=1),
        )
        summary = self.report("survey", self.save(world))["summary"]
        self.assertEqual([spot["load"]["active"] for spot in summary["spots"]], [10, 6, 3])
        self.assertEqual(
            [summary[key]["active"] for key in ("far", "start", "max", "unoptimized")],
            [1, 1, 10, 17],
        )

    def test_a_party_takes_the_heaviest_camps(self):
        sizes = [3, 8, 5, 2]
        name = self.save(
            mission(
                *(
                    squad(f"c{i}_", 3000 * (i + 1), count=size, dynamic=True)
                    for i, size in enumerate(sizes)
                )
            )
        )
        for players in (2, 3, 6):
            summary = self.report("survey", name, "--players", players)["summary"]
            best = max(map(sum, itertools.combinations(sizes, min(players, len(sizes)))))
            self.assertEqual(
                (summary["party"]["load"]["active"], summary["max"]["active"]), (best, best)
            )
            self.assertEqual(len(summary["party"]["places"]), min(players, len(sizes)))


class Tour(AdviceCase):
    def test_it_starts_at_the_start_and_passes_every_group_whatever_the_settings(self):
        name = self.save(
            mission(squad("near", 900), squad("far", 9000, 7000), squad("west", -2500))
        )
        report = self.lodlint_json("simulate", name, "--tour", "--report", "entities")
        self.assertTrue(all(row["closest"] < 20 for row in report["rows"]))
        self.assertTrue(any("made-up" in text for text in report["assumptions"]))
        self.assertLessEqual(report["summary"]["frames"], 600 * 60 + 1)
        other = self.lodlint_json(
            "simulate", name, "--tour", "--report", "entities", "--set", "view.distance=200"
        )
        self.assertEqual(
            [row["closest"] for row in other["rows"]], [row["closest"] for row in report["rows"]]
        )

    def test_players_that_the_mission_names_need_not_be_there(self):
        name = self.save(mission(squad("a", 900, owner="anna"), host="hero"))
        self.assertEqual(
            self.lodlint_json("simulate", name, "--tour", "--report", "summary", expect=0)[
                "summary"
            ]["active"]["max"],
            4,
        )
