"""Writes OCAP recordings for tests."""

import json


def unit(number, name, xs, start=0, dead_from=None, mounted=0):
    positions = [[[x, 100 if x else 0, 0], 90, int(dead_from is None or start + i < dead_from),
                  mounted, name, 1] for i, x in enumerate(xs)]
    return {"id": number, "type": "unit", "startFrameNum": start, "name": name, "isPlayer": 0,
            "positions": positions}


def bot(number, places, start=0, side="EAST", group="A", **keys):
    """An AI. A place is an x, or (x, life), or a whole sample."""
    def sample(place):
        x, life = place if isinstance(place, tuple) else (place, 1)
        return place if isinstance(place, list) else [[x, 100 if x else 0, 0], 0, life, 0, "Bot", 0]

    return {"id": number, "type": "unit", "startFrameNum": start, "side": side, "group": group,
            "positions": [sample(place) for place in places], **keys}


def vehicle(number, *ranges, kind="truck"):
    """Each range is (x, crew, first frame, last frame)."""
    return {"id": number, "type": "vehicle", "class": kind, "startFrameNum": ranges[0][2],
            "positions": [[[x, 100, 0], 0, 1, crew, frames] for x, crew, *frames in ranges]}


def ocap(*entities, events=(), **header):
    return json.dumps({"entities": entities, "events": events, "captureDelay": 2, "endFrame": 9,
                       **header})
