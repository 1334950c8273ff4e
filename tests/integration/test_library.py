"""The linker picks one of two equal names in a static library without a word, so this looks."""

import collections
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
