"""The shapes that a value can have. Each reads a node, and describes itself as JSON Schema."""

import re
from collections.abc import Callable, Collection, Mapping
from copy import copy
from fractions import Fraction
from functools import cache, cached_property, partial
from importlib import import_module
from typing import Any, NamedTuple, Self, TypeVar

from liferender.errors import InputError, Place, Places, Problems, quoted, suggestion
from liferender.scene.syntax.nodes import Node, normalised

Schema = dict[str, Any]
_Model = TypeVar("_Model", bound=tuple[Any, ...])
INVALID: Any = object()  # stands for a value whose error has been reported


class Form:
    expected = ""  # completes "expected ..."
    _finish: Callable[[Any], Any] | None = None

    def then(self, finish: Callable[[Any], Any]) -> Self:
        """The same form, but what it reads goes through `finish`, which may also refuse it."""
        form = copy(self)
        form._finish = finish
        return form

    def value_of(self, node: Node) -> Any:
        """As `read`, but it raises its errors."""
        value = self.read(node, problems := Problems())
        problems.raise_any()
        return value

    def read(self, node: Node, problems: Problems) -> Any:
        with problems.catching(node.place):
            if node.is_blank and node.rest_of_line.lstrip().startswith("#"):
                raise InputError(
                    "there is no value: YAML takes # for a comment", 'Put it in quotes, as in "#ff0000".'
                )
            if node.is_blank:
                raise InputError(f"there is no value; expected {self.expected}")
            if node.misfit:
                raise InputError(f"expected {self.expected}, not {node.misfit}")
            value = self.convert(node, problems)
            return self._finish(value) if self._finish and value is not INVALID else value
        return INVALID

    def is_unset_by(self, node: Node) -> bool:
        return node.is_null

    def convert(self, node: Node, problems: Problems) -> Any:
        raise NotImplementedError

    def schema(self) -> Schema:
        raise NotImplementedError

    def mismatch(self, node: Node, fix: str = "") -> InputError:
        found = quoted(node.text) if node.is_scalar else "a mapping" if node.items is None else "a list"
        if node.array is not None:
            found = "an array"
        elif node.is_flow and node.pairs and node.pairs[0][1].is_blank:
            fix = "YAML takes { } for a mapping. Put the text in quotes."
        elif (node.is_scalar and "," in node.text) or isinstance(self, ListOf):
            fix = "A list goes in square brackets, as in [a, b]."
        return InputError(f"expected {self.expected}, not {found}", fix)


class Scalar(Form):
    """`parse` returns None for text that does not fit, or raises an error of its own."""

    def __init__(
        self, expected: str, parse: Callable[[Node], Any], schema: Schema, words: tuple[str, ...] = ()
    ) -> None:
        self.expected, self.parse, self._schema, self.words = expected, parse, schema, words

    def convert(self, node: Node, problems: Problems) -> Any:
        for word in self.words if node.is_scalar else ():
            if normalised(node.text) == word.replace("-", "_"):
                return word
        value = self.parse(node) if node.is_scalar else None
        if value is None:
            are_listed = all(word in self.expected for word in self.words)
            raise self.mismatch(node, suggestion(node.text, self.words, " " if are_listed else "").strip())
        return value

    def schema(self) -> Schema:
        options = [part for part in (self._schema, self.words and {"enum": list(self.words)}) if part]
        return {"anyOf": options} if len(options) > 1 else options[0]

    def or_words(self, expected: str, *words: str) -> "Scalar":
        return Scalar(expected, self.parse, self._schema, words)


class ListOf(Form):
    def __init__(self, expected: str, item: Form, length: int | None = None, least: int = 0) -> None:
        self.expected, self._item, self._length, self._least = expected, item, length, length or least

    def convert(self, node: Node, problems: Problems) -> Any:
        if node.items is None:
            raise self.mismatch(node)
        if len(node.items) < self._least or self._length not in (None, len(node.items)):
            raise InputError(f"expected {self.expected}, not a list of {len(node.items)}")
        values = []
        for item in node.items:
            values.append(self._item.read(item, problems))
            if values[-1] is INVALID and item.pairs is None and not (item.place and item.place.line):
                break  # With no line to point at, an array would give the same error for every cell.
        return INVALID if any(value is INVALID for value in values) else values

    def schema(self) -> Schema:
        most = {"maxItems": self._length} if self._length else {}
        return {"type": "array", "items": self._item.schema(), "minItems": self._least, **most}


