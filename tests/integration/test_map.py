"""The HTML map: its bytes, and what a browser shows of them."""

import csv
import io
import json
import math
import re
import unittest

import browser
import support

OUTPOST = support.FIXTURES / "outpost"
HOSTILE = ["</script><script>document.title='run'</script>",
           "<img src=x onerror=\"document.title='run'\">", "<!--<script>", "a\u2028b\u2029c",
           "&amp;'\"\\"]
SQUAD = """
lodlint: 1
frame_rate: 2
machines: [hc1]
activation: {distances: {character: 100, vehicle: 60, empty_vehicle: 40, prop: 20}}
schedule_lod: {full_distance: 30, simplified_distance: 60}
clock: {start: "07:59", scale: 3}
locations: [{id: home, position: [300, 40]}, {id: work, position: [150, 30]}]
schedules:
  - id: day
    blocks:
      - {from: "08:00", to: "20:00", location: work}
      - {from: "20:00", to: "08:00", location: home}
groups:
  - {id: patrol, dynamic: true, route: {speed: 3, loop: true, points: [[200, 60], [170, 10]]}}
  - {id: post, dynamic: true}
entities:
  - {id: scout, playable: true, position: [0, 0]}
  - {id: walker, group: patrol, position: [200, 10],
     editor: {name: Sergeant Ash, class: Rifleman, layer: North}}
  - {id: truck, kind: empty_vehicle, dynamic: true, position: [100, 20],
     route: {speed: 2, points: [[100, 90]]}}
  - {id: driver, group: post, position: [110, 20]}
  - {id: sentry, group: post, position: [120, -20]}
  - {id: late, position: [50, 50]}
  - {id: anna, schedule: day, location: home}
  - {id: crate, kind: prop, dynamic: true, position: [60, 5], size: 0.5, memory: 1000}
events:
  - {time: 5, type: get_in, entity: driver, vehicle: truck, seat: driver}
  - {time: 8, type: create, entity: late, machine: hc1}
  - {time: 14, type: join, entity: sentry, group: patrol}
  - {time: 20, type: die, entity: truck}
  - {time: 30, type: disable, entity: late}
"""
SQUAD_PATH = """time,x,y,heading,present,player
0,0,0,90,1,scout
22,220,0,350,1,scout
24,220,0,10,0,scout
27,400,0,0,1,scout
40,0,0,270,1,scout
"""

# Looks each entity up in the search box, as a user would, and reads its card.
READ_CARDS = """
(frame, ids) => {
  const type = (id, value) => {
    document.getElementById(id).value = value;
    document.getElementById(id).dispatchEvent(new Event("input"));
  };
  if (frame !== null) type("scrub", frame);
  const text = (selector) => document.querySelector(selector).textContent;
  const cards = ids.map((id) => {
    type("find", id);
    const pairs = (selector, read) => [...document.querySelectorAll(selector)].map(read);
    return [text("#details strong"), Object.fromEntries([
      ["State", text("#details .state")],
      ...pairs("#details dt", (label) => [label.textContent, label.nextSibling.textContent]),
      ...pairs("#details h3", (head) => [head.firstChild.textContent, head.lastChild.textContent]),
    ])];
  });
  const figures = [...document.querySelectorAll("#measures b")];
  return {
    frame: parseInt(text("#frame").slice(6)),
    cards: Object.fromEntries(cards),
    figures: Object.fromEntries(figures.map((figure) =>
      [figure.id.slice(7), parseFloat(figure.textContent.replaceAll(",", ""))])),
  };
}"""


def page_data(html):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', html, re.S)[1])


def worked(name):
    folder = support.ROOT / "tests/worked" / name
    return "simulate", folder / "mission.yaml", "--path", folder / "path.csv"


