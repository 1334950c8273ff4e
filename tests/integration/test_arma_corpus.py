"""Real Arma missions give the counts that an independent reader found, and no error."""

import csv

import support

ARMA = support.CORPUS / "arma"
STORED_SETTINGS = {
    "character": "enableradiuses.group", "vehicle": "enableradiuses.vehicle",
    "empty_vehicle": "enableradiuses.emptyvehicle", "prop": "enableradiuses.prop",
    "moving_multiplier": "enableradiusecoefs.ismoving", "enabled": "enable",
    "limit_to_view": "saturatebyobjectdistance"}


def expected_rows():
    with open(ARMA / "EXPECTED.tsv", encoding="utf-8") as table:
        return list(csv.DictReader(table, delimiter="\t"))


def flagged(items):
    return sum(item.get("x-dynamic-in-editor", item.get("dynamic", False)) for item in items)


def counts(mission):
    other, entities = mission["x-arma"], mission["entities"]
    eden = other["version"] > 12
    units = [e for e in entities if (e["kind"] == "character" if eden else "group" in e)]
    objects = [e for e in entities if e not in units]
    ridden = [e["rides"] for e in entities if "rides" in e and eden]
    return {
        **{key: other[key]
           for key in ("version", "waypoints", "logics", "layers", "triggers", "markers")},
        "groups": len(mission["groups"]) + other["logic_groups"],
        "units": len(units) + (0 if eden else other["logics"]),
        "objects": len(objects),
        "playable": (sum(e.get("playable", False) for e in entities)
                     + (0 if eden else other["playable_logics"])),
        "ds_groups": flagged(mission["groups"]),
        "ds_objects": flagged(objects),
        "ds_units": flagged(units),
        "no_wake_units": sum(not e.get("can_wake", True) for e in entities),
        "headless": len(mission.get("machines", [])),
        "crew_links": len(ridden),
        "crewed_vehicles": len(set(ridden)),
        "simple_objects": sum("simple_object" in e.get("traits", []) for e in entities),
        "sim_disabled": sum("disabled_in_editor" in e.get("traits", []) for e in entities)}


def stored_settings(mission):
    activation = dict(mission.get("activation", {})) if mission["x-arma"]["version"] > 12 else {}
    activation.update(activation.pop("distances", {}))
    return {f"{STORED_SETTINGS[key]}={value:g}" for key, value in activation.items()} or {"-"}


@support.needs_shared
class Corpus(support.TestCase):
    def test_counts(self):
        rows = expected_rows()
        self.assertGreater(len(rows), 10)
        for row in rows:
            with self.subTest(row["file"]):
                mission = self.lodlint_json("convert", ARMA / row.pop("file"), expect=0)
                del row["format"]
                self.assertEqual(stored_settings(mission), set(row.pop("ds_global").split(";")))
                self.assertEqual(counts(mission), {key: int(value) for key, value in row.items()})

    def test_no_error_and_few_findings(self):
        for row in expected_rows():
            with self.subTest(row["file"]):
                report = self.lodlint_json("check", ARMA / row["file"], expect=0)
                self.assertLessEqual(len(report["findings"]), 10)

    def test_a_converted_mission_replays_the_same(self):
        self.write("path.csv", "time,x,y\n0,0,0\n20,9000,9000\n")
        for row in expected_rows():
            with self.subTest(row["file"]):
                self.lodlint("convert", ARMA / row["file"], "-o", "native.yaml", expect=0)
                original, converted = (
                    self.lodlint_json("simulate", path, "--path", "path.csv", expect=0)
                    for path in (ARMA / row["file"], "native.yaml"))
                for report in (original, converted):
                    for finding in report["findings"]:
                        finding.update(file=None, line=None, column=None)
                    report["findings"].sort(key=str)
                self.assertEqual(original, converted)

    def test_a_pbo_gives_what_its_mission_file_gives(self):
        packed, loose = (self.lodlint_json("convert", ARMA / name, expect=0)
                         for name in ("brezerk_eubg_packed.pbo", "brezerk_eubg_bin.sqm"))
        self.assertEqual(len(packed["entities"]), 16)
        self.assertEqual(packed["entities"], loose["entities"])
