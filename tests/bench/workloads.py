"""Seeded missions and recordings for the benchmark. Each function yields the lines of a file."""

import csv
import itertools
import math
import random

SQUARE_METRES_EACH = 20_000 ** 2 / 100_000


def side_of(entities):
    return math.sqrt(entities * SQUARE_METRES_EACH)


def open_world(entities, banded=False):
    """Groups of eight, every tenth on a loop, and objects; all flagged."""
    rng = random.Random(1)
    side = side_of(entities)
    centres = [(rng.uniform(0, side), rng.uniform(0, side)) for _ in range(entities // 20)]
    yield "lodlint: 1\nthink: {min_distance: 100, max_distance: 400}"
    if banded:
        yield ("policies: [{id: crowd, bands: [{id: near, within: 200, cap: 200}, "
               "{id: middle, within: 500, leave: 550, every: 0.1}, "
               "{id: far, within: 1000, state: simplified, every: 1}, {id: gone, state: absent}]}]")
    yield "groups:"
    policy = ", policy: crowd" if banded else ""
    for i, (x, y) in enumerate(centres):
        corners = ", ".join(f"[{x + dx:.1f}, {y + dy:.1f}]"
                            for dx, dy in ((50, 0), (50, 50), (0, 50), (0, 0)))
        route = f", route: {{loop: true, points: [{corners}]}}" if i % 10 == 0 else ""
        yield f"  - {{id: g{i}, side: east, dynamic: true{route}{policy}}}"
    yield "entities:"
    for i in range(len(centres) * 8):
        x, y = (value + rng.uniform(-14, 14) for value in centres[i // 8])
        yield f"  - {{id: c{i}, group: g{i // 8}, position: [{x:.1f}, {y:.1f}]}}"
    for i in range(entities - len(centres) * 8):
        kind = "empty_vehicle" if i % 12 == 0 else "prop"
        yield (f"  - {{id: o{i}, kind: {kind}, dynamic: true, "
               f"position: [{rng.uniform(0, side):.1f}, {rng.uniform(0, side):.1f}]}}")


def wanderers(side, seconds, speeds):
    """A player for each speed, sampled each second, who turns a little and stays on the map."""
    yield "time,player,x,y,heading"
    for player, speed in enumerate(speeds):
        rng = random.Random(player)
        x, y, heading = rng.uniform(0, side), rng.uniform(0, side), rng.uniform(0, 360)
        for time in range(seconds + 1):
            yield f"{time},p{player},{x:.2f},{y:.2f},{heading % 360:.1f}"
            heading += rng.gauss(0, 15)
            if not (0 <= x <= side and 0 <= y <= side):
                heading = math.degrees(math.atan2(side / 2 - x, side / 2 - y))
            x += speed * math.sin(math.radians(heading))
            y += speed * math.cos(math.radians(heading))


def town_side(locations):
    return math.ceil(math.sqrt(locations)) * 60


def town(locations, days=None):
    """A street grid with 1.2 NPCs to a location, each with a day of four blocks.

    With `days` it has a budget. With seven, each NPC also has a market day and a rest day.
    """
    rng = random.Random(2)
    width = math.ceil(math.sqrt(locations))
    npcs = locations * 6 // 5

    def near(home):
        return min(locations - 1, max(0, home + rng.randint(-3, 3) + width * rng.randint(-3, 3)))

    week = ", days: [mon, tue, wed, thu, fri, sat, sun]" if days == 7 else ""
    yield f'lodlint: 1\nclock: {{start: "00:00", scale: 24{week}}}'
    if days:
        yield f"budget: {{cost_us: {npcs}}}"
    yield "locations:"
    for i in range(locations):
        x, y = (cell * 60 + rng.uniform(-15, 15) for cell in (i % width, i // width))
        yield f"  - {{id: l{i}, position: [{x:.1f}, {y:.1f}]}}"
    yield "links:"
    for i in range(locations):
        for step in (1, width):
            if i + step < locations and (step > 1 or (i + 1) % width):
                yield f"  - [l{i}, l{i + step}]"
    yield "schedules:"
    homes = [rng.randrange(locations) for _ in range(npcs)]
    for i, home in enumerate(homes):
        times = [f'"{hour:02}:{rng.randrange(60):02}"' for hour in (6, 11, 16, 21)]
        places = [near(home), near(home), near(home), home]
        blocks = ", ".join(f"{{from: {times[k]}, to: {times[(k + 1) % 4]}, location: l{place}}}"
                           for k, place in enumerate(places))
        if week:
            market = home // 400 * 400
            blocks += (f', {{from: {times[0]}, to: {times[2]}, location: l{market}, days: [sat], '
                       f"priority: 1}}, {{from: {times[0]}, to: {times[3]}, location: l{home}, "
                       "days: [sun], priority: 1}")
        yield f"  - {{id: s{i}, blocks: [{blocks}]}}"
    yield "entities:"
    for i, home in enumerate(homes):
        yield f"  - {{id: n{i}, schedule: s{i}, location: l{home}}}"


def streamed_props(entities):
    rng = random.Random(3)
    side = side_of(entities)
    yield "lodlint: 1\nstreaming: {memory_budget: 512 MiB}\nentities:"
    for i in range(entities):
        size = rng.choice((0.3, 0.5, 1, 1, 2, 4, 10))
        levels = ", levels: [{distance: 80, memory: 40000}]" if size >= 4 else ""
        yield (f"  - {{id: o{i}, kind: prop, size: {size}, memory: {rng.randrange(10**5, 10**6)}, "
               f"position: [{rng.uniform(0, side):.1f}, {rng.uniform(0, side):.1f}]{levels}}}")


def ocap_units(frames, players, ground):
    """Without end, the units of an OCAP recording: groups of eight roam, and no sample repeats."""
    rng = random.Random(1)
    for number in itertools.count():
        if number % 8 == 0:
            x, y, heading, way = rng.uniform(*ground), rng.uniform(*ground), 0, []
            for _ in range(frames):
                heading = (heading + rng.randint(-20, 20)) % 360
                x += 2 * math.sin(math.radians(heading))
                y += 2 * math.cos(math.radians(heading))
                way.append((x, y, heading))
        tail = f'1,0,"Soldier {number}",{int(number < players)}]'
        samples = ",".join(f"[[{x + number % 8 * 3:.1f},{y:.1f},0],{heading},{tail}"
                           for x, y, heading in way)
        side = "WEST" if number < players or number // 8 % 4 == 0 else "EAST"
        yield (f'{"," * (number > 0)}{{"id":{number},"type":"unit","side":"{side}",'
               f'"group":"Alpha {number // 8}","startFrameNum":0,"positions":[{samples}]}}')


def ocap(frames, units):
    yield f'{{"worldName":"altis","captureDelay":1,"endFrame":{frames - 1},"entities":['
    yield from units
    yield '],"events":[]}'


def battle(megabytes, frames=7200):
    """Forty players, and as many AI as fill the file, on 10 by 10 km."""
    def units():
        size = 0
        for unit in ocap_units(frames, 40, (5000, 15000)):
            if size >= megabytes * 1e6:
                return
            size += len(unit)
            yield unit

    return ocap(frames, units())


def operation(players, side, frames):
    """Players and no AI."""
    return ocap(frames, itertools.islice(ocap_units(frames, players, (0, side)), players))


def scripted_mission(count):
    """The names and texts of a mission whose start runs `count` scripts of 100 lines."""
    yield "mission.sqm", "version=54; class Mission {};"
    yield "macros.hpp", "#define VAR(a,b) my_##a##_##b\n"
    yield "init.sqf", "".join(f'[{i}] execVM "s{i}.sqf";\n' for i in range(count))
    for i in range(count):
        yield f"s{i}.sqf", '#include "macros.hpp"\nparams ["_n"];\n' + "".join(
            f"VAR({i},{line}) = if (_n > {line}) then {{[_n, {line}]}} else {{random 2}};\n"
            for line in range(100))


def timing(frames):
    """The costs of a `frames` report, with 10% noise and a hitch in every hundred."""
    draw = random.Random(1)
    yield "frame,frame_ms"
    for row in csv.DictReader(frames.decode().splitlines()):
        ms = float(row["cost_us"]) / 1000 * draw.gauss(1, 0.1)
        yield f"{row['frame']},{ms * (5 if draw.random() < 0.01 else 1):.3f}"


def melee(count):
    """Flagged AI of two enemy sides, all at one point."""
    yield "lodlint: 1\nentities:"
    for i in range(count):
        yield f"  - {{id: a{i}, side: {('west', 'east')[i % 2]}, dynamic: true, position: [0, 0]}}"


def tight_props(count):
    """Props of 1 MB with one level on 3 by 3 km, which want more than memory and disk give."""
    rng = random.Random(4)
    yield "lodlint: 1\nstreaming: {memory_budget: 200MB, load_rate: 20MB}\nentities:"
    for i in range(count):
        yield (f"  - {{id: o{i}, kind: prop, size: 2, memory: 1MB, "
               f"levels: [{{distance: 100, memory: 100000}}], "
               f"position: [{rng.uniform(0, 3000):.1f}, {rng.uniform(0, 3000):.1f}]}}")


def army(count, start):
    """The open world that has `count` AI, and a start that far east."""
    yield from open_world(count * 5 // 2)
    yield f"  - {{id: hero, side: west, playable: true, position: [{start}, 0]}}"
