"""The questions that a new user puts to the map, each by the steps that they would take."""

import json
import math
import random
import re

import browser
import ocap_files
import support
import test_map
import test_why
from test_map import OUTPOST

TOWN = ("simulate", support.FIXTURES / "town/mission.yaml", "--path",
        support.FIXTURES / "town/path.csv")
MILLBROOK = support.FIXTURES / "millbrook"
DARKMOD = ("simulate", support.FIXTURES / "darkmod", "--path",
           support.FIXTURES / "darkmod/walk.log")
SURVEY = "survey", OUTPOST / "mission.yaml", "--set", "budget.cost_us=1000"
POSTS = """
lodlint: 1
frame_rate: 1
think: {max_frames: 1}
activation: {distances: {character: 200}}
groups:
  - {id: north, dynamic: true, side: east}
  - {id: south, dynamic: true, side: east}
  - {id: raiders, side: west}
  - {id: ambushed, dynamic: true, side: east}
entities:
  - {id: guard_10, group: north, position: [0, 1000], count: 3}
  - {id: old_guard_1, group: south, position: [0, -1000], cost: 400}
  - {id: guard_1, group: south, position: [10, -1000]}
  - {id: raider, group: raiders, position: [3000, 0], cost: 70}
  - {id: victim, group: ambushed, position: [3000, 150], cost: 60}
  - {id: slot, playable: true, position: [0, 0], count: 5}
  - {id: late, position: [500, 0], cost: 1}
events: [{time: 3, type: create, entity: late}]
"""
POSTS_PATH = "time,x,y,player\n0,0,900,ann\n4,0,-880,ann\n"

READ_REASONS = """
(frame, ids) => {
  const type = (id, value) => {
    document.getElementById(id).value = value;
    document.getElementById(id).dispatchEvent(new Event("input"));
  };
  type("scrub", frame);
  return ids.map((id) => {
    type("find", id);
    return Object.fromEntries([...document.querySelectorAll("#details h3")].map((head) => [
      head.firstChild.textContent,
      [head.lastChild, ...head.parentNode.querySelectorAll("p")].map((line) => line.textContent)]));
  });
}"""


def number(text):
    return float(text.replace(",", ""))


class AnswersCase(test_map.BrowserCase):
    def setUp(self):
        self.tab.resize(1280, 800)

    def awake(self):
        """Each entry's name, cost and second line."""
        names, costs, lines = (self.tab.texts(f"#awake {part}") for part in (
            ".head :first-child", ".head :last-child", ".entry > .aside"))
        return list(zip(names, [number(cost.split()[0]) for cost in costs], lines))

    def figure(self, name):
        return number(self.tab.text(f"#figure-{name}").split()[0])

    def totals(self):
        return dict(zip(self.tab.texts("#totals dt"), self.tab.texts("#totals dd")))

    def is_shown(self, selector):
        return self.tab.box(selector)["height"] > 0

    def pixel_of(self, x, y):
        """Where a place is in the window."""
        left, top = self.middle()
        (west, north), (east, _) = self.place_under(left, top), self.place_under(left + 300, top)
        scale = 300 / (east - west)
        return left + (x - west) * scale, top - (y - north) * scale

    def fills(self):
        """The colours that the map's symbols are next filled with."""
        return set(self.tab.run(f"""(async () => {{
          const fills = [], pen = document.getElementById("map").getContext("2d");
          pen.fill = () => fills.push(pen.fillStyle);
          pen.quadraticCurveTo = () => fills.push("arrow");
          document.getElementById("fit").click();
          await {browser.PAINTED};
          delete pen.fill;
          delete pen.quadraticCurveTo;
          return fills;
        }})()"""))

    def key_colours(self):
        """Each label of the key, and the colour in the middle of its symbol."""
        return dict(self.tab.run("""[...document.querySelectorAll("#shades li")].map((item) => [
          item.textContent,
          "#" + [...item.firstChild.getContext("2d").getImageData(9, 9, 1, 1).data]
            .slice(0, 3).map((part) => part.toString(16).padStart(2, "0")).join("")])"""))

    def colour_by(self, name):
        self.tab.run(f"""{{
          const select = document.getElementById("colours");
          select.value = {json.dumps(name)};
          select.dispatchEvent(new Event("change"));
        }}""")

    def reopen_address(self):
        self.tab.run("new Promise((done) => setTimeout(done, 500))")
        address = self.tab.run("location.href")
        self.tab.load("about:blank")
        self.tab.load(address)


