"""Replays the missions in tests/worked and compares every cell with the tables stored there."""

import csv
import io
import json

import jsonschema
import support

WORKED = support.ROOT / "tests" / "worked"
REPORTS = ("summary", "frames", "states", "events", "entities", "machines")
LAST_DECIMAL = 0.0011


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def as_cell(value):
    """A JSON value as CSV spells it."""
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)


class WorkedCases(support.TestCase):
    def simulate(self, case, report, form="csv", mission=None):
        return self.lodlint("simulate", mission or WORKED / case / "mission.yaml", "--path",
                            WORKED / case / "path.csv", "--report", report, "--format", form,
                            "--fail-on", "never", expect=0).stdout

    def cases(self):
        names = sorted(path.name for path in WORKED.iterdir())
        self.assertGreaterEqual(len(names), 7)
        return names

    def assert_same_cell(self, got, wanted, where):
        try:
            self.assertAlmostEqual(float(got), float(wanted), delta=LAST_DECIMAL, msg=where)
        except ValueError:
            self.assertEqual(got, wanted, where)

    def test_every_cell_matches(self):
        for case in self.cases():
            for report in ("frames", "states"):
                got = rows_of(self.simulate(case, report))
                wanted = rows_of((WORKED / case / f"{report}.csv").read_text())
                self.assertEqual(len(got), len(wanted), f"{case} {report}")
                self.assertEqual([name for name in got[0] if name in wanted[0]], list(wanted[0]))
                for number, (row, expected) in enumerate(zip(got, wanted)):
                    for column, value in expected.items():
                        self.assert_same_cell(row[column], value,
                                              f"{case} {report} row {number} {column}")

    def test_formats_hold_the_same_rows_and_json_follows_the_schema(self):
        schema = support.schema("report")
        validator = jsonschema.validators.validator_for(schema)(schema)
        for case in self.cases():
            for report in REPORTS:
                document = json.loads(self.simulate(case, report, "json"))
                lines = self.simulate(case, report, "jsonl").splitlines()
                self.assertEqual([json.loads(line) for line in lines], document["rows"])
                cells = [{key: as_cell(value) for key, value in row.items()}
                         for row in document["rows"]]
                self.assertEqual(cells, rows_of(self.simulate(case, report)))
                del document["rows"][60:]
                validator.validate(document)
                if document["rows"]:
                    del document["rows"][0][next(iter(document["rows"][0]))]
                    self.assertFalse(validator.is_valid(document), report)

    def test_the_summary_is_that_of_the_stored_frames(self):
        for case in self.cases():
            summary = json.loads(self.simulate(case, "summary", "json"))["summary"]
            frames = rows_of((WORKED / case / "frames.csv").read_text())
            self.assertEqual(summary["frames"], len(frames))
            for column in ("active", "thinks", "cost_us", "resident_bytes"):
                values = [float(row[column]) for row in frames]
                ranked = sorted(values)
                wanted = {"mean": sum(values) / len(values), "max": ranked[-1],
                          "p95": ranked[-(-95 * len(values) // 100) - 1],
                          "median": ranked[(len(values) - 1) // 2],
                          "peak_frame": values.index(ranked[-1])}
                for key, value in wanted.items():
                    self.assert_same_cell(summary[column][key], value, f"{case} {column} {key}")

    def test_entities_and_machines_add_up_to_the_stored_states(self):
        for case in self.cases():
            states = rows_of((WORKED / case / "states.csv").read_text())
            for row in rows_of(self.simulate(case, "entities")):
                own = [state for state in states if state["entity"] == row["entity"]]
                for total, column in (("active_frames", "active"), ("thinks", "thinks"),
                                      ("cost_us", "cost_us")):
                    self.assert_same_cell(row[total], sum(float(state[column]) for state in own),
                                          f"{case} {row['entity']} {total}")
                closest = min((float(state["distance"]) for state in own), default="")
                self.assert_same_cell(row["closest"], closest, case)
            frames = rows_of((WORKED / case / "frames.csv").read_text())
            for row in rows_of(self.simulate(case, "machines")):
                own = [state for state in states
                       if (state["frame"], state["owner"]) == (row["frame"], row["machine"])]
                self.assertEqual(int(row["owned"]), len(own))
                frame = frames[int(row["frame"])]
                others = sum(float(s["cost_us"]) for s in states
                             if s["frame"] == row["frame"] and s["owner"] != "server")
                wanted = (float(frame["cost_us"]) - others if row["machine"] == "server"
                          else sum(float(s["cost_us"]) for s in own))
                self.assert_same_cell(row["cost_us"], wanted, case)

    def test_a_converted_mission_gives_the_same_bytes(self):
        for case in self.cases():
            self.lodlint("convert", WORKED / case / "mission.yaml", "-o", "other.json", expect=0)
            for report, form in (("summary", "text"), ("states", "csv")):
                self.assertEqual(self.simulate(case, report, form, "other.json"),
                                 self.simulate(case, report, form))
