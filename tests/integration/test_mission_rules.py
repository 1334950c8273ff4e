"""Each rule about a mission: that it is raised, where, that nothing else is, and its mended twin.

In a mission below, «rule¦wrong¦right» is written once as `wrong`, where the rule must point at its
first character, and once as `right`, which must be free of findings.
"""

import json
import random
import re

import support

MARK = re.compile(r"«([a-z-]+)¦(.*?)¦(.*?)»", re.DOTALL)
# These judge the load, and have tests of their own.
ADVICE = {"never-frozen", "wakes-together", "awake-from-start", "optics-range", "frozen-in-view",
          "unused-location"}

PLACES = """locations:
  - {id: home, position: [0, 0], activities: [sleep]}
  - {id: square, position: [30, 40]}
  - {id: bakery, position: [60, 0]}
"""
NIGHT = '{from: "22:00", to: "05:00", location: home, activity: sleep}'
DAY = '{from: "05:00", to: "22:00", location: bakery}'
ANNA = "entities: [{id: anna, schedule: baker, location: home}]\n"


def town(*blocks):
    return PLACES + "schedules:\n  - id: baker\n    blocks:\n" + "".join(
        f"      - {block}\n" for block in blocks or (NIGHT, DAY))


def entities(*items):
    return "entities:\n" + "".join(f"  - {{{item}}}\n" for item in items)


def guard(keys):
    return entities(f"id: guard, position: [0, 0], {keys}")


def event(text):
    return ("groups: [{id: camp}]\n"
            + entities("id: guard, position: [0, 0]", "id: jeep, kind: vehicle, position: [5, 0]")
            + f"events:\n  - {text}\n")


def request(keys, distance="300", location="home"):
    return (f'requests:\n  - {{id: noon, schedule: baker, time: "12:00", location: {location}, '
            f"player_distance: {distance}, {keys}}}\n")


class RuleTest(support.TestCase):
    def findings(self, text, *options, name="mission.yaml"):
        self.write(name, text)
        found = self.lodlint_json("check", name, *options)["findings"]
        return [finding for finding in found if finding["rule"] not in ADVICE]

    def only(self, text, *options):
        found = self.findings("lodlint: 1\n" + text, *options)
        self.assertEqual(len(found), 1, found)
        return found[0]

    def clean(self, text):
        self.assertEqual(self.findings("lodlint: 1\n" + text), [])

    def marked(self, text, name="mission.yaml"):
        wanted = []
        for mark in MARK.finditer(text):
            before = MARK.sub(r"\2", text[:mark.start()])
            wanted.append((mark[1], before.count("\n") + 1, len(before) - before.rfind("\n")))
        self.assertTrue(wanted)
        found = self.findings(MARK.sub(r"\2", text), name=name)
        self.assertCountEqual([(f["rule"], f["line"], f["column"]) for f in found], wanted, found)
        self.assertEqual(self.findings(MARK.sub(r"\3", text), name=name), [])

    def twins(self, *texts):
        for text in texts:
            with self.subTest(text):
                self.marked("lodlint: 1\n" + text)


