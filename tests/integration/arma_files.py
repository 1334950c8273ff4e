"""Writes the files that Arma's editors and packers would, from Python dictionaries."""

import hashlib
import struct

COMPRESSED, PROPERTIES, ENCRYPTED = 0x43707273, 0x56657273, 0x456E6372


def items(*classes):
    return {"items": len(classes), **{f"Item{i}": item for i, item in enumerate(classes)}}


def thing(number, kind="O_Soldier_F", at=(100, 200), flags=4, **attributes):
    return {"dataType": "Object", "PositionInfo": {"position": [at[0], 5, at[1]]}, "flags": flags,
            "Attributes": attributes, "id": number, "type": kind}


def waypoint(number, at, **keys):
    return {"dataType": "Waypoint", "position": [at[0], 0, at[1]], "id": number, **keys}


def links(*ends):
    return {"Links": items(*({"item0": a, "item1": b, "CustomData": data} for a, b, data in ends))}


def group(number, *members, crew=(), **attributes):
    return {"dataType": "Group", "side": "East", "Entities": items(*members), "id": number,
            "Attributes": attributes,
            "CrewLinks": links(*((unit, car, {"role": role}) for unit, car, role in crew))}


def eden(*entities, connections=(), **top):
    return {"version": 54, **top,
            "Mission": {"Intel": {"briefingName": "Test"}, "Entities": items(*entities),
                        "Connections": links(*((a, b, {}) for a, b in connections))}}


def text_value(value):
    if isinstance(value, list):
        return "{" + ",".join(map(text_value, value)) + "}"
    if isinstance(value, str):
        return '"' + value.replace('"', '""').replace("\n", '" \\n "') + '"'
    return repr(value)


def as_text(config):
    return "".join(
        f"class {name}\n{{\n{as_text(value)}}};\n" if isinstance(value, dict)
        else f"{name}{'[]' if isinstance(value, list) else ''}={text_value(value)};\n"
        for name, value in config.items())


def c_text(text):
    return (text if isinstance(text, bytes) else text.encode()) + b"\0"


def count(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + count(number >> 7)


def typed(value):
    """A value's type byte and its bytes."""
    if isinstance(value, list):
        return b"\3", count(len(value)) + b"".join(b"".join(typed(item)) for item in value)
    if isinstance(value, float):
        return b"\1", struct.pack("<f", value)
    if isinstance(value, int):
        return b"\2", struct.pack("<i", value)
    return b"\0", c_text(value)


def add_body(out, config):
    out += b"\0" + count(len(config))
    children = []
    for name, value in config.items():
        if isinstance(value, dict):
            out += b"\0" + c_text(name) + bytes(4)
            children.append((len(out) - 4, value))
        else:
            kind, data = typed(value)
            out += (b"\2" if isinstance(value, list) else b"\1" + kind) + c_text(name) + data
    out += bytes(4)
    for link, child in children:
        struct.pack_into("<I", out, link, len(out))
        add_body(out, child)


def as_binary(config):
    out = bytearray(b"\0raP" + struct.pack("<III", 0, 8, 0))
    add_body(out, config)
    struct.pack_into("<I", out, 12, len(out))
    return bytes(out) + bytes(4)


def longest_match(data, at):
    for length in range(min(18, len(data) - at), 2, -1):
        start = data.rfind(data[at:at + length], max(0, at - 4095), at + length - 1)
        if start >= 0:
            return at - start, length
    return 0, 1


def lzss(data):
    out, at = bytearray(), 0
    while at < len(data):
        flags = len(out)
        out.append(0)
        for bit in range(8):
            if at < len(data):
                distance, length = longest_match(data, at)
                if distance:
                    out += bytes([distance & 255, distance >> 8 << 4 | length - 3])
                else:
                    out[flags] |= 1 << bit
                    out.append(data[at])
                at += length
    return bytes(out) + struct.pack("<I", sum(data) & 0xFFFFFFFF)


def row(name, method=0, original=0, stored=0):
    return c_text(name) + struct.pack("<5I", method, original, 0, 0, stored)


def as_pbo(files, compressed=False, trailer=True, prefix=None):
    table = b"" if prefix is None else row("", PROPERTIES) + b"prefix\0" + c_text(prefix) + b"\0"
    body = b""
    for name, content in files.items():
        data = content if isinstance(content, bytes) else content.encode()
        stored = lzss(data) if compressed else data
        table += row(name, COMPRESSED if compressed else 0, len(data), len(stored))
        body += stored
    whole = table + row("") + body
    return whole + (b"\0" + hashlib.sha1(whole).digest() if trailer else b"")
