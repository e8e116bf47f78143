"""Golly's macrocell (.mc) files, which are read straight into a tree."""

import re
from collections import defaultdict

import numpy as np

from liferender import limits
from liferender.errors import located
from liferender.formats.pattern import Document, Pattern
from liferender.geometry import Array
from liferender.life.cells import Cells
from liferender.life.forest import LEAF_LEVEL, Forest, from_quarters
from liferender.life.quadtree import Tree

_DEEPEST = 200
_PICTURE_LEVEL = 3


def read(document: Document) -> Pattern:
    pattern, comments, nodes = Pattern(Cells.at([]), is_positioned=True), [], _Nodes(document)
    number = 1
    for number, line in document.numbered():
        if line[:4].upper() == "[M2]":
            continue
        if line.startswith("#R"):
            pattern = pattern._replace(rule=line[2:].strip(), rule_place=document.place(number))
        elif match := re.fullmatch(r"#G\s*(\d{1,300})", line):
            pattern = pattern._replace(saved_generation=int(match[1]))
        elif line[0] in "#!":
            comments.append(line[2:].strip())
        else:
            nodes.add(number, line)
    cells = nodes.build()
    with located(document.place(number)):
        limits.check_bounds(cells.bounds)
    return pattern._replace(cells=cells, extent=cells.bounds, comments=tuple(comments))


class _Nodes:
    """The file's nodes by level. Within a level they count from 1, and 0 is the empty one."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._places = [(0, 0)]  # by number in the file: level, and number within the level
        self._rows: dict[int, list[list[int]]] = defaultdict(list)
        self._lowest = 0

    def add(self, number: int, line: str) -> None:
        is_picture = line[0] in ".*$"
        level, row = (
            (_PICTURE_LEVEL, self._picture(number, line)) if is_picture else self._branch(number, line)
        )
        self._lowest = self._lowest or (_PICTURE_LEVEL if is_picture else 1)
        if level < self._lowest or is_picture != (level == self._lowest == _PICTURE_LEVEL):
            raise self._document.error(number, "two-state and multi-state nodes are mixed")
        self._rows[level].append(row)
        self._places.append((level, len(self._rows[level])))

    def _picture(self, number: int, line: str) -> list[int]:
        rows = line.rstrip("$").split("$")
        if len(rows) > 8 or not all(re.fullmatch(r"[.*]{0,8}", row) for row in rows):
            raise self._document.error(number, "a leaf is at most 8 rows of 8 . or *, parted by $")
        return [cell == "*" for cell in "".join(row.ljust(8) for row in rows).ljust(64)]

    def _branch(self, number: int, line: str) -> tuple[int, list[int]]:
        if not re.fullmatch(r"\d{1,3}(\s+\d{1,12}){4}", line):
            raise self._document.error(number, "a node is five numbers: its level and its four children")
        level, *children = map(int, line.split())
        if not 1 <= level <= _DEEPEST or (level == 1 and max(children) > 255):
            raise self._document.error(number, f"levels run from 1 to {_DEEPEST}, and states from 0 to 255")
        if level == 1:
            return level, children
        for child in filter(None, children):
            if child >= len(self._places) or self._places[child][0] != level - 1:
                message = f"node {child} is not an earlier node of level {level - 1}"
                raise self._document.error(number, message, "The file is damaged; save it again from Golly.")
        return level, [self._places[child][1] for child in children]

    def _table(self, level: int, side: int) -> Array:
        return np.array([[0] * side * side, *self._rows[level]], np.int64).reshape(-1, side, side)

    def build(self) -> Cells | Tree:
        top, root = self._places[-1]
        if not root:
            return Cells.at([])
        x = -(2 ** (top - 1))
        squares = self._table(self._lowest, 2**self._lowest).astype(np.uint8)
        for level in range(self._lowest + 1, min(top, LEAF_LEVEL) + 1):
            squares = from_quarters(squares[self._table(level, 2)])
        if top < LEAF_LEVEL:
            return Cells.from_array(squares[root], x, x + 1)
        forest = Forest()
        nodes = forest[LEAF_LEVEL].intern(squares)
        for level in range(LEAF_LEVEL + 1, top + 1):
            nodes = forest[level].intern(nodes[self._table(level, 2)])
        return Tree(forest, top, int(nodes[root]), x, x + 1).trimmed()
