"""What the linker does not say: a name that is defined twice, and files that call in a circle."""

import collections
import graphlib
import subprocess

import support


@support.needs_posix
@support.needs_tool("nm")
class Library(support.TestCase):
    def test_no_name_is_defined_twice(self):
        listing = subprocess.run(["nm", "-P", "-g", support.BUILD / "liblodlint.a"], check=True,
                                 capture_output=True, text=True).stdout
        symbols = [line.split() for line in listing.splitlines()]
        counts = collections.Counter(
            name for name, *rest in symbols if rest and rest[0] in ("T", "D", "R", "B"))
        self.assertTrue(counts)
        self.assertEqual([name for name, count in counts.items() if count > 1], [])

    def test_the_files_of_a_core_layer_call_in_no_circle(self):
        for layer in ("world", "sim", "steady", "replay", "rules", "tune"):
            defined_in, needs = {}, collections.defaultdict(set)
            for source in (support.ROOT / "src" / layer).rglob("*.c"):
                built = support.BUILD / source.relative_to(support.ROOT).with_suffix(".o")
                listing = subprocess.check_output(["nm", "-P", "-g", built], text=True)
                for name, kind, *_ in map(str.split, listing.splitlines()):
                    if kind == "U":
                        needs[source.name].add(name)
                    else:
                        defined_in[name] = source.name
            calls = {file: {defined_in[name] for name in names if name in defined_in}
                     for file, names in needs.items()}
            with self.subTest(layer):
                self.assertGreater(len(list(graphlib.TopologicalSorter(calls).static_order())), 3)
