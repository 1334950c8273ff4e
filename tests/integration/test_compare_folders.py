"""compare pairs the missions of two folders by their paths."""

import support
from advice_missions import AdviceCase, mission, squad

BROKEN = "lodlint: 1\nframe_rate: 0\n"


def camp(count, **settings):
    return mission(squad("camp", 3000, count=count, dynamic=True), **settings)


class Folders(AdviceCase):
    def setUp(self):
        for version in ("old", "new"):
            self.save(camp(4), f"{version}/same.json")
            support.copy(support.FIXTURES / "arma", self.dir / version / "arma")

    def statuses(self, *options, expect, folders=("old", "new")):
        report = self.report("compare", *folders, *options, expect=expect)
        self.assertEqual(report["passed"], expect == 0)
        return {row["path"]: (row["status"], row["passed"]) for row in report["missions"]
                if row["path"] not in ("same.json", "arma/Ridge_Road.Stratis") or not row["passed"]}

    def test_changed_added_and_removed(self):
        self.save(camp(4), "old/deep/grows.json")
        self.save(camp(5), "new/deep/grows.json")
        self.save(camp(4), "old/gone.json")
        self.save(camp(9), "new/fresh.json")
        for basis in ([], ["--tour"], ["--at", "3000,0"]):
            self.assertEqual(self.statuses("--max-increase", "10%", *basis, expect=1),
                             {"deep/grows.json": ("compared", False), "fresh.json": ("added", True),
                              "gone.json": ("removed", True)})
        self.statuses("--max-increase", "30%", expect=0)
        text = self.lodlint("compare", "old/", "./new", "--max-increase", "10%", expect=1).stdout
        self.assertIn("3 missions compared, 1 added and 1 removed", text)
        self.assertIn("Failed:\n  - deep/grows.json: the mean or the peak cost rose", text)
        self.assertRegex(text, r"fresh.json +added +passed +- +[\d.]+ +- +- +450 +-")
        self.assertNotIn("same.json", text)

    def test_a_pair_gives_what_it_gives_alone(self):
        self.save(camp(7), "new/same.json")
        alone = self.report("compare", "old/same.json", "new/same.json")
        (paired,) = [row for row in self.report("compare", "old", "new")["missions"]
                     if row["path"] == "same.json"]
        for key in ("old", "new", "entities", "groups", "finding_changes", "assumptions"):
            self.assertEqual(paired[key], alone[key])

    def test_findings_of_an_added_mission_fail_until_they_are_accepted(self):
        self.save(camp(4, think={"max_frames": 45}), "new/fresh.json")
        self.assertEqual(self.statuses(expect=1), {"fresh.json": ("added", False)})
        self.assertIn("interleave-too-high", self.lodlint("compare", "old", "new").stderr)
        self.lodlint("check", "new", "--write-baseline", "new/known.json", expect=0)
        self.statuses("--baseline", "new/known.json", "--fail-on", "note", expect=0)

    def test_mending_a_mission_passes_and_breaking_one_fails(self):
        self.write("old/m.yaml", BROKEN)
        self.write("new/m.yaml", "lodlint: 1\n")
        self.assertEqual(self.statuses(expect=0), {"m.yaml": ("old_stopped", True)})
        self.assertEqual(self.statuses("--fail-on", "never", expect=1, folders=("new", "old")),
                         {"m.yaml": ("new_stopped", False)})
        self.write("new/m.yaml", "lodlint: 1\ninclude: absent.yaml\n")
        self.assertEqual(self.lodlint("compare", "old", "new", expect=2).stdout, "")

    def test_layers_count_as_part_of_their_missions(self):
        for version, cost in (("old", 50), ("new", 90)):
            self.write(f"{version}/part.yaml",
                       f"lodlint: 1\nentities: [{{id: a, cost: {cost}}}]\n")
            self.write(f"{version}/m.yaml",
                       "lodlint: 1\ninclude: part.yaml\nentities: [{id: a, position: [0, 0]}]\n")
        self.assertEqual(self.statuses("--max-increase", "10%", expect=1),
                         {"m.yaml": ("compared", False)})

    def test_each_mission_has_its_own_configuration(self):
        self.write("new/arma/.lodlint.yaml", "fail_on: warning\n")
        self.write("old/.lodlint.yaml", "misspelt: 1\n")
        self.assertEqual(self.statuses(expect=1), {"arma/Ridge_Road.Stratis": ("compared", False)})

    def test_the_old_folder_may_lie_inside_the_new(self):
        (self.dir / "old").rename(self.dir / "new/base")
        self.assertEqual(self.statuses(expect=0, folders=("new/base", "new")), {})

    def test_a_mission_lost_to_a_slip_and_an_empty_folder_are_warnings(self):
        self.write("new/same.json", '{"lodlnt": 1}')
        self.assertIn("nearly-a-mission", self.lodlint("compare", "old", "new", expect=0).stderr)
        (self.dir / "empty").mkdir()
        result = self.lodlint("compare", "old", "empty", "--fail-on", "warning", expect=1)
        self.assertIn("no-missions", result.stdout)

    def test_a_folder_that_is_not_there_is_the_one_named(self):
        for folders in (("old", "absent"), ("absent", "new")):
            self.assertIn("cannot open absent", self.lodlint("compare", *folders, expect=2).stderr)

    def test_a_folder_of_maps_is_still_one_mission(self):
        support.copy(support.FIXTURES / "darkmod/maps", self.dir / "D/maps")
        self.assertEqual(self.report("compare", "D", "D")["report"], "compare")

    def test_no_missions_file_is_replaced(self):
        for version in ("old", "new"):
            self.lodlint("compare", "old", "new", "--format", "text", "-o",
                         f"{version}/arma/Ridge_Road.Stratis/init.sqf", expect=2)
        for name in ("text", "markdown", "json") * 2:
            self.lodlint("compare", "old", "new", "--format", name, "-o",
                         "new/arma/Ridge_Road.Stratis/out", expect=0)
