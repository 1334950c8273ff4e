"""A mission's lists in CSV files: as spreadsheets save them, and with mistakes in them."""

import csv
import io

import support

MISSION = """lodlint: 1
clock: {days: [fri, sat, sun]}
tables:
  entities: npcs.csv
  locations: places.csv
  links: links.csv
  blocks: week.csv
  requests: asks.csv
"""
TABLES = {
    "npcs.csv": [["id", "kind", "schedule", "location", "speed", "can_wake", "think.max_frames"],
                 ["007", "character", "trader", "home", 1.25, False, 20],
                 ["none", "", "trader", "hall", "", "", ""]],
    "places.csv": [["id", "x", "y", "z", "activities", "capacity"],
                   ["home", 0, 0.5, "", "sleep;eat", ""], ["hall", 1500, -2.5, 3, "", 4]],
    "links.csv": [["from", "to", "length", "one_way"], ["home", "hall", 2.5, True],
                  ["hall", "home", "", ""]],
    "week.csv": [["schedule", "from", "to", "location", "activity", "days", "priority"],
                 ["trader", "00:00", "24:00", "home", "sleep", "", ""],
                 ["trader", "09:00", "16:30", "hall", "sell", "fri;sat", 1]],
    "asks.csv": [["id", "schedule", "day", "time", "position", "player_distance", "expect.mode"],
                 ["noon", "trader", "sat", "12:00", "(1, 2, 3)", 10, "full"]],
}
CONVERTED = {
    "lodlint": 1, "clock": {"days": ["fri", "sat", "sun"]},
    "entities": [{"id": "007", "kind": "character", "schedule": "trader", "location": "home",
                  "speed": 1.25, "can_wake": False, "think": {"max_frames": 20}},
                 {"id": "none", "schedule": "trader", "location": "hall"}],
    "locations": [{"id": "home", "position": [0, 0.5], "activities": ["sleep", "eat"]},
                  {"id": "hall", "position": [1500, -2.5, 3], "capacity": 4}],
    "links": [{"from": "home", "to": "hall", "length": 2.5, "one_way": True},
              {"from": "hall", "to": "home"}],
    "schedules": [{"id": "trader", "blocks": [
        {"from": "00:00", "to": "24:00", "location": "home", "activity": "sleep"},
        {"from": "09:00", "to": "16:30", "location": "hall", "activity": "sell",
         "days": ["fri", "sat"], "priority": 1}]}],
    "requests": [{"id": "noon", "schedule": "trader", "day": "sat", "time": "12:00",
                  "position": [1, 2, 3], "player_distance": 10, "expect": {"mode": "full"}}],
}


def saved(rows, separator=",", spell=lambda cell: cell, **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **dialect).writerows(
        [spell(cell) for cell in row] for row in rows)
    return text.getvalue()


def with_commas(cell):
    return str(cell).replace(".", ",") if isinstance(cell, float) else cell


def as_typed(cell):
    words = {"09:00": "9:00 AM", "16:30": "4:30:00 pm", "24:00": "24:00:00", "12:00": "12:00 PM",
             "character": "Character", "full": "FULL"}
    return {True: "YES", False: "no"}[cell] if isinstance(cell, bool) else words.get(cell, cell)


def titled(rows):
    return [["The town: id and location of each"], [], [""] * 3, rows[0], [], *rows[1:], [""] * 7]


class Saved(support.TestCase):
    def test_every_way_of_saving_gives_the_same_mission(self):
        ways = {
            "plain": saved,
            "semicolons and decimal commas": lambda rows: saved(rows, ";", with_commas),
            "quoted decimal commas": lambda rows: saved(rows, ",", with_commas),
            "tabs": lambda rows: saved(rows, "\t"),
            "all quoted": lambda rows: saved(rows, quoting=csv.QUOTE_ALL),
            "a title and empty rows": lambda rows: saved(titled(rows)),
            "a title and semicolons": lambda rows: saved(titled(rows), ";"),
            "a sep line": lambda rows: "sep=|\n" + saved(rows, "|"),
            "an empty first column": lambda rows: saved([["", *row, ""] for row in rows]),
            "headings": lambda rows: saved(
                [[name.replace("_", " ").title() for name in rows[0]], *rows[1:]]),
            "times, flags and choices as typed": lambda rows: saved(rows, spell=as_typed),
            "UTF-16": lambda rows: saved(rows, "\t").encode("utf-16"),
        }
        self.write("m.yaml", MISSION)
        for way, save in ways.items():
            with self.subTest(way):
                for name, rows in TABLES.items():
                    self.write(name, save(rows))
                self.assertEqual(self.lodlint_json("convert", "m.yaml", expect=0), CONVERTED)


