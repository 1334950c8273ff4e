"""The logged runs of real engines as missions. Run it to print each one's agreement."""

import collections
import csv
import io
import json
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import support  # noqa: E402

LOGS = support.ROOT / "tests/engines"
Run = collections.namedtuple("Run", "least states keys")
STEPPED = {"inactive": 0, "stepped": 1}
LEVELS = {"hidden": 3, "high": 0, "medium": 1, "low": 2}
# The first of a run's states is the one that is off.
RUNS = {
    "minetest-tight": Run(0.99, STEPPED, {"preset": "minetest-no-cone",
                                          "policies": [{"id": "minetest", "poll": 0}]}),
    "minetest-poll": Run(0.99, STEPPED, {"preset": "minetest-no-cone"}),
    "minetest-stock": Run(0.93, STEPPED, {"preset": "minetest"}),
    "three-hysteresis": Run(1, LEVELS, {"preset": "threejs-hysteresis"}),
    "three-zoom": Run(1, LEVELS, {"preset": "threejs", "view": {"zoom": 2}}),
    "godot-enabler": Run(0.99, {"paused": 0, "running": 1}, {"preset": "godot", "frame_rate": 30}),
}


def rows(path):
    return list(csv.DictReader(io.StringIO(path.read_text())))


def write_mission(folder, name):
    entities = [{"id": row["id"], "position": [float(row["x"]), float(row["y"])]}
                for row in rows(LOGS / "entities.csv")]
    return support.write_file(folder / f"{name}.json",
                              json.dumps({"lodlint": 1, **RUNS[name].keys, "entities": entities}))


def modelled_changes(mission, path, states):
    def report(*arguments):
        return csv.DictReader(io.StringIO(support.lodlint(
            "simulate", mission, *arguments, "--format", "csv", expect=0).stdout))

    start = support.write_file(mission.with_suffix(".csv"),
                               "\n".join(path.read_text().split("\n")[:2]))
    return ([(0, row["entity"], states[row["band"]])
             for row in report("--path", start, "--report", "states")] +
            [(int(row["frame"]), row["entity"], states[row["to"]])
             for row in report("--path", path, "--systems", "policy")])


def agreement(folder, name):
    """Of the entity-frames that are on in the engine or the model, the share in the same state."""
    states, path = RUNS[name].states, LOGS / name / "path.csv"
    off = next(iter(states.values()))
    logged = [(int(row["frame"]), row["entity"], int(row["state"]))
              for row in rows(LOGS / name / "changes.csv")]
    by_frame = collections.defaultdict(list)
    for side, changes in enumerate((logged,
                                    modelled_changes(write_mission(folder, name), path, states))):
        for frame, entity, state in changes:
            by_frame[frame].append((side, entity, state))
    now = collections.defaultdict(lambda: [off, off])
    same = either = 0
    for frame in range(len(rows(path))):
        for side, entity, state in by_frame[frame]:
            now[entity][side] = state
        on = [pair for pair in now.values() if pair != [off, off]]
        either += len(on)
        same += sum(engine == model for engine, model in on)
    return same / either


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for run in RUNS:
            print(f"{run:18} {100 * agreement(Path(scratch), run):.2f}%")
