"""`recorded` entities, and OCAP files given as missions."""

import collections
import csv
import gzip
import io
import json
import random

import jsonschema
import support
from ocap_files import bot, ocap, unit, vehicle

ANN = unit(99, "Ann", [100] * 6)
FLAGGED = ("--set", "activation.assume_flagged=true")


def living_ai(recording):
    """How many there are on each frame, straight from the JSON."""
    counts = collections.Counter()
    for entity in recording["entities"]:
        for i, sample in enumerate(entity["positions"] if entity.get("type") == "unit" else []):
            counts[entity["startFrameNum"] + i] += bool(sample[2] and not sample[5])
    return counts


class Case(support.TestCase):
    def simulate(self, *arguments, report="states"):
        return self.lodlint_json("simulate", *arguments, "--report", report, expect=0)

    def column(self, report, entity, name):
        return {row["time"]: row[name] for row in report["rows"] if row["entity"] == entity}


class Tracks(Case):
    MISSION = """lodlint: 1
frame_rate: 1
activation: {moving_multiplier: 1}
think: {max_frames: 1}
groups: [{id: patrol, side: east}, {id: post, side: west}]
entities:
  - {id: runner, group: patrol, recorded: true, position: [5000, 0]}
  - {id: unseen, group: patrol, recorded: true, position: [0, 0]}
  - {id: friend, side: east, dynamic: true, position: [3000, 0]}
  - {id: foe, group: post, position: [9000, 0]}
"""

    def replay(self, rows, *options, report="states"):
        self.write("m.yaml", self.MISSION)
        self.write("p.csv", "time,player,x,y,present,cut\n" + "\n".join(rows))
        return self.simulate("m.yaml", "--path", "p.csv", *options, report=report)

    def test_it_follows_its_track_while_frozen_and_wakes_only_enemies(self):
        report = self.replay(["0,runner,0,0,1,0", "2,runner,3000,0,1,0", "3,runner,3000,0,0,0",
                              "5,runner,8000,0,1,0", "7,runner,9000,0,1,1",
                              "1,cam,1400,0,1,0", "2,cam,1400,0,1,0"], *FLAGGED)
        self.assertEqual(self.column(report, "runner", "x"),
                         {0: 0, 1: 1500, 2: 3000, 5: 8000, 6: 8000, 7: 9000})
        self.assertEqual(self.column(report, "runner", "cost_us"),
                         {0: 0, 1: 50, 2: 0, 5: 0, 6: 0, 7: 50})
        for entity, times in ("friend", []), ("foe", [7]):
            self.assertEqual([t for t, on in self.column(report, entity, "active").items() if on],
                             times)
        self.assertEqual(self.column(report, "unseen", "x"), {})
        self.assertIn("1 recorded entity is left out", " ".join(report["assumptions"]))

    def test_a_recording_may_have_no_player(self):
        report = self.replay(["4,runner,0,0,1,0", "6,runner,10,0,1,0"])
        self.assertEqual(self.column(report, "runner", "distance"), {4: None, 5: None, 6: None})

    def test_its_tracks_are_not_players(self):
        self.MISSION += "".join(f"  - {{id: r{i}, recorded: true, position: [0, 0]}}\n"
                                for i in range(1100))
        rows = [f"0,r{i},{i},0,1,0" for i in range(1100)] + ["0,cam,0,0,1,0"]
        machines = self.replay(rows, report="machines")["rows"]
        self.assertEqual([(row["machine"], row["owned"]) for row in machines],
                         [("server", 1102), ("cam", 0)])

    def test_it_cannot_be_playable(self):
        self.write("m.yaml", self.MISSION.replace("recorded", "playable: true, recorded", 1))
        (finding,) = self.lodlint_json("check", "m.yaml", expect=1)["findings"]
        self.assertEqual((finding["rule"], finding["line"]), ("bad-value", 7))


