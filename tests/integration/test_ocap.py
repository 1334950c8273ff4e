"""OCAP recordings: their players, and reading large ones as a stream."""

import gzip
import json
import re

import support
from ocap_files import ocap, unit

SQUAD = """lodlint: 1
frame_rate: 1
machines: [hc1]
groups: [{id: squad}]
entities:
  - {id: lead, group: squad, playable: true, position: [100, 100, 0]}
  - {id: medic, group: squad, playable: true, position: [103, 100, 0]}
  - {id: rifleman, group: squad, position: [110, 100, 0]}
  - {id: tower, kind: prop, position: [0, 100, 0]}
"""
WATCHER = unit(9, "Watcher", [5000] * 6)


class OcapCase(support.TestCase):
    def replay(self, recording, *options, mission=SQUAD, report="states", expect=0):
        self.write("mission.yaml", mission)
        return self.lodlint_json("simulate", "mission.yaml", "--path", "-", "--report", report,
                                 *options, stdin=recording, expect=expect)

    def lead(self, recording):
        rows = self.replay(recording)["rows"]
        return {row["time"]: row["x"] for row in rows if row["entity"] == "lead"}

    def column(self, recording, entity, name):
        rows = self.replay(recording)["rows"]
        return [row[name] for row in rows if row["entity"] == entity]

    def machines(self, recording):
        rows = self.replay(recording, report="machines")["rows"]
        return {row["machine"] for row in rows}


