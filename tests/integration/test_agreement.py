"""On random missions with every type of event, check, compare and tune agree with simulate.

test_survey.py shows the same of survey.
"""

from advice_missions import AdviceCase, banded_world, still_world

# Every think interval of still_world divides this many frames.
WINDOW = 60
SEEDS = range(200, 230)


def where(position):
    return ",".join(map(str, position))


class Agreement(AdviceCase):
    def steady(self, name, position, key):
        rows = self.lodlint_json("simulate", name, "--at", where(position), "--duration", 2,
                                 "--report", "frames")["rows"][-WINDOW:]
        return sum(row[key] for row in rows) / WINDOW

    def test_check_finds_the_load_that_simulate_does(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                world = still_world(seed)
                (found,) = self.findings({**world, "budget": {"active": 0}}, "over-budget")
                active = round(self.steady(self.save(world), found["position"], "active"))
                self.assertIn(f"has {active} active entities", found["message"])

    def test_check_finds_the_worst_place_under_policies_and_triggers(self):
        for seed in SEEDS:
            world = {**banded_world(seed), "metric": "ground"}
            rows = self.lodlint_json("survey", self.save(world), "--step", 150)["rows"]
            most = max(row["ai_active"] for row in rows)
            with self.subTest(seed=seed):
                found = self.findings({**world, "budget": {"ai_active": max(0, most - 1)}},
                                      "over-budget")
                self.assertEqual(len(found), 1 if most > 0 else 0)

    def test_check_calls_awake_from_start_only_what_is(self):
        held = 0
        for seed in SEEDS:
            world = still_world(seed, played=False)
            for found in self.findings(world, "awake-from-start"):
                rows = self.lodlint_json("simulate", self.save(world), "--at", "1e6,0",
                                         "--duration", 1, "--report", "states")["rows"]
                active = {row["entity"]: row["active"] for row in rows}
                alone = [member for member in found["members"] if member in active]
                self.assertTrue(all(active[member] for member in alone), seed)
                held += len(alone)
        self.assertGreater(held, 5)

    def test_compare_gives_the_figures_of_simulate(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                world = (still_world, banded_world)[seed % 2](seed)
                name = self.save(world)
                surveyed = self.lodlint_json("compare", name, name)["new"]
                peak = surveyed["peak_place"]
                costs = [self.steady(moment, peak, "cost_us")
                         for moment in self.moments(world, surveyed["peak_clock"])]
                self.assertAlmostEqual(surveyed["peak"]["cost_us"], max(costs), delta=0.002)
                standing = ("--at", where(peak), "--duration", 2)
                self.assertEqual(
                    self.lodlint_json("compare", name, name, *standing)["new"]["mean"]["cost_us"],
                    self.lodlint_json("simulate", name, *standing)["summary"]["cost_us"]["mean"])

    def test_tune_keeps_its_promise(self):
        for seed in SEEDS[:12]:
            with self.subTest(seed=seed):
                name = self.save({**still_world(seed), "frame_rate": 5})
                tuning = self.lodlint_json("tune", name)
                self.lodlint("tune", name, "-o", "tuned.yaml")
                for side, overlay in (("before", ()), ("after", ("--with", "tuned.yaml"))):
                    cost = self.lodlint_json("simulate", name, "--tour", *overlay, "--report",
                                             "summary")["summary"]["cost_us"]
                    self.assertAlmostEqual(tuning[side]["mean"]["cost_us"], cost["mean"],
                                           delta=0.002)

    def test_every_proposed_value_removes_its_finding(self):
        cured = set()
        for seed in SEEDS:
            world = {**still_world(seed), "frame_rate": 5}
            world["activation"]["distances"] = {"character": 100, "vehicle": 150}
            world["view"]["zoom"] = 1 + seed % 2
            name = self.save(world)
            for command in (("check", name), ("simulate", name, "--tour", "--report", "summary")):
                for found in self.lodlint_json(*command)["findings"]:
                    fix = found.get("fix")
                    if not fix or fix["entity"]:
                        continue
                    left = self.lodlint_json(*command, "--set", f"{fix['key']}={fix['value']}")
                    self.assertNotIn(
                        (found["rule"], fix["key"]),
                        [(one["rule"], (one.get("fix") or {}).get("key"))
                         for one in left["findings"]], (seed, command))
                    cured.add(found["rule"])
        self.assertLessEqual({"frozen-in-view", "visible-change", "optics-range"}, cured)
