"""What "make install" puts in place, and that "make uninstall" takes it all away."""

import subprocess
import unittest

import support


@support.needs_posix
@unittest.skipUnless((support.BUILD / "Makefile").exists(), "there is no build folder")
class Install(support.TestCase):
    def make(self, target):
        result = subprocess.run(
            ["make", "-C", support.BUILD, target, f"DESTDIR={self.dir}", "prefix=/usr"],
            env=support.environment({"MAKEFLAGS": ""}), capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 0, result.stderr)
        return {str(path.relative_to(self.dir / "usr"))
                for path in self.dir.rglob("*") if path.is_file()}

    def test_everything_is_installed_and_uninstalled(self):
        expected = {
            "bin/lodlint", "share/man/man1/lodlint.1", "share/man/man5/lodlint.5",
            "share/bash-completion/completions/lodlint", "share/zsh/site-functions/_lodlint",
            "share/doc/lodlint/README.md", "share/doc/lodlint/docs/recipes.md",
            "share/lodlint/schemas/mission.schema.json",
            *(f"share/lodlint/schemas/{path.name}" for path in support.SCHEMAS.glob("*.json"))}
        self.assertEqual(expected - self.make("install"), set())
        self.assertEqual(self.make("uninstall"), set())

    def test_the_installed_program_replays_the_installed_example(self):
        self.make("install")
        arguments = ["simulate", "fixtures/outpost/mission.yaml",
                     "--path", "fixtures/outpost/path.csv"]
        installed = subprocess.run(
            [self.dir / "usr/bin/lodlint", *arguments], cwd=self.dir / "usr/share/doc/lodlint",
            env={}, capture_output=True, check=True)
        self.assertEqual(support.decode(installed.stdout), support.lodlint(*arguments).stdout)
