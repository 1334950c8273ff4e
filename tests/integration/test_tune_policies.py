"""tune on policies: cheaper bands that no player notices, and cures for those that are noticed."""

import json
import random

import support
from advice_missions import AdviceCase, mission, squad

RULES = ("frozen-in-view", "visible-change", "comes-late", "cap-keeps-out", "flicker", "slow-think")
WALK = "time,x,y,heading\n0,0,0,90\n400,4000,0,90\n"


def spawner(within=1500, last=None, **keys):
    near = {"id": "here", "within": within, **keys.pop("band", {})}
    return {"id": "p", "bands": [near, {"id": "away", **(last or {"state": "absent"})}], **keys}


def world(policy, *squads, **keys):
    squads = squads or [squad("a", 2000, policy="p"), squad("b", 3500, policy="p")]
    return mission(*squads, **{"game": "generic", "frame_rate": 10, "policies": [policy],
                               "activation": {"enabled": False}, **keys})


class PolicyCase(AdviceCase):
    def setUp(self):
        self.write("walk.csv", WALK)

    def changes(self, document, *options, players=("--path", "walk.csv")):
        report = self.report("tune", self.save(document), *players, *options)
        return {
            (change["band"], change["key"]): change["to"]
            for policy in report["policies"]
            for change in policy["changes"]
        }

    def raised(self, *arguments):
        report = self.lodlint_json("simulate", *arguments, "--report", "summary")
        return report["summary"]["cost_us"]["mean"], {
            (finding["rule"], member)
            for finding in report["findings"]
            if finding["rule"] in RULES
            for member in finding["members"]
        }


class Savings(PolicyCase):
    def test_an_edge_comes_in_to_just_past_sight_and_keeps_its_gap_in_proportion(self):
        self.assertEqual(
            self.changes(world(spawner(band={"leave": 1800, "within_in_view": 2000}))),
            {("here", "within"): 300, ("here", "leave"): 360, ("here", "within_in_view"): 300},
        )
        self.assertTrue(self.raised(self.save(world(spawner(250))), "--path", "walk.csv")[1])

    def test_what_else_an_edge_must_cover(self):
        anchored = [squad("a", 2000, policy="p", anchor=[2000, -185])]
        for within, document, options in (
            (400, world(spawner(poll=10)), []),
            (600, world(spawner(viewers={"boat": 0.5, "plane": 0})), []),
            (500, world(spawner(), *anchored), []),
            (600, world(spawner()), ["--zoom", 2]),
            (300, world(spawner(scale_by_zoom=True)), ["--zoom", 2]),
            (850, world(spawner()), ["--range", 800]),
        ):
            with self.subTest(document["policies"]):
                self.assertEqual(self.changes(document, *options), {("here", "within"): within})

    def test_a_tour_allows_for_players_who_drive(self):
        self.assertGreaterEqual(
            self.changes(world(spawner(poll=10)), players=())[("here", "within")], 288 + 300
        )

    def test_what_stays(self):
        sizeless = [{"id": "tower", "kind": "prop", "policy": "p", "position": [2500, 0]}]
        for document in (
            world(spawner(), game="arma3"),
            world(spawner(), squad("a", 2000, policy="p", traits=["artillery"])),
            world(spawner(), entities=sizeless),
            world(spawner(100, last={"every": 0.2})),
        ):
            with self.subTest(document):
                self.assertEqual(self.changes(document), {})
        self.assertEqual(
            self.changes(world(spawner(), game="arma3"), "--range", 600), {("here", "within"): 650}
        )

    def test_a_band_out_of_sight_thinks_every_30_frames(self):
        self.assertEqual(
            self.changes(world(spawner(last={"every": 0.1}), frame_rate=60)),
            {("here", "within"): 300, ("away", "every"): 0.5},
        )


class Applied(PolicyCase):
    def test_the_example_is_cured_in_its_own_file(self):
        support.copy(support.FIXTURES / "camps", self.dir)
        players = ("--path", "drive.csv")
        self.assertEqual({rule for rule, _ in self.raised("mission.yaml", *players)[1]},
                         {"comes-late", "cap-keeps-out"})
        report = self.report("tune", "mission.yaml", *players, "--apply")
        self.assertTrue(report["policies"][0]["mends"])
        self.assertEqual(self.raised("mission.yaml", *players),
                         (report["after"]["mean"]["cost_us"], set()))
        self.assertRegex((self.dir / "mission.yaml").read_text(),
                         r"\n      - {id: here, within: \d{3}, leave: \d+, cap: 20}\n")
        self.assertEqual(self.report("tune", "mission.yaml", *players)["policies"], [])

    def test_a_preset_is_overridden_in_the_mission(self):
        text = "lodlint: 1\npreset: alive\nentities:\n  - {id: a, position: [2000, 0]}\n"
        self.write("m.yaml", text)
        self.lodlint("tune", "m.yaml", "--path", "walk.csv", "--range", 700, "--apply", expect=0)
        self.assertIn(
            "policies:\n  - id: alive\n    bands:\n      - {id: spawned, within: 750, leave: 900}\n"
            "      - {id: virtual, state: absent}\n",
            (self.dir / "m.yaml").read_text(),
        )

    def test_no_tuned_policy_raises_a_new_finding_or_leaves_more_to_find(self):
        draw = random.Random(19)
        changed = 0
        for _ in range(14):
            edges = sorted(draw.sample(range(100, 2500, 100), draw.randint(1, 3)))
            bands = [
                {"id": f"b{i}", "within": edge, **draw.choice([{}, {"leave": edge + 80}]),
                 **draw.choice([{}, {}, {"cap": 6}]), **({"every": 0.3 * i} if i else {})}
                for i, edge in enumerate(edges)
            ]
            last = draw.choice([{"state": "absent"}, {"state": "frozen"}, {"every": 2}])
            bands.append({"id": "last", **last})
            policy = {"id": "p", "bands": bands, "poll": draw.choice([0, 2, 30]),
                      "enter_delay": draw.choice([0, 0, 4]), "cell": draw.choice([None, None, 60]),
                      "overflow": draw.choice(["demote", "refuse"])}
            squads = []
            for i in range(5):
                x, y = draw.randrange(600, 4000), draw.randrange(-400, 400)
                patrol = {"route": {"loop": True, "speed": 2, "points": [[x + 90, y], [x, y]]}}
                squads.append(squad(f"s{i}-", x, y, policy="p", **draw.choice([{}, patrol])))
            with self.subTest(json.dumps(policy)):
                name, players = self.save(world(policy, *squads)), ("--path", "walk.csv")
                before = self.raised(name, *players)[1]
                report = self.lodlint_json("tune", name, *players, "--apply", expect=0)
                cost, after = self.raised(name, *players)
                changed += len(report["policies"])
                self.assertAlmostEqual(cost, report["after"]["mean"]["cost_us"], delta=0.002)
                self.assertLessEqual(after, before)
                again = self.lodlint_json("tune", name, *players)
                self.assertIn("Nothing can be gained", again["verdict"])
        self.assertGreater(changed, 7)
