"""Makes the fuzzers' first inputs from the fixtures and from the files that the tests write."""

import functools
import hashlib
import json
import re
import sys
import unittest
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(TESTS), str(TESTS / "integration")]

import arma_files  # noqa: E402
import cases  # noqa: E402
import support  # noqa: E402
import yaml  # noqa: E402

LARGEST = 8192
MOST_FROM_TESTS = 300
MODULES = ("test_arma_formats", "test_arma_mapping", "test_arma_scripts", "test_arma_spawners",
           "test_darkmod", "test_recordings", "test_mission_rules", "test_replay_rules",
           "test_tables", "test_ocap", "test_recorded_ai", "test_engines", "test_timing_logs",
           "test_apply")
CASES = ("arma", "darkmod", "includes", "simulate", "config", "baseline")
BETWEEN_PARTS = b"\f"
# The dictionary behind each mission.sqm that a test wrote, by its text.
CONFIGS = {}


def binary_config(text):
    """The raP twin of a mission.sqm that arma_files wrote, or None."""
    return arma_files.as_binary(CONFIGS[text]) if text in CONFIGS else None


@functools.cache
def as_json(text):
    if b"*" in text:  # One test nests aliases that would expand without end.
        return None
    try:
        return json.dumps(yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))).encode()
    except (yaml.YAMLError, ValueError, TypeError, RecursionError):
        return None


def recording_target(content):
    if b"getviewpos" in content.lower():
        return "log"
    return "samples" if content.lstrip()[:1] in (b"[", b"{") or b"[[" in content else "csv"


def arma_seeds(files):
    for mission in files(".sqm"):
        yield "rap" if mission.startswith(b"\0raP") else "sqm", [mission]
        yield "rap", [binary_config(mission)]
        members = {"mission.sqm": binary_config(mission) or mission,
                   **dict(zip(("init.sqf", "b.sqf"), files(".sqf")))}
        yield "pbo", [arma_files.as_pbo(members, compressed=len(mission) % 2 == 0)]
    for script in files(".sqf"):
        yield "sqf", [script]
        yield "macros", [script, files(".sqf")[0]]
        yield "syntax", [script]
        yield "sqf", [script, files(".sqf")[0], *files(".sqm")[:1]]
    for description in files(".ext"):
        yield "ext", [description, *files(".sqf")[:1]]
    for archive in files(".pbo"):
        yield "pbo", [archive]


def darkmod_seeds(files):
    for level in files(".map"):
        yield "map", [level, b"\n".join(files(".def")), *files(".script")[:1]]
    for archive in files(".pk4"):
        yield "pk4", [archive]
    for target in ("def", "proc"):
        for content in files("." + target):
            yield target, [content]
            yield target, [content, *files(".map")[:1]]


def native_seeds(files, recordings):
    for mission in files(".yaml", ".json"):
        if mission not in recordings:
            yield "yaml", [mission, *recordings[:1]]
            yield "yaml", [mission, b"time,x,y\n0,0,0\n9,900,0\n", files(".yaml", ".json")[0]]
            yield "json", [as_json(mission), *recordings[:1]]
    for recording in recordings:
        yield recording_target(recording), [recording]


def table_seeds(files):
    """Each table as every kind, which its length picks."""
    if any(b"tables:" in mission for mission in files(".yaml")):
        for table in files(".csv"):
            for padding in range(5):
                yield "table", [table + b"\n" * padding]


def apply_seeds(files):
    for mission in files(".sqm", ".map", ".yaml", ".json"):
        yield "apply", [mission, *files(".sqf")[:1]]


def timing_seeds(folder):
    """The tests' logs are long, so these are their first lines."""
    for path in folder.glob("t.csv"):
        yield "timing", [b"".join(path.read_bytes().splitlines(keepends=True)[:90])]


def project_seeds(folder, files):
    for path in folder.rglob(".lodlint.yaml"):
        yield "config", [path.read_bytes() if path.is_file() else None]
    for content in files(".json"):
        if b"lodlint_baseline" in content:
            yield "baseline", [re.sub(rb'("(?:file|mission)": *")[^"]*', rb"\1m.json", content)]


def harvest(folder, recordings, out):
    """Writes the seeds that the files of one mission's folder give."""
    paths = [path for path in sorted(folder.rglob("*"))
             if path.is_file() and path.stat().st_size <= LARGEST]

    def files(*extensions):
        return [path.read_bytes() for path in paths if path.suffix.lower() in extensions]

    recordings = [item for item in recordings if len(item) <= LARGEST] + files(".csv", ".log")
    for target, parts in (*arma_seeds(files), *darkmod_seeds(files), *table_seeds(files),
                          *native_seeds(files, recordings), *timing_seeds(folder),
                          *project_seeds(folder, files), *apply_seeds(files)):
        seed = b"" if None in parts else BETWEEN_PARTS.join(parts)
        if 0 < len(seed) <= LARGEST:
            support.write_file(out / target / hashlib.sha1(seed).hexdigest(), seed)


def watch_tests(out):
    """Runs the readers' tests, and harvests the folder at each run of the program."""
    run_program, write_config = support.lodlint, arma_files.as_text

    def lodlint(*arguments, cwd=support.ROOT, **options):
        names = [str(name) for flag, name in zip(arguments, arguments[1:]) if flag == "--path"]
        recordings = [(cwd / name).read_bytes() for name in names if (cwd / name).is_file()]
        if cwd != support.ROOT:
            harvest(cwd, recordings + [support.encode(options.get("stdin", ""))], out)
        return run_program(*arguments, cwd=cwd, **options)

    def as_text(config):
        text = write_config(config)
        if "Mission" in config:
            CONFIGS[support.encode(text)] = config
        return text

    support.lodlint, arma_files.as_text = lodlint, as_text
    support.needs_shared = unittest.skip("real missions are never seeds")
    suite = unittest.defaultTestLoader.loadTestsFromNames(MODULES)
    for name in CASES:
        suite.addTests(cases.load(TESTS / "cli" / f"{name}.cases"))
    suite.run(unittest.TestResult())


def make(out):
    watch_tests(out)
    for target in out.iterdir():
        for seed in sorted(target.iterdir())[MOST_FROM_TESTS:]:
            seed.unlink()
    for fixture in support.FIXTURES.iterdir():
        harvest(fixture, [], out)


if __name__ == "__main__":
    make(Path(sys.argv[1]))
