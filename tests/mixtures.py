"""Seeded scenes that mix features at random. They are small, and most of them are valid."""

import random

from helpers import rectangle, write

PATTERNS = "glider", "lwss", "blinker", "toad", "block", "beacon", "r-pentomino", "pulsar", "o!", "b!"
STYLES = "default", "default", "textbook", "header", "ember", "aurora", "graphite", "lifewiki", "dark"
LAYERS = (
    {"fate": True},
    {"age": True},
    {"shape": "circle"},
    {"dead": "transparent"},
    {"alive": "transparent", "dead": "navy"},
    {"trail": {"colors": ["red", "tint1"], "length": 4}},
    {"trail": {"lead_in": 4}},
    {"grid": {"major": 4}},
    {"font_size": 11},
    {"grayscale": True},
    {"markup": True},
    {"rulers": True},
    {"border": "accent2"},
    {"lattice": "hexagonal"},
    {"lattice": "hexagonal"},
    {"shading": "density"},
    {"invert": True},
)
CELLS = (
    "live",
    "live",
    "still-lifes",
    "oscillators",
    "spaceships",
    "rotor",
    "stator",
    "3x2",
    [[0, 0], [1, 1]],
    {"find": "glider"},
    {"object_at": [1, 0]},
    {"outside": "2x2"},
    {"use": "block", "at": [2, 2]},
)
MARKS = (
    {"box": "3x2"},
    {"box": rectangle(-1, 0, 4, 2), "fill": "gold"},
    {"ring": [1, 1], "radius": 1.5},
    {"arrow": [[0, 0], [3, 2]]},
    {"line": [[-9, 0], [2, 2], [2, 30]]},
    {"text": "here", "at": [1, 0], "generations": [1, 3]},
    {"text": "{generation}: {population}", "at": "top-left"},
    {"text": "{count[glider]} *ships*", "at": "bottom", "fill": "tint3", "font_size": 10},
    {"map": ["?a", ".?"], "at": [0, 0], "key": {"?": {"fill": "silver"}}},
    {"neighbors_of": [1, 0], "labels": "neighbors"},
    {"cells": "live", "labels": "names"},
)
WORDS = (
    "{name}",
    "At {generation}: {population}",
    "**Bold** $n^2$",
    "{count[block]} blocks",
    "Some more words",
)
VIEWS = "all", "first", "core", "trail", "track", "track", "each", "9x7", rectangle(-3, -2, 9, 7)
OUTPUTS = "a.png", "a.svg", "a.pdf", "a.gif", "a.webp", "a.html", {"path": "b.svg", "animated": True}
CELL_OUTPUTS = "a.csv", "a.rle", "g{generation}.rle"

# Keys that seldom meet others. `mixture_with_rare_keys` gives each its turn.
RARE_STYLES = (
    {"extends": "textbook", "dpi": 150, "text_color": "navy"},
    {"shape": "rounded", "shape_size": 0.7, "states": {2: "orange"}},
    {"shape": "cross", "font": "default", "palette": {"accent1": "teal"}},
    {"shape": "hexagon", "lattice": "hexagonal", "shading": "highest"},
    {"shape": "square", "grid": {"color": "pink", "width": 2, "major": 3, "major_color": "red"}},
    {"age": {"colors": ["red", "blue"], "length": 3}, "fate": {"dies": "gray", "born": "lime"}},
)
RARE_SCENES = (
    {"pattern": {"use": "lwss", "flip": "x", "rotate": 90}, "generations": 4, "view": "follow"},
    {"pattern": [{"use": {"cells": [[0, 0], [1, 0], [2, 0]]}, "flip": "y"}], "layout": "single"},
    {"pattern": {"use": "glider", "flip": "xy"}, "board": {"size": "7x6"}, "generations": 5, "fps": 4},
    {"pattern": "b-heptomino", "board": "infinite", "generations": "stable", "step": 37, "loop": False},
    {"pattern": "o!", "dimensions": 1, "rule": 110, "generations": 6, "layout": "spacetime", "reveal": "all"},
    {"pattern": "block", "expect": {"population": 4, "period": 1, "stable_at": 0, "census": {"block": 1}}},
    {
        "pattern": "glider",
        "labels": {"survives": "S", "lonely": "L", "crowded": "C", "stays_dead": "-", "born": "B"},
    },
    {"page": "A5", "alt": "Two pages", "panels": ["toad", {"pattern": "glider", "page_break": True}]},
    {
        "pattern": "toad",
        "generations": 2,
        "hold": {"first": 0.3},
        "output": {"path": "c.svg", "animated": True},
    },
    {
        "pattern": "toad",
        "width": 90,
        "keyframes": [{"time": 0}, {"time": 0.2, "generation": 2, "ease": "smooth"}],
    },
)


def some(rng, **choices):
    """Each key with a chance, and then one of its values."""
    return {key: rng.choice(values) for key, (chance, values) in choices.items() if rng.random() < chance}


def write_files():
    """Those that the scenes name."""
    write("under/strip.yaml", "{pattern: glider, generations: 2, layout: strip, style: textbook}")
    write("under/pair.yaml", "{title: A pair, letters: A., panels: [block, ../boards/1.rle]}")
    for number, rle in enumerate(["3o!", "o$2o$bo!", "b!", "2o$2o!"]):
        write(f"boards/{number}.rle", f"x = 4, y = 3\n{rle}")