class Replays(AnswersCase):
    def open_posts(self, fragment="#frame=0"):
        self.tab.open(self.page(*self.replay(POSTS, POSTS_PATH)), fragment)

    def test_the_awake_groups_are_listed_by_cost_with_their_wakers(self):
        self.open_posts()
        always = [("group raiders", 70, "1 awake · not flagged"),
                  ("group ambushed", 60, "1 awake · woken by the enemy raider at 150 m")]
        self.assertEqual(self.awake(),
                         [("group north", 150, "3 awake · woken by player ann at 100 m"), *always])
        self.tab.press("End")
        self.assertEqual(self.awake(), [
            ("group south", 450, "2 awake · woken by player ann at 120 m"), *always,
            ("late", 1, "not flagged")])
        self.assertEqual(sum(cost for _, cost, _ in self.awake()), self.figure("cost_us"))
        self.tab.click("#awake button")
        self.assertEqual(self.tab.text("#details strong"), "group south")
        self.tab.press("+")
        self.assertLess(math.dist(self.place_under(*self.uncovered_middle()), (5, -1000)), 5)

    def test_search_puts_the_very_id_first_and_steps_through_the_rest(self):
        self.open_posts()
        self.tab.click("#find")
        self.tab.type("guard_1")
        found = ["guard_1", "guard_10#1", "guard_10#2", "guard_10#3", "old_guard_1"]
        self.assertEqual(self.tab.texts("#matches li"), found)
        for key, shown in (("Enter", 0), ("Enter", 1), ("ArrowDown", 2), ("ArrowUp", 1)):
            self.tab.press(key)
            self.assertEqual(self.tab.text("#details strong"), found[shown])
            self.assertEqual(self.tab.text("#matches [aria-selected=true]"), found[shown])
        self.tab.click("#matches li:last-child")
        self.assertLess(math.dist(self.place_under(*self.uncovered_middle()), (0, -1000)), 5)
        self.tab.press("Escape")
        self.assertFalse(self.is_shown("#found") or self.is_shown("#details"))
        self.tab.press("/")
        self.tab.type("nobody")
        self.assertEqual(self.tab.text("#match-count"), "Nothing here has that name.")

    def test_the_header_leads_with_ai_and_its_count_adds_up(self):
        self.open_posts()
        self.assertEqual(list(self.totals().items())[:3],
                         [("AI at the start", "7"), ("Most AI awake", "5"), ("AI at most", "8")])
        self.assertIn(" 8 entities", self.tab.text("#subtitle"))
        self.assertEqual([self.figure(name) for name in ("active", "frozen", "absent")], [5, 2, 1])
        self.tab.open(self.page("survey", "mission.yaml"))
        self.assertIn(" 8 entities", self.tab.text("#subtitle"))
        self.assertEqual(list(self.totals().items())[:3], [
            ("AI at the start", "7"), ("Awake at the worst place", "5"), ("AI at most", "8")])

    def test_a_dark_mod_map_shows_how_often_each_ai_thinks(self):
        intervals = {row["entity"]: int(row["interval"]) for row in self.rows(
            *DARKMOD, "--report", "states", "--to", "f0") if row["interval"]}
        self.assertGreater(len(set(intervals.values())), 2)
        self.tab.open(self.page(*DARKMOD), "#frame=0")
        key, fills, labels = self.key_colours(), self.fills(), self.labels()
        cards = self.read([None], list(intervals))[0]["cards"]
        for entity, interval in intervals.items():
            first = 1 << interval.bit_length() - 1
            if interval == 1:
                self.assertEqual(cards[entity]["thinking"], "every frame")
                self.assertIn(key["thinks every frame"], fills)
            else:
                self.assertEqual(cards[entity]["thinking"], f"every {interval} frames")
                self.assertIn(key[f"every {first} to {2 * first - 1}"], fills)
                self.assertIn(f"1/{interval}", labels)

    def test_a_town_shows_modes_and_teleports(self):
        frames = self.rows(*TOWN)
        jump = int(self.rows(*TOWN, "--systems", "teleport")[0]["frame"])
        mixed = next(row for row in frames if "0" not in (row["full"], row["simplified"]))
        self.tab.open(self.page(*TOWN), f"#frame={mixed['frame']}")
        key = self.key_colours()
        self.assertNotEqual(key["full"], key["simplified"])
        self.assertLessEqual({key["full"], key["simplified"]}, self.fills())
        self.assertIn("teleport", self.tab.texts("#legend li"))
        for frame, drawn in ((jump - 1, False), (jump, True)):
            self.read([frame], [])
            self.assertEqual("arrow" in self.fills(), drawn)

    def test_a_town_shows_its_day_and_clock_and_its_doors(self):
        self.write("slept.yaml",
                   'events: [{time: 90.5, type: set_clock, clock: "23:58", day: sun}]')
        command = ("simulate", MILLBROOK / "town.yaml", "--path", MILLBROOK / "walk.csv", "--with",
                   "slept.yaml")
        rows = self.rows(*command)[::601]
        self.assertEqual({row["day"] for row in rows}, {"mon", "sun"})
        self.tab.open(self.page(*command))
        for row in rows:
            self.read([int(row["frame"])], [])
            self.assertEqual(self.tab.text("#clock"), f"{row['day']} {row['clock']}")
        self.assertLessEqual({"door", "link"}, set(self.tab.texts("#legend li")))

    def test_the_colours_can_show_each_decision(self):
        self.tab.open(self.page(*self.replay(
            "lodlint: 1\nmachines: [hc1]\n"
            "policies: [{id: p, bands: [{id: near, within: 50}, {id: far, every: 0.1}]}]\n"
            "entities:\n  - {id: a, policy: p, position: [20, 0], levels: [{distance: 60}]}\n"
            "  - {id: b, policy: p, position: [90, 0], hide_distance: 70, owner: hc1}\n",
            "time,x,y\n0,0,0\n")))
        for name, labels in (("band", ["near", "far"]), ("level", ["level 0", "hidden"]),
                             ("thinking", ["thinks every frame", "every 4 to 7"]),
                             ("owner", ["server", "hc1"]), ("awake", ["awake"])):
            self.colour_by(name)
            key = self.key_colours()
            self.assertEqual(list(key)[:len(labels)], labels)
            self.assertEqual(len(self.fills() & {key[label] for label in labels}), len(labels))
        self.assertEqual(self.tab.texts("#colours :disabled"), ["Schedule mode"])

    def test_a_finding_gives_its_reason_fix_and_entities_and_closes(self):
        command = ("simulate", OUTPOST / "mission.yaml", "--path", OUTPOST / "path.csv", "--set",
                   "activation.distances.character=100")
        finding = next(finding for finding in self.lodlint_json(*command)["findings"]
                       if finding["severity"] == "warning")
        rule = self.lodlint_json("explain", finding["rule"])["rules"][0]
        self.tab.open(self.page(*command))
        for close in (lambda: self.tab.click(".dismiss"), lambda: self.tab.press("Escape"),
                      lambda: self.tab.click("#findings .entry")):
            self.tab.click("#findings .entry")
            self.assertEqual(self.tab.text(".finding .why"), f"Why it matters: {rule['why']}")
            self.assertEqual(self.tab.text(".finding .fix"), f"Fix: {finding['help']}")
            self.assertEqual(len(self.tab.texts(".finding .link")), len(finding["members"]))
            close()
            self.assertEqual(self.tab.texts(".finding .more"), [])
        self.tab.click("#findings .message")
        self.tab.click(".finding .link")
        self.assertEqual(self.tab.text("#details strong"), finding["members"][0])
        self.tab.click(".finding .message")
        box = self.tab.box(".finding .message")
        y = max(box["y"], self.tab.box("aside")["y"]) + 9
        self.tab.mouse("mousePressed", box["x"] + 17, y, button="left", clickCount=1)
        self.tab.mouse("mouseMoved", box["x"] + 200, y, button="left", buttons=1)
        self.tab.mouse("mouseReleased", box["x"] + 200, y, button="left", clickCount=1)
        selected = self.tab.run("getSelection().toString()")
        self.assertTrue(len(selected) > 10 and selected in finding["message"], selected)

    def test_shortcuts_work_after_a_click_on_a_control_and_in_capitals(self):
        self.open_outpost("#frame=100")
        for control in ("#zoom-in", "#measures button", "#play", "#awake button", "#speed",
                        "#colours"):
            for key, shift in (("P", True), ("Home", False), (" ", False)):
                if control in ("#speed", "#colours"):
                    # A real click would open a list that a headless browser cannot choose from.
                    self.tab.run(f"""{{
                      const select = document.querySelector("{control}");
                      select.dispatchEvent(new Event("pointerdown", {{bubbles: true}}));
                      select.focus();
                    }}""")
                else:
                    self.tab.click(control)
                playing = self.tab.text("#play") == "Pause"
                self.tab.press(key, shift)
                done = {"P": "costliest" in self.tab.text("#frame"), "Home": self.frame() == 0,
                        " ": (self.tab.text("#play") == "Pause") != playing}
                self.assertTrue(done[key], (control, key))
            self.tab.press("Home")
        self.tab.press("F", shift=True)
        self.assertEqual(self.tab.texts("#follow[aria-pressed=true]"), ["Follow"])

    def test_the_keyboard_alone_reaches_the_lists_and_the_card(self):
        self.open_posts()

        def tab_to(selector, backwards=False):
            for _ in range(25):
                if self.tab.run(f"document.activeElement.matches({json.dumps(selector)})"):
                    return
                self.tab.press("Tab", backwards)
            self.fail(f"Tab does not reach {selector}")
        tab_to("#awake button")
        self.tab.press(" ")
        self.assertEqual([self.tab.text("#details strong"), self.tab.text("#play")],
                         ["group north", "Play"])
        tab_to("#details .until button", backwards=True)
        self.tab.press("Enter")
        self.assertEqual([self.frame(), self.tab.text("#details h3 b")], [1, "frozen"])

    def test_the_address_opens_on_the_same_moment_and_selection(self):
        self.open_posts()
        self.tab.press("ArrowRight")
        self.tab.press("ArrowRight")
        self.tab.click("#find")
        self.tab.type("guard_10#2")
        self.colour_by("owner")
        self.reopen_address()
        self.assertEqual(
            [self.frame(), self.tab.text("#details strong"), self.tab.text("#shades li")],
            [2, "guard_10#2", "server"])
        self.tab.click("#details .topic > .link")
        self.tab.press(" ")
        self.tab.run("new Promise((done) => setTimeout(done, 1200))")
        if self.tab.text("#play") == "Pause":
            self.tab.press(" ")
        paused = self.frame()
        self.reopen_address()
        self.assertEqual([self.frame(), self.tab.text("#details strong")], [paused, "group north"])
        self.assertGreater(paused, 2)
        self.open_posts("#frame=x&entity=nobody&colour=mode&finding=99")
        self.assertIn("the costliest", self.tab.text("#frame"))

    def test_a_narrow_window_keeps_everything_usable(self):
        pages = (("simulate", OUTPOST / "mission.yaml", "--path", OUTPOST / "path.csv"), SURVEY)
        # Each control must lie within the width, and be what a click on it would reach.
        covered = """
          [...document.querySelectorAll("button, select, #find, #map, #chart, #totals dd")]
          .filter((element) => element.offsetParent !== null).filter((element) => {
            element.scrollIntoView({block: "center"});
            const box = element.getClientRects()[0];
            const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
            return box.left < 0 || box.right > innerWidth || !element.contains(top);
          }).map((element) => element.id || element.textContent)"""
        for command in pages:
            page = self.page(*command)
            for size in ((819, 700), (600, 800), (340, 640), (900, 400)):
                self.tab.resize(*size)
                self.tab.open(page, "#entity=captain")
                self.assertTrue(self.is_shown("#details"))
                self.assertEqual(self.tab.run(covered), [], size)
                self.assertLessEqual(self.tab.run("document.documentElement.scrollWidth"), size[0])
                self.assertGreaterEqual(self.tab.box("#map")["height"], 260)
                self.tab.click("#awake li:nth-child(2) button")
                box = self.tab.box("#map")
                self.assertTrue(box["top"] >= -1 and box["bottom"] <= size[1] + 1, (size, box))

    def test_past_the_limit_on_reasons_a_card_keeps_its_value(self):
        props = [{"id": f"p{i}", "kind": "prop", "position": [i % 150, i // 150],
                  "hide_distance": 5} for i in range(20001)]
        self.write("m.json", json.dumps({"lodlint": 1, "entities": props}))
        self.tab.open(self.page("simulate", "m.json", "--at", "0,0"))
        self.assertIn("Some cards lack their limits", self.tab.text("#precision"))
        levels = [card["level"] for card in self.tab.run(
            f"({READ_REASONS})(0, {json.dumps([props[i]['id'] for i in (0, 9000, 20000)])})")]
        self.assertEqual([lines[0] for lines in levels], ["0", "hidden", "hidden"])
        self.assertEqual(sorted("the limit is 5 m" in lines[2] for lines in levels),
                         [False, True, True])

    def test_an_ocap_file_is_its_own_mission(self):
        self.write("battle.json", ocap_files.ocap(
            ocap_files.unit(9, "Ann", [100] * 6), ocap_files.bot(1, [2000, 2000, 400, 400, 2000]),
            ocap_files.bot(2, [9000], start=3, group="B")))
        command = "simulate", "battle.json", "--set", "activation.assume_flagged=true"
        wake = self.rows(*command, "--systems", "activation")[0]
        self.tab.open(self.page(*command), f"#frame={wake['frame']}&entity={wake['entity']}")
        self.assertEqual(self.tab.text("#details .state"), "awake")
        self.assertIn(f"woken by player Ann at {float(wake['distance']):.0f} m", self.awake()[0][2])
        self.assertEqual(list(self.totals().values())[:3], ["1", "1", "2"])
        self.tab.press("ArrowLeft")
        self.assertEqual([self.tab.text("#details .state"), self.awake()], ["frozen", []])


class Surveys(AnswersCase):
    def open_survey(self, *command):
        self.report = self.lodlint_json(*command)
        self.tab.open(self.page(*command))

    def standing_at(self):
        return [float(axis) for axis in re.match(r"at (\S+?),([^\s,]+)",
                                                 self.tab.text("#awake-note")).groups()]

    def assert_stands_at(self, spot):
        self.assertLess(math.dist(self.standing_at(), spot["places"][0][:2]), 0.1)
        self.assertAlmostEqual(self.figure("cost_us"), spot["load"]["cost_us"], delta=0.5)

    def test_a_spot_lists_what_wakes_there_and_what_to_do(self):
        self.open_survey(*SURVEY)
        for rank, spot in enumerate(self.report["summary"]["spots"], 1):
            self.tab.click(f"#spots li:nth-child({rank}) button")
            woken = [(("group " if item["type"] == "group" else "") + item["id"],
                      item["load"]["cost_us"]) for item in spot["awake"] if item["woken"]][:30]
            listed = [entry[:2] for entry in self.awake() if entry[2].endswith("woken here")]
            self.assertEqual([cost for _, cost in listed], [cost for _, cost in woken])
            self.assertLessEqual(set(listed[:1]), set(woken))
            if rank == 1:
                self.assertRegex(self.tab.text("#advice"),
                                 f"Move {listed[0][0]} out of reach.* save {listed[0][1]:.0f} µs")

    def test_the_advice_tells_flags_enemies_and_triggers_apart(self):
        self.write("m.yaml", POSTS.replace("events: [{time: 3,", "triggers:\n  - id: t\n"
                   "    area: {center: [0, -1000], radius: 300}\n    events: [{")
                   .replace("cost: 1}", "cost: 90}"))
        self.open_survey("survey", "m.yaml")
        self.assertEqual([text.split(". ")[0] for text in self.tab.texts("#advice li")[:4]], [
            "Woken here: 1 group, 450 µs", "Brought in by triggers here: 1 entity, 90 µs",
            "AI that never freeze: 1 group, 70 µs", "Held awake by enemy AI: 1 group, 60 µs"])

    def test_a_click_on_a_pin_or_a_cell_stands_there(self):
        self.open_survey(*SURVEY)
        spot = self.report["summary"]["spots"][2]
        x, y = self.pixel_of(*spot["places"][0][:2])
        self.tab.click_at(x, y - 20)
        self.assert_stands_at(spot)
        grid = {(row["x"], row["y"]): row for row in self.report["rows"] if row["place"] == "grid"}
        costs = set()
        for right, down in ((60, 30), (-40, 70), (30, -60), (250, -160)):
            place = self.place_under(self.middle()[0] + right, self.middle()[1] + down)
            self.tab.click_at(self.middle()[0] + right, self.middle()[1] + down)
            self.assertLess(math.dist(self.standing_at(), place), self.report["summary"]["step"])
            row = grid[tuple(self.standing_at())]
            self.assertEqual(self.figure("active"), row["active"])
            for cost in (self.figure("cost_us"), sum(cost for _, cost, _ in self.awake())):
                self.assertAlmostEqual(cost, row["cost_us"], delta=0.6)
            costs.add(row["cost_us"])
        self.assertGreater(len(costs), 1)
        here = self.standing_at()
        self.reopen_address()
        self.assertEqual(self.standing_at(), here)

    def test_a_click_on_a_finding_stands_at_its_place(self):
        self.open_survey(*SURVEY)
        finding = next(each for each in self.report["findings"] if each["rule"] == "over-budget")
        self.tab.click("#spots li:last-child button")
        self.tab.click("#findings .entry")
        self.assertLess(math.dist(self.standing_at(), finding["position"][:2]), 0.1)
        self.assertGreater(self.figure("cost_us"), 1000)
        self.assertLess(math.dist(self.place_under(*self.middle()), finding["position"][:2]), 10)

    def test_a_towns_places_are_shown_at_their_worst_times(self):
        self.open_survey("survey", MILLBROOK / "town.yaml")
        for rank, spot in enumerate(self.report["summary"]["spots"], 1):
            self.tab.click(f"#spots li:nth-child({rank}) button")
            self.assert_stands_at(spot)
            self.assertTrue(self.tab.text("#awake-note").endswith(
                f"{spot['day']} {spot['clock'][:5]}"), spot)
            self.assertRegex(self.tab.text("#advice li"), "nearness.* send fewer here")


class Cards(AnswersCase, test_why.DrawnCase):
    def assert_lines_agree(self, lines, decision):
        lines = iter(lines)
        self.assertEqual(next(lines), decision["text"])
        if decision["text"] == "none while frozen":
            return
        self.assertEqual(next(lines), decision["reason"])
        if decision["distance"] is not None:
            line = next(lines)
            by, distance, member, limit = re.match(
                r"[\w ]+: (?:player|the enemy) (.*), ([\d,.]+) m (?:away|from (.*));"
                r" the limit is ([\d,.]+) m", line).groups()
            self.assertAlmostEqual(number(limit), decision["limit"], delta=0.51)
            self.assertEqual("wakes nothing" in line, bool(decision["ignored"]))
            # An enemy is the one that was nearest when the simulator last looked.
            if decision["by"] in ("ann", "bob") or by == decision["by"]:
                self.assertEqual([by, member or decision["member"]],
                                 [decision["by"], decision["member"]])
                self.assertAlmostEqual(number(distance), decision["distance"], delta=0.7)
            else:
                self.assertLessEqual(number(distance), number(limit) + 0.1)
        rest = [line for line in lines if "nobody" not in line]
        for setting in decision["settings"]:
            place = f"{setting['file']}:{setting['line']}" if setting["file"] else "default"
            self.assertEqual(rest.pop(0), f"{setting['key']}: {setting['value']} ({place})")
        turns = [decision["last_change"], decision["next_change"]]
        self.assertEqual([int(found) for found in re.findall(r"\(frame (\d+)\)", "".join(rest))],
                         [turn["frame"] for turn in turns if turn])
        for turn, line in zip(turns, rest):
            if turn and turn["by"] not in (None, "distance"):
                self.assertIn(turn["by"], line.split("(frame")[1])

    def test_a_card_gives_what_why_gives(self):
        compared = set()
        for seed in test_why.SEEDS[:6]:
            ids = [entity["id"] for entity in self.draw(seed)["entities"]]
            self.tab.open(self.page("simulate", "mission.json", "--path", "path.json"))
            for frame in random.Random(seed).sample(range(test_why.LAST_FRAME + 1), 6):
                cards = self.tab.run(f"({READ_REASONS})({frame}, {json.dumps(ids)})")
                for card, answer in zip(cards, self.why("*", f"f{frame}")["entities"]):
                    self.assertEqual(set(card) | {"presence"}, set(answer["decisions"]))
                    for topic, lines in card.items():
                        with self.subTest(seed=seed, frame=frame, entity=answer["entity"],
                                          lines=lines):
                            self.assert_lines_agree(lines, answer["decisions"][topic])
                        compared.add(topic)
        self.assertEqual(len(compared), 10)