class Values(RuleTest):
    def test_unknown_keys(self):
        self.twins(
            "«unknown-key¦frame_rat¦frame_rate»: 30\n",
            "activation: {distances: {«unknown-key¦props¦prop»: 5}}\n",
            guard("«unknown-key¦note¦x-note»: 1"),
            guard("route: {points: [{position: [1, 1], «unknown-key¦pause¦wait»: 1}]}"),
            event("{time: 1, type: die, entity: guard, «unknown-key¦machine¦x-machine»: a}"))

    def test_an_unknown_key_gets_a_suggestion_and_does_not_block(self):
        self.assertIn('did you mean "max_frames"', self.only("think: {max_frame: 3}\n")["message"])
        self.lodlint("convert", "mission.yaml", "--fail-on", "never", expect=0)

    def test_format_version(self):
        self.marked("lodlint: «bad-value¦2¦1»\n")
        self.marked("«bad-value¦name: Harbour¦lodlint: 1»\n")

    def test_bad_settings(self):
        self.twins(
            "frame_rate: «bad-value¦0¦0.5»\n",
            'frame_rate: «bad-value¦fast¦"60"»\n',
            "frame_rate: «bad-value¦null¦1»\n",
            "seed: «bad-value¦4294967296¦4294967295»\n",
            "metric: «bad-value¦flat¦ground»\n",
            "view: «bad-value¦1600¦{distance: null}»\n",
            "view: {zoom: «bad-value¦-1¦1», distance: «bad-value¦.inf¦1e9»}\n",
            "view: {fog: «bad-value¦.nan¦0»}\n",
            "view: {distance: «bad-value¦1,600,000¦1600000», zoom: 2}\n",
            "links: [«bad-value¦home, bakery¦»]\n",
            "activation: {enabled: «bad-value¦no¦false»}\n",
            "think: {max_frames: «bad-value¦2.5¦0»}\n",
            "clock: {start: «bad-value¦8¦8:00», scale: «bad-value¦-1¦0»}\n",
            'clock: {start: «bad-value¦"12:60"¦"12:59:59"»}\n',
            "streaming: {memory_budget: «bad-value¦64 Mb¦64 MiB»}\n",
            "enemies: [«bad-value¦west, east¦[west, east]»]\n")

    def test_bad_entities(self):
        self.twins(
            entities("id: a, position: «bad-value¦[1]¦[1, 2]»"),
            entities("id: a, position: [«bad-value¦1e300¦1e9», 2]"),
            entities("id: a, position: [«bad-value¦1,000¦1000», 2]"),
            "entities:\n  - «bad-value¦{¦{id: a, »position: [0, 0]}\n",
            guard("speed: «bad-value¦0¦1», memory: «bad-value¦-1¦0», cost: «bad-value¦-1¦0»"),
            guard("route: {points: «bad-value¦[]¦[[1, 1]]»}"),
            guard("route: {loop_to: «bad-value¦2¦1», points: [[1, 1], [2, 2]]}"),
            guard("traits: [«bad-value¦flying¦aircraft»]"))

    def test_a_refused_number_names_its_cause(self):
        for value, cause in (("1,000", "comma"), ("1_000", "separator"), ("500 m", "no unit")):
            self.assertIn(cause, self.only(f"view:\n  distance: {value}\n")["message"])

    def test_negative_distances(self):
        bad = "«negative-distance¦-1¦{}»".format
        self.twins(
            f"view: {{distance: {bad(0)}, fog: {bad(0)}}}\n",
            f"activation: {{distances: {{character: {bad(0)}, empty_vehicle: {bad(60)}}}}}\n",
            f"think: {{min_distance: 4000, max_distance: {bad(5000)}}}\n",
            f"schedule_lod: {{full_distance: 200, simplified_distance: {bad(200)}}}\n",
            guard(f"size: {bad(0)}, hide_distance: {bad(9)}, think: {{min_distance: {bad(0)}}}"),
            guard(f"levels: [{{distance: 5}}, {{distance: {bad(9)}}}]"),
            town() + request("x-why: far", distance=bad(0)))

    def test_totals_that_would_overflow(self):
        two = entities("id: a, position: [0, 0]", "id: b, position: [0, 0]")
        self.assertEqual(self.only("costs: {character: 5e7}\n" + two)["rule"], "limit")
        self.clean("costs: {character: 4e7}\n" + two)

    def test_events(self):
        self.twins(
            event("{time: 1, type: «bad-value¦dye¦die», entity: guard}"),
            event("«bad-value¦{¦{time: 1, »type: die, entity: guard}"),
            event("«bad-value¦{¦{group: camp, »time: 1, type: join, entity: guard}"),
            event("«bad-value¦{¦{group: camp, »time: 1, type: enable}"),
            event("«bad-value¦{entity: guard, ¦{»group: camp, time: 1, type: disable}"),
            event("{time: 1, type: get_in, entity: guard, vehicle: «bad-value¦guard¦jeep»}"),
            event("{time: 1, type: die, entity: «unknown-reference¦gard¦guard»}"))
        self.clean(event("{time: 1, type: command, name: setFog, machine: anyone}"))

    def test_areas_cannot_loop_or_point_outside(self):
        areas = "areas: {{nodes: [[1, 0, 0, 0, 1, 0], [0, 1, 0, 0, {}, 0]], visible: [[{}]]}}\n"
        self.twins(areas.format("«bad-value¦1¦-1»", 0), areas.format("«bad-value¦2¦0»", 0),
                   areas.format("«bad-value¦-2¦-1»", 0), areas.format(0, "«bad-value¦1¦0»"))

    def test_places_in_json(self):
        self.marked('{"lodlint": 1, "name": "Öl",\n "view": {"fog": «negative-distance¦-2¦2»,\n'
                    '  «unknown-key¦"zom"¦"zoom"»: 1}}\n', name="mission.json")

    def test_one_written_value_is_one_finding(self):
        finding = self.only(entities("id: a, position: [0, 0], think: &slow {min_distance: -1}",
                                     "id: b, position: [0, 0], think: *slow"))
        self.assertEqual((finding["rule"], finding["count"]), ("negative-distance", 2))


