"""JSON that follows a schema down to one place, and is as large there as a size limit allows."""

import json
from collections.abc import Callable
from random import Random
from typing import Any

from app.api.middleware import values_in

Schema = dict[str, Any]
_HOLE = "<the large part>"
_ITEMS = ("0", '""', "[]", "{}", "null", "1e308", '"4c"', "[0]", '{"a":0}')
_LETTERS = ("a", "\u0301", "\U0001f986", "\ufdfa", "\\u0061", "\\n", " ")


def _dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


class Maker:
    def __init__(self, named: dict[str, Schema], rng: Random) -> None:
        self._named, self._rng = named, rng

    def make(self, schema: Schema, most: int, values: int) -> bytes:
        """At most `most` bytes and `values` values. Half keep to the bound that the schema states at that place."""
        outline, place = self._outline(schema)
        text, fill = _dump(outline), self._filler(place)
        count: int = (place.get("maxItems") or place.get("maxLength") or most) if self._rng.random() < 0.5 else most
        low, high = 0, min(count, most if fill(2).startswith(('"', "9")) else values)
        while low < high:
            middle = (low + high + 1) // 2
            data = text.replace(_dump(_HOLE), fill(middle)).encode()
            fits = len(data) <= most and values_in(data) <= values
            low, high = (middle, high) if fits else (low, middle - 1)
        return text.replace(_dump(_HOLE), fill(low)).encode()

    def _one(self, schema: Schema) -> Schema:
        if "$ref" in schema:
            return self._one(self._named[schema["$ref"].rpartition("/")[2]])
        choices = [each for each in schema.get("anyOf") or schema.get("oneOf", ()) if each.get("type") != "null"]
        return self._one(self._rng.choice(choices)) if choices else schema

    def _outline(self, schema: Schema) -> tuple[Any, Schema]:
        """A small value with a hole in it, and the hole's schema. A hole is likelier the more there is under it."""
        schema, rng = self._one(schema), self._rng
        if schema.get("properties") and rng.random() < 0.85:
            fields = {name: self._one(field) for name, field in schema["properties"].items()}
            weights = [8 if field.get("type") in ("array", "object") else 1 for field in fields.values()]
            [name] = rng.choices(list(fields), weights)
            inner, place = self._outline(fields[name])
            return {**self._small(schema), name: inner}, place
        if "items" in schema and rng.random() < 0.5:
            inner, place = self._outline(schema["items"])
            return [inner], place
        return _HOLE, schema

    def _small(self, schema: Schema, full: bool = False) -> Any:
        """A valid value, as far as the schema tells. With `full`, its lists are as long as they may be."""
        schema = self._one(schema)
        if "const" in schema or "enum" in schema:
            return self._rng.choice(schema.get("enum") or [schema["const"]])
        if schema.get("type") == "object":
            return {name: self._small(schema["properties"][name], full) for name in schema.get("required", ())}
        if schema.get("type") == "array":
            return [self._small(schema["items"], full)] * schema.get("maxItems" if full else "minItems", 1)
        return {"string": "4c", "boolean": True}.get(schema.get("type", ""), int(schema.get("minimum", 0)))

    def _filler(self, schema: Schema) -> Callable[[int], str]:
        """Makes JSON of a given count: of items, fields, letters, digits or levels."""
        rng, kind = self._rng, schema.get("type")
        item, letter = rng.choice(_ITEMS), rng.choice(_LETTERS)
        if "items" in schema and rng.random() < 0.7:
            item = _dump(self._small(schema["items"], full=True))
            if rng.random() < 0.5:  # Every item with many faults of its own.
                item = rng.choice([item.replace('"4c"', "0"), _dump(dict.fromkeys(map(str, range(30)), 0))])
        known = _dump(self._small(schema))[1:-1] if kind == "object" else ""
        fillers: dict[str, Callable[[int], str]] = {
            "array": lambda count: f"[{','.join([item] * count)}]",
            "object": lambda count: f"{{{','.join([known] * bool(known) + [_field(n, item) for n in range(count)])}}}",
            "string": lambda count: f'"{letter * count}"',
            "integer": lambda count: "9" * max(count, 1),
            "nested": lambda count: "[" * (count + 1) + "]" * (count + 1),
        }
        return fillers[kind if kind in fillers and rng.random() < 0.7 else rng.choice(list(fillers))]


def _field(number: int, value: str) -> str:
    return f'"{number:x}":{value}'