class Players(OcapCase):
    def test_the_nearest_player_takes_a_slot_and_samples_at_the_origin_are_dropped(self):
        recording = ocap(unit(0, "Bo", [101, 101, 101]), unit(1, "Ann", [100, 0, 108]))
        self.assertEqual(self.lead(recording), {0: 100, 1: 102, 2: 104, 3: 106, 4: 108})
        self.assertEqual(self.column(recording, "medic", "x"), [101] * 5)

    def test_a_death_ends_the_entity_and_hands_the_group_to_the_server(self):
        recording = ocap(unit(0, "Ann", [100] * 6, dead_from=2), WATCHER)
        self.assertEqual(self.column(recording, "rifleman", "owner"), ["lead"] * 4 + ["server"] * 7)
        self.assertEqual(list(self.lead(recording)), [0, 1, 2, 3])
        self.assertEqual(self.replay(recording)["findings"], [])

    def test_a_respawned_player_goes_on_as_a_camera(self):
        recording = ocap(unit(0, "Ann", [100, 100]), unit(1, "Ann", [40, 40], start=4),
                         events=[[2, "killed", 0, ["null"], -1]])
        self.assertEqual(self.column(recording, "tower", "distance"),
                         [100] * 5 + [None] * 3 + [40] * 3)
        self.assertEqual(list(self.lead(recording)), [0, 1, 2, 3])

    def test_a_player_who_reconnects_keeps_the_slot(self):
        ann = unit(0, "Ann", [100] * 6)
        ann["positions"][2][5] = ann["positions"][3][5] = 0
        recording = ocap(ann, events=[[2, "disconnected", "Ann"], [4, "connected", "Ann"]])
        self.assertEqual(list(self.lead(recording)), [0, 1, 2, 3, 8, 9, 10])

    def test_samples_that_go_on_while_a_player_is_disconnected_are_not_theirs(self):
        still, walking = [100] * 6, [100, 101, 102, 103, 104, 105]
        gone, back = [2, "disconnected", "Ann"], [4, "connected", "Ann"]
        for xs, events, seconds in [
                (still, [gone, back], [0, 1, 2, 3, 8, 9, 10]),
                (walking, [back, [0, "connected", "Ann"], gone], [0, 1, 2, 3, 8, 9, 10]),
                (still, [gone], [0, 1, 2, 3]),
                (still, [[1, "disconnected", "Ann"], [3, "connected", "Ann"],
                         ["4", "disconnected", "Ann"]], [0, 1, 6, 7]),
                (walking, [[1, "connected", "Ann"], gone], list(range(11))),
                (still, [[2, "disconnected", "Watcher"]], list(range(11)))]:
            recording = ocap(unit(0, "Ann", xs), WATCHER, events=events)
            self.assertEqual(list(self.lead(recording)), seconds, events)

    def test_of_two_namesakes_the_one_who_moves_on_stays(self):
        recording = ocap(unit(0, "Ann", [100, 101, 102, 103, 104, 105]), unit(1, "Ann", [900] * 6),
                         events=[[1, "disconnected", "Ann"], [5, "connected", "Ann"]])
        self.assertEqual(list(self.lead(recording)), list(range(11)))

    def test_any_number_may_be_quoted(self):
        plain = ocap(unit(0, "Ann", [100, 104.5, 108, 109], start=1, dead_from=4), WATCHER)
        quoted = re.sub(r"(?<=[ \[])[\d.]+", r'"\g<0>"', plain)
        self.assertIn('"captureDelay": "2"', quoted)
        self.assertEqual(self.replay(quoted), self.replay(plain))

    def test_samples_that_stop_long_before_the_end_are_a_warning(self):
        ann, bot = unit(0, "Ann", [100] * 3), unit(1, "Bot", [500] * 601)
        for sample in bot["positions"]:
            sample[5] = 0
        for recording, messages in [
                (ocap(ann, endFrame=600), ["the samples stop at frame 2 of 600"]),
                (ocap(ann, bot, endFrame="600"), ["the players' samples stop at frame 2 of 600"]),
                (ocap(ann, endFrame=600, events=[[3, "disconnected", "Ann"]]), []),
                (ocap(ann, endFrame=600, events=[[3, "killed", 0]]), []),
                (ocap(unit(0, "Ann", [100] * 590), endFrame=600), [])]:
            findings = self.replay(recording, report="frames")["findings"]
            self.assertEqual([(f["rule"], f["message"]) for f in findings],
                             [("recording-ends-early", message) for message in messages])

    def test_a_pause_in_the_servers_clock_is_named(self):
        def pauses(*times):
            recording = ocap(WATCHER, times=[{"frameNum": f, "time": t} for f, t in times])
            return [line for line in self.replay(recording)["assumptions"] if "pause" in line]

        (named,) = pauses((0, 30), (2, 34), (3, 636), (3, 696), (5, 700))
        self.assertRegex(named, "2 pauses .* 660 s in all; the longest is between frames 2 and 3")
        self.assertEqual(pauses((0, 30), (100, 240), (101, 243)), [])

    def test_a_vehicle_needs_no_type(self):
        truck = {"id": 1, "class": "truck", "positions": [[[500, 100, 0], 0, True, [0], [1, 3]]]}
        places = self.lead(ocap(truck, unit(0, "Ann", [100] * 4, mounted=1)))
        self.assertEqual([places[time] for time in (0, 2, 6)], [100, 500, 500])

    def test_a_disconnect_gives_what_the_player_owned_to_the_server(self):
        recording = ocap(unit(0, "Ann", [100, 100]), WATCHER,
                         events=[[2, "disconnected", "Ann", 7]])
        self.assertEqual(self.column(recording, "rifleman", "owner"), ["lead"] * 4 + ["server"] * 7)

    def test_a_stale_rider_follows_the_frame_ranges_of_its_vehicle(self):
        truck = {"id": 1, "type": "vehicle", "startFrameNum": 0, "positions": [
            [[100, 100, 0], 0, 1, [0], [0, 1]], [[500, 100, 0], 0, 1, [0], [2, 3]]]}
        places = self.lead(ocap(truck, {}, unit(0, "Ann", [100] * 4, mounted=1)))
        self.assertEqual([places[time] for time in (0, 2, 3, 4, 6)], [100, 100, 300, 500, 500])

    def test_a_teleport_on_foot_is_a_cut(self):
        self.assertEqual(self.lead(ocap(unit(0, "Ann", [100, 900]))), {0: 100, 1: 100, 2: 900})

    def test_names_never_collide(self):
        names = ["server", "hc1", "rifleman", "Twin", "Twin", ""]
        recording = ocap(*(unit(i, name, [500]) for i, name in enumerate(names)))
        self.assertEqual(self.machines(recording), {
            "server", "hc1", "server (2)", "hc1 (2)", "rifleman (2)", "Twin", "Twin (2)", "player"})

    def test_unusable_recordings_are_refused(self):
        damaged = unit(0, "Ann", [100])
        damaged["positions"][0][0] = "here"
        for recording, words in [
                (ocap(unit(0, "Ann", [100], dead_from=0)), "living player"),
                (ocap(damaged), "position"),
                (ocap(WATCHER).replace('Delay": 2', 'Delay": 0'), "captureDelay"),
                (ocap(WATCHER)[:-1], "ends too early")]:
            (finding,) = self.replay(recording, expect=1)["findings"]
            self.assertIn(words, finding["message"])

    @support.needs_shared
    def test_a_real_recording_has_its_players_where_the_file_says(self):
        packed = (support.CORPUS / "arma" / "recording.ocap.json.gz").read_bytes()
        frames = {}
        for entity in json.loads(gzip.decompress(packed))["entities"]:
            for i, sample in enumerate(entity["positions"] if entity["type"] == "unit" else []):
                if sample[2] and sample[5] and sample[0][:2] != [0, 0]:
                    frames.setdefault(entity["startFrameNum"] + i, []).append(sample[0])
        mission = ("lodlint: 1\nframe_rate: 0.2\nmetric: ground\n"
                   "entities: [{id: a, position: [0, 0]}]\n")
        rows = self.replay(packed, mission=mission)["rows"]
        self.assertEqual(len(rows), len(frames))
        for row in rows:
            # A player who died on this frame is still where they were last seen.
            here, before = frames[row["frame"]], frames.get(row["frame"] - 1, [])
            nearest = [min((x * x + y * y) ** 0.5 for x, y, _ in them)
                       for them in (here + before, here)]
            self.assertTrue(nearest[0] - 0.001 <= row["distance"] <= nearest[1] + 0.001, row)


