"""A game's mission folder reads the same after `gzip -r`, and with packed copies beside it."""

import gzip

import support

ARMA = "Ridge_Road.Stratis"
LEVEL = "darkmod/maps/counting_house.map"


class PackedFolders(support.TestCase):
    def setUp(self):
        for tree in ("plain", "packed é", "both"):
            support.copy(support.FIXTURES / "arma" / ARMA, self.dir / tree / ARMA)
            support.copy(support.FIXTURES / "darkmod", self.dir / tree / "darkmod")
        for path in [path for path in (self.dir / "plain").rglob("*") if path.is_file()]:
            name = path.relative_to(self.dir / "plain")
            (self.dir / "packed é" / name).unlink()
            self.write(f"packed é/{name}.GZ", gzip.compress(path.read_bytes()))
            self.write(f"both/{name}.gz", gzip.compress(b"an old copy {"))

    def output(self, tree, *arguments):
        result = self.lodlint(*arguments, cwd=self.dir / tree, expect=0)
        return result.stdout.replace(".GZ", "")

    def test_a_folder(self):
        for arguments in (("convert", ARMA, "--format", "json"), ("check", "--format", "csv"),
                          ("convert", "darkmod", "--format", "json")):
            for tree in ("packed é", "both"):
                self.assertEqual(self.output(tree, *arguments), self.output("plain", *arguments))

    def test_a_file_brings_its_neighbours(self):
        for name in (f"{ARMA}/mission.sqm", LEVEL, "darkmod/def/counting_house.def"):
            self.assertEqual(self.output("packed é", "convert", name + ".GZ", "--format", "json"),
                             self.output("plain", "convert", name, "--format", "json"))
