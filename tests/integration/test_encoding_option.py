"""--encoding and its configuration key name the code page of every file of a mission."""

import arma_files
import support

NAME = "Порт"
MISSION = f"lodlint: 1\nentities: [{{id: {NAME}, position: [0, 0], think: {{max_frames: 45}}}}]\n"


def scenario(name):
    return arma_files.eden(arma_files.group(1, arma_files.thing(2, name=name)))


class Encoding(support.TestCase):
    def names(self, *arguments):
        return [entity.get("editor", {}).get("name", entity["id"])
                for entity in self.lodlint_json("convert", *arguments)["entities"]]

    def test_each_kind_of_mission(self):
        text = arma_files.as_text(scenario(NAME)).encode("cp1251")
        binary = arma_files.as_binary(scenario("NAME")).replace(b"NAME", NAME.encode("cp1251"))
        for name, content in {"m.yaml": MISSION.encode("cp1251"), "text/mission.sqm": text,
                              "binary/mission.sqm": binary,
                              "m.pbo": arma_files.as_pbo({"mission.sqm": text})}.items():
            with self.subTest(name):
                self.write(name, content)
                self.assertEqual(self.names(name, "--encoding", "cp1251"), [NAME])
                self.assertEqual(self.names(name), ["Ïîðò"])

    def test_a_map(self):
        support.copy(support.FIXTURES / "darkmod", self.dir / "D")
        first = self.names("D")[0]
        path = self.dir / "D/maps/counting_house.map"
        path.write_bytes(path.read_bytes().replace(f'"{first}"'.encode(),
                                                   f'"{NAME}"'.encode("cp1251")))
        self.assertEqual(self.names("D", "--encoding", "cp1251")[0], NAME)

    def test_includes_overlays_and_recordings(self):
        self.write("m.yaml", "lodlint: 1\ninclude: part.yaml\n")
        self.write("part.yaml", f"entities: [{{id: {NAME}, position: [0, 0]}}]\n".encode("cp1251"))
        self.write("laid.yaml", f"entities: [{{id: {NAME}, playable: true}}]\n".encode("cp1251"))
        self.write("walk.csv", f"time,x,y,player\n0,7,0,{NAME}\n".encode("cp1251"))
        (row,) = self.lodlint_json("simulate", "m.yaml", "--with", "laid.yaml", "--path",
                                   "walk.csv", "--report", "states", "--encoding", "cp1251")["rows"]
        self.assertEqual((row["entity"], row["x"]), (NAME, 7))

    def test_unicode_files_are_read_as_before(self):
        for codec in ("utf-8", "utf-8-sig", "utf-16"):
            self.write("m.yaml", MISSION.encode(codec))
            self.assertEqual(self.names("m.yaml", "--encoding", "cp932"), [NAME])

    def test_each_mission_of_a_search_has_its_own_and_the_option_wins(self):
        self.write(".lodlint.yaml", "missions:\n- {match: ru.yaml, encoding: windows-1251}\n"
                   "- {match: jp.yaml, encoding: cp932}\n")
        self.write("ru.yaml", MISSION.encode("cp1251"))
        self.write("jp.yaml", MISSION.replace(NAME, "港").encode("cp932"))
        findings = self.lodlint_json("check", expect=1)["findings"]
        self.assertEqual([finding["entity"] for finding in findings], ["港", NAME])
        self.assertEqual(self.names("ru.yaml", "--encoding", "cp1252"), ["Ïîðò"])

    def test_both_versions_of_a_comparison(self):
        self.write("old.yaml", MISSION.encode("cp1251"))
        self.write("new.yaml", MISSION)
        report = self.lodlint_json("compare", "old.yaml", "new.yaml", "--encoding", "cp1251",
                                   expect=1)
        self.assertEqual(report["entities"], [])

    def test_bytes_that_the_code_page_lacks_are_a_finding_with_a_place(self):
        self.write("m.yaml", b"lodlint: 1\nname: a\x81\x20\n")
        (finding,) = self.lodlint_json("check", "m.yaml", "--encoding", "cp932",
                                       expect=1)["findings"]
        self.assertEqual((finding["rule"], finding["line"]), ("syntax", 2))

    def test_another_tools_file_in_another_code_page_is_passed_over(self):
        self.write("m.yaml", "lodlint: 1\n")
        self.write("other.yaml", b"name: a\x81\x20\n")
        self.assertEqual(self.lodlint_json("check", "--encoding", "cp932")["findings"], [])

    def test_an_unknown_name_is_refused(self):
        self.write("m.yaml", "lodlint: 1\n")
        for name in ("klingon", "cp1251//IGNORE"):
            self.assertIn("--encoding must be a code page",
                          self.lodlint("check", "--encoding", name, expect=2).stderr)
        self.write(".lodlint.yaml", "missions: {match: m.yaml, encoding: klingon}\n")
        self.assertIn("bad-config", self.lodlint("check", expect=1).stdout)
