"""Reads formulas. Python's parser finds their shape, and only what is listed here is taken from it."""

import ast
import keyword
import re
import unicodedata
import warnings
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, reduce
from itertools import pairwise
from math import ceil, isfinite
from typing import Any, NamedTuple

from liferender.errors import InputError, Place, quoted, suggestion
from liferender.feedback import note
from liferender.life.rules.neighborhood import Neighborhood, line, ranged
from liferender.life.rules.written.arithmetic import COMPARISONS, HIGHEST_POWER, applied, value_of
from liferender.life.rules.written.draws import DRAWS
from liferender.life.rules.written.evaluation import GATHERINGS, OF_A_NEIGHBOR, Term

LONGEST, DEEPEST, FURTHEST = 1000, 100, 50  # characters, operations within each other, and cells
_MOST_TERMS = 10_000  # in a whole rule
_WORDS = "self", "n", "dx", "dy", "x", "y", "generation"
_CALLS = {
    "abs": "abs(self - 2)", "floor": "floor(self / 2)", "exp": "exp(-self)", "at": "at(-1, 0)",
    "count": "count(n == 1)", "sum": "sum(n)", "mean": "mean(n)", "min": "min(n)", "max": "max(n)",
    "random": "random()", "pick": "pick(n)",
}  # fmt: skip
_OPERATORS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**",
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=",
    ast.And: "and", ast.Or: "or",
}  # fmt: skip
_INSTEAD = {
    "^": "**", "&": "and", "|": "or", "!": "not", "~": "not", "×": "*", "·": "*", "÷": "/", "−": "-",
    "≤": "<=", "≥": ">=", "≠": "!=", "[": "round brackets", "{": "round brackets",
}  # fmt: skip
_NUMBER = r"(?<![\w.])(?:[0-9][0-9_]*\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?"
# What a formula that Python cannot parse may have meant.
_SLIPS = (
    (
        r"\d%\s*(?!(if|else|and|or|in|not)\b)[\w(]",
        "% directly after a number is percent. For a remainder, put a space before it.",
    ),
    (r"=[<>]", "Write <= or >=."),
    (r"(?<![=<>!])(?<!range)(?<!range )=(?!=)", "To compare, write ==."),
    (
        r"^(?!.*\bif\b).*\belse\b",
        "A case has no `else`: add another case, or write (A if C else B) in brackets.",
    ),
    (r"\bif\b(?!.*\belse\b)", "Write A if C else B. In a case, `if` comes once, and before `with`."),
    (r"(?<![\w.])[\d.]+[a-df-zA-Z(]", "To multiply, write *."),
)


class Source(NamedTuple):
    """Some text of a scene, and where it starts."""

    text: str
    place: Place | None = None

    def part(self, start: int, end: int | None = None) -> "Source":
        text = self.text[start:end]
        return Source(text.strip(), self._place_of(start + len(text) - len(text.lstrip())))

    def error(self, message: str, fix: str = "", at: int = 0) -> InputError:
        return InputError(message, fix, self._place_of(at))

    def _place_of(self, at: int) -> Place:
        """Text that was folded over lines, or came from the command line, is shown on its own."""
        place = self.place or Place("rule")
        start = place.text.find(self.text, max(0, place.column - 1))
        if start < 0:
            return place._replace(text=self.text, column=at + 1)
        return place._replace(column=start + at + 1)


