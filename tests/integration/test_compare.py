"""compare accounts for the whole change, on every basis."""

from advice_missions import AdviceCase, mission, squad, still_world


class Compare(AdviceCase):
    def test_the_entities_add_up_to_the_change_in_the_mean(self):
        self.write("walk.csv", "time,x,y\n0,0,0\n20,3000,3000\n")
        for seed, basis in enumerate(
            ([], [], ["--tour"], ["--path", "walk.csv"], ["--at", "900,900", "--duration", 3])
        ):
            old, new = (
                self.save(still_world(seed), "old.json"),
                self.save(still_world(seed + 50), "new.json"),
            )
            report = self.report("compare", old, new, *basis)
            self.assertAlmostEqual(
                sum(row["new_cost_us"] - row["old_cost_us"] for row in report["entities"]),
                report["new"]["mean"]["cost_us"] - report["old"]["mean"]["cost_us"],
                delta=0.05,
            )
            if basis and basis != ["--tour"]:
                cost = self.lodlint_json("simulate", new, *basis)["summary"]["cost_us"]
                self.assertEqual(
                    (report["new"]["mean"]["cost_us"], report["new"]["peak"]["cost_us"]),
                    (cost["mean"], cost["max"]),
                )

    def test_a_camp_added_far_away_is_seen_with_no_recording(self):
        old = self.save(mission(squad("a", 2000, dynamic=True)), "old.json")
        new = self.save(
            mission(squad("a", 2000, dynamic=True), squad("b", 9000, count=9, dynamic=True)),
            "new.json",
        )
        for basis in ([], ["--tour"]):
            report = self.report("compare", old, new, *basis, "--max-increase", "100%", expect=1)
            self.assertEqual(
                (report["cost_change_percent"]["peak"], report["passed"]), (125, False)
            )
            self.assertEqual(
                [(row["id"], row["status"]) for row in report["groups"]], [("b", "added")]
            )
            self.assertEqual(
                self.report("compare", new, old, *basis, "--max-increase", "0%", expect=0)[
                    "groups"
                ][0]["status"],
                "removed",
            )

    def test_findings_come_change_and_go(self):
        old = mission(
            squad("a", 2000, count=20),
            squad("b", 5000),
            budget={"cost_us": 1, "active": 1},
            think={"max_frames": 31},
        )
        new = mission(
            squad("b", 5000, count=21),
            squad("wide", 8000, count=120, dynamic=True),
            budget={"cost_us": 1, "active": 1},
        )
        report = self.report(
            "compare", self.save(old, "old.json"), self.save(new, "new.json"), expect=1
        )
        self.assertCountEqual(
            [(change["status"], change["finding"]["rule"]) for change in report["finding_changes"]],
            [
                ("new", "wakes-together"),
                ("new", "group-spread"),
                ("changed", "never-frozen"),
                ("changed", "over-budget"),
                ("changed", "over-budget"),
                ("gone", "interleave-too-high"),
            ],
        )