class OneOrMore(ListOf):
    """A list, or a single item that stands for a list of one."""

    def convert(self, node: Node, problems: Problems) -> Any:
        return super().convert(node.listing([node]) if node.items is None else node, problems)

    def schema(self) -> Schema:
        return {"anyOf": [self._item.schema(), super().schema()]}


class Key(NamedTuple):
    form: Form
    help: str
    default: str = ""  # as the manual puts it
    is_required: bool = False
    unset: Any = None  # what its field holds where a scene leaves it out


def key(form: Form, help: str, default: str = "", is_required: bool = False, unset: Any = None) -> Any:
    """Declares a key on a field of a `keyed` NamedTuple."""
    usual = str(unset).lower() if isinstance(unset, int | str | Fraction) else ""
    return Key(form, help, default or usual, is_required, unset)


def keyed(model: type[_Model]) -> type[_Model]:
    """For a NamedTuple with fields written `name: type = key(...)`. Each then defaults to its `unset`."""
    defaults = model.__new__.__defaults__ or ()
    model.__new__.__defaults__ = tuple(each.unset if isinstance(each, Key) else each for each in defaults)
    return model


@cache
def declared_by(model: Any) -> dict[str, Key]:
    return {name: each for name, each in model._field_defaults.items() if isinstance(each, Key)}


class Fields(dict[Any, Any]):
    """A mapping's valid values. `nodes` also has those that were invalid, or null."""

    def __init__(self, place: Place | None = None) -> None:
        super().__init__()
        self.place = place
        self.nodes: dict[Any, Node] = {}

    def place_of(self, key: str) -> Place | None:
        return self.nodes[key].place if key in self.nodes else self.place

    def only(self, keys: Collection[str]) -> "Fields":
        kept = Fields(self.place)
        kept.nodes = {key: node for key, node in self.nodes.items() if key in keys}
        kept.update({key: value for key, value in self.items() if key in keys})
        return kept

    def without(self, keys: Collection[str]) -> "Fields":
        return self.only(self.nodes.keys() - keys)

    def but(self, **values: Any) -> "Fields":
        """With those values in place of its own. One that is a node also gives its key a place."""
        changed = copy(self)
        changed.update(values)
        changed.nodes = self.nodes | {key: each for key, each in values.items() if isinstance(each, Node)}
        return changed

    def overlaid(self, other: "Fields") -> "Fields":
        """With the other's keys in place of its own."""
        both = self.without(other.nodes)
        both.update(other)
        both.nodes |= other.nodes
        return both

    def places(self, varied: Mapping[str, str] = {}) -> Places:
        return Places(
            self.place, {key: node.place for key, node in self.nodes.items() if key in self}, varied
        )

    def mentions(self, *keys: str) -> bool:
        """Whether it gives any of them a value, valid or not."""
        return any(key in self.nodes and not self.nodes[key].is_null for key in keys)

    def is_invalid(self, *keys: str) -> bool:
        return any(key in self.nodes and key not in self and not self.nodes[key].is_null for key in keys)


def filled(model: type[_Model], fields: Fields, **worked_out: Any) -> _Model:
    """A NamedTuple with the values of the keys that it declares, and with `place` if it has that field."""
    values = {name: fields[name] for name in declared_by(model).keys() & fields.keys()}
    if "place" in model.__annotations__:
        values["place"] = fields.places()
    return model(**values | worked_out)


