"""Missions for the tests of survey, tune, compare and the advice rules."""

import json
import random

import jsonschema
import support


def validate(report):
    schema = support.schema("advice")
    shared = support.schema("report")
    schema["$defs"]["finding"] = shared["$defs"]["finding"]
    sampled = {"rows": report["rows"][::100]} if "rows" in report else {}
    jsonschema.Draft202012Validator(schema).validate({**report, **sampled})
    return report


def squad(name, x, y=0, count=4, **keys):
    """A group, and its members in a row 5 m apart."""
    members = [
        {"id": f"{name}{i}", "group": name, "position": [x, y + 5 * i]} for i in range(count)
    ]
    return {"id": name, "side": "east", **keys}, members


def mission(*squads, entities=(), **keys):
    """Those squads, with a start at the origin and no interleaved thinking."""
    start = {"id": "hero", "side": "west", "playable": True, "position": [0, 0]}
    return {
        "lodlint": 1,
        "game": "arma3",
        "think": {"max_frames": 1},
        "groups": [group for group, _ in squads],
        "entities": [start, *(one for _, members in squads for one in members), *entities],
        **keys,
    }


def _random_entity(rng, index, world, place):
    entity = {
        "id": f"e{index}",
        "position": place(),
        "kind": rng.choice(["character"] * 4 + ["vehicle", "empty_vehicle", "prop"]),
    }
    options = [
        (0.5, "group", rng.choice(world["groups"])["id"]),
        (0.6, "dynamic", True),
        (0.4, "side", rng.choice(["west", "east", "independent"])),
        (0.15, "can_wake", False),
        (0.08, "simulated", False),
        (0.08, "playable", True),
        (0.2, "cost", rng.randrange(200) / 4),
        (0.2, "think", {"max_frames": rng.randint(1, 6), "full_rate_in_view": rng.random() < 0.5}),
    ]
    entity.update({key: value for chance, key, value in options if rng.random() < chance})
    vehicles = [one["id"] for one in world["entities"] if "vehicle" in one["kind"]]
    if entity["kind"] == "character" and vehicles and rng.random() < 0.3:
        entity["rides"] = rng.choice(vehicles)
    return entity


def _add_schedules(rng, world, place):
    """Unflagged NPCs that walk too slowly to matter, and stand on no threshold."""
    world["locations"] = [
        {"id": f"l{i}", "position": [part + 7.3 for part in place()]} for i in range(4)
    ]
    world["schedules"] = [
        {"id": f"s{i}", "blocks": [{"from": "00:00", "to": "24:00", "location": f"l{i}"}]}
        for i in range(4)
    ]
    world["schedule_lod"] = {
        "full_distance": 200,
        "simplified_distance": rng.choice([300, 900]),
        "hysteresis": rng.random() < 0.5,
        "teleport": rng.random() < 0.7,
    }
    world["entities"] += [
        {
            "id": f"npc{i}",
            "schedule": f"s{rng.randrange(4)}",
            "speed": 1e-7,
            "location": f"l{rng.randrange(4)}",
        }
        for i in range(4)
    ]


def _random_event(rng, world):
    """Any type of event at time 0, and now and then a later creation."""
    ids = [entity["id"] for entity in world["entities"] if "schedule" not in entity]
    entity, vehicle = ({"entity": rng.choice(ids)}, {"vehicle": rng.choice(ids)})
    group = {"group": rng.choice(world["groups"][:5])["id"]}
    either, machine = rng.choice([entity, group]), {"machine": rng.choice(["server", "hc"])}
    events = [
        {"type": "die", **entity},
        {"type": "join", **entity, **group},
        {"type": "get_out", **entity},
        {"type": "create", "time": rng.choice([0, 99]), **entity, **machine},
        {"type": "set_owner", **either, **machine},
        {"type": "enable", **either},
        {"type": "disable", **either},
        {"type": "set_dynamic", **either, "value": rng.random() < 0.5},
        {"type": "disconnect", "machine": "player" if rng.random() < 0.05 else "hc"},
        {"type": "command", "name": "setDir", **entity, **machine},
    ]
    if vehicle["vehicle"] != entity["entity"]:
        seat = rng.choice(["driver", "cargo"])
        events += [{"type": "get_in", **entity, **vehicle, "seat": seat}] * 2
    return {"time": 0, **rng.choice(events)}


def _random_policy(rng, name):
    """Its distances are off the 50 m lattice of the places, and it acts at once."""
    bands = []
    for index, within in enumerate(sorted(rng.sample(range(111, 1500, 100), rng.randint(1, 3)))):
        options = [(0.4, "cap", rng.randint(1, 8)), (0.3, "leave", within + 60),
                   (0.3, "within_in_view", within + 80)]
        bands.append({"id": f"b{index}", "within": within,
                      **{key: value for chance, key, value in options if rng.random() < chance}})
    bands.append({"id": "last"})
    for index, band in enumerate(bands):
        states = ["active", "simplified"] + ["frozen", "absent"] * index
        options = [(0.8, "state", rng.choice(states)), (0.4, "every", rng.randint(1, 6) / 60),
                   (0.3, "cost", rng.randrange(40))]
        band.update({key: value for chance, key, value in options if rng.random() < chance})
    return {"id": name, "bands": bands, "shape": rng.choice(["round", "square"]),
            **({"cell": 160} if rng.random() < 0.2 else {})}


