"""What a Dark Mod author is told: think distances for each AI, props, all in the game's words."""

import support
from advice_missions import AdviceCase
from darkmod_files import brush, definition, entity, level, proc

# Rooms with no portals between them, but for two far ones that see each other.
ROOMS = [(0, -200, -200, 200, 200), (1, 1000, 0, 1300, 400), (2, 2000, 0, 3500, 400)]
ROOMS += [(3, 5000, 0, 9000, 400), (4, 9000, 0, 9200, 400)]
PORTAL = "4 3 4 ( 9000 0 0 ) ( 9000 400 0 ) ( 9000 400 128 ) ( 9000 0 128 )"
PATCH = '{\npatchDef2\n{\n"wall"\n( 2 1 0 0 0 )\n'
PATCH += "(\n( ( 7000 0 0 0 0 ) )\n( ( 7300 0 9 1 1 ) )\n)\n}\n}\n"


def guard(name, x, **keys):
    return entity("atdm:ai_citywatch", name, origin=f"{x} 0.5 0", **keys)


def built(name, body, classname="func_static", **keys):
    return entity(classname, name, body, model=name, origin="50 50 0", **keys)


class ThinkDistances(AdviceCase):
    def tune(self, *entities, options=()):
        self.write("t.map", level(*entities))
        self.write("t.proc", proc(ROOMS, [PORTAL]))
        report = self.report("tune", "t.map", *options)
        return {
            one["id"]: (one["min_distance"], one["max_distance"])
            for one in report["think_distances"]
        }

    def test_each_ai_gets_distances_past_where_it_can_be_seen_from(self):
        # The far top corners of their rooms are 560 and 1,573 units off.
        self.assertEqual(
            self.tune(guard("cell", 1000.5), guard("hall", 2000.5), guard("porch", 9100)),
            {"cell": (600, 800), "hall": (1000, 1600)},
        )

    def test_a_patrol_counts_every_room_that_it_enters(self):
        corner = entity("path_corner", "corner", origin="2000.5 0.5 0")
        self.assertEqual(
            self.tune(guard("walker", 1100, target="corner"), corner), {"walker": (1000, 1600)}
        )

    def test_the_authors_own_values_and_an_ai_in_no_area_stay(self):
        own = guard("own", 1100, min_interleave_think_dist=2000)
        never = guard("never", 1100, max_interleave_think_frames=0)
        self.assertEqual(self.tune(own, never, guard("lost", 700)), {})

    def test_nothing_is_slowed_within_the_range(self):
        found = self.tune(guard("cell", 1000.5), options=["--range", 870])
        self.assertEqual(found, {"cell": (900, 1100)})

    def test_they_save_what_was_promised_and_are_applied_once(self):
        self.tune(guard("cell", 1000.5), guard("hall", 2000.5))
        promised = self.report("tune", "t.map")["after"]["mean"]["cost_us"]
        frames_alone = self.report("tune", "t.map", "--set", "think.max_distance=3000")
        self.assertLess(promised, frames_alone["after"]["mean"]["cost_us"])
        self.lodlint("tune", "t.map", "--apply", expect=0)
        text = (self.dir / "t.map").read_text()
        self.assertIn('"min_interleave_think_dist" "600"', text)
        self.assertIn('"max_interleave_think_frames" "25"', text)
        again = self.report("tune", "t.map")
        self.assertEqual(again["before"]["mean"]["cost_us"], promised)
        self.assertEqual((again["settings"], again["think_distances"]), ([], []))


class Props(AdviceCase):
    def test_the_summary(self):
        tree = {"model": "models/tree.lwo", "origin": "0 0 0"}
        self.write("maps/t.map", level(
            built("roof", brush((-400, 0, 0), (500, 90, 8))),
            built("arch", PATCH),
            built("stool", brush((0, 0, 0), (20, 20, 20))),
            built("tower", brush((0, 0, 0), (90, 90, 2000)), hide_distance=5000),
            built("zone", brush((0, 0, 0), (900, 900, 900)), "trigger_once"),
            *(entity("func_static", f"tree{i}", **tree) for i in range(3)),
            entity("func_static", "oak", **tree, lod_1_distance=500, model_lod_1="models/far.lwo"),
            entity("my:bush", "bush", origin="0 0 0"),
            entity("atdm:unknown", "chest", **tree),
        ))
        bush = definition("my:bush", model="b.lwo", lod_1_distance=300, hide_distance=900)
        self.write("def/t.def", bush)
        for command in ("survey", "tune"):
            self.assertEqual(
                self.report(command, "maps/t.map")["props"],
                {
                    "count": 10,
                    "with_levels": 2,
                    "with_hide_distance": 2,
                    "with_neither": 6,
                    "undefined": 1,
                    "large_count": 2,
                    "large": [{"name": "roof", "width": 900}, {"name": "arch", "width": 300}],
                    "models": [{"name": "models/tree.lwo", "count": 3}],
                },
            )
            text = self.lodlint(command, "maps/t.map").stdout
            self.assertIn("10 in all: 2 with levels, 2 with a hide distance, 6 with neither", text)
            self.assertIn("900 units  roof", text)


class Words(AdviceCase):
    def test_no_report_speaks_of_flags_groups_or_freezing(self):
        mission = support.FIXTURES / "darkmod"
        walk = ("--path", mission / "walk.log")
        for command in (
            ["check", mission, *walk],
            ["simulate", mission, *walk],
            ["survey", mission],
            ["tune", mission],
            ["compare", mission, mission],
        ):
            with self.subTest(command[0]):
                result = self.lodlint(*command, "--set", "budget.thinks=1")
                self.assertIn("thinks", result.stdout)
                text = (result.stdout + result.stderr).replace(str(mission), "")
                self.assertNotRegex(text, r"(?i)\b(flag|group|frozen|freez)")
