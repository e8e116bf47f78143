"""The shapes that a value can have. Each reads a node, and describes itself as JSON Schema."""

import re
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from functools import cache, cached_property
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from liferender.errors import InputError, Place, Places, Problems, quoted, suggestion
from liferender.scene.syntax.nodes import Node

Schema = dict[str, Any]
_Model = TypeVar("_Model", bound=tuple[Any, ...])
INVALID: Any = object()  # stands for a value whose error has been reported


def normalised(word: str) -> str:
    """Keys and keywords ignore case, hyphens and British spelling."""
    word = re.sub(r"[\s-]+", "_", word.strip().lower())
    return word.replace("colour", "color").replace("neighbour", "neighbor")


class Form:
    expected = ""  # completes "expected ..."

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
            return self.convert(node, problems)
        return INVALID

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
        self.expected, self._parse, self._schema, self.words = expected, parse, schema, words

    def convert(self, node: Node, problems: Problems) -> Any:
        for word in self.words if node.is_scalar else ():
            if normalised(node.text) == word.replace("-", "_"):
                return word
        value = self._parse(node) if node.is_scalar else None
        if value is None:
            raise self.mismatch(node, suggestion(node.text, self.words, " ").strip())
        return value

    def schema(self) -> Schema:
        options = [part for part in (self._schema, self.words and {"enum": list(self.words)}) if part]
        return {"anyOf": options} if len(options) > 1 else options[0]

    def or_words(self, expected: str, *words: str) -> "Scalar":
        return Scalar(expected, self._parse, self._schema, words)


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


class RowsOr(Form):
    """A list that spells out a board, in states or in rows of text; any other list has the form `other`."""

    def __init__(self, other: Form) -> None:
        self.expected, self._other = other.expected, other

    def convert(self, node: Node, problems: Problems) -> Any:
        items = node.items or []
        if items and all(item.is_scalar and not item.misfit for item in items):
            for item in items:
                if item.is_blank and "#" in item.rest_of_line:
                    raise InputError(
                        "YAML takes # for a comment", 'Put each row in quotes: "##.".', item.place
                    )
            return node.holding([item.text for item in items])
        if items and all(map(_is_row_of_cells, items)):
            return node.holding([[cell.text for cell in item.items or []] for item in items])
        return self._other.convert(node, problems)

    def schema(self) -> Schema:
        cell = {"type": ["integer", "boolean", "string"]}
        rows = {"type": "array", "items": {"anyOf": [cell, {"type": "array", "items": cell}]}}
        return {"anyOf": [self._other.schema(), rows]}


def _is_row_of_cells(node: Node) -> bool:
    return bool(node.items and all(cell.is_scalar for cell in node.items))


class Key(NamedTuple):
    form: Form
    help: str
    default: str = ""
    is_required: bool = False


@cache
def declared_by(model: Any) -> dict[str, Key]:
    """The keys of a NamedTuple whose fields are written `name: Annotated[type, Key(...)] = default`."""
    keys = {}
    for name, hint in model.__annotations__.items():
        for key in getattr(hint, "__metadata__", ()):
            default = model._field_defaults.get(name)
            usual = str(default).lower() if isinstance(default, int | str | Fraction) else ""
            keys[name] = key._replace(default=key.default or usual)
    return keys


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
    plain = {name: dict(value) if isinstance(value, Fields) else value for name, value in values.items()}
    return model(**plain | worked_out)


class Record(Form):
    """A mapping with known keys. `elsewhere` explains keys that exist, but not here."""

    def __init__(
        self, expected: str, keys: Mapping[str, Key], elsewhere: Mapping[str, str] | None = None
    ) -> None:
        self.expected, self.keys, self._elsewhere = expected, keys, elsewhere or {}

    def convert(self, node: Node, problems: Problems) -> Any:
        if node.pairs is None:
            raise self.mismatch(
                node, "Put a space after the colon." if re.match(r"\w+:\S", node.text) else ""
            )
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
                if not value.is_null and (result := form.read(value, problems)) is not INVALID:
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
            if (
                is_tail
                and entries
                and entries[-1][1].is_plain
                and not self._knows(key.text.partition(":")[0])
            ):
                entries[-1] = (*entries[-1][:2], True)
            else:
                entries.append((key, value, False))
        return entries

    def _knows(self, word: str) -> bool:
        return normalised(word) in self.keys

    def entry(self, key: Node, problems: Problems) -> tuple[Any, Form]:
        name = normalised(key.text)
        if name in self.keys:
            return name, self.keys[name].form
        fix = self._elsewhere.get(name) or suggestion(name, self.keys)
        if self._knows(key.text.partition(":")[0]):
            fix = "Put a space after the colon."
        kind = "misplaced" if name in self._elsewhere else "unknown"
        raise InputError(f"{kind} key {quoted(key.text)}", fix)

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


class Model(Record):
    """A mapping that becomes the NamedTuple which declares its keys."""

    def __init__(self, expected: str, model: Any) -> None:
        super().__init__(expected, declared_by(model))
        self._model = model

    def convert(self, node: Node, problems: Problems) -> Any:
        fields = super().convert(node, problems)
        return INVALID if fields is INVALID else filled(self._model, fields)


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
            names = {normalised(key.text) for key, _ in node.pairs}
            form = max(self._records, key=lambda record: len(names & set(record.keys)), default=None)
        if form is None:
            raise self.mismatch(node)
        return form.convert(node, problems)

    def schema(self) -> Schema:
        return {"anyOf": [form.schema() for form in (self._scalar, self._listed, *self._records) if form]}


def one_or_more(expected: str, form: Form) -> Either:
    """A scalar, or a list of them."""
    return Either(expected, form, ListOf(expected, form, least=1))


class Late(Form):
    """A form whose module is loaded only if a scene has its key, as in "scene.pages.PAGE"."""

    def __init__(self, path: str) -> None:
        self._module, _, self._name = f"liferender.{path}".rpartition(".")

    @cached_property
    def form(self) -> Form:
        return getattr(import_module(self._module), self._name)

    def read(self, node: Node, problems: Problems) -> Any:
        return self.form.read(node, problems)

    def convert(self, node: Node, problems: Problems) -> Any:
        return self.form.convert(node, problems)

    def schema(self) -> Schema:
        return self.form.schema()


class Named(Form):
    """A form that is defined later, because it contains itself, and written once in the schema."""

    form: Form

    def __init__(self, name: str, expected: str) -> None:
        self.name, self.expected = name, expected

    def convert(self, node: Node, problems: Problems) -> Any:
        return self.form.convert(node, problems)

    def schema(self) -> Schema:
        return {"$ref": f"#/definitions/{self.name}"}
