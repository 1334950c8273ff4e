"""Writes The Dark Mod's text formats for tests."""


def entity(classname, name=None, body="", **keys):
    pairs = {"classname": classname, **({"name": name} if name else {}), **keys}
    lines = "".join(f'"{key}" "{value}"\n' for key, value in pairs.items())
    return "{\n" + lines + body + "}\n"


def brush(low, high):
    """A box between two corners."""
    sides = []
    for axis in range(3):
        for sign, bound in ((1, high[axis]), (-1, low[axis])):
            normal = " ".join(str(sign if i == axis else 0) for i in range(3))
            sides.append(f"( {normal} {-sign * bound} ) ( ( 0.03125 0 0 ) ( 0 0.03125 0 ) ) "
                         '"textures/common/caulk" 0 0 0\n')
    return "{\nbrushDef3\n{\n" + "".join(sides) + "}\n}\n"


def level(*entities):
    """A map with a world, a player start at the origin and these entities."""
    return ("Version 2\n" + entity("worldspawn")
            + entity("info_player_start", "start", origin="0 0 0") + "".join(entities))


def definition(name, **keys):
    lines = "".join(f'\t"{key}"\t"{value}"\n' for key, value in keys.items())
    return f"entityDef {name}\n{{\n{lines}}}\n"


def doorway(left_area, right_area, start, end, top=128):
    """An upright portal. Walking from `start` to `end`, `left_area` is on the left."""
    corners = [(*start, 0), (*end, 0), (*end, top), (*start, top)]
    return f"4 {left_area} {right_area} " + " ".join("( %g %g %g )" % point for point in corners)


def proc(rooms, doorways):
    """`rooms` holds (area, x0, y0, x1, y1): boxes from z = 0 to 256. All else is solid."""
    nodes = []
    for number, (area, x0, y0, x1, y1) in enumerate(rooms):
        outside = 6 * (number + 1) if number + 1 < len(rooms) else 0
        planes = [(1, 0, 0, -x0), (-1, 0, 0, x1), (0, 1, 0, -y0), (0, -1, 0, y1),
                  (0, 0, 1, 0), (0, 0, -1, 256)]
        for plane in planes:
            inside = -1 - area if plane is planes[-1] else len(nodes) + 1
            nodes.append("( %g %g %g %g ) %d %d" % (*plane, inside, outside))
    areas = max(room[0] for room in rooms) + 1
    return (f"mapProcFile003\n\ninterAreaPortals {{ /* areas */ {areas} /* portals */ "
            f"{len(doorways)}\n" + "".join(line + "\n" for line in doorways)
            + f"}}\n\nnodes {{ {len(nodes)}\n" + "".join(line + "\n" for line in nodes) + "}\n")
