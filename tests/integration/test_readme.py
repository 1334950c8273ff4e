"""The README shows real output, and the manual's links lead somewhere."""

import re
import shutil

import support


class Readme(support.TestCase):
    def test_the_output_shown_is_what_the_program_prints(self):
        shutil.copytree(support.FIXTURES, self.dir / "fixtures")
        pages = "".join((support.ROOT / name).read_text(encoding="utf-8")
                        for name in ("README.md", "docs/policies.md", "docs/why.md"))
        shown = re.findall(r"^\$ lodlint ([^\n]*)\n(.*?)^\.\.\.$", pages, re.M | re.S)
        self.assertEqual(len(shown), 4)
        for arguments, output in shown:
            self.assertEqual(self.lodlint(*arguments.split()).stdout[:len(output)], output)

    def test_the_mended_camps_are_sound(self):
        found = self.lodlint_json("check", "mission.yaml", "--path", "drive.csv", "--with",
                                  "mended.yaml", cwd=support.FIXTURES / "camps")["findings"]
        self.assertEqual(found, [])

    def test_links_lead_to_files(self):
        pages = [support.ROOT / "README.md", *(support.ROOT / "docs").glob("*.md")]
        links = [page.parent / target for page in pages for target in
                 re.findall(r"\]\(([\w./-]+)[#)]", page.read_text(encoding="utf-8"))]
        self.assertGreater(len(links), len(pages))
        self.assertEqual([link for link in links if not link.exists()], [])
