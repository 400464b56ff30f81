"""Small changes to real inputs."""

import json
import re
import struct

_NUMBERS = (0, 1, -1, 2, 3, 2**31, 2**62, 10**30, 0.5, 1e300, float("inf"), float("nan"), True)
_WORDS = ("", "x", "\0", "\ud800", "{0}%s[/b]<", "returned", "raised", "not-run", "script", "y")
_DTYPES = ("|b1", "<f2", "<f4", "<f8", "<c8", "|i1", "<u8", "<i8", "|O")
_SHAPES = ([], [0], [1], [2], [1, 1], [2, 1], [0, 2**40], [1] * 40, [1, 1, 2])
_LENGTH = struct.Struct("<Q")


def mutated_bytes(random, data):
    data = bytearray(data)
    for _ in range(random.choice((1, 1, 2, 8))):
        at = random.randrange(len(data) + 1)
        length = random.choice((0, 1, 1, 4, len(data)))
        data[at : at + length] = random.choice((b"", b"\xff" * 4, random.randbytes(min(length, 4))))
    return bytes(data)


def mutated_text(random, text, words):
    """Tokens are dropped, swapped for `words`, or repeated, at times by the thousand."""
    tokens = re.findall(r"\w+|[\s\S]", text) or [""]
    for _ in range(random.choice((1, 1, 2, 5))):
        at = random.randrange(len(tokens) + 1)
        end = at + random.choice((0, 1, 1, 2, 3, 10))
        times = random.choice((2, 70, 1200)) if random.random() < 0.1 else 1
        copied = "".join(tokens[at:end])[:200]
        tokens[at:end] = [random.choice(("", random.choice(words), copied)) * times]
    return "".join(tokens)


def mutated_record(random, data):
    """Bytes of `wire.encode` in which the types mostly stay right, and the sense does not."""
    end = _LENGTH.size + _LENGTH.unpack_from(data)[0]
    header = json.loads(data[_LENGTH.size : end])
    for _ in range(random.choice((1, 1, 2, 3))):
        places = list(_places(header))
        # By name first, so that a rare field gets as many turns as a common one.
        name = random.choice(sorted({name for name, _, _ in places}))
        _, parent, key = random.choice([place for place in places if place[0] == name])
        parent[key] = json.loads(json.dumps(_changed(random, parent[key], places)))
    text = json.dumps(header).encode()
    return _LENGTH.pack(len(text)) + text + data[end:] + random.randbytes(64)


def _places(item, name=""):
    for key, member in item.items() if isinstance(item, dict) else enumerate(item):
        own = key if isinstance(key, str) else name
        if key != "type":
            yield own, item, key
        if isinstance(member, dict | list):
            yield from _places(member, own)


def _changed(random, item, places):
    match item:
        case [str(), list(shape), int(offset)]:
            return [random.choice(_DTYPES), random.choice((shape, *_SHAPES)), offset]
        case {"type": "Array" | "Cell" | "Struct" | "Text" | "Sparse" | "Function" | "Opaque"}:
            return _odd_value(random, item, places)
        case dict() if item:
            dropped = random.choice(list(item))
            return {key: member for key, member in item.items() if key != dropped}
        case list():
            return random.choice(([], item[1:], item * 2, [*item, random.choice(_WORDS)]))
        case str():
            return random.choice(_WORDS)
        case None:
            fault = {"message": random.choice(_WORDS), "file": random.choice(_WORDS), "line": 9**30}
            return random.choice((fault, 7))
    return random.choice(_NUMBERS)


def _odd_value(random, item, places):
    none = ["<i8", [0], 0]
    shape = random.choice((*_SHAPES, [2**40, 2**40], [10**30, 1], [-1, -1], [-2, -1], [3, 1]))
    nested = item
    for _ in range(random.choice((1, 2, 100))):
        nested = {"type": "Cell", "shape": [1], "items": [nested]}
    values = [p[k] for _, p, k in places if isinstance(p[k], dict) and "data" in p[k]]
    return random.choice(
        (
            nested,
            random.choice([item, *values]),
            {"type": "Array", "data": [random.choice(_DTYPES), shape, 0]},
            {"type": "Sparse", "shape": shape, "rows": none, "columns": none, "data": none},
            {"type": "Cell", "shape": shape, "items": []},
            {"type": "Struct", "shape": shape, "fields": ["a", "a"], "records": []},
            {"type": "Struct", "shape": [1, 1], "fields": ["a", "a"], "records": [[item, item]]},
            {"type": "Text", "rows": random.sample(_WORDS, random.randrange(3))},
            {"type": "Function", "source": "@(", "samples": [{"args": [item], "result": item}]},
            {"type": "Opaque", "description": random.choice(_WORDS)},
        )
    )
