"""A written rule, worked out cell by cell by Python itself. It shares no code with liferender."""

import ast
import math
import re
from functools import cache

SHAPES = {
    "moore": lambda x, y, r: True,
    "von-neumann": lambda x, y, r: abs(x) + abs(y) <= r,
    "hexagonal": lambda x, y, r: abs(x - y) <= r,
    "circular": lambda x, y, r: x * x + y * y <= r * r + r,
}
GOLDEN = 0x9E3779B97F4A7C15


def mix(z):
    z %= 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


def draw(seed, generation, number, x, y):
    """As the manual states it."""
    key = mix(mix(mix(seed + GOLDEN) + generation + GOLDEN) + number + GOLDEN)
    h = (mix(key + 2 * x * GOLDEN) ^ mix(key + (2 * y + 1) * GOLDEN)) >> 32
    h = h * 0x7FEB352D % 2**32
    return (h ^ h >> 15) * 0x846CA68B % 2**32 / 2**32


def checked(number):
    if isinstance(number, complex) or not math.isfinite(number):
        raise OverflowError
    if isinstance(number, int) and not -(2**63) <= number < 2**63:
        raise OverflowError
    return number


class Rewrite(ast.NodeTransformer):
    def __init__(self, rule, draws):
        self.rule, self.draws = rule, draws

    def visit_BoolOp(self, node):
        return ast.parse(f"bool({ast.unparse(self.generic_visit(node))})", mode="eval").body

    def visit_BinOp(self, node):
        return ast.parse(f"checked({ast.unparse(self.generic_visit(node))})", mode="eval").body

    def visit_Name(self, node):
        return ast.parse(f"let({node.id!r})", mode="eval").body if node.id in self.rule.let else node

    def visit_Call(self, node):
        name, number = node.func.id, self.draws.get(node.col_offset)
        is_state = len(node.args) == 1 and ast.unparse(node.args[0]) in self.rule.spellings
        args = [ast.unparse(self.visit(each)) for each in node.args]
        reach = ast.unparse(node.keywords[0].value) if node.keywords else self.rule.reach
        if name in ("random", "pick"):
            text = f"{name}({number}, {reach})"
        elif name in ("count", "sum", "mean", "min", "max") and len(args) == 1:
            inner = f"n == {args[0]}" if name == "count" and is_state else args[0]
            inner = f"bool({inner})" if name == "count" else inner
            text = f"gather({name!r}, lambda n, dx, dy: {inner}, {reach})"
        else:
            text = f"{name}({', '.join(args)})"
        return ast.parse(text, mode="eval").body


class Rule:
    """Takes the keys of a scene's `rule`. In a case, `if` and `with` may stand only once."""

    def __init__(self, keys, dimensions=2):
        states = keys.get("states")
        self.names = {name: n for n, name in enumerate(states)} if isinstance(states, list) else {}
        self.states = len(self.names) or states
        self.spellings = [*self.names, *map(str, range(10))]
        self.shape, self.reach = SHAPES[keys.get("neighborhood", "moore")], keys.get("range", 1)
        self.seed, self.dimensions, self.draws, self.let, self.cases = (
            keys.get("seed", 0),
            dimensions,
            0,
            {},
            [],
        )
        self.offsets = cache(self.offsets)
        for name, text in keys.get("let", {}).items():
            self.let[name] = self.compiled(str(text))
        if "next" in keys:
            self.cases = [(None, self.compiled(keys["next"]), None, None, None)]
        for case in keys.get("cases", []):
            sources, result, condition, chance = self.parts(case)
            sources = None if sources == "any" else [int(self.names.get(s, s)) for s in sources.split(" or ")]
            result, condition, number = (
                self.compiled(result),
                condition and self.compiled(condition),
                self.draws,
            )
            self.draws += bool(chance)
            self.cases.append((sources, result, condition, chance and self.compiled(chance), number))

    @staticmethod
    def parts(case):
        depth, masked = 0, ""
        for character in case:
            depth += (character == "(") - (character == ")")
            masked += "_" if depth else character
        match = re.fullmatch(r"(.*?) -> (.*?)(?: if (.*?))?(?: with (.*))?", masked)
        return [match[n] and case[slice(*match.span(n))] for n in (1, 2, 3, 4)]

    def compiled(self, text):
        text = re.sub(r"(?<![\w.])([\d.]+)%", lambda match: repr(float(match[1] + "e-2")), text)
        places = [match.start() for match in re.finditer(r"\b(random|pick)\(", text)]
        draws = {place: self.draws + n for n, place in enumerate(places)}
        self.draws += len(places)
        return compile(ast.unparse(Rewrite(self, draws).visit(ast.parse(text, mode="eval"))), "rule", "eval")

    def offsets(self, r):
        rows = range(-r, r + 1) if self.dimensions == 2 else [0]
        square = [(dx, dy) for dy in rows for dx in range(-r, r + 1) if dx or dy]
        return [(dx, dy) for dx, dy in square if self.shape(dx, dy, r)]

    def decide(self, state_at, x, y, generation):
        """The index of the case that applies, or None; and what the cell becomes."""

        def gather(name, formula, reach):
            values = [formula(state_at(x + dx, y + dy), dx, dy) for dx, dy in self.offsets(reach)]
            if name in ("min", "max"):
                return min(values) if name == "min" else max(values)
            total = 0
            for value in values:
                total = checked(total + value)
            return total / len(values) if name == "mean" else total

        def random(number, reach=None):
            return draw(self.seed, generation, number, x, y)

        def pick(number, reach):
            dx, dy = self.offsets(reach)[int(random(number) * len(self.offsets(reach)))]
            return state_at(x + dx, y + dy)

        own = state_at(x, y)
        words = {
            **self.names, "self": own, "x": x, "y": y, "generation": generation, "checked": checked,
            "gather": gather, "random": random, "pick": pick, "floor": math.floor, "exp": math.exp,
            "at": lambda dx, dy=0: state_at(x + dx, y + dy), "let": lambda name: eval(self.let[name], words),
        }  # fmt: skip
        for index, (sources, result, condition, chance, number) in enumerate(self.cases):
            fits = (sources is None or own in sources) and (not condition or eval(condition, words))
            if fits and (not chance or random(number) < eval(chance, words)):
                new = eval(result, words) + 0
                if self.states and new not in range(self.states):
                    raise ValueError(new)
                return index, int(new) if self.states else new
        return None, own

    def step(self, rows, generation, wraps, corner=(0, 0)):
        """Rows of a board whose top-left cell is at `corner`."""
        (left, top), height, width = corner, len(rows), len(rows[0])

        def state_at(x, y):
            is_inside = 0 <= x - left < width and 0 <= y - top < height
            return rows[(y - top) % height][(x - left) % width] if wraps or is_inside else 0

        return [
            [self.decide(state_at, left + x, top + y, generation)[1] for x in range(width)]
            for y in range(height)
        ]