def flicker_mission(count):
    """Props that all wake and freeze each time that the player steps near and away."""
    props = [{"id": f"p{i}", "kind": "prop", "dynamic": True, "position": [i % 20, i // 20]}
             for i in range(count)]
    return json.dumps({"lodlint": 1, "frame_rate": 1, "entities": props})


def flicker_path(frames):
    return "time,x,y\n" + "".join(f"{t},{500 * (t % 7 < 3)},0\n" for t in range(frames))


class MapCase(support.TestCase):
    def page(self, *arguments):
        self.lodlint(*arguments, "--fail-on", "never", "-o", "map.html", expect=0)
        return self.dir / "map.html"

    def rows(self, *arguments):
        result = self.lodlint(*arguments, "--fail-on", "never", "--format", "csv", expect=0)
        return list(csv.DictReader(io.StringIO(result.stdout)))

    def replay(self, mission, path):
        self.write("mission.yaml", mission)
        self.write("path.csv", path)
        return "simulate", "mission.yaml", "--path", "path.csv"

    def hostile_mission(self):
        entities = [{"id": name, "group": name + "!", "position": [40 * i, 0],
                     "think": {"max_frames": 99},
                     "editor": {"name": name, "class": name, "layer": name}}
                    for i, name in enumerate(HOSTILE)]
        groups = [{"id": name + "!", "dynamic": True} for name in HOSTILE]
        return self.write("hostile.json", json.dumps(
            {"lodlint": 1, "name": "".join(HOSTILE), "assumptions": HOSTILE, "groups": groups,
             "locations": [{"id": HOSTILE[0], "position": [0, 9]}], "entities": entities}))


class Bytes(MapCase):
    def test_same_input_gives_the_same_bytes(self):
        for command in (self.replay(SQUAD, SQUAD_PATH), ("survey", "mission.yaml")):
            first = self.page(*command).read_bytes()
            self.assertTrue(first.startswith(b"<!DOCTYPE html>"))
            self.assertEqual(self.page(*command).read_bytes(), first)

    def test_names_cannot_end_the_data(self):
        html = self.page("simulate", self.hostile_mission(), "--at", "0,0").read_text("utf-8")
        self.assertEqual(html.count("</script"), 2)
        for text in ("<!--", "<img", "\u2028", "\u2029"):
            self.assertNotIn(text, html)
        self.assertEqual(page_data(html)["entities"]["id"], HOSTILE)

    def test_a_long_name_is_cut_between_characters(self):
        self.write("m.json", json.dumps(
            {"lodlint": 1, "entities": [{"id": "x" + "\u00e9" * 500, "position": [0, 0]}]}))
        data = page_data(self.page("survey", "m.json").read_text("utf-8"))
        self.assertEqual(data["entities"]["id"], ["x" + "\u00e9" * 59 + "..."])

    def test_a_huge_world_keeps_its_ai_and_samples_the_rest(self):
        props = [f'{{"id":"p{i}","kind":"prop","position":[{i % 400},{i // 400}]}}'
                 for i in range(120000)]
        guard = '{"id":"guard","position":[0,0]}'
        self.write("m.json", '{"lodlint":1,"entities":[' + ",".join([*props, guard]) + "]}")
        page = self.page("simulate", "m.json", "--at", "0,0")
        entities = page_data(page.read_text("utf-8"))["entities"]
        self.assertEqual((entities["total"], len(entities["id"])), (120001, 100000))
        self.assertEqual(entities["id"][-2:], ["p119999", "guard"])
        self.assertLess(page.stat().st_size, 5e6)

    def test_a_fine_survey_merges_its_cells(self):
        self.write("m.yaml", "lodlint: 1\nentities: [{id: a, position: [0, 0]}]\n")
        page = self.page("survey", "m.yaml", "--step", "12")
        heat = page_data(page.read_text("utf-8"))["survey"]["heat"]
        self.assertEqual((heat["step"], heat["merged"], heat["columns"]), (12, 2, 251))


@unittest.skipUnless(browser.PATH, "chromium is not installed")
class BrowserCase(MapCase):
    @classmethod
    def setUpClass(cls):
        cls.tab = browser.Browser()
        cls.addClassCleanup(cls.tab.close)

    def read(self, frames, ids):
        return self.tab.run(f"{json.dumps(frames)}.map((frame) => "
                            f"({READ_CARDS})(frame, {json.dumps(ids)}))")

    def frame(self):
        return int(re.search(r"\d+", self.tab.text("#frame"))[0])

    def middle(self):
        box = self.tab.box("#map")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def place_under(self, x, y):
        self.tab.mouse("mouseMoved", x, y)
        return [float(axis) for axis in self.tab.text("#pointer").split(",")]

    def open_outpost(self, fragment=""):
        self.tab.open(self.page("simulate", OUTPOST / "mission.yaml", "--path",
                                OUTPOST / "path.csv", "--set", "budget.cost_us=1000"), fragment)

    def labels(self):
        """What is written on the map when it is next drawn."""
        return self.tab.run(f"""(async () => {{
          const texts = [], pen = document.getElementById("map").getContext("2d");
          pen.fillText = (text) => texts.push(text);
          document.getElementById("fit").click();
          await {browser.PAINTED};
          delete pen.fillText;
          return texts;
        }})()""")

    def uncovered_middle(self):
        """Of the map, beside an open card."""
        x, y = self.middle()
        return x + self.tab.box("#details")["width"] / 2, y


class Shown(BrowserCase):
    def assert_card_is(self, card, row, within):
        state = "awake" if row["active"] == "1" else "frozen"
        self.assertEqual(
            [card["State"], card.get("mode", "").replace("none while frozen", ""),
             card.get("load", ""), card["owner"]],
            ["played" if row["entity"] == "scout" else state, row["mode"], row["load"],
             row["owner"]], row)
        shown = [float(axis) for axis in card["Place"].split(",")]
        self.assertLess(math.dist(shown, (float(row["x"]), float(row["y"]))), within, row)

    def assert_figures_are(self, figures, row):
        for name in ("cost_us", "active", "frozen", "thinks"):
            self.assertEqual(figures[name], float(row[name]), (name, row))

    def test_every_frame_agrees_with_the_reports(self):
        command = self.replay(SQUAD, SQUAD_PATH)
        frames = self.rows(*command)
        states = {(int(row["frame"]), row["entity"]): row
                  for row in self.rows(*command, "--report", "states")}
        ids = sorted({entity for _, entity in states})
        self.tab.open(self.page(*command))
        shown = self.read(list(range(len(frames))), ids)
        self.assertEqual((len(shown), len(ids)), (81, 8))
        self.assertTrue(any(row["teleports"] != "0" for row in frames))
        for frame, moment in enumerate(shown):
            self.assert_figures_are(moment["figures"], frames[frame])
            for entity, card in moment["cards"].items():
                if (frame, entity) in states:
                    self.assert_card_is(card, states[frame, entity], 0.12)
                else:
                    self.assertEqual(card["State"], "absent", (frame, entity))

        def line(entity, label, *moments):
            return [shown[frame]["cards"][entity].get(label) for frame in moments]
        self.assertEqual(line("driver", "Rides", 9, 10, 39, 40), [None, "truck", "truck", None])
        self.assertEqual(line("truck", "Kind", 9, 10), ["empty vehicle", "crewed vehicle"])
        self.assertEqual(line("sentry", "Group", 27, 28), ["post", "patrol"])

    def test_with_too_many_changes_it_holds_fewer_frames_and_stays_true(self):
        command = self.replay(flicker_mission(400), flicker_path(8000))
        frames = self.rows(*command)
        page = self.page(*command)
        self.assertLess(page.stat().st_size, 2e6)
        self.tab.open(page)
        self.assertRegex(self.tab.text("#precision"), r"holds one frame in \d+")
        shown = self.read(list(range(0, 8000, 97)), ["p0", "p399"])
        for moment in shown:
            self.assert_figures_are(moment["figures"], frames[moment["frame"]])
            self.assertEqual({card["State"] for card in moment["cards"].values()},
                             {"frozen" if moment["frame"] % 7 < 3 else "awake"})
        self.assertEqual({moment["figures"]["active"] for moment in shown}, {0, 400})

    def test_think_rates_are_given_up_before_frames_are(self):
        guards = [{"id": f"g{i}", "position": [i % 20, i // 20]} for i in range(400)]
        mission = json.dumps({"lodlint": 1, "frame_rate": 1, "entities": guards,
                              "think": {"min_distance": 100, "max_distance": 400}})
        self.tab.open(self.page(*self.replay(mission, flicker_path(3000))))
        self.assertIn("Think rates change too often", self.tab.text("#precision"))
        self.assertIn("Think rate", self.tab.texts("#colours :disabled"))
        shown = self.read([1, 2, 2999], ["g7"])
        self.assertEqual([moment["frame"] for moment in shown], [1, 2, 2999])
        for moment in shown:
            self.assertEqual(moment["cards"]["g7"]["State"], "awake")
            self.assertNotIn("thinking", moment["cards"]["g7"])

    def test_thinned_places_are_as_near_as_the_page_says(self):
        # Each leg of a zigzag takes a second, so there are far too many corners to keep.
        legs = [*range(1, 201), *range(199, -1, -1)]
        walkers = [{"id": f"w{i}", "position": [0, i], "route": {
            "loop": True, "speed": 5, "points": [[3 * leg, i + leg % 2 * 4] for leg in legs]}}
            for i in range(100)]
        mission = json.dumps({"lodlint": 1, "frame_rate": 2, "entities": walkers})
        self.tab.open(self.page(*self.replay(mission, "time,x,y\n0,0,0\n21000,0,0\n")))
        said = re.search(r"every 2 frames, to about ([\d.]+) m", self.tab.text("#precision"))
        self.assertTrue(1 < float(said[1]) < 30, said[0])
        for moment in self.read(list(range(0, 42000, 1234)), ["w7"]):
            leg = 200 - abs(moment["frame"] // 2 % 400 - 200)
            shown = [float(axis) for axis in moment["cards"]["w7"]["Place"].split(",")]
            self.assertLessEqual(math.dist(shown, (3 * leg, 7 + leg % 2 * 4)), float(said[1]))

    def test_names_stay_text_and_nothing_is_fetched(self):
        mission = self.hostile_mission()
        for command in (("simulate", mission, "--at", "0,0"), ("survey", mission)):
            page = self.page(*command)
            self.tab.open(page)
            cards = self.read([None], HOSTILE)[0]["cards"]
            for name in HOSTILE:
                labels = [cards[name][key] for key in ("Editor name", "Class", "Layer", "Group")]
                self.assertEqual(labels, [name, name, name, name + "!"])
                self.assertIn(name, self.tab.text("#assumptions"))
                self.assertIn(f"group {name}!", self.tab.texts("#awake b"))
            self.tab.click("#findings .entry")
            self.assertIn(HOSTILE[0], self.tab.text("#findings .names"))
            self.assertEqual(self.tab.text("h1"), "".join(HOSTILE))
            self.assertIn("interleave-too-high", self.tab.text("#findings"))
            self.assertEqual(self.tab.run("document.querySelectorAll('img, script').length"), 2)
            self.assertEqual(self.tab.requests(), [page.resolve().as_uri()])

    def test_keys_and_the_chart_move_through_time(self):
        self.open_outpost("#frame=100")
        self.assertEqual(self.frame(), 100)
        for key, shift, frame in (("ArrowRight", False, 101), ("ArrowLeft", True, 71),
                                  ("End", False, 19800), ("Home", False, 0),
                                  ("PageDown", False, 991)):
            self.tab.press(key, shift)
            self.assertEqual(self.frame(), frame, key)
        self.tab.press("p")
        self.assertIn("the costliest", self.tab.text("#frame"))
        self.tab.click("#chart", across=0.25)
        paused = self.frame()
        self.assertAlmostEqual(paused / 19800, 0.2, delta=0.02)
        self.tab.press(" ")
        self.tab.press(" ")
        self.assertGreater(self.frame(), paused)

    def test_a_finding_jumps_to_its_moment_and_place(self):
        command = self.replay(
            "lodlint: 1\nactivation: {distances: {character: 100}}\nentities:\n"
            "  - {id: guard, dynamic: true, position: [5000, 0]}\n"
            "  - {id: other, position: [-5000, 9000]}\n",
            "time,x,y,heading\n0,0,0,90\n50,5000,0,90\n")
        finding = self.lodlint_json(*command, "--report", "summary")["findings"][0]
        self.tab.open(self.page(*command))
        self.assertNotEqual(self.frame(), finding["frame"])
        self.tab.click("#findings button")
        self.assertEqual(self.frame(), finding["frame"])
        self.assertEqual(self.tab.text("#details strong"), "guard")
        self.assertLess(math.dist(self.place_under(*self.uncovered_middle()), (5000, 0)), 200)

    def test_the_map_pans_and_zooms_about_the_pointer(self):
        self.open_outpost()
        x, y = (round(axis) + 100 for axis in self.middle())
        place, scale = self.place_under(x, y), self.tab.text("#scale")
        self.tab.mouse("mouseWheel", x, y, deltaX=0, deltaY=-600)
        self.assertNotEqual(self.tab.text("#scale"), scale)
        self.assertLess(math.dist(self.place_under(x, y), place), 5)
        self.tab.mouse("mousePressed", x, y, button="left", clickCount=1)
        self.tab.mouse("mouseMoved", x - 80, y - 50, button="left", buttons=1)
        self.tab.mouse("mouseReleased", x - 80, y - 50, button="left", clickCount=1)
        self.assertLess(math.dist(self.place_under(x - 80, y - 50), place), 5)
        self.tab.press("0")
        self.assertEqual(self.tab.text("#scale"), scale)

    def test_awake_is_solid_blue_and_frozen_is_hollow_red(self):
        self.tab.open(self.page(*self.replay(
            "lodlint: 1\nentities:\n"
            "  - {id: guard, dynamic: true, position: [0, 0], editor: {class: Rifleman}}\n",
            "time,x,y\n0,-1000,-400\n1,0,-400\n2,1000,-400\n3,1000,400\n")))
        pixels = """(() => {
          const map = document.getElementById("map");
          const row = map.getContext("2d").getImageData(map.width / 2, map.height / 2, 6, 1).data;
          return [0, 3, 4].map((x) => [...row.slice(4 * x, 4 * x + 3)]);
        })()"""
        self.assertEqual(self.tab.run(pixels)[0], [0x15, 0x60, 0xD4])
        self.tab.mouse("mouseMoved", *self.middle())
        self.assertRegex(self.tab.text("#tip"), "guardStateawake.*ClassRifleman")
        self.tab.press("Home")
        middle, *edge = self.tab.run(pixels)
        self.assertEqual(middle, [255, 255, 255])
        self.assertTrue(any(red > 200 and blue < 130 for red, _, blue in edge), edge)
        self.assertIn("guardStatefrozen", self.tab.text("#tip"))

    def test_a_survey_agrees_with_its_report(self):
        command = "survey", OUTPOST / "mission.yaml"
        report = self.lodlint_json(*command)
        self.tab.open(self.page(*command))
        spots = report["summary"]["spots"]
        self.assertGreater(len(spots), 2)
        for rank, spot in enumerate(spots, 1):
            self.tab.press("Escape")
            self.tab.click(f"#spots li:nth-child({rank}) button")
            shown = self.read([None], ["captain"])[0]
            self.assertEqual(shown["figures"]["active"], spot["load"]["active"])
            awake = "command_post" in [subject["id"] for subject in spot["awake"]]
            self.assertEqual(shown["cards"]["captain"]["State"], "awake" if awake else "frozen")
        self.tab.press("Escape")
        self.tab.press("0")
        grid = {(row["x"], row["y"]): row for row in report["rows"] if row["place"] == "grid"}
        for right, down in ((60, 30), (-40, 70), (30, -60)):
            self.place_under(self.middle()[0] + right, self.middle()[1] + down)
            x, y, active = re.fullmatch(r"A player at (\S+),(\S+)AI .*All awake(\d+).*",
                                        self.tab.text("#tip")).groups()
            self.assertEqual(grid[float(x), float(y)]["active"], int(active))

    def test_cards_give_each_entitys_band(self):
        command = worked("bands")
        states = self.rows(*command, "--report", "states")
        self.tab.open(self.page(*command))
        shown = self.read(list(range(int(states[-1]["frame"]) + 1)),
                          sorted({row["entity"] for row in states}))
        self.assertGreater(len({row["band"] for row in states}), 2)
        for row in states:
            card = shown[int(row["frame"])]["cards"][row["entity"]]
            self.assertEqual(card.get("band", ""), row["band"], row)

    def test_rings_show_the_bands_at_the_players_scale(self):
        self.tab.open(self.page(*self.replay(
            "lodlint: 1\nframe_rate: 1\npolicies:\n  - id: crowd\n    viewers: {car: 2}\n"
            "    bands: [{id: near, within: 200}, {id: gone, state: absent}]\n"
            "entities: [{id: a, policy: crowd, position: [900, 900]},"
            " {id: b, position: [-900, -900]}]\n",
            "time,x,y,mount\n0,0,0,\n1,0,0,car\n")), "#frame=0")
        self.assertIn("band near \u00b7 200 m", self.labels())
        self.tab.press("End")
        self.assertIn("band near \u00b7 400 m", self.labels())
        self.assertEqual(self.read([None], ["a"])[0]["cards"]["a"]["band"], "gone")

    def test_triggers_show_when_they_fire(self):
        command = worked("ambush")
        first = self.rows(*command, "--systems", "trigger")[0]
        time = f"0:{float(first['time']):05.2f}"
        self.tab.open(self.page(*command), "#frame=0")
        self.assertIn(f"ambush \u00b7 fires at {time}", self.labels())
        self.assertEqual(self.tab.text("#fired"), "2 of 3 fire")
        self.tab.click("#triggers button")
        self.assertEqual(self.frame(), int(first["frame"]))
        self.assertLess(math.dist(self.place_under(*self.middle()), (120, 0)), 2)
        self.assertIn(f"ambush \u00b7 fired at {time}", self.labels())

    def test_an_empty_mission_opens(self):
        self.write("m.yaml", "lodlint: 1\n")
        for command in (("simulate", "m.yaml", "--at", "0,0"), ("survey", "m.yaml")):
            self.tab.open(self.page(*command))
            self.assertEqual(self.tab.text("h1"), "m.yaml")
            self.assertEqual(self.tab.text("#figure-active"), "0")