class Record(Form):
    """A mapping with known keys. `elsewhere` explains a key that exists, but not here."""

    def __init__(
        self, expected: str, keys: Mapping[str, Key], elsewhere: Callable[[str], str] = lambda name: ""
    ) -> None:
        self.expected, self.keys, self._elsewhere = expected, keys, elsewhere

    def convert(self, node: Node, problems: Problems) -> Any:
        if node.pairs is None:
            lacks_space = re.match(r"\w+:\S", node.text)
            raise self.mismatch(node, "Put a space after the colon." if lacks_space else "")
        fields, seen = Fields(node.place), dict[Any, Node]()
        for key, value, was_split in self._rejoined(node):
            with problems.catching(key.place):
                name, form = self.entry(key, problems)
                if first := seen.get(name):
                    where = f", first on line {first.place.line}" if first.place and first.place.line else ""
                    raise InputError(f"'{name}' is given twice{where}", "Keep one of them.")
                seen[name], fields.nodes[name] = key, value
                if was_split:
                    fix = (
                        "Use square brackets." if value.text[:1] == "(" else "Put the whole value in quotes."
                    )
                    raise InputError("YAML split this value at a comma", fix, value.place)
                if not form.is_unset_by(value) and (result := form.read(value, problems)) is not INVALID:
                    fields[name] = result
        return fields if self._is_complete(fields) else INVALID

    def _is_complete(self, fields: Fields) -> bool:
        """False if a required key had an error already."""
        missing = [name for name, entry in self.keys.items() if entry.is_required and name not in fields]
        if missing and not fields.is_invalid(missing[0]):
            raise InputError(f"'{missing[0]}' is missing", f"Expected {self.expected}.")
        return not missing

    def _rejoined(self, node: Node) -> list[tuple[Node, Node, bool]]:
        """In { }, a comma inside a value leaves its tail behind as keys without values."""
        entries: list[tuple[Node, Node, bool]] = []
        for key, value in node.pairs or []:
            is_tail = node.is_flow and value.is_blank and not re.match(r"\s*:", key.rest_of_line)
            if is_tail and entries and entries[-1][1].is_plain and not self._starts_with_key(key):
                entries[-1] = (*entries[-1][:2], True)
            else:
                entries.append((key, value, False))
        return entries

    def _starts_with_key(self, node: Node) -> bool:
        return normalised(node.text.partition(":")[0]) in self.keys

    def entry(self, key: Node, problems: Problems) -> tuple[Any, Form]:
        name = normalised(key.text)
        if name in self.keys:
            return name, self.keys[name].form
        if fix := self._elsewhere(name):
            raise InputError(f"misplaced key {quoted(key.text)}", fix)
        fix = "Put a space after the colon." if self._starts_with_key(key) else suggestion(name, self.keys)
        raise InputError(f"unknown key {quoted(key.text)}", fix)

    def schema(self) -> Schema:
        properties = {
            name: {
                "description": key.help + (f" Default: {key.default}." if key.default else ""),
                **key.form.schema(),
            }
            for name, key in self.keys.items()
        }
        required = [name for name, key in self.keys.items() if key.is_required]
        return {"type": "object", "properties": properties, "additionalProperties": False} | (
            {"required": required} if required else {}
        )


def record_of(model: Any, expected: str) -> Record:
    """A mapping that becomes the NamedTuple which declares its keys."""
    return Record(expected, declared_by(model)).then(partial(filled, model))


class Abridged(Record):
    """A mapping for which the value of its first key may stand alone."""

    def convert(self, node: Node, problems: Problems) -> Any:
        return super().convert(node.under(next(iter(self.keys))) if node.pairs is None else node, problems)

    def schema(self) -> Schema:
        return {"anyOf": [next(iter(self.keys.values())).form.schema(), super().schema()]}


class NumberedRecord(Record):
    """A mapping from whole numbers to values of one form."""

    def __init__(self, expected: str, number: Form, value: Form) -> None:
        super().__init__(expected, {})
        self._number, self._value = number, value

    def entry(self, key: Node, problems: Problems) -> tuple[Any, Form]:
        return self._number.convert(key, problems), self._value

    def schema(self) -> Schema:
        return {"type": "object", "additionalProperties": self._value.schema()}


class Either(Form):
    """Picks a form by whether the node is a scalar, a list or a mapping, and a mapping's by its keys."""

    def __init__(self, expected: str, scalar: Form | None, listed: Form | None, *records: Record) -> None:
        self.expected, self._scalar, self._listed, self._records = expected, scalar, listed, records

    def convert(self, node: Node, problems: Problems) -> Any:
        form = self._scalar if node.is_scalar else self._listed
        if node.pairs is not None:
            names = node.by_key().keys()
            form = max(self._records, key=lambda record: len(names & record.keys.keys()), default=None)
        if form is None:
            raise self.mismatch(node)
        return form.read(node, problems)

    def schema(self) -> Schema:
        return {"anyOf": [form.schema() for form in (self._scalar, self._listed, *self._records) if form]}


class Late(Form):
    """A form whose module is loaded only if a scene has its key, as in "scene.pages.PAGE"."""

    def __init__(self, path: str) -> None:
        self._module, _, self._name = f"liferender.{path}".rpartition(".")

    @cached_property
    def form(self) -> Form:
        return getattr(import_module(self._module), self._name)

    def read(self, node: Node, problems: Problems) -> Any:
        return self.form.read(node, problems)

    def schema(self) -> Schema:
        return self.form.schema()


class Named(Form):
    """A form that is defined later, because it contains itself, and written once in the schema."""

    form: Form

    def __init__(self, name: str, expected: str) -> None:
        self.name, self.expected = name, expected

    def convert(self, node: Node, problems: Problems) -> Any:
        return self.form.read(node, problems)

    def schema(self) -> Schema:
        return {"$ref": f"#/definitions/{self.name}"}
