"""Reads and runs the declarative command-line cases, whose format is in README.md."""

import difflib
import re
import shlex
from dataclasses import dataclass, field

import support

INDENT = "  "
STREAMS = ("stdout", "stderr")
SETUP = ("file", "bytes", "copy", "env", "stdin", "posix")
CHECKS = (*STREAMS, "output", "exit")


class FormatError(Exception):
    """A mistake in a .cases file."""


@dataclass
class Step:
    place: str
    word: str
    rest: str
    block: list = field(default_factory=list)

    def text(self):
        return "".join(line + "\n" for line in self.block)

    def error(self, message):
        return FormatError(f"{self.place}: {message}")


def read_steps(path):
    steps, blank_lines = [], 0
    for number, line in enumerate(support.decode(path.read_bytes()).split("\n"), 1):
        place = f"{path}:{number}"
        if line.startswith(INDENT) and line.strip():
            if not steps:
                raise FormatError(f"{place}: an indented line belongs to no directive")
            steps[-1].block += [""] * blank_lines + [line[len(INDENT):]]
        elif line.strip() and not line.startswith("#"):
            word, _, rest = line.partition(" ")
            if word not in ("===", "$", *SETUP, *CHECKS):
                raise FormatError(f"{place}: unknown directive '{word}'")
            steps.append(Step(place, word, rest.strip()))
        blank_lines = 0 if line.strip() else blank_lines + 1
    return steps


def read_cases(path):
    """The file's cases as (name, steps). Steps before the first case open every case."""
    common, cases = [], []
    for step in read_steps(path):
        if step.block and step.word not in ("file", "stdin", "output", *STREAMS):
            raise step.error(f"'{step.word}' takes no indented lines")
        if step.word == "===":
            cases.append((step, []))
        else:
            (cases[-1][1] if cases else common).append(step)
    if not cases:
        raise FormatError(f"{path}: no cases")
    for heading, steps in cases:
        words = [step.word for step in steps]
        if "$" not in words or not set(words) & set(CHECKS):
            raise heading.error("a case must run a command and assert something")
    return [(heading.rest, common + steps) for heading, steps in cases]


def unescape(text):
    return text.encode().decode("unicode_escape").encode("latin-1")


def difference(expected, actual):
    lines = difflib.unified_diff(
        expected.splitlines(True), actual.splitlines(True), "expected", "actual")
    return "differs\n" + "".join(list(lines)[:60]) if expected != actual else None


def has_lines(actual, wanted):
    return "\n" + wanted + "\n" in "\n" + actual


# For each verb that takes text: whether `actual` satisfies it for one `wanted`.
TEXT_VERBS = {
    "contains": lambda actual, wanted: wanted in actual,
    "lacks": lambda actual, wanted: wanted not in actual,
    "has-line": has_lines,
    "matches": lambda actual, wanted: re.search(wanted, actual, re.MULTILINE),
}


class Run:
    """One case being carried out in its folder."""

    def __init__(self, folder):
        self.folder = folder
        self.env = {}
        self.stdin = ""
        self.result = None

    def run(self, steps):
        if any("fixtures" in step.rest + step.text() for step in steps):
            support.copy(support.FIXTURES, self.folder / "fixtures")
        for index, step in enumerate(steps):
            if step.word == "$":
                self.command(step, expected_status(steps[index + 1:]))
            elif step.word in SETUP:
                self.set_up(step)
            elif self.result is None:
                raise step.error("an assertion comes before any command")
            elif step.word != "exit":
                self.check(step)

    def set_up(self, step):
        name, _, value = step.rest.partition(" ")
        if step.word == "file":
            support.write_file(self.folder / step.rest, step.text())
        elif step.word == "bytes":
            support.write_file(self.folder / name, unescape(value))
        elif step.word == "copy":
            support.copy(self.folder / name, self.folder / value)
        elif step.word == "env":
            key, _, value = step.rest.partition("=")
            self.env[key] = value
        elif step.word == "stdin":
            self.stdin = step.rest + "\n" if step.rest else step.text()

    def command(self, step, status):
        words = shlex.split(step.rest)
        if words[:1] != ["lodlint"] or {"|", "&&", "2>", "2>&1", ">>"} & set(words):
            raise step.error("a command is 'lodlint ARGUMENTS [< FILE] [> FILE]'; no shell runs it")
        source, target = take_redirection(words, "<"), take_redirection(words, ">")
        stdin = (self.folder / source).read_bytes() if source else self.stdin
        self.stdin = ""
        try:
            self.result = support.lodlint(
                *words[1:], cwd=self.folder, stdin=stdin, env=self.env, expect=status)
        except AssertionError as error:
            raise AssertionError(f"{step.place}: {error}") from None
        if target:
            support.write_file(self.folder / target, self.result.stdout)

    def read(self, name):
        path = self.folder / name
        return support.decode(path.read_bytes()) if path.is_file() else None

    def check(self, step):
        name, rest = step.word, step.rest
        if step.word == "output":
            name, _, rest = rest.partition(" ")
        actual = self.read(name) if step.word == "output" else getattr(self.result, name)
        verb, _, value = rest.partition(" ")
        if verb == "absent":
            problem = None if actual is None else "exists"
        else:
            problem = "is absent" if actual is None else self.compare(step, actual, verb, value)
        if problem:
            raise AssertionError(f"{step.place}: {name} {problem}")

    def compare(self, step, actual, verb, value):
        """What is wrong with `actual`, or None."""
        if step.block and (value or verb not in ("is", *TEXT_VERBS)):
            raise step.error("these indented lines would be ignored")
        if verb == "is" and (value or step.block):
            return difference(value + "\n" if value else step.text(), actual)
        if verb == "empty" and not value:
            return difference("", actual)
        if verb == "same-as" and self.read(value) is not None:
            return difference(self.read(value), actual)
        if verb == "lines" and value.isdigit():
            count = actual.count("\n")
            return None if count == int(value) else f"has {count} lines\n{actual[:3000]}"
        if verb in TEXT_VERBS and (value or step.block):
            for wanted in filter(None, step.block or [value]):
                if not TEXT_VERBS[verb](actual, wanted):
                    return f"fails '{verb} {wanted}'\n{actual[:3000]}"
            return None
        raise step.error(f"cannot read the assertion '{step.rest}'")


def take_redirection(words, sign):
    if sign not in words:
        return None
    index = words.index(sign)
    del words[index]
    return words.pop(index)


def expected_status(following):
    """The status given before the next command; 0 if none is."""
    given = []
    for step in following:
        if step.word == "$":
            break
        if step.word == "exit":
            if given or not step.rest.isdigit():
                raise step.error("a command has one exit status, a number")
            given.append(int(step.rest))
    return given[0] if given else 0


class Case(support.TestCase):
    def __init__(self, name, steps):
        super().__init__()
        self.name, self.steps = name, steps

    def __str__(self):
        return self.name

    def runTest(self):
        if support.WINDOWS and any(step.word == "posix" for step in self.steps):
            self.skipTest("needs a POSIX build")
        try:
            Run(self.dir).run(self.steps)
        except (AssertionError, FormatError) as error:
            raise AssertionError(str(error)) from None


def load(path):
    return [Case(f"{path.name}: {name}", steps) for name, steps in read_cases(path)]
