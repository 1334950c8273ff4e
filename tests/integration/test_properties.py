"""What must hold for every mission, tried on small ones drawn from fixed seeds."""

import json
import random

import support

SEEDS = range(12)
SECONDS = 20
KINDS = ("character", "vehicle", "empty_vehicle", "prop")
SIDES = ("west", "east", "independent")
# Names that a careless YAML writer would turn into something else.
NAMES = ("no", "null", "22:00", "1e3", "007", "a: b", "#1", "~", "it's", "Jörg",
         "[x]", " pad ", "true", "a,b")


class Draw(random.Random):
    """Makes missions in which the order of the entities means nothing: leaders are named, and no
    memory budget has ties to break. In a `still` one, no entity moves."""

    def __init__(self, seed, still=False):
        super().__init__(seed)
        self.still = still

    def some(self, chance, **choices):
        return {key: self.choice(values) for key, values in choices.items()
                if self.random() < chance}

    def point(self):
        return [self.uniform(-600, 600), self.uniform(-600, 600), self.uniform(0, 40)]

    def route(self, chance):
        points = [self.point(), {"position": self.point(), "wait": 2.5}]
        route = {"speed": self.uniform(20, 200), "loop": self.random() < 0.5, "points": points}
        return self.some(0 if self.still else chance, route=[route])

    def entity(self, name, group):
        entity = {"id": name, "kind": self.choice(KINDS), "position": self.point(),
                  **self.route(0.2), **self.some(0.7, dynamic=[True], side=SIDES),
                  **self.some(0.3, group=[group], size=[0.5, 2], memory=[700], cost=[0.1234, 12],
                              levels=[[{"distance": 90, "memory": 50}]]),
                  **self.some(0.3, think=[{"max_frames": 3}]),
                  **self.some(0.1, can_wake=[False], simulated=[False], owner=["hc"])}
        if not self.still and self.random() < 0.2:
            entity.update(kind="character", schedule="day", location="home", speed=60)
        return entity

    def mission(self):
        groups = [{"id": f"group {side}", "side": side, "leader": side,
                   **self.some(0.8, dynamic=[True]), **self.route(0.5)} for side in SIDES]
        entities = [{"id": group["leader"], "group": group["id"], "position": self.point()}
                    for group in groups]
        entities += [self.entity(name, self.choice(groups)["id"]) for name in NAMES]
        entities += [
            {"id": "truck", "kind": "empty_vehicle", "dynamic": True, "position": self.point()},
            {"id": "driver", "rides": "truck", "seat": "driver", "group": groups[0]["id"]}]
        places = ("home", "square", "work")
        blocks = [{"from": "09:00", "to": "17:00", "location": "work", "activity": "bake"},
                  {"from": "17:00", "to": "09:00", "location": "home", "activity": "sleep"}]
        return {
            "lodlint": 1, "frame_rate": 2, "seed": self.getrandbits(32), "machines": ["hc"],
            "metric": self.choice(["space", "ground"]),
            "view": {"distance": self.choice([None, 400, 900])},
            "activation": {"distances": {kind: self.uniform(30, 300) for kind in KINDS},
                           **self.some(0.4, shape=["square"], frozen_units_wake=[False],
                                       limit_to_view=[False])},
            "think": {"min_distance": 100, "max_distance": 700, "max_frames": 6},
            "schedule_lod": {"simplified_distance": 500, "hysteresis": self.random() < 0.5},
            "clock": {"start": "07:00", "scale": 3600},
            "locations": [{"id": name, "position": self.point()} for name in places],
            "links": [["home", "square"], ["square", "work"]],
            "schedules": [{"id": "day", "blocks": blocks}],
            "groups": groups, "entities": entities,
            "events": [{"time": self.uniform(0, SECONDS), "type": kind,
                        "entity": self.choice(NAMES)}
                       for kind in ("die", "disable", "enable")],
        }

    def recording(self):
        return [{"time": time, "player": player, "heading": self.uniform(0, 360),
                 **dict(zip("xyz", self.point()))}
                for player in ("ann", "bob") for time in range(0, SECONDS + 1, 5)]


class Properties(support.TestCase):
    def draw_mission(self, draw):
        """Writes mission.json and path.json, and returns the mission."""
        mission = draw.mission()
        self.write("mission.json", json.dumps(mission))
        self.write("path.json", json.dumps(draw.recording()))
        return mission

    def replay(self, mission, report, *options):
        result = self.lodlint("simulate", mission, "--path", "path.json", "--report", report,
                              "--format", "jsonl", *options, expect=0)
        rows = [json.loads(line) for line in result.stdout.splitlines()]
        self.assertGreater(len(rows), 2 * SECONDS)
        return rows

    def test_converting_changes_no_result(self):
        self.write("more.json", json.dumps({
            "machines": ["hc"], "entities": [{"id": NAMES[0], "cost": 7}],
            "events": [{"time": 3, "type": "get_out", "entity": "driver"}]}))
        options = ("--with", "more.json", "--set", "think.max_frames=5")
        for seed in SEEDS:
            with self.subTest(seed=seed):
                self.draw_mission(Draw(seed))
                self.lodlint("convert", "mission.json", *options, "-o", "once.yaml", expect=0)
                self.lodlint("convert", "once.yaml", "-o", "twice.json", expect=0)
                states = self.replay("mission.json", "states", *options)
                for converted in ("once.yaml", "twice.json"):
                    self.assertTrue(self.replay(converted, "states") == states, converted)

    def test_shuffling_entities_changes_no_total(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                draw = Draw(seed)
                mission = self.draw_mission(draw)
                draw.shuffle(mission["entities"])
                self.write("shuffled.json", json.dumps(mission))
                for report in ("frames", "machines"):
                    self.assertEqual(self.replay("shuffled.json", report),
                                     self.replay("mission.json", report))

    def test_a_larger_activation_distance_never_lowers_the_active_count(self):
        raised = set()
        for seed in SEEDS:
            with self.subTest(seed=seed):
                mission = self.draw_mission(Draw(seed, still=True))
                distances = mission["activation"]["distances"]
                kind = KINDS[seed % len(KINDS)]
                larger = f"activation.distances.{kind}={2 * distances[kind]}"
                before = self.replay("mission.json", "frames")
                after = self.replay("mission.json", "frames", "--set", larger)
                gains = [new["active"] - old["active"] for old, new in zip(before, after)]
                self.assertGreaterEqual(min(gains), 0)
                if any(gains):
                    raised.add(kind)
        self.assertEqual(raised, set(KINDS), "each kind's distance must matter in some mission")
