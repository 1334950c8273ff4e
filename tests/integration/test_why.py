"""`why` and the row filters against the whole reports, on missions drawn from fixed seeds."""

import fnmatch
import json
import random

import jsonschema

import support
import test_properties
from test_properties import NAMES, SECONDS

SEEDS = range(10)
LAST_FRAME = 2 * SECONDS
# For each decision: its system in the `events` report, and its value in a row of `states`.
TOPICS = {
    "activation": ("activation", lambda row: "active" if row["active"] else "frozen"),
    "band": ("policy", lambda row: row["band"]),
    "thinking": (None, lambda row: row["interval"]),
    "mode": ("schedule", lambda row: row["mode"]),
    "command": (None, lambda row: row["command"] and (row["command"], row["target"])),
    "level": ("level", lambda row: row["level"]),
    "load": ("streaming", lambda row: row["load"]),
    "owner": ("locality", lambda row: row["owner"]),
}


class Draw(test_properties.Draw):
    """Adds policies, triggers, days and more events."""

    def mission(self):
        mission = super().mission()
        bands = [{"id": "near", "within": 200, "leave": 260, **self.some(0.6, cap=[1, 3])},
                 {"id": "far", "within": 420, "state": self.choice(["simplified", "frozen"]),
                  **self.some(0.5, every=[2])},
                 {"id": "out", "state": self.choice(["absent", "frozen"])}]
        mission["policies"] = [{"id": "crowd", "bands": bands, **self.some(
            0.3, enter_delay=[1], leave_delay=[1.5], poll=[1.5], cell=[50], late=[True],
            shape=["square"])}]
        for item in mission["groups"][1:] + mission["entities"][3:-2]:
            item.update(self.some(0.25, policy=["crowd"]))
        for entity in mission["entities"][3:-2]:
            entity.update(self.some(0.15, hide_distance=[300]))
        mission["entities"].append({"id": "bob", "playable": True, "position": self.point(),
                                    "can_wake": self.random() < 0.6,
                                    **self.some(0.3, group=[mission["groups"][2]["id"]])})
        mission["clock"].update(days=["fri", "sat", "sun"])
        mission["schedule_lod"].update(full_distance=350, **self.some(0.3, teleport=[False]))
        mission["triggers"] = [{"id": "gate", "area": {"center": self.point(), "radius": 300},
                                "events": [{"type": "create", "entity": self.choice(NAMES)}]}]
        events = [{"type": "set_clock", "clock": "06:00", "day": "sun"},
                  {"type": "get_out", "entity": "driver"},
                  {"type": "join", "entity": self.choice(NAMES), "group": "group east"},
                  {"type": "set_owner", "group": "group west", "machine": "hc"}]
        mission["events"] += [{"time": self.uniform(1, SECONDS), **event} for event in events]
        return mission


class DrawnCase(support.TestCase):
    REPLAY = "--path", "path.json", "--fail-on", "never"

    def draw(self, seed):
        draw = Draw(seed)
        mission = draw.mission()
        self.write("mission.json", json.dumps(mission, indent=1))
        self.write("path.json", json.dumps(draw.recording()))
        return mission

    def report(self, report, *options):
        systems = ("--systems", "all") if report == "events" else ()
        result = self.lodlint("simulate", "mission.json", *self.REPLAY, "--report", report,
                              *systems, "--format", "jsonl", *options, expect=0)
        return [json.loads(line) for line in result.stdout.splitlines()]

    def why(self, name, when):
        return self.lodlint_json("why", "mission.json", name, *self.REPLAY, "--when", when,
                                 expect=0)