class References(RuleTest):
    def test_missing_locations(self):
        self.twins(
            "entities:\n  - «missing-location¦{¦{position: [0, 0], »id: a}\n",
            town() + "entities:\n  - «missing-location¦{¦{location: home, »id: a, schedule: baker, "
            "position: [0, 0]}\n",
            town(NIGHT, '«missing-location¦{¦{location: home, »from: "05:00", to: "22:00"}'),
            town() + "requests:\n  - «missing-location¦{¦{location: home, »id: a, schedule: baker, "
            'time: "12:00", player_distance: 0}\n')

    def test_unknown_locations(self):
        wrong = "«unknown-location¦bakry¦bakery»"
        self.twins(
            PLACES + entities(f"id: a, location: {wrong}"),
            town(NIGHT, DAY.replace("bakery", wrong)) + ANNA,
            town() + f"links: [[home, square], [square, {wrong}]]\n" + ANNA,
            town() + request(f"expect: {{target: {wrong}}}"))

    def test_unknown_references(self):
        self.twins(
            "groups: [{id: camp, leader: guard}]\n" + guard("group: «unknown-reference¦cmp¦camp»"),
            "groups: [{id: camp, leader: «unknown-reference¦gard¦guard»}]\n" + guard("group: camp"),
            town() + ANNA.replace("baker", "«unknown-reference¦cook¦baker»"),
            guard("kind: vehicle") + "  - {id: b, rides: «unknown-reference¦jeep¦guard»}\n")

    def test_one_undefined_name_is_one_finding(self):
        finding = self.only(entities(*(f"id: e{i}, position: [0, 0], group: g" for i in range(40))))
        self.assertEqual((finding["line"], finding["count"]), (3, 40))
        self.assertIn("(40 affected)", finding["message"])

    def test_a_refused_list_causes_no_unknown_references(self):
        self.twins("groups: «bad-value¦{id: camp}¦[{id: camp}]»\n" + guard("group: camp"))

    def test_duplicate_ids(self):
        self.twins(
            entities("id: a, position: [0, 0]", "id: «duplicate-id¦a¦b», position: [0, 0]"),
            'groups: [{id: 7}, {id: «duplicate-id¦"7"¦"07"»}]\n',
            "machines: [hc1, «duplicate-id¦hc1¦hc2»]\n")
        self.clean("groups: [{id: guard}]\n" + guard("group: guard"))

    def test_riders_and_leaders(self):
        jeep = "id: jeep, kind: vehicle, position: [0, 0]"
        self.twins(
            entities(jeep, "id: a, rides: jeep", "id: b, rides: «bad-value¦a¦jeep»"),
            entities(jeep, "id: a, rides: «bad-value¦a¦jeep»"),
            entities(jeep, "id: a, rides: jeep, seat: driver",
                     "id: b, rides: jeep, seat: «bad-value¦driver¦gunner»"),
            "groups: [{id: camp, leader: «bad-value¦jeep¦a»}]\n"
            + entities(jeep, "id: a, rides: jeep, group: camp"))

    def test_null_in_an_overlay_takes_a_key_away(self):
        self.write("less.yaml", "entities: [{id: guard, group: null, route: null}]\n")
        mission = "lodlint: 1\n" + guard("group: none, route: {points: []}")
        self.assertEqual(len(self.findings(mission)), 2)
        self.assertEqual(self.findings(mission, "--with", "less.yaml"), [])


class Thinking(RuleTest):
    def test_too_high(self):
        self.twins("think: {max_frames: «interleave-too-high¦31¦30»}\n",
                   guard("think: {max_frames: «interleave-too-high¦31¦30»}"))

    def test_range(self):
        self.twins("think: {min_distance: «interleave-range¦3001¦3000»}\n",
                   "think: {max_distance: «interleave-range¦999¦1000»}\n",
                   "think: {min_distance: 20}\n"
                   + guard("think: {max_distance: «interleave-range¦19¦20»}"))

    def test_an_inherited_setting_is_one_finding_at_the_setting(self):
        finding = self.only("think: {max_frames: 40}\n" + entities(
            "id: a, position: [0, 0]", "id: b, position: [0, 0], think: {min_distance: 5}",
            "id: c, position: [0, 0], think: {max_frames: 5}",
            "id: d, kind: prop, position: [0, 0]"))
        self.assertEqual((finding["line"], finding["count"]), (2, 2))

    def test_set_is_one_finding(self):
        finding = self.only(guard("think: {max_frames: 5}"), "--set", "think.max_frames=31")
        self.assertEqual(finding["rule"], "interleave-too-high")


