"""The mission and contract schemas agree with the program on keys, choices, defaults and values."""

import copy
import json
import re

import jsonschema
import support
import yaml

MISSION = support.schema("mission")
CONTRACT = support.schema("contract")

SHAPE_RULES = {"bad-value", "negative-distance", "unknown-key", "missing-location"}
PROBES = [None, True, -1, 0, 0.5, 1, 2e9, 2e15, "", "word", "24:00", "24:01", "3 MiB", [], {}]
ABSENT = object()
# What no schema can see: these compare one value with another.
RELATIONS = re.compile(r"numbered from|block starts|later node|row of areas|not in the group"
                       r"|contradicts")

EDITOR = {"name": "n", "class": "c", "layer": "l"}
LISTS = {
    "unit": "m", "clock": {"start": "08:00", "scale": 1, "days": ["mon"], "day": "mon"},
    "name": "All keys", "machines": ["hc1"], "host": "scout", "assumptions": ["none"],
    "locations": [{"id": "home", "position": [0, 0], "activities": ["sleep"], "capacity": 4}],
    "links": [["home", "home"], {"from": "home", "to": "home", "length": 2, "one_way": True}],
    "schedules": [{"id": "idle", "blocks": [
        {"from": "00:00", "to": "24:00", "location": "home", "activity": "sleep", "priority": 1,
         "days": ["mon"]}]}],
    "groups": [{"id": "camp", "side": "east", "dynamic": True, "leader": "anna", "owner": "hc1",
                "traits": ["radar"], "editor": EDITOR,
                "route": {"speed": 2, "loop": True, "loop_to": 0, "points": [
                    [1, 2, 3], {"position": [4, 5], "wait": 1, "speed": 3}]}}],
    "entities": [
        {"id": "anna", "group": "camp", "schedule": "idle", "location": "home", "speed": 1,
         "side": "east", "playable": False, "can_wake": True, "simulated": True, "owner": "hc1",
         "think": {"min_distance": 1, "max_distance": 2, "max_frames": 3,
                   "full_rate_in_view": True, "frame_seconds": 0.5}},
        {"id": "jeep", "kind": "vehicle", "position": [0, 0], "dynamic": True, "cost": 1, "size": 4,
         "memory": 9, "levels": [{"distance": 5, "memory": 1}], "hide_distance": 50, "asset": "a"},
        {"id": "ben", "rides": "jeep", "seat": "driver"}],
    "requests": [{"id": "r", "schedule": "idle", "time": "12:00", "location": "home",
                  "player_distance": 1, "day": "mon", "position": [0, 0],
                  "schedule_lod": {"teleport": False},
                  "expect": {"mode": "full", "command": "activity", "target": "home",
                             "activity": "sleep"}}],
    "events": [
        {"time": 1, "type": "die", "entity": "ben"},
        {"time": 1, "type": "join", "entity": "ben", "group": "camp"},
        {"time": 1, "type": "get_in", "entity": "anna", "vehicle": "jeep", "seat": "cargo"},
        {"time": 1, "type": "get_out", "entity": "ben"},
        {"time": 1, "type": "create", "entity": "ben", "machine": "hc1"},
        {"time": 1, "type": "set_owner", "group": "camp", "machine": "hc1"},
        {"time": 1, "type": "enable", "entity": "ben"},
        {"time": 1, "type": "disable", "group": "camp"},
        {"time": 1, "type": "set_dynamic", "group": "camp", "value": False},
        {"time": 1, "type": "set_schedule", "entity": "anna", "schedule": "idle"},
        {"time": 1, "type": "set_clock", "clock": "06:00", "day": "mon"},
        {"time": 1, "type": "disconnect", "machine": "hc1"},
        {"time": 1, "type": "command", "name": "setFog", "machine": "hc1", "entity": "ben"}],
    "areas": {"lift": 1, "nodes": [[1, 0, 0, 0, -1, 0]], "visible": [[0]]},
}


def load(name):
    return yaml.safe_load((support.FIXTURES / name).read_text())


def defaults(schema):
    found = {key: defaults(part) if "properties" in part else part.get("default", ABSENT)
             for key, part in schema["properties"].items() if key != "areas"}
    return {key: value for key, value in found.items() if value not in (ABSENT, {})}


WHOLE = json.loads(json.dumps({"lodlint": 1, **defaults(MISSION), **LISTS}))


def resolve(schema, value):
    """The part of the schema that describes the value itself."""
    if "$ref" in schema:
        _, section, name = schema["$ref"].split("/")
        return resolve(MISSION[section][name], value)
    if "type" in schema or "enum" in schema or "const" in schema:
        return schema
    options = [resolve(option, value) for option in schema.get("allOf") or schema["anyOf"]]
    return next(option for option in options if ("properties" in option) == isinstance(value, dict))