class Why(DrawnCase):
    def assert_turns_are(self, decision, values, frame):
        turns = [at for at in range(1, len(values)) if values[at] != values[at - 1]]
        self.assertEqual(
            [decision[key] and decision[key]["frame"] for key in ("last_change", "next_change")],
            [max((at for at in turns if at <= frame), default=None),
             min((at for at in turns if at > frame), default=None)])

    def assert_agrees(self, answer, frame, rows, causes):
        row, decisions = rows[frame], answer["decisions"]
        self.assertEqual(decisions["presence"]["value"], "present" if row else "absent")
        self.assert_turns_are(decisions["presence"], [bool(each) for each in rows], frame)
        if not row:
            return
        self.assertEqual(
            [answer[key] for key in ("position", "in_view", "thinks", "cost_us", "target")],
            [[row["x"], row["y"], row["z"]], row["in_view"], row["thinks"], row["cost_us"],
             row["target"]])
        for topic, (system, value_in) in TOPICS.items():
            decision, value = decisions.get(topic), value_in(row)
            self.assertEqual(decision and decision["value"],
                             value[0] if isinstance(value, tuple) else value, topic)
            # A band that makes it absent is in no row.
            if decision and (topic != "band" or all(rows)):
                self.assert_turns_are(decision, [each and value_in(each) for each in rows], frame)
            for turn in filter(None, [decision["last_change"], decision["next_change"]]
                               if decision else []):
                self.assertEqual(turn["by"], causes.get((turn["frame"], row["entity"], system)))

    def assert_numbers_give_the_decision(self, answer, row):
        decisions = answer["decisions"]
        measured = {topic: decision for topic, decision in decisions.items()
                    if decision["distance"] is not None}
        within = {topic: decision["distance"] <= decision["limit"]
                  for topic, decision in measured.items() if decision["limit"] is not None}
        if "activation" in within:
            self.assertEqual(within["activation"], row["active"])
        if "mode" in within:
            self.assertEqual(within["mode"], row["mode"] == "full")
        if "thinking" in within:
            self.assertEqual(measured["thinking"]["distance"], row["distance"])
            self.assertEqual(within["thinking"], "longest" not in decisions["thinking"]["reason"])
        if "level" in within:
            self.assertEqual(within["level"], "past" not in decisions["level"]["reason"])
        if "load" in within and row["level"] is None:
            self.assertEqual(decisions["load"]["limit"], row["load_distance"])
        return set(within)

    def assert_lines_hold_their_keys(self, answer):
        lines = (self.dir / "mission.json").read_text().split("\n")
        for decision in answer["decisions"].values():
            for setting in decision["settings"]:
                key = setting["key"].split(".")[-1]
                if setting["line"] and key not in ("schedule", "create", "dynamic", "state"):
                    written = json.loads("{" + lines[setting["line"] - 1].rstrip(",") + "}")[key]
                    said = setting["value"]
                    self.assertAlmostEqual(
                        written, said if isinstance(written, str) else json.loads(said), places=2)

    def test_it_agrees_with_the_states_and_the_events(self):
        reasons, measured = set(), set()
        validator = jsonschema.Draft7Validator(support.schema("why"))
        for seed in SEEDS:
            ids = [entity["id"] for entity in self.draw(seed)["entities"]]
            states = {(row["frame"], row["entity"]): row for row in self.report("states")}
            causes = {(row["frame"], row["entity"], row["system"]): row["by"]
                      for row in self.report("events")}
            for frame in random.Random(seed).sample(range(LAST_FRAME + 1), 8):
                document = self.why("*", f"f{frame}")
                self.assertEqual([answer["entity"] for answer in document["entities"]], ids)
                for answer in document["entities"]:
                    with self.subTest(seed=seed, frame=frame, entity=answer["entity"]):
                        rows = [states.get((at, answer["entity"])) for at in range(LAST_FRAME + 1)]
                        self.assert_agrees(answer, frame, rows, causes)
                        self.assert_lines_hold_their_keys(answer)
                        measured |= self.assert_numbers_give_the_decision(answer, rows[frame])
                    reasons |= {decision["reason"] for decision in answer["decisions"].values()}
            validator.validate(document)
        self.assertEqual(measured, {"activation", "band", "thinking", "mode", "level", "load"})
        self.assertGreater(len(reasons), 40)

    def test_it_names_the_waker_that_the_events_name(self):
        kinds = set()
        for seed in SEEDS:
            self.draw(seed)
            wakes = [row for row in self.report("events") if row["to"] == "active"]
            for row in wakes[::max(1, len(wakes) // 6)]:
                answer = self.why(row["entity"], f"f{row['frame']}")["entities"][0]
                decision = answer["decisions"]["activation"]
                if decision["by"] and answer["decisions"].get("band") is None and row["by"] not in (
                        "enable", "join", "die"):
                    self.assertEqual(decision["by"], row["by"], (seed, row))
                    kinds.add(row["by"] in ("ann", "bob"))
        self.assertEqual(kinds, {True, False})

    def test_a_time_of_day_is_the_first_frame_at_or_past_it(self):
        for seed in SEEDS[:4]:
            self.draw(seed)
            frames = self.report("frames")
            for before, row in list(zip(frames, frames[1:]))[::3]:
                if before["day"] == row["day"] and before["clock"] < row["clock"]:
                    just_after = before["clock"][:-1] + "1"
                    for clock in (row["clock"], just_after):
                        found = self.why("truck", f"{row['day'].title()} {clock}")["frame"]
                        self.assertEqual(found, row["frame"], (seed, row, clock))


class Filters(DrawnCase):
    def test_a_filtered_report_is_the_same_rows_as_the_whole(self):
        kept = 0
        for seed in SEEDS:
            self.draw(seed)
            draw = random.Random(seed)
            for report in ("frames", "states", "events", "entities", "machines"):
                first, last = sorted(draw.sample(range(LAST_FRAME + 1), 2))
                patterns = draw.sample(["t*", "*e*", "n?", "Jörg", "a,b", "*"], draw.choice([1, 2]))
                options, wanted = [], self.report(report)
                if report != "entities":
                    options += draw.choice([["--from", f"f{first}", "--to", f"f{last}"],
                                            ["--from", first / 2 - 0.2, "--to", last / 2 + 0.2]])
                    wanted = [row for row in wanted if first <= row["frame"] <= last]
                if report not in ("frames", "machines"):
                    options += [f"--entity={pattern}" for pattern in patterns]
                    wanted = [row for row in wanted if any(
                        fnmatch.fnmatchcase(row["entity"], pattern) for pattern in patterns)]
                self.assertEqual(self.report(report, *options), wanted, (seed, report, options))
                kept += bool(wanted)
        self.assertGreater(kept, 40)

    def test_the_summary_and_the_findings_are_those_of_the_whole_replay(self):
        self.draw(0)
        command = "simulate", "mission.json", *self.REPLAY, "--report", "states"
        whole = self.lodlint_json(*command)
        part = self.lodlint_json(*command, "--entity", "truck", "--to", "1")
        self.assertEqual(len(part["rows"]), 3)
        self.assertEqual({**part, "rows": None}, {**whole, "rows": None})