class Battles(Case):
    def battle(self, *entities, options=(), report="states", **header):
        self.write("b.json", ocap(*entities, **header))
        return self.simulate("b.json", "--set", "frame_rate=1", *options, report=report)

    def test_a_unit_is_there_from_its_first_sample_until_it_dies_or_they_end(self):
        report = self.battle(
            ANN, bot(0, [10, 20], start=1), bot(1, [10, (20, 2), (30, 0), (30, 0)]),
            bot(2, [0, 10, 0, 30, 0]), bot(3, [0, 0]), bot(4, [(10, 0)]))
        self.assertEqual(self.column(report, "unit-0", "x"), {2: 10, 3: 15, 4: 20})
        self.assertEqual(self.column(report, "unit-1", "x"), {0: 10, 1: 15, 2: 20, 3: 20})
        self.assertEqual(list(self.column(report, "unit-2", "x").values()),
                         [10, 10, 10, 15, 20, 25, 30, 30, 30])
        self.assertEqual({row["entity"] for row in report["rows"]},
                         {"Ann", "unit-0", "unit-1", "unit-2"})
        self.assertIn("1 AI is left out", " ".join(report["assumptions"]))

    def test_a_slot_is_ai_until_a_player_takes_it_and_their_group_stays_awake(self):
        slot = bot(0, [900, 900] + [[[900, 100, 0], 0, 1, 0, "Bo", 1]] * 2)
        report = self.battle(slot, bot(1, [5000] * 4), options=FLAGGED)
        self.assertEqual(list(self.column(report, "unit-0", "x")), [0, 1, 2, 3])
        self.assertEqual(list(self.column(report, "Bo", "x")), [4, 5, 6])
        self.assertEqual(list(self.column(report, "unit-1", "active").values()),
                         [False] * 4 + [True] * 3)

    def test_groups_and_crews_change_by_events(self):
        moved = [[10, 100, 0], 0, 1, 0, "Bot", 0, "Man", "B", "GUER"]
        truck = vehicle(2, (10, [0], 0, 1), (10, [], 2, 6), (10, [1, 99], 7, 8), kind="heli")
        self.write("b.json", ocap(ANN, bot(0, [10] * 10), bot(1, [10] + [moved] * 10), truck))
        mission = self.lodlint_json("convert", "b.json", expect=0)
        jsonschema.validate(mission, support.schema("mission"))
        self.assertEqual([(group["id"], group.get("side")) for group in mission["groups"]], [
            ("east A", "east"), ("group of unit-99", None), ("independent B", "independent")])
        self.assertEqual([(e["id"], e["group"], e.get("rides")) for e in mission["entities"]], [
            ("unit-0", "east A", "vehicle-2"), ("unit-1", "east A", None),
            ("vehicle-2", "east A", None), ("Ann", "group of unit-99", None)])
        self.assertEqual([tuple(event.values()) for event in mission["events"]], [
            (2, "join", "unit-1", "independent B"), (4, "get_out", "unit-0"),
            (14, "get_in", "unit-1", "vehicle-2"), (14, "join", "vehicle-2", "independent B"),
            (18, "get_out", "unit-1")])
        report = self.simulate("b.json", "--set", "frame_rate=0.5")
        self.assertEqual(list(self.column(report, "vehicle-2", "cost_us").values()),
                         [80, 80, 5, 5, 5, 5, 5, 80, 80])

    def test_a_policy_scales_a_player_by_the_vehicle_that_they_are_in(self):
        self.write("bands.yaml", """policies:
  - id: near
    bands: [{id: in, within: 1000}, {id: out, state: frozen}]
    viewers: {helicopter: 2, plane: 0}
groups: [{id: east A, policy: near}]
""")
        report = self.battle(
            ANN, bot(0, [1600] * 6),
            vehicle(2, (100, [99], 1, 2), kind="heli"), vehicle(3, (100, [99], 3, 3), kind="plane"),
            vehicle(4, (100, [99], 4, 4)), options=("--with", "bands.yaml"))
        self.assertEqual([t for t, band in self.column(report, "unit-0", "band").items()
                          if band == "in"], [2, 3, 4, 5])

    def test_a_survey_takes_the_fullest_moment(self):
        self.write("b.json", ocap(ANN, bot(0, [10]), bot(1, [50, 60, 7000, 7000]),
                                  bot(2, [7010, 7020], start=2, group="B"),
                                  bot(3, [7030], start=2)))
        for x, active in (7000, 3), (10, 0):
            (row,) = self.simulate("b.json", "--at", f"{x},100", *FLAGGED, report="frames")["rows"]
            self.assertEqual((row["active"], row["frozen"]), (active, 3 - active))
        rows = self.lodlint_json("survey", "b.json", *FLAGGED, expect=0)["rows"]
        self.assertEqual(max(row["active"] for row in rows), 3)

    def test_tune_check_and_the_map_replay_it_and_a_search_passes_it_over(self):
        text = ocap(ANN, *(bot(i, [9000 + i, 9010] * 3) for i in range(20)), Markers=[0] * 400000)
        self.write("b.json.gz", gzip.compress(text.encode()))
        self.assertIn("recorded paths goes from 1,000 to 0 us",
                      self.lodlint("tune", "b.json.gz", expect=0).stdout)
        findings = self.lodlint_json("check", "b.json.gz", "--set", "budget.active=20")["findings"]
        self.assertEqual({f["rule"]: f["line"] for f in findings}.get("never-frozen"), 1)
        self.assertIn("over-budget", [f["rule"] for f in findings if "frame" in f])
        self.assertIn("unit-19", self.lodlint("simulate", "b.json.gz", "--format", "html").stdout)
        self.assertEqual([f["rule"] for f in self.lodlint_json("check", ".")["findings"]],
                         ["no-missions"])

    def test_a_cut_off_file_is_an_error_at_its_end(self):
        for filler in 0, 400000:
            text = ocap(ANN, Markers=[0] * filler)[:-2]
            self.write("b.json", text)
            self.assertRegex(self.lodlint("simulate", "b.json", expect=1).stderr,
                             f"b.json:1:{len(text) + 1}: error: the JSON ends too early")

    def random_battle(self, rng):
        entities = []
        for number in range(12):
            samples, life, player, group = [], 1, 0, "A"
            for _ in range(rng.randint(1, 30)):
                life = rng.choice([life] * 9 + [0, 1, 2])
                player = rng.choice([player] * 19 + [1 - player])
                group = rng.choice([group] * 9 + ["A", "B"])
                samples.append([[rng.choice([50, 50, 700]), 100, 0], 0, life, 0, f"P{number}",
                                player, "Man", group, rng.choice(["WEST"] * 9 + ["EAST"])])
            entities.append(bot(number, samples, start=rng.choice([0, 0, 5, 11])))
        for number in range(12, 15):
            starts = sorted(rng.sample(range(40), 6))
            entities.append(vehicle(number, *((50, rng.sample(range(12), 2), first, end - 1)
                                              for first, end in zip(starts, starts[1:]))))
        return ocap(bot(15, [50] * 41), *entities, endFrame=40)

    def test_random_battles_keep_their_counts_and_replay_like_their_converted_form(self):
        rng = random.Random(1)
        for _ in range(25):
            text = self.random_battle(rng)
            self.write("b.json", text)
            self.lodlint("convert", "b.json", "-o", "m.yaml", expect=0)
            options = ("--set", "frame_rate=1", *FLAGGED)
            report = self.simulate("b.json", *options)
            self.assertEqual(report["rows"],
                             self.simulate("m.yaml", "--path", "b.json", *options)["rows"])
            self.assertEqual({f["rule"] for f in report["findings"] if "event" in f["rule"]}, set())
            counts = collections.Counter(row["time"] / 2 for row in report["rows"] if
                                         row["time"] % 2 == 0 and row["entity"].startswith("unit"))
            self.assertEqual(counts, +living_ai(json.loads(text)))

    @support.needs_shared
    def test_real_recordings_have_as_many_ai_as_their_json_on_every_sampled_frame(self):
        for name in "recording", "recording_with_ai":
            path = support.CORPUS / "arma" / f"{name}.ocap.json.gz"
            recording = json.loads(gzip.decompress(path.read_bytes()))
            counts = living_ai(recording)
            result = self.lodlint("simulate", path, "--format", "csv", "--set",
                                  f"frame_rate={2 / recording['captureDelay']}", expect=0)
            rows = list(csv.DictReader(io.StringIO(result.stdout)))[::2]
            self.assertEqual([int(row["ai"]) for row in rows],
                             [counts[frame] for frame in range(recording["endFrame"] + 1)])
