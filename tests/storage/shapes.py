"""The stored shape of a type as plain data, and the changes of shape that old files would not survive.

A shape has `roots`, the types that a loader decodes into, and `records`, the fields of every record under them.
A record is labelled by its tag, or else by the first path that leads to it. Labels are only for reading:
two shapes are compared by walking both from their roots.
"""

import json
from collections import deque
from collections.abc import Mapping

import msgspec
from msgspec import inspect

SCALARS = {
    inspect.AnyType: "any",
    inspect.RawType: "any",
    inspect.NoneType: "null",
    inspect.BoolType: "bool",
    inspect.IntType: "int",
    inspect.FloatType: "float",
    inspect.StrType: "str",
    inspect.BytesType: "bytes",
}
LOWER_BOUNDS = ("ge", "gt", "min_length")
UPPER_BOUNDS = ("le", "lt", "max_length")
PATTERNS = ("pattern", "multiple_of")


def expanded(value):
    """Turn a decoded value into JSON data with every default filled in.

    A record becomes an object and a table a sorted list of pairs, so a new field can be told from a new row.
    """
    if isinstance(value, msgspec.Struct):
        config = value.__struct_config__
        tag = {config.tag_field: config.tag} if config.tag else {}
        names = zip(value.__struct_encode_fields__, value.__struct_fields__, strict=True)
        return tag | {stored: expanded(getattr(value, name)) for stored, name in names}
    if isinstance(value, Mapping):
        return [[key, expanded(value[key])] for key in sorted(value)]
    if isinstance(value, list | tuple):
        return [expanded(each) for each in value]
    return json.loads(msgspec.json.encode(value))