def banded_world(seed):
    """A still_world with policies, and with triggers that fire where the player stands."""
    rng = random.Random(-seed)
    world = still_world(seed)
    # A first frame in another band may wake enemies, who then hold each other awake.
    world["activation"].update(frozen_units_wake=True, moving_multiplier=1)
    world["machines"] = ["hc"]
    world["costs"] = {"frame": rng.choice([0, 7])}
    world["policies"] = [_random_policy(rng, f"p{i}") for i in range(rng.randint(1, 2))]
    for one in world["groups"] + world["entities"]:
        if rng.random() < 0.4 and "schedule" not in one:
            one["policy"] = rng.choice(world["policies"])["id"]
            if rng.random() < 0.2:
                one["anchor"] = [rng.randrange(60) * 50, rng.randrange(60) * 50]
    world["triggers"] = [
        {"id": f"t{i}",
         "area": {"center": [rng.randrange(3000), rng.randrange(3000)],
                  "size": [rng.randrange(300, 1500), rng.randrange(300, 1500)],
                  "angle": rng.randrange(360), "shape": rng.choice(["ellipse", "rectangle"])},
         "events": [{key: value for key, value in _random_event(rng, world).items()
                     if key != "time"} for _ in range(4)]}
        for i in range(rng.randrange(4))]
    return world


def still_world(seed, played=True):
    """A random mission that uses every system and in which nothing goes anywhere."""
    rng = random.Random(seed)

    def place():
        return [rng.randrange(60) * 50, rng.randrange(60) * 50, rng.randrange(3) * 50]

    world = {
        "lodlint": 1,
        "frame_rate": 60,
        "metric": rng.choice(["space", "ground"]),
        "view": {"distance": rng.choice([400, 1600])},
        "activation": {
            "enabled": rng.random() < 0.9,
            "shape": rng.choice(["round", "square"]),
            "frozen_units_wake": rng.random() < 0.5,
            "limit_to_view": rng.random() < 0.7,
        },
        "think": {
            "min_distance": 200,
            "max_distance": rng.choice([200, 1200]),
            "max_frames": rng.randint(1, 6),
        },
        "groups": [
            {"id": f"g{i}", "side": rng.choice(["west", "east"]), "dynamic": rng.random() < 0.8}
            for i in range(12)
        ],
        "entities": [],
    }
    if not world["activation"]["frozen_units_wake"]:
        # Boarding counts as moving, and enemies who wake for that one frame may stay awake.
        world["activation"]["moving_multiplier"] = 1
    for index in range(rng.randint(10, 45)):
        world["entities"].append(_random_entity(rng, index, world, place))
    if played and rng.random() < 0.3:
        world["entities"].append({**_random_entity(rng, 99, world, place), "id": "player"})
    if rng.random() < 0.5:
        _add_schedules(rng, world, place)
    if rng.random() < 0.3:
        world["view"]["test"] = "areas"
        world["areas"] = {
            "lift": 0,
            "visible": [[0, 1], [0, 1], [2]],
            "nodes": [[1, 0, 0, -1025, 1, -1], [0, 1, 0, -1525, -2, -3]],
        }
    if rng.random() < 0.8:
        world["machines"] = ["hc"]
        world["events"] = [_random_event(rng, world) for _ in range(rng.choice([10, 40]))]
    return world


class AdviceCase(support.TestCase):
    def save(self, document, name="mission.json"):
        self.write(name, json.dumps(document))
        return name

    def report(self, *arguments, **options):
        return validate(self.lodlint_json(*arguments, **options))

    def findings(self, document, rule, *arguments):
        found = self.lodlint_json("check", self.save(document), *arguments)["findings"]
        return [finding for finding in found if finding["rule"] == rule]

    def moments(self, world, clock):
        """Saves the world as it starts and, given a time, with each NPC where it is then due."""
        if clock is None:
            return [self.save(world)]
        later = {**world, "clock": {"start": clock, "scale": 0}}
        self.write("later.json", json.dumps(later))
        rows = self.lodlint_json("simulate", "later.json", "--at", "1e6,0", "--report", "states",
                                 "--set", "activation.enabled=false")["rows"]
        due = {row["entity"]: {"location": row["target"]} for row in rows if row["target"]}
        later["entities"] = [{**entity, **due.get(entity["id"], {})}
                             for entity in world["entities"]]
        return [self.save(world), self.save(later, "later.json")]