class OneTable(support.TestCase):
    def entities(self, table, more=""):
        self.write("m.yaml", "lodlint: 1\ntables: {entities: t.csv}\n" + more)
        self.write("t.csv", table)
        return self.lodlint_json("convert", "m.yaml", expect=0)["entities"]

    def finding(self, table, kind="entities"):
        self.write("m.yaml", f"lodlint: 1\ntables: {{{kind}: t.csv}}\n")
        self.write("t.csv", table)
        (finding,) = self.lodlint_json("check", "m.yaml", expect=1)["findings"]
        return finding

    def test_a_position_in_one_cell(self):
        for cell in ('"(1.5, -2, 3)"', "(1.5, -2, 3)", '"Vector3(1.5, -2, 3)"', "1.5;-2;3",
                     '"[1.5,-2,3]"', "1.5 -2 3", '"(X=1.500000,Y=-2.000000,Z=3.000000)"',
                     "X=1.5 Y=-2 Z=3", '"(1,5, -2,0, 3,0)"', '"{z: 3, x: 1.5, y: -2}"'):
            with self.subTest(cell):
                self.assertEqual(self.entities(f"id,position\na,{cell}\n")[0]["position"],
                                 [1.5, -2, 3])

    def test_routes_levels_and_your_own_columns(self):
        self.assertEqual(
            self.entities("id,x,y,route.points,route.loop,levels.distance,levels.memory,x-note\n"
                          'a,0,0,"(1, 2);(3, 4)",true,30;60,;1 MiB,"a ""b"""\n'),
            [{"id": "a", "position": [0, 0], "route": {"points": [[1, 2], [3, 4]], "loop": True},
              "levels": [{"distance": 30}, {"distance": 60, "memory": "1 MiB"}],
              "x-note": 'a "b"'}])

    def test_with_y_up_a_row_may_leave_out_its_height(self):
        self.assertEqual(self.entities("id,x,z\na,1,2\n", "up: y\n")[0]["position"], [1, 0, 2])

    def test_rows_follow_the_missions_own_items_and_take_overlays(self):
        found = self.entities("id,x,y\na,1,2\n", "entities: [{id: own, position: [0, 0]}]\n")
        self.assertEqual([entity["id"] for entity in found], ["own", "a"])
        self.write("more/over.yaml", "tables: {entities: changes.csv}\n")
        self.write("more/changes.csv", "id,dynamic\na,1\n")
        merged = self.lodlint_json("convert", "m.yaml", "--with", "more/over.yaml", expect=0)
        self.assertEqual(merged["entities"][1], {"id": "a", "position": [1, 2], "dynamic": True})

    def test_a_mistake_is_shown_at_its_cell(self):
        for table, rule, place, words in (
                ("id,x,y,speed\na,0,0,1\nb,0,0,fast\n", "bad-value", (3, 7), 'is "fast"'),
                ("id,x,y,sped\na,0,0,1\nb,0,0,1\n", "unknown-key", (1, 8), 'mean "speed"'),
                ("id,x,y,think.max_frames\na,0,0,45\n", "interleave-too-high", (2, 7), "45"),
                ("id,location\na,inn\n", "unknown-location", (2, 3), '"inn"'),
                ("id,x,y\na,0,0\na,1,1\n", "duplicate-id", (3, 1), "t.csv:2"),
                ("id;x;y\na;1.500;0\n", "bad-value", (2, 3), "ambiguous"),
                ('id,x,y\na,0,"1,500"\n', "bad-value", (2, 6), "ambiguous"),
                ("id,x,y\na,0,1,5\n", "syntax", (2, 7), "in no column"),
                ("id,x,z\na,0,1\n", "bad-value", (2, 3), "has no y"),
                ("id,x,y,position\na,0,1,2 3\n", "bad-value", (2, 3), "as well"),
                ('id,position\na,"1,5, 2"\n', "bad-value", (2, 4), "[x, y]"),
                ("id,x,y,X\na,0,1,2\n", "syntax", (1, 8), "same key"),
                ('id,x,y\n"a,0,1\n', "syntax", (2, 1), "not closed"),
                ("who,where\nanna,inn\n", "syntax", (1, 1), "header"),
                ("", "syntax", (1, 1), "header")):
            with self.subTest(table):
                finding = self.finding(table)
                self.assertEqual(
                    (finding["rule"], finding["file"], (finding["line"], finding["column"])),
                    (rule, "t.csv", place))
                self.assertIn(words, finding["message"])

    def test_a_missing_column_is_one_finding(self):
        for kind, table, words in (
                ("entities", "x,y\n0,0\n1,1\n", 'entities has no column "id"'),
                ("locations", "Name,x,y\na,0,0\nb,1,1\n", '"id"; did you mean that by "Name"?'),
                ("blocks", "schedule,Start,to,location\na,8:00,9:00,inn\nb,8:00,9:00,inn\n",
                 '"from"; did you mean that by "Start"?')):
            with self.subTest(kind):
                finding = self.finding(table, kind)
                self.assertEqual(finding["line"], 1)
                self.assertIn(words, finding["message"])

    def test_a_block_needs_its_schedule(self):
        finding = self.finding("schedule,from,to,location\n,08:00,09:00,inn\n", "blocks")
        self.assertEqual((finding["line"], finding["message"]), (2, "this block names no schedule"))

    def test_the_tables_key_itself(self):
        self.assertIn('did you mean "blocks"', self.finding("", "schedules")["message"])
        self.write("m.yaml", "lodlint: 1\ntables: {links: gone.csv}\n")
        self.assertIn("m.yaml:2: cannot open the table gone.csv",
                      self.lodlint("check", "m.yaml", expect=2).stderr)

    def test_a_table_is_never_overwritten(self):
        self.entities("id,x,y\na,1,2\n")
        self.lodlint("simulate", "m.yaml", "--at", "0,0", "-o", "t.csv", expect=2)
        self.assertEqual((self.dir / "t.csv").read_text(), "id,x,y\na,1,2\n")

    def test_too_many_columns_are_refused(self):
        names = ",".join(f"x-{number}" for number in range(2000))
        self.assertEqual(self.finding(f"id,{names}\n")["rule"], "limit")
