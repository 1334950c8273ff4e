"""The steady load over a cycle of days, and the manual's walk through a town."""

import csv
import json
import random
import re
import shlex

import support

DAYS = ["mon", "tue", "wed"]
PAGE = (support.ROOT / "docs" / "towns.md").read_text(encoding="utf-8")


def random_town(seed, npcs):
    draw = random.Random(seed)
    places = [{"id": f"l{n}", "position": [draw.randrange(900), draw.randrange(900)]}
              for n in range(12)]

    def blocks():
        yield {"from": "00:00", "to": "24:00", "location": draw.choice(places)["id"]}
        for priority in (1, 2, 3):
            start, end = draw.sample(range(24), 2)
            yield {"from": f"{start}:00", "to": f"{end}:00", "priority": priority,
                   "location": draw.choice(places)["id"], "days": draw.sample(DAYS, 2)}

    schedules = [{"id": f"s{n}", "blocks": list(blocks())} for n in range(8)]
    return {"lodlint": 1, "clock": {"days": DAYS}, "think": {"max_frames": 1},
            "budget": {"cost_us": 1}, "locations": places, "schedules": schedules,
            "entities": [{"id": n, "schedule": schedule["id"], "speed": 1e6,
                          "location": schedule["blocks"][0]["location"]}
                         for n, schedule in enumerate(draw.choices(schedules, k=npcs))]}


class WholeCycle(support.TestCase):
    def replayed_costs(self, place):
        """By day and time, with NPCs that arrive at once and a player who stands there."""
        rows = self.lodlint("simulate", "fast.json", "--at", place, "--duration", 72 * 3,
                            "--format", "csv", "--fail-on", "never", expect=0).stdout
        return {(row["day"], row["clock"][:2]): float(row["cost_us"])
                for row in csv.DictReader(rows.splitlines()) if row["clock"][3:5] == "40"}

    def prepare(self, town):
        town["clock"]["start"] = "00:00"
        self.write("town.json", json.dumps(town))
        self.write("fast.json", json.dumps(
            {**town, "frame_rate": 1, "clock": {**town["clock"], "scale": 1200}}))

    def test_each_row_has_the_cost_that_a_replay_gives_at_its_time_and_none_gives_more(self):
        for seed in range(4):
            self.prepare(random_town(seed, 30))
            rows = self.lodlint_json("survey", "town.json", expect=1)["rows"]
            for row in [row for row in rows if row["place"] != "grid"][::3]:
                costs = self.replayed_costs(f"{row['x']},{row['y']}")
                self.assertGreaterEqual(row["cost_us"], max(costs.values()), (seed, row))
                if (row["day"], row["clock"]) != ("mon", "00:00:00"):
                    self.assertEqual(row["cost_us"], costs[row["day"], row["clock"][:2]])

    def test_check_finds_the_worst_of_all_the_times_in_a_town_too_large_to_read_them_all(self):
        for seed in (0, 2, 12, 16):
            town = random_town(seed, 160)
            town["entities"] = [{**npc, "count": 80} for npc in town["entities"]]
            self.write("town.json", json.dumps(town))
            small = {**town, "entities": [{**npc, "count": 1} for npc in town["entities"]]}
            self.write("small.json", json.dumps(small))
            self.assertEqual(self.peak("town.json"), 80 * self.peak("small.json"), seed)

    def peak(self, name):
        (finding,) = [finding for finding in self.lodlint_json("check", name)["findings"]
                      if finding["rule"] == "over-budget"]
        return float(re.search(r"has ([\d,.]+) us", finding["message"])[1].replace(",", ""))


class Manual(support.TestCase):
    def apply(self, diff):
        for name, body in re.findall(r"(?m)^--- (\S+)\n((?:[-+][^-].*\n)+)", diff):
            old, new = ("".join(line[1:] for line in body.splitlines(True) if line[0] == sign)
                        for sign in "-+")
            text = (self.dir / name).read_text()
            self.assertIn(old, text)
            self.write(name, text.replace(old, new))

    def test_the_walk_through_millbrook_prints_what_the_page_shows(self):
        support.copy(support.FIXTURES / "millbrook", self.dir)
        support.copy(support.FIXTURES / "millbrook", self.dir / "base")
        commands = 0
        for kind, block in re.findall(r"(?ms)^```(console|diff)\n(.*?)^```", PAGE):
            if kind == "diff":
                self.apply(block)
            for command, shown in re.findall(r"(?m)^\$ lodlint (.*)\n((?:[^$].*\n)*)", block):
                result = self.lodlint(*shlex.split(command))
                for line in filter(str.strip, shown.splitlines()):
                    self.assertIn(line.removesuffix(" ..."), result.stdout + result.stderr, command)
                commands += 1
        self.assertGreater(commands, 5)
        self.lodlint("check", "town.yaml", "--fail-on", "note", expect=0)
