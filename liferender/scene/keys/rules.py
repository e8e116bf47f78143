"""The key `rule`, and the keys of a rule in Wolfram's numbering."""

import re
from typing import Any

from liferender.errors import Problems
from liferender.scene.forms import INVALID, Either, Key, Record, Scalar
from liferender.scene.nodes import Node
from liferender.scene.scalars import BOOLEAN, SOURCE, whole


class _InNotation(Record):
    """Gives the rule as it would be spelled, so that all rules are found in one way."""

    def convert(self, node: Node, problems: Problems) -> Any:
        fields = super().convert(node, problems)
        if fields is INVALID or fields.is_invalid(*self.keys):
            return INVALID
        name = f"W{fields['wolfram']},K{fields.get('states', 2)},R{fields.get('range', 1)}"
        return Node(node.place, node.folder, name + ",T" * fields.get("totalistic", False))


# Left as text: these numbers go far past the limit on all others.
_NUMBER = Scalar(
    "a whole number of up to 1,000 digits",
    lambda node: node.text if re.fullmatch(r"[0-9]{1,1000}", node.text) else None,
    {"type": ["integer", "string"], "minimum": 0, "pattern": "^[0-9]+$"},
)
WOLFRAM = _InNotation(
    "a 1-D rule such as {wolfram: 1599, states: 3, totalistic: true}",
    {
        "wolfram": Key(_NUMBER, "The rule's number.", is_required=True),
        "states": Key(whole(2, 256), "The number of states, or colours.", "2"),
        "range": Key(whole(1, 50), "The number of neighbours on each side.", "1"),
        "totalistic": Key(BOOLEAN, "Whether only the sum of a cell and its neighbours counts.", "false"),
    },
)
RULE = Either("a rule's notation, name or file, or {wolfram: NUMBER}", SOURCE, None, WOLFRAM)