def world(rng):
    soup = {"random": 0.4, "size": "8x6", "seed": rng.randrange(99)}
    placed = [
        {"use": "glider"} | some(rng, color=(0.6, ["accent1"]), halo=(0.5, ["tint1"]), phase=(0.2, [-1, 2])),
        {"use": "blinker", "at": [5, 3]} | some(rng, color=(0.5, ["accent2"]), generation=(0.5, [2])),
    ]
    return rng.choice(
        [
            *[{"pattern": rng.choice(PATTERNS)}] * 6,
            *[{"pattern": placed}] * 2,
            {"pattern": soup, "board": {"edges": rng.choice(["wrap", "dead"])}},
            {"pattern": soup, "rule": rng.choice(["B2/S34H", "B2/S/C3", "B3/S23:T10,8"])},
            {"pattern": rng.choice(["o!", "2obo!"]), "rule": rng.choice(["W30", "W90", "W1"])},
            {"recording": rng.choice(["boards/*.rle", ["glider", "3o$o$bo!", "x = 3, y = 3\nb!"]])},
        ]
    )


def timing(rng, stories):
    if rng.random() < 0.15:
        first = some(rng, generation=(0.7, [0, 1]), view=(0.7, ["all", "5x4"]))
        last = some(rng, generation=(0.9, [1, 3]), view=(0.7, ["core", "30x20"]), ease=(0.3, ["linear"]))
        return {"keyframes": [{"time": 0} | first, {"time": 0.2} | last]}
    return some(
        rng,
        generations=(0.9, [0, 1, 2, 3, 3, 3, [0, 3], [2], *stories]),
        start=(0.1, [1, 2]),
        step=(0.1, [2]),
        view=(0.5, VIEWS),
        margin=(0.15, [0, 2]),
    )


def mark(rng):
    if rng.random() < 0.5:
        return rng.choice(MARKS)
    kind = rng.choice(["cells", "cells", "halo", "outline"])
    look = some(rng, color=(0.5, ["accent3"]), fill=(0.5 * (kind == "cells"), ["tint2", "#ff000080"]))
    return {kind: rng.choice(CELLS)} | look | some(rng, follow=(0.2, [True]), over=(0.15, [2, "period"]))


def style(rng):
    size = some(rng, cell_size=(0.8, [3, 9, 14, 14, 20, 20, "1/2", "3mm", "fit"]))
    return [rng.choice(STYLES), *rng.sample(LAYERS, rng.randrange(4)), size]


def board(rng):
    keys = world(rng)
    is_quickly_told = "rule" not in keys and keys.get("pattern") != "r-pentomino"
    keys |= timing(rng, ["period", "auto"] if is_quickly_told else [])
    keys |= some(
        rng,
        layout=(0.2, ["strip"]),
        labels=(0.15, ["neighbors", "cases", "states", "names", "names"]),
        marks=(0.55, [[mark(rng)], [mark(rng), mark(rng)]]),
        caption=(0.4, WORDS),
    )
    return keys | some(rng, reveal=(0.3 * ("layout" in keys), [0, 1, 2]))


def panel(rng, earlier, depth):
    plot = {"plot": rng.choice(["population", ["births", "deaths"], "count[glider]"]), "generations": 3}
    keys = rng.choice(
        [
            *[lambda: board(rng)] * 3,
            lambda: some(rng, start=(0.5, [1]), marks=(0.5, [["inherit", mark(rng)]])),
            lambda: {"text": rng.choice(WORDS)},
            lambda: plot | some(rng, scale=(0.3, ["log"])),
            lambda: {"diagram": "rule"},
            lambda: {"extends": rng.choice(["under/strip.yaml", "under/pair.yaml"])},
            *[lambda: {"detail_of": 0, "view": "3x2"} if earlier else {}] * 2,
            lambda: group(rng, depth - 1) if depth else {},
        ]
    )()
    return keys | some(
        rng,
        style=(0.25, [style(rng)]),
        title=(0.12, WORDS),
        footer=(0.05, WORDS),
        arrow=(0.15 * bool(earlier), WORDS),
        width=(0.08, [150, "50mm"]),
        height=(0.05, [120]),
    )


def group(rng, depth):
    panels = [panel(rng, earlier, depth) for earlier in range(rng.choice([1, 2, 2, 3, 4]))]
    return {"panels": panels} | some(
        rng, layout=(0.35, ["rows", "rows", "strip"]), columns=(0.25, [1, 2]), letters=(0.3, ["(a)", "1"])
    )


def mixture(seed):
    """A scene's keys."""
    rng = random.Random(seed)
    keys = board(rng) | {"style": style(rng)} | some(rng, title=(0.2, WORDS), footer=(0.1, WORDS))
    if rng.random() < 0.5:
        keys |= group(rng, 2)
        if rng.random() < 0.8:  # Inherited by other patterns, these mostly give errors.
            keys = {key: value for key, value in keys.items() if key not in ("rule", "board", "reveal")}
        if rng.random() < 0.15:
            return keys | {"page": {"size": ["160mm", "110mm"], "margin": "8mm"}}
    is_filled = 0.9 * ("keyframes" in keys or "fit" in keys["style"][-1].values())
    keys |= some(rng, width=(is_filled or 0.3, [320, 481, "110mm"]), height=(0.2, [240, 333, "70mm"]))
    if "keyframes" in keys:
        return keys | some(rng, tween=(0.4, [True]))
    return keys | some(rng, tween=(0.12, [2]), hold=(0.1, [{"last": 0.2}]), duration=(0.1, [0.5]))


def mixture_with_rare_keys(seed):
    turn, kind = divmod(seed, 8)
    keys = mixture(seed)
    if kind == 0:
        return RARE_SCENES[turn % len(RARE_SCENES)] | {"style": keys["style"]}
    return keys | {"style": [*keys["style"], RARE_STYLES[turn % len(RARE_STYLES)]]} if kind == 1 else keys