class Schedules(RuleTest):
    def test_lod_range(self):
        self.twins(
            "schedule_lod: {full_distance: «lod-range¦101¦100»}\n",
            "schedule_lod: {full_distance: «lod-range¦50¦49», simplified_distance: 49}\n")

    def test_times(self):
        self.twins(
            town('{from: "00:00", to: «bad-value¦"00:00"¦"24:00"», location: home}'),
            town(NIGHT, '{from: «bad-value¦"25:00"¦"05:00"», to: "22:00", location: home}'),
            PLACES + "schedules: [{id: idle, blocks: «bad-value¦[]¦[" + f"{NIGHT}, {DAY}]»}}]\n")

    def test_overlaps(self):
        self.twins(
            town(NIGHT, '«schedule-overlap¦{from: "04:59"¦{from: "05:00"», '
                 'to: "22:00", location: home}'),
            town(NIGHT, DAY,
                 '«schedule-overlap¦{¦{priority: 1, »from: "23:00", to: "01:00", location: home}'))

    def test_gaps(self):
        self.twins(town(NIGHT, DAY.replace('"22:00"', '«schedule-gap¦"21:59"¦"22:00"»')))
        finding = self.only(town(DAY))
        self.assertIn("22:00 to 05:00", finding["message"])
        self.assertEqual(finding["count"], 1)

    def test_overlaps_and_gaps_agree_with_counting_the_hours(self):
        draw = random.Random(1)
        wanted = set()
        for number in range(300):
            blocks = [(*draw.sample(range(24), 2), draw.randrange(3))
                      for _ in range(draw.randint(1, 4))]
            holders = [[priority for start, end, priority in blocks
                        if (hour - start) % 24 < (end - start) % 24] for hour in range(24)]
            if not all(holders):
                wanted.add((f"{number}.yaml", "schedule-gap"))
            if any(len(set(hour)) < len(hour) for hour in holders):
                wanted.add((f"{number}.yaml", "schedule-overlap"))
            self.write(f"{number}.yaml", "lodlint: 1\n" + town(*(
                f'{{from: "{start}:00", to: "{end}:00", priority: {priority}, location: home}}'
                for start, end, priority in blocks)))
        found = self.lodlint_json("check")["findings"]
        self.assertEqual({(f["file"].removeprefix("./"), f["rule"]) for f in found}, wanted)

    def test_activities(self):
        self.twins(town(NIGHT.replace("sleep", "«invalid-activity¦bake¦sleep»"), DAY))

    def test_unreachable(self):
        links = "links: [[home, square]]\n"
        self.twins(
            town(NIGHT, DAY.replace("bakery", "«unreachable-location¦bakery¦square»")) + links
            + ANNA,
            town(NIGHT, DAY.replace("bakery", "square")) + links
            + ANNA.replace("home", "«unreachable-location¦bakery¦square»"),
            town() + links
            + request("x-why: cut off", location="«unreachable-location¦home¦bakery»"))
        self.clean(town() + links)

    def errand(self, end, more=""):
        return town('{from: "00:00", to: "24:00", location: home}',
                    f'{{from: "05:00", to: "{end}", location: bakery, priority: 1}}') + more

    def test_late_arrival_follows_the_links_the_speed_and_the_clock(self):
        walker = "clock: {scale: 6}\n" + entities(
            "id: anna, schedule: baker, location: home, speed: 2",
            "id: ben, schedule: baker, location: home, speed: 9")
        by_the_square = "links: [[home, square], [square, bakery]]\n"
        self.clean(self.errand("05:03", walker))
        self.clean(self.errand("05:05", walker + by_the_square))
        finding = self.only(self.errand("05:04:59", walker + by_the_square))
        self.assertEqual((finding["rule"], finding["line"], finding["entity"], finding["count"]),
                         ("late-arrival", 10, "anna", 1))

    def test_late_arrival_agrees_with_a_plain_search(self):
        draw = random.Random(2)
        size = 40
        points = [(draw.randrange(500), draw.randrange(500)) for _ in range(size)]
        links = [(i, max(0, i - draw.randint(1, 3))) for i in range(1, size)]
        links += [tuple(draw.sample(range(size), 2)) for _ in range(6)]
        way = [[0 if a == b else float("inf") for a in range(size)] for b in range(size)]
        for a, b in links:
            way[a][b] = way[b][a] = abs(complex(*points[a]) - complex(*points[b]))
        for via in range(size):
            way = [[min(row[b], row[via] + way[via][b]) for b in range(size)] for row in way]
        pairs = [(a, b) for a in range(size) for b in range(a)]
        mission = {
            "lodlint": 1,
            "locations": [{"id": i, "position": point} for i, point in enumerate(points)],
            "links": links,
            "schedules": [{"id": f"{a}-{b}", "blocks": [
                {"from": "00:15", "to": "24:00", "location": a},
                {"from": "00:00", "to": "00:15", "location": b}]} for a, b in pairs],
            "entities": [{"id": f"{a}-{b}", "schedule": f"{a}-{b}", "location": a, "speed": 1}
                         for a, b in pairs]}
        found = self.findings(json.dumps(mission), name="mission.json")
        late = [f"{a}-{b}" for a, b in pairs if way[a][b] > 900]
        self.assertTrue(0 < len(late) < len(pairs))
        self.assertCountEqual([npc for finding in found for npc in finding["members"]], late)

    def test_late_arrival_says_when_it_stops_searching(self):
        size, width = 4900, 70
        links = [(i, i + 1) for i in range(size) if (i + 1) % width]
        links += [(i, i + width) for i in range(size - width)]
        # Each walk is 98 long in a straight line and 138 over the links, with 120 seconds for it.
        blocks = [{"from": "00:02", "to": "24:00", "location": 0},
                  {"from": "00:00", "to": "00:02", "location": size - 1}]
        walks = range(1200)
        found = self.findings(json.dumps({
            "lodlint": 1, "links": links,
            "locations": [{"id": i, "position": divmod(i, width)} for i in range(size)],
            "schedules": [{"id": i, "blocks": blocks} for i in walks],
            "entities": [{"id": i, "schedule": i, "location": 0, "speed": 1} for i in walks]}),
            name="mission.json")
        self.assertEqual([finding["severity"] for finding in found].count("note"), 1)
        self.assertEqual(sum(finding["count"] for finding in found), len(walks))


