"""A mission.sqm as people and tools leave it."""

import support
from arma_files import as_text, eden, group, thing

FAULTS = support.ROOT / "tests" / "faults"
CLEAN = as_text(eden(group(1, thing(2, at=(3000, 1000)))))


class AsLeft(support.TestCase):
    def convert(self, text):
        self.write("m/mission.sqm", text)
        return self.lodlint_json("convert", "m", expect=0)

    def fault(self, command, name, expect=0):
        return self.lodlint_json(command, FAULTS / name, expect=expect)

    def test_declarations_change_nothing(self):
        clean = self.convert(CLEAN)
        for line in ("enum {\n destructNo = 0,\n destructTree\n};", "enum Kinds {a};",
                     "delete Intro;", "import RscText;", "import RscText as Text;"):
            with self.subTest(line):
                self.assertEqual(self.convert(CLEAN.replace("class Intel", line + "class Intel")),
                                 clean)

    def test_a_key_without_a_value_is_named(self):
        mission = self.convert(CLEAN.replace("version=54;\n", "version=54;\nauthor= ;\n"))
        self.assertEqual(len(mission["entities"]), 1)
        self.assertIn("Left at the default, for want of a value: 1 key, at mission.sqm:2.",
                      mission["assumptions"])

    def test_a_bad_height_keeps_the_unit(self):
        self.assertEqual(len(self.fault("convert", "sqm-huge-height")["entities"]), 3)
        line = CLEAN[:CLEAN.index("3000,5")].count("\n") + 1
        for height in ("3.4e+020", "-1.#IND", '"any"', "scalar", "1e999"):
            with self.subTest(height):
                mission = self.convert(CLEAN.replace("3000,5", "3000," + height))
                self.assertEqual(mission["entities"][0]["position"][:2], [3000, 1000])
                self.assertIn(f"no number: 1 item, at mission.sqm:{line}.",
                              str(mission["assumptions"]))
        mission = self.convert(CLEAN.replace("3000,5", "3e20,5"))
        self.assertEqual(mission["entities"], [])
        self.assertIn(f"not on any map: 1 item, at mission.sqm:{line}.",
                      str(mission["assumptions"]))

    def test_an_empty_scenario(self):
        self.assertEqual(self.fault("check", "sqm-empty-scenario")["findings"], [])
        self.assertEqual(self.fault("convert", "sqm-empty-scenario")["entities"], [])

    def test_a_placeholder_is_pointed_at(self):
        finding, = self.fault("check", "sqm-template-placeholder", expect=1)["findings"]
        self.assertIn("placeholder", finding["message"])
        lines = (FAULTS / "sqm-template-placeholder/mission.sqm").read_text().splitlines()
        self.assertTrue(lines[finding["line"] - 1][finding["column"] - 1:].startswith("{* EXTRA"))
        for placeholder in ("{{ seed }}", "${SEED}", "<%= seed %>"):
            with self.subTest(placeholder):
                self.write("t.sqm", f"version=54;\nseed={placeholder};\nclass Mission {{}};")
                finding, = self.lodlint_json("check", "t.sqm", expect=1)["findings"]
                self.assertEqual((finding["line"], finding["column"]), (2, 6))

    def test_the_older_attribute_for_simulation(self):
        entities = self.fault("convert", "enableSimulation-attribute")["entities"]
        self.assertEqual([entity.get("simulated", True) for entity in entities],
                         [True, False, False, False, False])

    def test_the_simulation_manager_is_named(self):
        self.assertIn("ModuleSimulationManager_F may freeze distant AI",
                      str(self.fault("convert", "simulation-manager")["assumptions"]))

    def test_macros_and_includes(self):
        self.write("m/far.hpp", "#define FAR(x) x##00\n")
        mission = self.convert('#include "far.hpp"\n' + CLEAN.replace("3000,5", "FAR(42),5"))
        self.assertEqual(mission["entities"][0]["position"][0], 4200)

    def test_the_limit_on_values(self):
        self.write("t.sqm", "version=54;a[]={" + "1," * 16_000_000 + "1};")
        finding, = self.lodlint_json("check", "t.sqm", expect=1)["findings"]
        self.assertEqual((finding["rule"], finding["message"]),
                         ("limit", "the file holds more than 16,000,000 values"))
