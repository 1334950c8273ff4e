#!/usr/bin/env python3
"""Runs the unit, command-line and integration tests. See README.md."""

import argparse
import collections
import importlib
import importlib.util
import os
import re
import subprocess
import sys
import time
import traceback
import unittest
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field

import cases
import support

TESTS = support.ROOT / "tests"
UNIT_PROGRAM = support.BUILD / "tests" / "unit" / "run"
MODULES = ("jsonschema", "yaml")
SYSTEM_PYTHON = "/usr/bin/python3"

sys.path.insert(0, str(TESTS / "integration"))


@dataclass
class Outcome:
    passed: int = 0
    failed: int = 0
    skips: list = field(default_factory=list)
    details: str = ""
    seconds: float = 0


def run_unit(path):
    if not UNIT_PROGRAM.exists():
        return Outcome(failed=1, details=f"{UNIT_PROGRAM} is not built: run ./bootstrap test\n")
    result = subprocess.run(
        [UNIT_PROGRAM, path.name], cwd=support.ROOT, env=support.environment(), text=True,
        errors="replace", stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    counts = re.search(r"^(\d+) passed, (\d+) failed$", result.stdout, re.MULTILINE)
    passed, failed = map(int, counts.groups()) if counts else (0, 0)
    if result.returncode == 0:
        return Outcome(passed)
    return Outcome(passed, max(failed, 1), details=result.stdout)


class Result(unittest.TestResult):
    passed = 0

    def addSuccess(self, test):
        self.passed += 1


def run_suite(tests):
    result = Result()
    unittest.TestSuite(tests).run(result)
    problems = result.failures + result.errors
    problems += [(test, "passed, but is marked as failing") for test in result.unexpectedSuccesses]
    details = "".join(
        f"FAIL {test}\n{text.partition('AssertionError: ')[2] or text}\n"
        if isinstance(test, cases.Case) else f"FAIL {test}\n{text}\n" for test, text in problems)
    skips = [reason for _, reason in result.skipped]
    skips += ["marked as failing"] * len(result.expectedFailures)
    return Outcome(result.passed, len(problems), skips, details)


def run_cases(path):
    return run_suite(cases.load(path))


def run_module(path):
    return run_suite(unittest.defaultTestLoader.loadTestsFromModule(
        importlib.import_module(path.stem)))


RUNNERS = {".c": run_unit, ".cases": run_cases, ".py": run_module}


def run_file(path):
    start = time.monotonic()
    try:
        outcome = RUNNERS[path.suffix](path)
    except unittest.SkipTest as reason:
        outcome = Outcome(skips=[str(reason)])
    except cases.FormatError as error:
        outcome = Outcome(failed=1, details=f"{error}\n")
    except Exception:  # One broken file must not hide the results of the others.
        outcome = Outcome(failed=1, details=traceback.format_exc())
    if not (outcome.passed or outcome.failed or outcome.skips):
        outcome = Outcome(failed=1, details="this file holds no tests\n")
    outcome.seconds = time.monotonic() - start
    return outcome


def find_files(filters):
    patterns = ("integration/test_*.py", "cli/*.cases", "unit/test_*.c")
    paths = [path for pattern in patterns for path in sorted(TESTS.glob(pattern))]
    return [path for path in paths
            if not filters or any(word in f"tests/{path.relative_to(TESTS)}" for word in filters)]


def prefer_system_python():
    """The system's modules are invisible to a Python from pyenv or a virtual environment."""
    if all(map(importlib.util.find_spec, MODULES)) or not os.path.exists(SYSTEM_PYTHON):
        return
    probe = [SYSTEM_PYTHON, "-c", "import " + ", ".join(MODULES)]
    if subprocess.run(probe, capture_output=True, check=False).returncode == 0:
        os.execv(SYSTEM_PYTHON, [SYSTEM_PYTHON, "-B", *sys.argv])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filters", nargs="*", help="run only files whose path holds one of these")
    parser.add_argument("-j", "--jobs", type=int, default=min(os.cpu_count() or 1, 8))
    options = parser.parse_args()
    prefer_system_python()
    paths = find_files(options.filters)
    passed, failed, skips = 0, 0, collections.Counter()
    with ProcessPoolExecutor(options.jobs) as pool:
        for path, outcome in zip(paths, pool.map(run_file, paths)):
            name = str(path.relative_to(TESTS))
            verdict = "FAIL" if outcome.failed else "ok" if outcome.passed else "skip"
            print(f"{verdict:4} {name:44} {outcome.passed:4} passed {outcome.seconds:6.1f} s")
            print(outcome.details.encode(errors="backslashreplace").decode(), end="", flush=True)
            passed, failed = passed + outcome.passed, failed + outcome.failed
            skips.update(f"{name}: {reason}" for reason in outcome.skips)
    for reason, count in skips.items():
        print(f"skipped {count} in {reason}")
    print(f"{passed} passed, {failed} failed, {sum(skips.values())} skipped")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    sys.exit(main())
