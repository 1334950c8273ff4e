"""The README shows real output, and the manual's links lead somewhere."""

import re
import shutil

import support


class Readme(support.TestCase):
    def test_the_output_shown_is_what_the_program_prints(self):
        shutil.copytree(support.FIXTURES, self.dir / "fixtures")
        readme = (support.ROOT / "README.md").read_text(encoding="utf-8")
        shown = re.findall(r"^\$ lodlint ([^\n]*)\n(.*?)^\.\.\.$", readme, re.M | re.S)
        self.assertEqual(len(shown), 2)
        for arguments, output in shown:
            self.assertEqual(self.lodlint(*arguments.split()).stdout[:len(output)], output)

    def test_links_lead_to_files(self):
        pages = [support.ROOT / "README.md", *(support.ROOT / "docs").glob("*.md")]
        links = [page.parent / target for page in pages for target in
                 re.findall(r"\]\(([\w./-]+)[#)]", page.read_text(encoding="utf-8"))]
        self.assertGreater(len(links), len(pages))
        self.assertEqual([link for link in links if not link.exists()], [])
