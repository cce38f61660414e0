"""Which tags, fields and Literal values of a shape some stored JSON holds. It reads no code, only the snapshots."""

import json

from tests.storage.shapes import alternatives

JSON_TYPES = {dict: ("record", "tagged", "table"), list: ("list", "tuple"), str: ("literal",)}
FAMILIES = ("do=", "is=")


class Census:
    """Counts over all the shapes of one game.

    A record is one item in whichever format it is stored. So is a field that every command, or every event, has.
    """

    def __init__(self, shapes):
        self._shapes = shapes
        self._names = {}
        self._shared = {}
        labels = {}
        for form, shape in shapes.items():
            for label, fields in shape["records"].items():
                tag = label if "=" in label and "." not in label else None
                signature = (tag, *((name, bool(field.get("required"))) for name, field in fields.items()))
                self._names[form, label] = labels.setdefault(signature, label)
        records = shapes["encounter"]["records"]
        for family in FAMILIES:
            members = [label for label in records if label.startswith(family) and "." not in label]
            shared = set.intersection(*(set(records[label]) for label in members))
            self._shared |= {(label, name): f"{family}*.{name}" for label in members for name in shared}

    def possible(self):
        items = set()
        for form, shape in self._shapes.items():
            for label, fields in shape["records"].items():
                items.add(self._names[form, label])
                for name, field in fields.items():
                    item = self._item(form, label, name)
                    items.add(item)
                    items.update(f"{item}:{value}" for value in _literals(field))
        return items

    def in_file(self, path):
        form = path.suffix[1:]
        if form != "journal":
            return self.in_root(form, form, json.loads(path.read_bytes()))
        heading, fight, *changes = (json.loads(line[9:]) for line in path.read_bytes().splitlines())
        items = self.in_root(form, form, heading) | self.in_root("encounter", "encounter", fight)
        return items.union(*(self.in_root(form, "change", change) for change in changes))

    def in_root(self, form, root, value):
        return set(self._walk(form, self._shapes[form]["roots"][root], value, root))

    def _item(self, form, label, name):
        return self._shared.get((label, name)) or f"{self._names[form, label]}.{name}"

    def _walk(self, form, kind, value, item):
        for alternative in alternatives(kind):
            if alternative["type"] not in JSON_TYPES.get(type(value), ()):
                continue
            if alternative["type"] == "literal":
                yield f"{item}:{value}"
            elif alternative["type"] == "tuple":
                for pair in zip(alternative["of"], value, strict=True):
                    yield from self._walk(form, *pair, item)
            elif alternative["type"] in ("list", "table"):
                for member in value.values() if alternative["type"] == "table" else value:
                    yield from self._walk(form, alternative["of"], member, item)
            elif alternative["type"] == "record" or _has_tag(value, alternative["tag"]):
                yield from self._record(form, alternative["fields"], value)

    def _record(self, form, label, value):
        """A field counts when it is not at its default. A Literal's default counts when the field is left out."""
        yield self._names[form, label]
        for name, field in self._shapes[form]["records"][label].items():
            item = self._item(form, label, name)
            if name in value:
                if "default" not in field or not _is_default(value[name], field["default"]):
                    yield item
                yield from self._walk(form, field, value[name], item)
            elif isinstance(field.get("default"), str):
                yield from self._walk(form, field, field["default"], item)


def _has_tag(value, tag):
    key, _sign, name = tag.partition("=")
    return value.get(key) == name


def _is_default(value, default):
    """An empty object is an empty table, or a record with every field at its default."""
    return value == default or (value == {} and default is not None)


def _literals(kind):
    if kind["type"] == "literal":
        return kind["values"]
    inner = kind.get("of", [])
    return [value for each in (inner if isinstance(inner, list) else [inner]) for value in _literals(each)]