def walk(value, schema, path=()):
    schema = resolve(schema, value)
    yield path, value, schema
    if isinstance(value, dict):
        for key, item in value.items():
            yield from walk(item, schema["properties"][key], (*path, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            items = schema["items"]
            yield from walk(item, items[index] if isinstance(items, list) else items,
                            (*path, index))


def changed(path, value):
    mission = copy.deepcopy(WHOLE)
    parent = mission
    for key in path[:-1]:
        parent = parent[key]
    if value is ABSENT:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return mission


class Agreement(support.TestCase):
    def check_all(self, missions):
        """The findings about each mission's shape, from one run."""
        names = [self.write(f"{number}.json", json.dumps(mission)).name
                 for number, mission in enumerate(missions)]
        found = {name: [] for name in names}
        for finding in self.lodlint_json("check")["findings"]:
            if finding["rule"] in SHAPE_RULES:
                found[finding["file"].removeprefix("./")].append(finding)
        return list(found.values())

    def test_both_are_schemas_and_the_contract_is_part_of_the_mission(self):
        for schema in (MISSION, CONTRACT):
            jsonschema.Draft7Validator.check_schema(schema)
        for section in ("properties", "definitions"):
            self.assertEqual(CONTRACT[section],
                             {key: MISSION[section][key] for key in CONTRACT[section]})

    def test_the_fixtures(self):
        for name in ("outpost", "mansion", "town"):
            jsonschema.validate(load(f"{name}/mission.yaml"), MISSION)
        jsonschema.validate(load("town/town.contract.json"), CONTRACT)
        with self.assertRaises(jsonschema.ValidationError):
            jsonschema.validate(load("mistakes/mission.yaml"), MISSION)

    def test_keys(self):
        maps = [(path, schema) for path, value, schema in walk(WHOLE, MISSION)
                if isinstance(value, dict) and path[:1] != ("events",)]
        results = self.check_all([changed((*path, "qqqqqq"), 1) for path, _ in maps])
        for (path, schema), (finding,) in zip(maps, results):
            keys = re.search(r"The keys here are (.*?)\. ", finding["help"])[1].split(", ")
            self.assertCountEqual(keys, schema["properties"], path)

    def test_choices(self):
        choices = [(path, schema["enum"]) for path, _, schema in walk(WHOLE, MISSION)
                   if "enum" in schema]
        results = self.check_all([changed(path, "qqqqqq") for path, _ in choices])
        for (path, words), (finding,) in zip(choices, results):
            offered = re.split(", | or ", finding["message"].split("must be ")[1])
            self.assertCountEqual(offered, filter(None, words), path)

    def test_defaults(self):
        path = support.FIXTURES / "town" / "path.csv"
        contract = load("town/town.contract.json")
        plain = {key: contract[key] for key in ("lodlint", "locations", "links", "schedules")}
        plain["entities"] = load("town/mission.yaml")["entities"] + [
            {"id": f"{kind}{north}", "kind": kind, "dynamic": north < 0, "position": [20, north]}
            for kind in ("character", "vehicle", "empty_vehicle", "prop") for north in (600, -600)]
        reports = []
        for mission in (plain, {**defaults(MISSION), **plain}):
            self.write("mission.json", json.dumps(mission))
            reports.append(self.lodlint("simulate", "mission.json", "--path", path, "--format",
                                        "csv",
                                        expect=0).stdout)
        self.assertTrue(reports[0] == reports[1], "spelling the defaults out changed the replay")

    def test_values(self):
        validator = jsonschema.Draft7Validator(MISSION)
        self.assertTrue(validator.is_valid(WHOLE))
        edits = [(path, probe) for path, _, _ in walk(WHOLE, MISSION) if path
                 for probe in (*PROBES, ABSENT)
                 # A search passes over a file whose version is absent or is no single value.
                 if path != ("lodlint",) or probe not in (ABSENT, [], {})]
        missions = [changed(*edit) for edit in edits]
        differences = []
        for (path, probe), mission, found in zip(edits, missions, self.check_all(missions)):
            # Only the section that changed is validated, which is many times faster.
            section = {key: mission[key] for key in ("lodlint", path[0]) if key in mission}
            if path[0] == "events" and len(path) > 2:
                section["events"] = [mission["events"][path[1]]]
            accepted = validator.is_valid(section)
            related = found and all(RELATIONS.search(finding["message"]) for finding in found)
            if accepted == bool(found) and not related:
                differences.append((path, probe, accepted,
                                    [finding["message"] for finding in found]))
        self.assertEqual(differences, [])


class Manual(support.TestCase):
    REFERENCE = (support.ROOT / "docs" / "missions.md").read_text()
    PAGE = (support.ROOT / "man" / "lodlint.5").read_text().replace("\\-", "-")

    def test_the_examples_are_free_of_findings(self):
        examples = re.findall(r"^(lodlint: 1\n.*?)^(?:```|\.EE)", self.REFERENCE + self.PAGE,
                              re.DOTALL | re.MULTILINE)
        self.assertGreaterEqual(len(examples), 5)
        for example in examples:
            self.write("mission.yaml", example)
            self.assertEqual(self.lodlint_json("check", "mission.yaml")["findings"], [])

    def test_every_key_is_named(self):
        for path, _, schema in walk(WHOLE, MISSION):
            for key in schema.get("properties", ()):
                self.assertRegex(self.REFERENCE, rf"[`.{{ \n]{re.escape(key)}[`.:]", path)
        for key in MISSION["properties"].keys() - {"$schema"}:
            self.assertIn(key, self.PAGE)

    def test_the_defaults_are_those_of_the_schema(self):
        for path, value, _ in walk({"lodlint": 1, **defaults(MISSION)}, MISSION):
            if path and path[0] not in ("lodlint", "enemies") and not isinstance(value, dict):
                cell = re.search(rf"^\| `{'.'.join(path)}` \| (.*?) \|", self.REFERENCE,
                                 re.MULTILINE)[1]
                self.assertEqual(yaml.safe_load(cell.strip("`")), value, path)