class Scope:
    """The names of one rule, and the terms that have been made for it."""

    def __init__(self, shape: str, reach: int, dimensions: int) -> None:
        self.dimensions, self.reach = dimensions, reach
        self.neighborhood: Callable[[int], Neighborhood] = cache(
            line if dimensions == 1 else lambda reach: ranged(shape, reach)
        )
        self.names: dict[str, Term] = {}
        self.state_names: list[str] = []
        self.formulas: dict[str, Source] = {}  # from `let`, where a wrong value must be mended
        self.terms: dict[tuple[Any, ...], Term] = {}
        self._draws = 0

    def declare(self, name: Source, term: Term, is_state: bool = False) -> None:
        text = unicodedata.normalize("NFKC", name.text)  # as Python reads names
        if not (text.isidentifier() and text[0].isalpha()):
            raise name.error(
                f"{quoted(name.text)} cannot be a name",
                "Use letters, digits and _, and begin with a letter, as in `on_fire`.",
            )
        if keyword.iskeyword(text) or text in (*_WORDS, *_CALLS, "any", "range"):
            raise name.error(f"`{text}` has a meaning of its own in formulas", "Choose another name.")
        if text in self.names:
            raise name.error(f"the name `{text}` is given twice", "States and `let` share one set of names.")
        self.names[text] = term
        self.state_names += [text] * is_state

    def term(self, op: str, *operands: Term, detail: Any = None) -> Term:
        """An operation on constants is done now, unless it fails: its branch may never be taken."""
        if op == "if" and operands[0].constant is not None:
            return operands[1 if operands[0].constant else 2]
        reads = frozenset[str]().union(*(operand.reads for operand in operands))
        if op in GATHERINGS or op == "pick":
            reads = reads - OF_A_NEIGHBOR | {"at"}
        elif not operands and op != "number":
            reads = frozenset([op])
        elif operands and all(operand.constant is not None for operand in operands):
            value = applied(op, [value_of(operand.constant) for operand in operands])
            if value.fault is None or not value.fault:
                return self.number(value.array.item())
        if (key := (op, operands, detail, type(detail))) not in self.terms:
            depth = max((operand.depth + 1 for operand in operands), default=0)
            has_fractions = op in ("/", "**", "exp") or isinstance(detail, float)
            is_whole = not has_fractions and all(each.is_whole for each in operands[op == "if" :])
            is_whole |= op in (*COMPARISONS, "and", "or", "floor")
            self.terms[key] = Term(op, operands, detail, reads, depth, is_whole)
            for operand in operands:
                operand.uses += 1
        return self.terms[key]

    def number(self, value: float) -> Term:
        return self.term("number", detail=value)

    def draw(self) -> Term:
        self._draws += 1
        return self.term("draw", detail=self._draws - 1)

    def read(self, source: Source, is_condition: bool = False) -> Term:
        return _Reader(self, source.part(0)).read(is_condition)

    def chance(self, source: Source) -> Term:
        """A term that is true with the chance that `source` gives."""
        draw, chance = self.draw(), _Reader(self, source.part(0)).chance()
        if chance.constant is None:
            return self.term("<", self.term("/", draw, self.number(DRAWS)), chance)
        source = self.formulas.get(source.text, source)
        if re.fullmatch(_NUMBER, text := source.text) and chance.constant > 1:
            note(f"a chance of {text} always succeeds; for percent, write {text}%", source.place)
        return self.term("<", draw, self.number(ceil(min(max(chance.constant, 0), 1) * DRAWS)))


