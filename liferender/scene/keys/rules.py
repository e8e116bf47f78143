"""The forms of `rule`: a notation, a name or a file; Wolfram's number; an ant; or a rule written out."""

import re
from typing import Any

from liferender.errors import InputError, Problems
from liferender.scene.syntax.forms import INVALID, Either, Fields, Key, ListOf, NumberedRecord, Record, Scalar
from liferender.scene.syntax.nodes import Node
from liferender.scene.syntax.scalars import BOOLEAN, COLOR, COORDINATE, SOURCE, TEXT, choice, whole

SHAPES = {"moore": "M", "von-neumann": "N", "hexagonal": "H", "circular": "C"}  # with Golly's letters


class WrittenKeys(Node):
    """A rule that is written out. It stays a node, as every other form of `rule` is."""

    def __init__(self, node: Node, fields: Fields) -> None:
        super().__init__(node.place, node.folder)
        self.fields = fields


class _Whole(Record):
    """A rule with any wrong key is left unread, as what follows from that would only confuse."""

    def convert(self, node: Node, problems: Problems) -> Any:
        before = len(problems.found)
        fields = super().convert(node, problems)
        if fields is INVALID or len(problems.found) > before:
            return INVALID
        # The other forms are given as they would be spelled, so that all rules are found in one way.
        if "ant" in fields:
            return fields.nodes["ant"].saying(f"ant {fields['ant']}")
        if "wolfram" in fields:
            name = f"W{fields['wolfram']},K{fields.get('states', 2)},R{fields.get('range', 1)}"
            return node.saying(name + ",T" * fields.get("totalistic", False))
        return WrittenKeys(node, fields)


class _Cases(ListOf):
    def convert(self, node: Node, problems: Problems) -> Any:
        for item in (node.items or [])[:-1] if node.is_flow else []:
            if item.is_plain and item.text.count("(") > item.text.count(")"):
                raise InputError(
                    "YAML split this case at a comma", "Put the whole case in quotes.", item.place
                )
        return super().convert(node, problems)


# Left as text: these numbers go far past the limit on all others.
_NUMBER = Scalar(
    "a whole number",
    lambda node: node.text if re.fullmatch(r"[0-9]+", node.text) else None,
    {"type": ["integer", "string"], "minimum": 0, "pattern": "^[0-9]+$"},
)
WOLFRAM = _Whole(
    "a 1-D rule such as {wolfram: 1599, states: 3, totalistic: true}",
    {
        "wolfram": Key(_NUMBER, "The rule's number.", is_required=True),
        "states": Key(whole(2, 256), "The number of states, or colours.", "2"),
        "range": Key(whole(1, 50), "The number of neighbours on each side.", "1"),
        "totalistic": Key(BOOLEAN, "Whether only the sum of a cell and its neighbours counts.", "false"),
    },
)
ANT = _Whole(
    "an ant such as {ant: LLRR}",
    {"ant": Key(TEXT, "Its turn on each colour: `L`, `R`, `U` (back) or `N` (on).", is_required=True)},
)


def _kept(expected: str) -> Scalar:
    """Text that is read later, and so keeps its place."""
    return Scalar(expected, lambda node: node, {"type": ["string", "number", "boolean"]})


def _by_name(expected: str, value: Scalar) -> Record:
    name = Scalar("a name", lambda node: node.text.strip() or None, {})
    return NumberedRecord(expected, name, value)


_CASE, _FORMULA = _kept("a case such as `tree -> fire if count(fire) > 0`"), _kept("a formula")
_STATES, _CASES = "a list of names, names with colours, or a number", "a list of cases, or cases by label"
WRITTEN = _Whole(
    "a rule such as {states: [off, on], cases: [off -> on if count(on) == 1]}",
    {
        "states": Key(
            Either(_STATES, _FORMULA, ListOf(_STATES, _kept("a name")), _by_name(_STATES, COLOR)),
            "Their names, names with colours, or their number from 2 to 256. The first is the background.",
            "any numbers",
        ),
        "cases": Key(
            Either(_CASES, None, _Cases(_CASES, _CASE, least=1), _by_name(_CASES, _CASE)),
            "Each is `FROM -> TO if CONDITION with CHANCE`. The first that applies to a cell wins.",
        ),
        "next": Key(_FORMULA, "In place of `cases`: a formula for what each cell becomes."),
        "neighborhood": Key(choice(*SHAPES), "`moore`, `von-neumann`, `hexagonal` or `circular`.", "moore"),
        "range": Key(whole(1, 50), "How far the neighbourhood reaches.", "1"),
        "let": Key(
            _by_name("numbers or formulas by name, such as {growth: 1%}", _FORMULA),
            "Named numbers or formulas. Each may use those before it.",
        ),
        "seed": Key(COORDINATE, "The same seed gives the same run everywhere.", "0"),
        "use": Key(
            SOURCE, "A model of the library, or a `.yaml` file, to start from. `let` is merged by name."
        ),
        "name": Key(TEXT, "What `{rule}` says."),
    },
)
RULE = Either("a rule's notation, name or file, or its `cases`", SOURCE, None, WRITTEN, WOLFRAM, ANT)
