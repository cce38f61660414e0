"""Makes and changes records by their declared types, so that a field added later is tested without being listed."""

from contextlib import suppress
from functools import cache

from msgspec import inspect
from msgspec.structs import replace

from tracker.errors import InputError

# Every made-up text is this. Tests give the fight a card with this id, so that it also serves as a card's id.
SECRET = "secret"

type_of = cache(inspect.type_info)


def example(kind):
    """A value of an inspected type, with nothing left empty."""
    match kind:
        case inspect.StructType():
            return kind.cls(**{field.name: example(field.type) for field in kind.fields})
        case inspect.UnionType():
            return example(next(option for option in kind.types if not isinstance(option, inspect.NoneType)))
        case inspect.BoolType():
            return False
        case inspect.IntType():
            return min(3, kind.le or 3)
        case inspect.StrType():
            return SECRET
        case inspect.LiteralType():
            return kind.values[0]
        case inspect.TupleType():
            return tuple(map(example, kind.item_types))
        case inspect.VarTupleType():
            return (example(kind.item_type),)
        case inspect.DictType():
            return {example(kind.key_type): example(kind.value_type)}
    raise NotImplementedError(kind)


def variants(record):
    """Yield each field's dotted path with a copy of the record in which only that field differs."""
    for field in type_of(type(record)).fields:
        value = getattr(record, field.name)
        if hasattr(value, "__struct_fields__"):
            for path, changed in variants(value):
                yield f"{field.name}.{path}", replace(record, **{field.name: changed})
        else:
            for other in _others(field.type, value):
                with suppress(InputError):  # a record may refuse some mixtures of its fields
                    yield field.name, replace(record, **{field.name: other})


def _others(kind, value):
    """Values of the type that differ from this one."""
    match kind:
        case inspect.UnionType() if value is None:
            return [example(kind)]
        case inspect.UnionType():
            return [other for other in (example(kind), None) if other != value]
        case inspect.BoolType():
            return [not value]
        case inspect.IntType():
            steps = (value + 1, value - 1)
            return [n for n in steps if (kind.ge is None or n >= kind.ge) and (kind.le is None or n <= kind.le)]
        case inspect.StrType():
            return ["" if value == SECRET else SECRET]
        case inspect.LiteralType():
            return [other for other in kind.values if other != value]
        case inspect.TupleType():
            return [tuple(_others(*pair)[0] for pair in zip(kind.item_types, value, strict=True))]
        case inspect.VarTupleType():
            return [(*value, example(kind.item_type)), *([value[1:]] if value else [])]
        case inspect.DictType():
            return [{**value, example(kind.key_type): example(kind.value_type)}, *([{}] if value else [])]
    raise NotImplementedError(kind)
