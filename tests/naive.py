"""Slow, plain steppers in absolute coordinates. They share no code with liferender."""

import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
MOORE = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]


def parse_rle(text):
    """Two-state cells, moved to the file's position."""
    left, top = map(int, (re.findall(r"Pos=(-?\d+),(-?\d+)", text) or [(0, 0)])[0])
    cells, x, y = set(), 0, 0
    for count, tag in re.findall(r"(\d*)([bo$])", re.sub(r"(?m)^[#x].*|\s", "", text)):
        count = int(count or 1)
        if tag == "o":
            cells |= {(left + x + i, top + y) for i in range(count)}
        x, y = (0, y + count) if tag == "$" else (x + count, y)
    return cells


def library(name):
    return parse_rle((ROOT / "patterns" / f"{name}.rle").read_text())


def counts(cells, torus=None):
    wrap = (lambda x, y: (x % torus[0], y % torus[1])) if torus else (lambda x, y: (x, y))
    return Counter(wrap(x + dx, y + dy) for x, y in cells for dx, dy in MOORE)


def life(cells, torus=None):
    return {cell for cell, n in counts(cells, torus).items() if n == 3 or (n == 2 and cell in cells)}


def history(cells, generations, torus=None):
    boards = [cells]
    for _ in range(generations):
        boards.append(life(boards[-1], torus))
    return boards


def within(cells, x, y, width, height):
    return {(cx, cy) for cx, cy in cells if x <= cx < x + width and y <= cy < y + height}


def step(states, transition, radius=1, board=None, beyond=lambda x, y: None):
    """Any rule. `transition` gets a function from an offset to a state.

    On a board (x, y, width, height), `beyond` gives the cell that stands in for one outside it.
    """
    if board:
        left, top, width, height = board
        candidates = {(left + x, top + y) for x in range(width) for y in range(height)}
    else:
        reach = range(-radius, radius + 1)
        candidates = {(x + dx, y + dy) for x, y in states for dx in reach for dy in reach}

    def state(x, y):
        return states.get((x, y) if not board or (x, y) in candidates else beyond(x, y), 0)

    results = {(x, y): transition(lambda dx, dy, x=x, y=y: state(x + dx, y + dy)) for x, y in candidates}
    return {cell: int(result) for cell, result in results.items() if result}


def counting(birth, survival, offsets=MOORE, states=2):
    def transition(at):
        count, own = sum(at(*offset) == 1 for offset in offsets), at(0, 0)
        if own == 0:
            return count in birth
        return 1 if own == 1 and count in survival else (own + 1) % states

    return transition


def is_free(cells, board):
    """Whether those cells are on the board, and no other touches them."""
    return cells <= board and not (counts(cells).keys() - cells) & board


def first_touches(board, ships, last):
    """For each ship, run alone beside the board, the first generation in which it is not free, or None."""
    flying, touches = dict(enumerate(ships)), [None] * len(ships)
    for generation in range(last + 1):
        for number in [number for number, ship in flying.items() if not is_free(ship, board)]:
            touches[number] = generation
            del flying[number]
        if not flying:
            break
        board, flying = life(board), {number: life(ship) for number, ship in flying.items()}
    return touches
