"""The runner of .cases files must fail when it should, or every case is worthless."""

import cases
import support

VERSION = "=== case\nfile known.txt\n  one\n\n  two\n$ lodlint --version\n"


class Harness(support.TestCase):
    def run_case(self, text):
        ((_, steps),) = cases.read_cases(self.write("some.cases", text))
        cases.Run(self.dir).run(steps)

    def test_each_assertion_passes_and_fails(self):
        for right, wrong in [
            ("exit 0", "exit 1"),
            ("stderr empty", "stdout empty"),
            ("stdout contains lodlint", "stdout contains\n  lodlint\n  other"),
            ("stdout lacks other", "stdout lacks\n  other\n  lodlint"),
            ("stdout matches ^lod.*$", "stdout matches ^lint"),
            ("stdout lines 1", "stdout lines 2"),
            ("output known.txt is\n  one\n\n  two\n", "output known.txt is\n  one\n  two"),
            ("output known.txt has-line two", "output known.txt has-line tw"),
            ("output known.txt same-as known.txt", "stdout same-as known.txt"),
            ("output other.txt absent", "output known.txt absent"),
            ("output known.txt lacks three", "output other.txt lacks three"),
        ]:
            with self.subTest(right):
                self.run_case(VERSION + right)
                self.assertRaises(AssertionError, self.run_case, VERSION + wrong)

    def test_status_zero_is_required_by_default(self):
        with self.assertRaisesRegex(AssertionError, "exit 2, expected 0"):
            self.run_case("=== case\n$ lodlint --no-such-option\nstdout empty")

    def test_a_malformed_case_is_an_error(self):
        for text in ["", VERSION, VERSION + "stdot empty", VERSION + "stdout holds x",
                     VERSION + "stdout contains", VERSION + "stdout contains lod\n  other",
                     VERSION + "exit 0\nexit 1", "=== case\n$ ls\nexit 0",
                     "=== case\nstdout empty\n$ lodlint --version"]:
            with self.subTest(text):
                self.assertRaises(cases.FormatError, self.run_case, text)
