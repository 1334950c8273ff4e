"""Files just past a limit, as a generator gone wrong would write them.

Each `past_` function writes into a folder and gives lodlint's arguments.
"""

import gzip
import itertools
import random
import zipfile

from shapes import darkmod_files

MILLION = 1_000_000
MIB = 2 ** 20
MISSION = "lodlint: 1\nentities: [{id: a, position: [0, 0]}]\n"


def written(path, head, lines=(), tail=""):
    with path.open("w") as file:
        file.writelines(itertools.chain([head], lines, [tail]))
    return path


def entities(path, head, form, tail=""):
    lines = (form.replace("#", str(i)) for i in range(MILLION + 1))
    return "check", written(path, head, lines, tail)


def past_entities_in_block_yaml(folder):
    return entities(folder / "block.yaml", "entities:  # generated\n",
                    "  - id: e#\n    position: [#, 0]\n    dynamic: true\n", "lodlint: 1\n")


def past_entities_in_flow_yaml(folder):
    return entities(folder / "flow.yaml", "lodlint: 1\nentities: [\n",
                    " {id: 'e#', position: [#, 0], dynamic: true},\n", " ]\n")


def past_entities_in_json(folder):
    return entities(folder / "m.json", '{"lodlint": 1, "entities": [',
                    '{"id": "e#", "position": [#, 0], "dynamic": true},\n', "{}]}")


def past_entities_in_sqm(folder):
    return entities(folder / "m.sqm", "version=54;class Mission{class Entities{items=1000001;\n",
                    'class Item#{dataType="Object";class PositionInfo{position[]={#,5,0};};'
                    'side="Empty";flags=4;class Attributes{};id=#;type="Land_Wall_F";};\n', "};};")


def past_entities_in_a_map(folder):
    return entities(folder / "m.map", 'Version 2\n{\n"classname" "worldspawn"\n}\n',
                    '{\n"classname" "func_static"\n"name" "e#"\n"origin" "# 0 0"\n}\n')


def past_values_in_json(folder):
    return "check", written(folder / "values.json", '{"lodlint": 1, "x-a": [',
                            ["0," * MILLION] * 100, "0]}")


def past_values_in_yaml(folder):
    return "check", written(folder / "values.yaml", MISSION + "x-a:\n", ["- a: 1\n" * MILLION] * 30)


def past_values_in_a_table(folder):
    written(folder / "t.csv", "from,to\n", ["a,b\n" * 1000] * 8001)
    return "check", written(folder / "m.yaml", MISSION + "tables: {links: t.csv}\n")


def past_patrols(folder):
    chain = [darkmod_files.entity("path_turn", f"p{i}", origin="0 0 0", target=f"p{i + 1}")
             for i in range(20_000)]
    guards = [darkmod_files.entity("atdm:ai_guard", f"g{i}", origin=f"{i} 900 0", target="p0")
              for i in range(20_000)]
    return "check", written(folder / "m.map", darkmod_files.level(*chain, *guards))


def fill_with_brushes(file):
    rng = random.Random(1)
    sides = "".join(f"( 0 0 1 {rng.uniform(-9999, 9999):.4f} ) ( ( 0.03125 0 {rng.random():.6f} ) "
                    '( 0 0.03125 0 ) ) "textures/common/caulk" 0 0 0\n' for _ in range(9000))
    block = ("{\nbrushDef3\n{\n" + sides + "}\n}\n").encode()
    file.write(b'Version 2\n{\n"classname" "worldspawn"\n')
    for _ in range(1024 * MIB // len(block) + 1):
        file.write(block)
    file.write(b"}\n")


def past_size_of_a_gzipped_map(folder):
    with gzip.open(folder / "m.map.gz", "wb", compresslevel=1) as file:
        fill_with_brushes(file)
    return "check", folder / "m.map.gz"


def past_size_of_a_packed_map(folder):
    with zipfile.ZipFile(folder / "m.pk4", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("maps/m.map", "w") as file:
            fill_with_brushes(file)
    return "check", folder / "m.pk4"


def past_size_of_a_mission(folder):
    return "check", written(folder / "large.yaml", MISSION, ["#" * (MIB - 1) + "\n"] * 256)


def past_nesting(folder):
    return "check", written(folder / "deep.yaml", MISSION + "x-a: " + "[" * MILLION)


def past_aliases(folder):
    lines = (f"x-{i}: &a{i} [{f'*a{i - 1}, ' * 9}]\n" for i in range(1, 30))
    return "check", written(folder / "aliases.yaml", MISSION + "x-0: &a0 [1]\n", lines)


def replay(folder, rows):
    return ("simulate", written(folder / "m.yaml", MISSION), "--path",
            written(folder / "path.csv", "time,player,x,y\n", rows))


def past_players(folder):
    return replay(folder, (f"{time},p{i},0,0\n" for i in range(1025) for time in range(3600)))


def past_frames(folder):
    return replay(folder, (f"{time},p,0,0\n" for time in range(1_700_000)))


def past_timed_frames(folder):
    timing = written(folder / "t.csv", "frame,frame_ms\n",
                     (f"{frame},16.667\n" for frame in range(4 * MILLION + 1)))
    return "calibrate", *replay(folder, ["0,p,0,0\n"])[1:], "--timing", timing


EXCESSES = {name.removeprefix("past_").replace("_", " "): make
            for name, make in list(globals().items()) if name.startswith("past_")}
