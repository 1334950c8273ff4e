"""What the integration tests share: paths, running the program, and reasons to skip."""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("LODLINT_BUILD", ROOT / "build")).resolve()
FIXTURES = ROOT / "fixtures"
SCHEMAS = ROOT / "schemas"
SHARED = ROOT.parent / "shared"
CORPUS = SHARED / "corpus"

TIMEOUT_SECONDS = 300
# A sanitizer's default status of 1 would pass for "found a mistake".
SANITIZER_STATUS = 99


def _program():
    if "LODLINT" not in os.environ:
        return [str(BUILD / "lodlint")]
    words = shlex.split(os.environ["LODLINT"])
    return [os.path.abspath(word) if "/" in word else word for word in words]


PROGRAM = _program()
WINDOWS = PROGRAM[-1].endswith(".exe")

needs_shared = unittest.skipUnless(CORPUS.is_dir(), "the corpus of real missions is absent")
needs_posix = unittest.skipIf(WINDOWS, "needs a POSIX build")


def needs_tool(name):
    """Decorator: skips unless the program `name` is installed."""
    return unittest.skipUnless(shutil.which(name), f"{name} is not installed")


def environment(extra=None):
    """The caller's environment, without what would change the program's output."""
    hidden = ("NO_COLOR", "FORCE_COLOR", "CLICOLOR_FORCE", "COLUMNS")
    result = {key: value for key, value in os.environ.items() if key not in hidden}
    result["ASAN_OPTIONS"] = f"exitcode={SANITIZER_STATUS}"
    result["TSAN_OPTIONS"] = f"exitcode={SANITIZER_STATUS}"
    result["UBSAN_OPTIONS"] = f"exitcode={SANITIZER_STATUS}:print_stacktrace=1"
    return {**result, **(extra or {})}


def schema(name):
    """One of the project's JSON Schemas."""
    return json.loads((SCHEMAS / f"{name}.schema.json").read_text())


def decode(data):
    """Bytes as text, with line ends and invalid UTF-8 kept as they are."""
    return data.decode("utf-8", "surrogateescape")


def encode(content):
    return content if isinstance(content, bytes) else content.encode("utf-8", "surrogateescape")


def lodlint(*arguments, cwd=ROOT, stdin="", env=None, expect=None):
    """Runs the program; returns returncode, stdout and stderr.

    A crash always fails the test, and so does a status other than `expect`, when given.
    """
    result = subprocess.run(
        PROGRAM + [str(argument) for argument in arguments], cwd=cwd, input=encode(stdin),
        env=environment(env), capture_output=True, timeout=TIMEOUT_SECONDS, check=False)
    result.stdout, result.stderr = decode(result.stdout), decode(result.stderr)
    allowed = (0, 1, 2) if expect is None else (expect,)
    if result.returncode not in allowed:
        raise AssertionError(
            f"lodlint {shlex.join(map(str, arguments))}: exit {result.returncode}, expected "
            f"{' or '.join(map(str, allowed))}\n--- stdout\n{result.stdout[:3000]}"
            f"--- stderr\n{result.stderr[:6000]}")
    return result


def write_file(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encode(content))
    return path


def copy(source, target):
    """Copies a file or a folder. The copy is writable even if the source is not."""
    if source.is_dir():
        for child in source.iterdir():
            copy(child, target / child.name)
    else:
        write_file(target, source.read_bytes())
    return target


class TestCase(unittest.TestCase):
    """A test that runs the program in a fresh folder, `self.dir`."""

    def run(self, result=None):
        with tempfile.TemporaryDirectory(prefix="lodlint-") as folder:
            self.dir = Path(folder)
            return super().run(result)

    def write(self, name, content):
        """Writes text or bytes to a file in the folder and returns its path."""
        return write_file(self.dir / name, content)

    def lodlint(self, *arguments, **options):
        return lodlint(*arguments, **{"cwd": self.dir, **options})

    def lodlint_json(self, *arguments, **options):
        return json.loads(self.lodlint(*arguments, "--format", "json", **options).stdout)