class Requests(RuleTest):
    def test_malformed_commands(self):
        self.twins(
            town() + request("expect: {mode: full, target: bakery, "
                             "command: «malformed-command¦teleport¦navigate»}", distance="99"),
            town() + request("expect: {mode: simplified, target: bakery, "
                             "command: «malformed-command¦navigate¦teleport»}"),
            town() + request("expect: {command: "
                             "«malformed-command¦teleport¦teleport, target: bakery»}"))

    def test_mismatches(self):
        self.twins(
            town() + request("expect: {mode: «contract-mismatch¦full¦simplified»}", distance="100"),
            town() + request("expect: {command: «contract-mismatch¦activity¦hold»}",
                             location="bakery"),
            town() + request("expect: {mode: simplified, target: «contract-mismatch¦home¦bakery»}"))

    def test_a_broken_schedule_causes_no_mismatch(self):
        self.twins(town(NIGHT, DAY.replace('"05:00"', '«bad-value¦5¦"05:00"»'))
                   + request("expect: {target: bakery}"))

    def test_a_bad_request_blocks_only_its_own_row(self):
        asks = [("walks", "home", 5, ""), ("negative", "home", -5, ""), ("lost", "moon", 5, ""),
                ("lost-too", "moon", 5, ""), ("wrong", "bakery", 5, "expect: {command: hold}"),
                ("malformed", "home", 500, "expect: {command: teleport}"), ("walks", "home", 5, "")]
        self.write("mission.yaml", "lodlint: 1\nlinks: [[home, square], [square, bakery]]\n"
                   + town()
                   + "requests:\n" + "".join(
                       f'  - {{id: {name}, schedule: baker, time: "12:00", location: {place}, '
                       f"player_distance: {distance}, {more}}}\n" for name, place, distance,
                       more in asks))
        rows = self.lodlint("decide", "mission.yaml", "--format", "csv", expect=1).stdout
        self.assertEqual([row.rsplit(",", 5)[0] for row in rows.splitlines()[1:]], [
            "walks,full,navigate,bakery,,1,home;square;bakery,",
            "negative,,,,,,,negative-distance",
            "lost,,,,,,,unknown-location",
            "lost-too,,,,,,,unknown-location",
            "wrong,full,activity,bakery,,1,,contract-mismatch",
            "malformed,,,,,,,malformed-command",
            "walks,,,,,,,duplicate-id"])

    def test_simulate_ignores_requests(self):
        self.write("mission.yaml", "lodlint: 1\nrequests: [{time: never}, 7]\n")
        report = self.lodlint_json("simulate", "mission.yaml", "--at", "0,0", expect=0)
        self.assertEqual(report["findings"], [])