def differences(pinned, found, path="$"):
    """Yield each value of `pinned` that is changed or missing in `found`. Added keys are allowed."""
    if isinstance(pinned, dict) and isinstance(found, dict):
        for key, value in pinned.items():
            if key in found:
                yield from differences(value, found[key], f"{path}.{key}")
            else:
                yield f"{path}.{key} is missing"
    elif isinstance(pinned, list) and isinstance(found, list) and len(pinned) == len(found):
        for index, pair in enumerate(zip(pinned, found, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif pinned != found or isinstance(pinned, bool) != isinstance(found, bool):
        yield f"{path} was {pinned!r:.200} and is now {found!r:.200}"


def shape_of(roots):
    """Describe the types in `roots`, a table of types by name."""
    walk = _Walk()
    described = {name: walk.describe(inspect.type_info(kind), name) for name, kind in roots.items()}
    return {"roots": described, "records": walk.records()}


class _Walk:
    """Describes records breadth first, so that each is labelled by its shortest path."""

    def __init__(self):
        self._labels = {}
        self._waiting = deque()

    def records(self):
        records = {}
        while self._waiting:
            label, info = self._waiting.popleft()
            records[label] = {field.encode_name: self._field(field, label) for field in info.fields}
        return dict(sorted(records.items()))

    def describe(self, info, path):
        match info:
            case inspect.Metadata():
                return self.describe(info.type, path)
            case inspect.UnionType():
                return {"type": "union", "of": sorted((self.describe(each, path) for each in info.types), key=str)}
            case inspect.LiteralType():
                return {"type": "literal", "values": list(info.values)}
            case inspect.EnumType():
                return {"type": "literal", "values": [each.value for each in info.cls]}
            case inspect.StructType(array_like=False) | inspect.TypedDictType():
                return self._record(info, path)
            case inspect.DictType():
                keys = self.describe(info.key_type, path)
                return {"type": "table", "keys": keys, "of": self.describe(info.value_type, path), **_limits(info)}
            case inspect.ListType() | inspect.VarTupleType():
                return {"type": "list", "of": self.describe(info.item_type, path), **_limits(info)}
            case inspect.TupleType():
                items = [self.describe(each, f"{path}.{index}") for index, each in enumerate(info.item_types)]
                return {"type": "tuple", "of": items}
        if type(info) not in SCALARS:
            raise NotImplementedError(f"{path}: shapes cannot describe a {type(info).__name__} yet")
        return {"type": SCALARS[type(info)], **_limits(info)}

    def _record(self, info, path):
        tag = f"{info.tag_field}={info.tag}" if getattr(info, "tag", None) else None
        if info.cls not in self._labels:
            label = tag if tag and tag not in self._labels.values() else path
            self._labels[info.cls] = label
            self._waiting.append((label, info))
        if tag:
            return {"type": "tagged", "tag": tag, "fields": self._labels[info.cls]}
        return {"type": "record", "fields": self._labels[info.cls]}

    def _field(self, field, label):
        described = self.describe(field.type, f"{label}.{field.encode_name}")
        if field.required:
            return described | {"required": True}
        if field.default is not msgspec.NODEFAULT:
            return described | {"default": expanded(field.default)}
        if field.default_factory is not msgspec.NODEFAULT:
            return described | {"default": expanded(field.default_factory())}
        return described


def _limits(info):
    limits = {name: getattr(info, name, None) for name in (*LOWER_BOUNDS, *UPPER_BOUNDS, *PATTERNS)}
    return {name: limit for name, limit in limits.items() if limit is not None}


def alternatives(kind):
    return kind["of"] if kind["type"] == "union" else [kind]


def breaks(old, new):
    """List what a file of the shape `old` would not survive if it were read as `new`."""
    comparison = _Comparison(old["records"], new["records"])
    faults = []
    for name, root in old["roots"].items():
        if name in new["roots"]:
            faults += comparison.types(root, new["roots"][name], name)
        else:
            faults.append(f"{name}: it is no longer read")
    return faults


class _Comparison:
    def __init__(self, old_records, new_records):
        self._old_records = old_records
        self._new_records = new_records
        self._compared = set()

    def types(self, old, new, path):
        offered = alternatives(new)
        if any(each["type"] == "any" for each in offered):
            return
        for kind in alternatives(old):
            if kind["type"] == "literal":
                lost = [value for value in kind["values"] if not any(_accepts(each, value) for each in offered)]
                yield from (f"{path}: the value {value!r} was removed" for value in lost)
            elif match := next((each for each in offered if _is_like(kind, each)), None):
                yield from _tightened(kind, match, path)
                yield from self._contents(kind, match, path)
            elif kind["type"] == "tagged":
                yield f"{path}: the tag {kind['tag']} was removed or renamed"
            else:
                yield f"{path}: the type was narrowed, and no longer takes {kind['type']}"

    def _contents(self, old, new, path):
        if "fields" in old:
            yield from self._records(old["fields"], new["fields"])
        elif old["type"] == "table":
            yield from self.types(old["keys"], new["keys"], f"{path} (keys)")
            yield from self.types(old["of"], new["of"], path)
        elif old["type"] == "list":
            yield from self.types(old["of"], new["of"], path)
        elif old["type"] == "tuple" and len(old["of"]) != len(new["of"]):
            yield f"{path}: the length changed from {len(old['of'])} to {len(new['of'])}"
        elif old["type"] == "tuple":
            for index, pair in enumerate(zip(old["of"], new["of"], strict=True)):
                yield from self.types(*pair, f"{path}.{index}")

    def _records(self, label, new_label):
        if (label, new_label) in self._compared:
            return
        self._compared.add((label, new_label))
        old, new = self._old_records[label], self._new_records[new_label]
        for name, field in new.items():
            if field.get("required") and not old.get(name, {}).get("required"):
                yield f"{label}.{name}: the field is now required"
        for name, field in old.items():
            if name in new:
                yield from _changed_default(field, new[name], f"{label}.{name}")
                yield from self.types(field, new[name], f"{label}.{name}")
            else:
                yield f"{label}.{name}: the field was removed or renamed"


def _is_like(old, new):
    return (old["type"], old.get("tag")) == (new["type"], new.get("tag"))


def _accepts(kind, value):
    """Whether a type takes what was a value of a Literal."""
    if kind["type"] == "literal":
        return value in kind["values"]
    if isinstance(value, str):
        exact = {"type": "str", "min_length": len(value), "max_length": len(value)}
    else:
        exact = {"type": "int", "ge": value, "le": value}
    return _is_like(exact, kind) and not any(_tightened(exact, kind, ""))


def _tightened(old, new, path):
    for name in (*LOWER_BOUNDS, *UPPER_BOUNDS, *PATTERNS):
        before, now = old.get(name), new.get(name)
        if now is None or now == before:
            continue
        if before is None or name in PATTERNS or (now > before if name in LOWER_BOUNDS else now < before):
            yield f"{path}: the bound {name} was tightened from {before} to {now}"


def _changed_default(old, new, path):
    if old.get("required") or new.get("required"):
        return
    before, now = old.get("default", "(left out)"), new.get("default", "(left out)")
    yield from (f"{path}: the default changed: {difference}" for difference in differences(before, now, "it"))


def as_lines(data, depth):
    """Write JSON with the outer `depth` levels spread over lines, and all that is deeper on one."""
    return _spread(data, depth, "") + "\n"


def _spread(data, depth, indent):
    if not (depth and data and isinstance(data, dict | list)):
        return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    inner = indent + " "
    if isinstance(data, list):
        lines = [inner + _spread(each, depth - 1, inner) for each in data]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    lines = [f"{inner}{_spread(key, 0, '')}: {_spread(each, depth - 1, inner)}" for key, each in data.items()]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
