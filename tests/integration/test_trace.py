"""`simulate --format trace`, against the reports of the same replay."""

import json
from collections import defaultdict

import test_map

MICROSECONDS_PER_FRAME = 500000


class Trace(test_map.MapCase):
    def trace(self, *command):
        self.lodlint(*command, "--fail-on", "never", "-o", "run.trace.json", expect=0)
        return json.loads((self.dir / "run.trace.json").read_text("utf-8"))

    def events(self, phase):
        self.command = self.replay(test_map.SQUAD, test_map.SQUAD_PATH)
        return [{**event, "frame": event["ts"] / MICROSECONDS_PER_FRAME}
                for event in self.trace(*self.command)["traceEvents"] if event["ph"] in phase]

    def test_counters_hold_each_frames_figures(self):
        counters = self.events("C")
        for row in self.rows(*self.command):
            latest = {event["name"]: event["args"]["peak"] for event in counters
                      if event["frame"] <= int(row["frame"])}
            names = ("cost_us", "active", "frozen", "thinks", "resident_bytes")
            self.assertEqual(latest, {name: float(row[name]) for name in names})

    def test_spans_cover_the_frames_on_which_a_subject_is_awake(self):
        spans, begun = defaultdict(set), {}
        for event in self.events("BE"):
            if event["ph"] == "B":
                self.assertIs(begun.setdefault(event["tid"], event), event)
            else:
                first = begun.pop(event["tid"])
                spans[first["args"]["id"]].update(range(int(first["frame"]), int(event["frame"])))
        self.assertEqual(begun, {})
        awake = defaultdict(set)
        for row in self.rows(*self.command, "--report", "states"):
            frame = int(row["frame"])
            groups = {"walker": "patrol", "driver": "post",
                      "sentry": "post" if frame < 28 else "patrol"}
            if row["active"] == "1" and row["entity"] != "scout":
                awake[groups.get(row["entity"], row["entity"])].add(frame)
        self.assertEqual(len(awake), 6)
        self.assertEqual(spans, awake)

    def test_instants_mark_teleports_transfers_and_findings(self):
        moves = "  - {time: 33, type: set_owner, group: patrol, machine: hc1}\n"
        command = self.replay(test_map.SQUAD + moves, test_map.SQUAD_PATH)
        instants = defaultdict(list)
        for event in self.trace(*command)["traceEvents"]:
            if event["ph"] == "i":
                instants[event["name"]].append((event["ts"], event["args"]))
        self.assertEqual(instants.pop("teleport"),
                         [(20e6, {"entity": "anna", "to": "work", "visible": False})])
        self.assertEqual(instants.pop("transfer"), [
            (33e6, {"entity": name, "from": "server", "to": "hc1"})
            for name in ("walker", "sentry")])
        findings = self.lodlint_json(*command, "--report", "summary")["findings"]
        self.assertTrue(findings)
        self.assertCountEqual(
            [(time, args["finding"]) for marks in instants.values() for time, args in marks],
            [(finding.get("time", 0) * 1e6, finding) for finding in findings])

    def test_spans_follow_each_holders_band(self):
        command = test_map.worked("bands")
        mission = self.lodlint_json("convert", command[1])
        holders = {entity["id"]: entity["id"] if "policy" in entity else entity.get("group")
                   for entity in mission["entities"]}
        bands, begun = {}, {}
        for event in self.trace(*command)["traceEvents"]:
            frame = round(event["ts"] * mission["frame_rate"] / 1e6)
            if "policy" in event["args"]:
                self.assertNotIn(event["tid"], begun)
                begun[event["tid"]] = frame, event
            elif event["ph"] == "E" and event["tid"] in begun:
                first, span = begun.pop(event["tid"])
                bands.update({(at, span["args"]["id"]): span["name"] for at in range(first, frame)})
        self.assertEqual(begun, {})
        self.assertGreater(len(set(bands.values())), 2)
        for row in self.rows(*command, "--report", "states"):
            self.assertEqual(bands.get((int(row["frame"]), holders[row["entity"]]), ""),
                             row["band"], row)

    def test_instants_mark_the_firings(self):
        command = test_map.worked("ambush")
        events = self.trace(*command, "--fire", "radio")["traceEvents"]
        self.assertEqual(
            [(event["name"], event["ts"] / 1e6, event["args"]["by"]) for event in events
             if "delay" in event["args"]],
            [("radio", 0, None)] + [(row["entity"], float(row["time"]), row["by"])
                                    for row in self.rows(*command, "--systems", "trigger")])

    def test_a_full_section_says_what_it_left_out(self):
        frames, props = 1400, 200
        trace = self.trace(*self.replay(test_map.flicker_mission(props),
                                        test_map.flicker_path(frames)))
        phases = [event["ph"] for event in trace["traceEvents"]]
        self.assertEqual((phases.count("B"), phases.count("E")), (25000, 25000))
        self.assertEqual(trace["metadata"]["left_out"],
                         {"Awake objects": frames // 7 * props - 25000})

    def test_names_stay_text(self):
        trace = self.trace("simulate", self.hostile_mission(), "--at", "0,0")
        self.assertEqual(
            [event["args"]["id"] for event in trace["traceEvents"] if event["ph"] == "B"],
            [name + "!" for name in test_map.HOSTILE])