class Activation(RuleTest):
    def test_ignored_flags(self):
        flag = "dynamic: «flag-ignored¦true¦false»"
        self.twins(
            "groups: [{id: camp}]\n" + guard(f"group: camp, {flag}"),
            f"groups: [{{id: camp, {flag}}}]\n" + guard("group: camp, playable: true"),
            guard(f"playable: true, {flag}"),
            guard(f"kind: prop, traits: [simple_object], {flag}"),
            "activation: {enabled: «flag-ignored¦false¦true»}\n" + guard("dynamic: true"))

    def test_ignored_flags_are_one_note_for_each_reason(self):
        finding = self.only("groups: [{id: camp}]\n" + entities(
            *(f"id: e{i}, position: [0, 0], group: camp, dynamic: true" for i in range(9))))
        self.assertEqual((finding["severity"], finding["count"]), ("note", 9))
        self.assertIn("(9 affected)", finding["message"])

    def test_distance_order(self):
        self.twins("activation: {distances: {empty_vehicle: «distance-order¦50¦51»}}\n",
                   "activation: {distances: {prop: «distance-order¦250¦249»}}\n")

    def test_the_cap_counts_only_kinds_in_use_and_movers(self):
        patrol = guard("dynamic: true, route: {loop: true, points: [[9, 0], [0, 0]]}")
        self.twins(
            "view: {distance: «capped-by-view¦499¦500»}\n" + guard("dynamic: true"),
            "view: {distance: «capped-by-view¦999¦1000»}\n" + patrol,
            "activation: {distances: {character: «capped-by-view¦801¦800»}}\n" + patrol)
        self.clean("view: {distance: 60}\n" + guard("dynamic: true, kind: prop"))
        self.clean("view: {distance: 60}\n" + guard("dynamic: false"))
        self.clean("view: {distance: 60}\nactivation: {limit_to_view: false}\n" + patrol)

    def test_routes_that_can_freeze(self):
        flag = "dynamic: «route-can-freeze¦true¦false»"
        convoy = "groups: [{{id: convoy, {}, route: {{{}}}}}]\n".format
        member = guard("group: convoy")
        self.twins(convoy(flag, "points: [[600, 0], [600, 401]]") + member,
                   guard(f"{flag}, route: {{points: [[1001, 0]]}}"))
        self.clean(convoy("dynamic: true", "points: [[400, 0]]") + member)
        self.clean(convoy("dynamic: true", "loop: true, points: [[5000, 0], [0, 0]]") + member)

    def test_help_speaks_of_the_editor_only_for_its_game(self):
        order = "activation: {distances: {prop: 300}}\n"
        self.assertIn("Attributes > Performance", self.only("game: arma3\n" + order)["help"])
        self.assertIn("(300 m)", self.only("game: arma3\n" + order)["message"])
        self.assertNotIn("Eden", self.only(order)["help"])


class Levels(RuleTest):
    def test_order(self):
        self.twins(
            guard("levels: [{distance: 30}, {distance: «levels-out-of-order¦30¦31»}]"),
            guard("hide_distance: 50, levels: [{distance: «levels-out-of-order¦51¦50»}]"))


class Fixtures(support.TestCase):
    def test_the_examples_are_free_of_findings(self):
        for name in ("outpost", "mansion", "town"):
            folder = support.FIXTURES / name
            self.assertEqual(self.lodlint_json("check", folder, expect=0)["findings"], [], name)
            replay = self.lodlint_json(
                "simulate", folder / "mission.yaml", "--path", folder / "path.csv", expect=0)
            self.assertEqual(replay["findings"], [], name)

    def test_each_mistake_is_on_the_line_that_names_it(self):
        path = support.FIXTURES / "mistakes" / "mission.yaml"
        wanted = [(line.split("  # ")[1], number)
                  for number, line in enumerate(path.read_text().splitlines(), 1) if "  # " in line]
        found = self.lodlint_json("check", path, expect=1)["findings"]
        self.assertCountEqual([(f["rule"], f["line"]) for f in found], wanted)