class Streams(OcapCase):
    """A file of more than 1 MiB is not held whole."""

    FILLER = [["\u00e9" * 50]] * 22000
    GAME = json.loads(ocap(unit(0, "Zo\u00eb", [100, 104, 108]), unit(1, "Ren\u00e9", [900] * 3),
                           events=[[1, "killed", 1]]))

    def large(self, indent=None, **header):
        return json.dumps({"Markers": self.FILLER, **self.GAME, **header}, indent=indent,
                          ensure_ascii=False)

    def fault(self, content):
        self.write("mission.yaml", SQUAD)
        self.write("r.json", content)
        (finding,) = self.lodlint_json("check", "mission.yaml", "--path", "r.json",
                                       expect=1)["findings"]
        return finding

    def test_it_replays_as_the_small_one_however_it_is_saved(self):
        text = self.large()
        data = text.encode()
        last = json.dumps({"entities": self.GAME["entities"] + [{}] * 300000, **{
            key: value for key, value in self.GAME.items() if key != "entities"}})
        expected = self.replay(json.dumps(self.GAME), report="machines")
        for content in [
                data, last, text.encode("utf-8-sig"), text.encode("cp1252"), text.encode("utf-16"),
                self.large(1).replace("\n", "\r\n"), data + b"\n\0\0\x1a", gzip.compress(data),
                gzip.compress(data, 0),
                gzip.compress(data[:99]) + gzip.compress(data[99:]) + b"\0"]:
            self.assertEqual(self.replay(content, report="machines"), expected)

    def test_a_fault_has_its_line_and_column(self):
        for text in self.large(), self.large(1):
            at = text.index("104")
            line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
            for content, words in [(text[:at], "cut short"),
                                   (gzip.compress(text[:at].encode()), "cut short"),
                                   (gzip.compress(text[:at].encode())[:-8], "truncated"),
                                   (text[:at] + "?" + text[at:], "not valid JSON")]:
                finding = self.fault(content)
                self.assertIn(words, finding["message"])
                self.assertEqual((finding["line"], finding["column"]), (line, column), words)

    def test_other_faults(self):
        text = self.large()
        packed = gzip.compress(text.encode())
        for content, words in [(text + text, "more text follows"),
                               (packed[:-8] + bytes(4) + packed[-4:], "corrupt"),
                               (text.replace("[104, 100, 0]", '"here"'), "position"),
                               (self.large(captureDelay=0), "captureDelay"),
                               (text[:-1] + ', "x": ' + "[" * 99, "64 levels"),
                               (text[:-1] + ', "x": "' + "a" * 20_000_000 + '"}', "16 MiB")]:
            self.assertIn(words, self.fault(content)["message"])

    def test_a_file_past_2_gib_is_refused_unread(self):
        with self.write("huge.json", self.large()[:-1]).open("r+b") as file:
            file.truncate(2**31 + 1)
        self.write("mission.yaml", SQUAD)
        result = self.lodlint("simulate", "mission.yaml", "--path", "huge.json", expect=1)
        self.assertIn("larger than 2048 MiB", result.stderr)