class _Reader:
    def __init__(self, scope: Scope, source: Source) -> None:
        self._scope, self._source, self._make = scope, source, scope.term
        self._text = re.sub(r"\s", " ", source.text)
        self._gathering = ""  # the function whose formula is being read
        self._depth = 0

    def read(self, is_condition: bool) -> Term:
        return (self._condition if is_condition else self._term)(self._parsed())

    def chance(self) -> Term:
        term = self._term(node := self._parsed())
        if term.constant is not None and (state := self._state_in(node)):
            raise self._misused(state, self._with_count(node, state))
        return term

    def _parsed(self) -> ast.expr:
        text, error = self._text, self._source.error
        if not text:
            raise error("a formula is missing here")
        if len(text) > LONGEST:
            raise error(
                f"this formula is past the limit of {LONGEST:,} characters", "Name its parts in `let`."
            )
        if odd := re.search(r"[^\w .,+*/%()<>=!-]|!(?!=)", text):
            fix = f"Use {_INSTEAD[odd[0]]}." if odd[0] in _INSTEAD else "Take it out."
            raise error(f"a formula cannot hold {quoted(odd[0])}", fix, odd.start())
        try:
            with warnings.catch_warnings(action="error"):
                # Each percent sign becomes a space, so that every column stays where it is.
                return ast.parse(re.sub(f"({_NUMBER})%", r"\1 ", text), mode="eval").body
        except SyntaxError as failure:
            fix = next((fix for slip, fix in _SLIPS if re.search(slip, text)), "")
            if text.count("(") != text.count(")"):
                fix = "Its brackets do not match. If it is inside { } or [ ], put it in quotes."
            at = min((failure.offset or len(text) + 1) - 1, len(text))
            raise error(f"{quoted(text)} is not a formula", fix, max(0, at)) from None
        except (RecursionError, MemoryError):
            raise self._too_deep(0) from None

    def _too_deep(self, at: int) -> InputError:
        message = f"this formula is past the limit of {DEEPEST} operations within each other"
        return self._source.error(message, "Write it more simply.", at)

    def _span(self, node: ast.expr) -> tuple[int, int]:
        """Python counts bytes, and a caret counts characters."""
        data = self._text.encode()
        return len(data[: node.col_offset].decode()), len(data[: node.end_col_offset].decode())

    def _text_of(self, node: ast.expr) -> str:
        return self._text[slice(*self._span(node))]

    def _error(self, node: ast.expr, message: str, fix: str = "") -> InputError:
        return self._source.error(message, fix, self._span(node)[0])

    def _term(self, node: ast.expr) -> Term:
        self._depth += 1
        if self._depth > DEEPEST or (term := self._converted(node)).depth > DEEPEST:
            raise self._too_deep(self._span(node)[0])
        if len(self._scope.terms) > _MOST_TERMS:
            raise self._error(node, f"this rule is past the limit of {_MOST_TERMS:,} operations")
        self._depth -= 1
        return term

    def _converted(self, node: ast.expr) -> Term:
        make, zero = self._make, self._scope.number(0)
        match node:
            case ast.Constant(value=int() | float()):
                return self._number(node)
            case ast.Name():
                return self._name(node)
            case ast.UnaryOp(op=ast.Not()):
                return make("==", self._condition(node.operand), zero)
            case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
                return make("-" if isinstance(node.op, ast.USub) else "+", zero, self._term(node.operand))
            case ast.BinOp() if op := _OPERATORS.get(type(node.op)):
                left, right = self._term(node.left), self._term(node.right)
                if op == "**" and abs(right.constant or 0) > HIGHEST_POWER:
                    raise self._error(node.right, f"this power is past the limit of {HIGHEST_POWER:,}")
                return make(op, left, right)
            case ast.BoolOp():
                return self._joined(_OPERATORS[type(node.op)], self._conditions(node))
            case ast.Compare():
                return self._comparison(node)
            case ast.IfExp():
                yes = self._term(node.body)  # Draws are numbered in reading order.
                return make("if", self._condition(node.test), yes, self._term(node.orelse))
            case ast.Call(func=ast.Name(id=name)):
                return self._call(name, node)
        fix = "A list goes only after `in`. Write 0.5 with a point." if isinstance(node, ast.Tuple) else ""
        raise self._error(node, f"a formula cannot hold {quoted(self._text_of(node))}", fix)

    def _joined(self, op: str, terms: Sequence[Term]) -> Term:
        return reduce(lambda first, second: self._make(op, first, second), terms)

    def _number(self, node: ast.Constant) -> Term:
        start, end = self._span(node)
        value: Any = node.value
        if not re.fullmatch(f"{_NUMBER}|True|False", self._text[start:end]):
            raise self._error(node, f"{quoted(self._text[start:end])} is not a plain number")
        if value >= 2**63 if isinstance(value, int) else not isfinite(value):
            raise self._error(node, "this number is past the limit of 64 bits")
        if self._text[end : end + 1] == "%" and not isinstance(value, bool):
            return self._scope.number(float(Fraction(repr(value)) / 100))
        return self._scope.number(+value)

    def _name(self, node: ast.Name) -> Term:
        name, names = node.id, self._scope.names
        if name in OF_A_NEIGHBOR and not self._gathering:
            fix = "Use it inside count, sum, mean, min or max. The cell's own state is `self`."
            raise self._error(node, f"`{name}` belongs to a neighbour, but here there is none", fix)
        if name in _CALLS:
            raise self._error(node, f"`{name}` needs brackets", f"Write {_CALLS[name]}, for example.")
        if name not in names and name not in _WORDS:
            otherwise = "Add it to `states`, or to `let` before it is used."
            fix = suggestion(name, [*names, *_WORDS], otherwise)
            raise self._error(node, f"there is no name `{name}`", fix)
        return names.get(name) or self._make(name)

    def _state_in(self, node: ast.expr) -> ast.Name | None:
        names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
        return next((each for each in names if each.id in self._scope.state_names), None)

    def _misused(self, state: ast.Name, example: str) -> InputError:
        fix = f"For the neighbours, write {example}. For the cell itself, write self == {state.id}."
        if self._gathering:
            fix = f"Write n == {state.id} or n != {state.id}, or for several states n in ({state.id}, ...)."
        return self._error(state, f"`{state.id}` is only the number of a state, the same for every cell", fix)

    def _condition(self, node: ast.expr) -> Term:
        if isinstance(node, ast.Name) and self._state_in(node):
            raise self._misused(node, f"count({node.id}) > 0")
        return self._term(node)

    def _conditions(self, node: ast.BoolOp) -> list[Term]:
        """Those that `and` or `or` joins. A number after a comparison was meant to be compared too."""
        for before, part in pairwise(node.values):
            slip = re.fullmatch(r"(.+?) *([=!])= *(\d+)", self._text_of(before))
            if slip and isinstance(before, ast.Compare) and (number := self._text_of(part)).isdecimal():
                test = f"{slip[1]} {'in' if slip[2] == '=' else 'not in'} ({slip[3]}, {number})"
                fix = f"Write {test}, or each comparison in full."
                raise self._error(part, f"{number} stands alone, so it is compared with nothing", fix)
        return [self._condition(each) for each in node.values]

    def _comparison(self, node: ast.Compare) -> Term:
        tests, left = [], self._term(node.left)
        for op, operand in zip(node.ops, node.comparators, strict=True):
            if isinstance(op, ast.In | ast.NotIn) and operand is node.comparators[-1]:
                items = operand.elts if isinstance(operand, ast.Tuple) and operand.elts else [operand]
                options = [self._constant(item, "what follows `in`") for item in items]
                found = self._joined("or", [self._make("==", left, option) for option in options])
                tests.append(
                    found if isinstance(op, ast.In) else self._make("==", found, self._scope.number(0))
                )
            elif type(op) in _OPERATORS:
                tests.append(self._make(_OPERATORS[type(op)], left, left := self._term(operand)))
            else:
                raise self._error(operand, "a formula cannot compare in this way", "Use == or !=.")
        result = self._joined("and", tests)
        if result.constant is not None and (state := self._state_in(node)):
            raise self._misused(state, self._with_count(node, state))
        return result

    def _with_count(self, node: ast.expr, state: ast.Name) -> str:
        (start, end), (before, after) = self._span(node), self._span(state)
        end += self._text[end : end + 1] == "%"
        return f"{self._text[start:before]}count({state.id}){self._text[after:end]}"

    def _constant(self, node: ast.expr, subject: str) -> Term:
        if (term := self._term(node)).constant is None:
            raise self._error(node, f"{subject} must be the same for every cell", "Use numbers, or names.")
        return term

    def _distance(self, node: ast.expr, subject: str, least: int) -> int:
        number = self._constant(node, subject).detail
        if number % 1 or not least <= number <= FURTHEST:
            raise self._error(node, f"{subject} is a whole number from {least} to {FURTHEST}, not {number:g}")
        return int(number)

    def _call(self, name: str, node: ast.Call) -> Term:
        scope, make, count = self._scope, self._make, len(node.args)
        if name not in _CALLS:
            raise self._error(node, f"there is no function `{name}`", suggestion(name, _CALLS))
        if name in ("random", "pick") and self._gathering:
            raise self._error(node, f"there can be no draw inside {self._gathering}()", "Draw outside it.")
        if name in ("count", "sum", "mean", "min", "max", "pick") and count == 1:
            return self._over_neighbors(name, node)
        counts = {"random": 0, "at": scope.dimensions, "min": max(2, count), "max": max(2, count)}
        if node.keywords or count != counts.get(name, 1):
            example = "at(-1)" if (name, scope.dimensions) == ("at", 1) else _CALLS[name]
            raise self._error(node, f"this is not how `{name}` is used", f"Write {example}, for example.")
        if name == "random":
            return make("/", scope.draw(), scope.number(DRAWS))
        if name == "at":
            offset = (*(self._distance(each, "an offset", -FURTHEST) for each in node.args), 0)[:2]
            return make("at", detail=offset) if any(offset) else make("self")
        operands = [self._term(each) for each in node.args]
        return self._joined(name, operands) if count > 1 else make(name, *operands)

    def _over_neighbors(self, name: str, node: ast.Call) -> Term:
        scope, make, inner = self._scope, self._make, node.args[0]
        if self._gathering:
            fix = f"Give this {name}() a name in `let`, if it is meant for the cell itself."
            raise self._error(node, f"{name}() cannot be inside {self._gathering}()", fix)
        if [each.arg for each in node.keywords] not in ([], ["range"]):
            raise self._error(node, f"`{name}` takes one formula, and then perhaps range=3")
        reach = self._distance(node.keywords[0].value, "a range", 1) if node.keywords else scope.reach
        neighborhood = scope.neighborhood(reach)
        self._gathering = name
        term = self._term(inner)
        if name == "pick" and term.op != "n":
            raise self._error(inner, "`pick` takes only `n`", "Write pick(n), and use that in the formula.")
        if name == "count" and term.constant is not None:
            term = make("==", make("n"), term)
        elif name == "count" and not term.reads & OF_A_NEIGHBOR:
            fix = f"Write count(n == {self._text_of(inner)})."
            raise self._error(inner, "this is the same for all of a cell's neighbours", fix)
        elif term.constant is not None and (state := self._state_in(inner)):
            raise self._misused(state, "")
        elif name == "count" and not isinstance(inner, ast.Compare | ast.BoolOp):
            term = make("!=", term, scope.number(0))
        self._gathering = ""
        if name == "pick":
            return make("pick", scope.draw(), detail=neighborhood)
        gathered = make({"min": "least", "max": "most"}.get(name, "sum"), term, detail=neighborhood)
        return make("/", gathered, scope.number(neighborhood.size)) if name == "mean" else gathered
