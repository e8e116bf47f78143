"""`vary` and `variant`: many panels or files from one scene."""

import subprocess
from copy import deepcopy
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from helpers import (
    error_of,
    files_here,
    milliseconds,
    needs,
    pictures,
    rectangle,
    run,
    scene,
    states,
    still,
    write,
)
from hypothesis import given
from hypothesis import strategies as st

import liferender

SOUP = {"random": 0.5, "size": "6x5", "seed": 1}
HEADINGS = {"rule": "", "start": "generation ", "marks.0.color": "color "}
VALUES = {
    "rule": ["B3/S23", "B36/S23", "B2/S"],
    "start": [0, 1, 5],
    "pattern.seed": [2, 3, 4],
    "pattern.random": [0.2, 0.7],
    "style.alive": ["red", "navy"],
    "variant": [0, 1, 2],
    "margin": [0, 2],
    "marks.0.color": ["gold", "teal"],
}


def typed(base, values):
    """The keys of a panel that has those values written out."""
    panel = {}
    for key, value in values.items():
        top, *path = key.split(".")
        if path:
            inner = panel.setdefault(top, {} if top == "style" else deepcopy(base[top]))
            (inner[0] if top == "marks" else inner)[path[-1]] = value
        else:
            panel[top] = value
    return panel | {"caption": " ".join(map(str, values.values()))}


@given(
    names=st.lists(st.sampled_from(list(VALUES)), min_size=1, max_size=3, unique=True),
    of_group=st.fixed_dictionaries(
        {}, optional={"columns": st.integers(2, 4), "letters": st.just("a)"), "title": st.just("All")}
    ),
    of_copies=st.fixed_dictionaries({}, optional={"view": st.just("each"), "generations": st.just(1)}),
    is_nested=st.booleans(),
)
def test_a_varied_scene_equals_its_panels_written_out(names, of_group, of_copies, is_nested):
    base = {"pattern": SOUP, "marks": [{"box": "2x2"}], "style": {"cell_size": 3}, **of_copies}
    if len(names) > 1 and any(name.startswith("pattern") for name in names):
        base["view"] = "each"  # Panels that each state their pattern cannot share a view.
    vary = {name: VALUES[name][: 2 if len(names) == 3 else 3] for name in names}
    panels = [typed(base, dict(zip(names, values, strict=True))) for values in product(*vary.values())]
    written = {"panels": panels, **of_group}
    if len(names) == 2 and "columns" not in of_group:
        down, across = (
            [f"{HEADINGS.get(name, name.split('.')[-1] + ' ')}{value}" for value in vary[name]]
            for name in names
        )
        rows = [
            [{"text": str(value)}, *panels[n * len(across) :][: len(across)]] for n, value in enumerate(down)
        ]
        heads = [{"text": str(value)} for value in ["", *across]]
        written |= {"panels": [*heads, *(cell for row in rows for cell in row)], "columns": len(heads)}
    varied = {"vary": vary, "caption": " ".join(f"{{{name.split('.')[-1]}}}" for name in names), **of_group}
    if is_nested:
        varied, written = ({"panels": ["block", keys]} for keys in (varied, written))
    assert np.array_equal(still(**base, **varied), still(**base, **written))


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ("1..3", [1, 2, 3]),
        ("0..25 by 10", [0, 10, 20]),
        ("2 .. 0", [0, 1, 2]),
        ("4..4", [4]),
        ("[7, 5]", [5, 7]),
    ],
)
def test_ranges(values, expected):
    scene(f"pattern: blinker\nvary: {{start: {values}}}").save("{start:02}.rle")
    assert sorted(int(path.stem) for path in Path().glob("??.rle")) == expected


def test_copies_of_one_pattern_share_a_view():
    keys = {"style": {"cell_size": 4}, "columns": 2}
    views = {"glider": rectangle(-1, -1, 7, 7), "block": rectangle(-1, -1, 4, 4)}
    panels = [
        {"pattern": name, "start": start, "view": view} for name, view in views.items() for start in (0, 8)
    ]
    assert np.array_equal(
        still(**keys, vary={"pattern": list(views), "start": [0, 8]}), still(**keys, panels=panels)
    )


@pytest.mark.parametrize(
    ("keys", "caption"),
    [
        ({"vary": {"rule": ["Life", "B2/S"]}}, "{rule}"),
        ({"vary": {"rule": [30, 90]}, "pattern": "O", "dimensions": 1, "generations": 3}, "rule {rule}"),
        ({"vary": {"pattern.random": ["20%", "50%"]}, "title": "Soups", "width": 300}, "density {random}"),
        ({"vary": {"start": [0, 4]}, "generations": 1, "layout": "strip"}, "generation {generation}"),
        ({"vary": {"rule": ["Life", "Seeds"]}, "generations": 4, "plot": "population"}, "{rule}"),
        ({"vary": {"pattern.seed": [1, 2]}}, ""),
        ({"vary": {"variant": ["Ada", "Bo"]}}, ""),
        ({"vary": {"pattern": ["block", "bo$2bo$3o!"]}}, ""),
        ({"vary": {"pattern": ["block", "glider"]}, "generations": 1, "layout": "strip", "reveal": 1}, ""),
        ({"vary": {"start": [0, 1]}, "letters": "(a)"}, ""),
        ({"vary": {"start": [0, 1]}, "title": "At {start}"}, ""),
        ({"vary": {"start": [0, 1]}, "marks": [{"text": "{start}", "at": [0, 0]}]}, ""),
        ({"vary": {"start": "0..7"}, "columns": 8, "width": 200}, ""),
    ],
)
def test_copies_say_what_varies(keys, caption):
    keys = {"pattern": SOUP, **keys}
    assert np.array_equal(still(**keys), still(**keys, caption=caption))


def test_a_default_caption_is_never_an_error():
    names = [write(name, "2o$2o!") for name in ("a.rle", "方块.rle")]
    assert np.array_equal(still(vary={"pattern": names}), still(vary={"pattern": names}, caption=""))


def test_each_file_is_the_scene_with_its_value_typed_in():
    write("ships/b10.rle", "bo$2bo$3o!")
    write("ships/b2.cells", "OOO")
    write(
        "a.yaml",
        "vary: {pattern: ships/b*, fps: [2, 5]}\ngenerations: period\noutput: 'out/{pattern} {fps}.gif'",
    )
    result = run("render", "a.yaml", "--deps", "a.d")
    assert result.stdout.splitlines() == [f"out/{name} {fps}.gif" for name in ("b2", "b10") for fps in (2, 5)]
    assert milliseconds("out/b2 2.gif") == [500] * 2
    alone = liferender.Scene(pattern="ships/b10.rle", generations="period", fps=5).to_bytes("gif")
    assert Path("out/b10 5.gif").read_bytes() == alone
    rules = Path("a.d").read_text()
    assert all(name in rules for name in ("out/b2\\ 2.gif", "out/b10\\ 5.gif", "ships/b10.rle", "ships/b*"))


def test_keys_that_the_path_does_not_name_make_panels():
    keys = {"pattern": {"size": "5x5"}, "caption": "{random} {seed}"}
    varied = liferender.Scene(**keys, vary={"pattern.random": [0.2, 0.8], "pattern.seed": range(2)})
    assert len(varied.save("{seed}.png", "all.png")) == 3
    one = still(**keys | {"pattern": {"size": "5x5", "seed": 1}}, vary={"pattern.random": [0.2, 0.8]})
    assert np.array_equal(pictures("1.png")[0], one)


def test_values_never_leave_the_folder_or_make_fields():
    captions = ["..", "../../x", "/etc/x", "C:\\x", "a\nb", "", "{frame}", "%04d", "~"]
    written = liferender.Scene(pattern="block", vary={"alt": captions}, output="out/{alt}/a.png").save()
    names = ["--", "..-..-x", "-etc-x", "C--x", "a-b", "-", "{frame}", "%04d", "~"]
    assert [path.relative_to(Path.cwd()).parts for path in written] == [
        ("out", name, "a.png") for name in names
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("vary: {rule: [B3/S23, b3/s23, B3/S23]}\noutput: '{rule}.png'", "B3-S23.png is also another output"),
        (
            "vary: {start: [0, 1]}\nexpect: {population: 5}\nrule: B/S\noutput: '{start}.png'",
            "(with start: 1)",
        ),
        ("vary: {rule: [life, nonsense]}\noutput: '{rule}.png'", "(with rule: nonsense)"),
        ("dimensions: 1\nvary: {rule: 254..256, pattern: [o!]}", "(with rule: 256, pattern: o!)"),
        ("vary: {step: 1..0}", "not '0' (with step: 0)"),
        ("vary: {style.alvie: [red, blue]}", "scene.yaml:2:7: unknown key 'alvie'"),
        ("vary: {rule: [life]}\noutput: {rule}.png", "Put the text in quotes"),
        ("vary: {seed: 1..3}", "pattern.seed"),
        ("vary: {rlue: [life]}", "Did you mean 'rule'?"),
        ("vary: {fps: [1, 2]}", "name it in `output`"),
        ("vary: {output: [a.png]}", "cannot be varied"),
        ("vary: {start: 0.1..0.5}", "whole numbers only"),
        ("vary: {start: 1..5 by 0}", "step must be 1 or more"),
        ("vary: {start: []}", "expected a list of values"),
        ("vary: {pattern: {seed: [1]}}", "pattern.seed: [...]"),
        ("vary: [rule]", "expected keys with their values"),
        ("vary: {pattern: none/*.rle}", "no file matches"),
        ("vary: {style.alive: [red], style.fate.alive: [red]}\ncaption: '{alive}'", "{style.alive} or"),
        ("panels: [{vary: {start: [1]}}]\noutput: '{start}.png'", "cannot have {start}"),
    ],
)
def test_errors_name_the_value_and_nothing_is_written(text, message):
    assert message in error_of(f"pattern: glider\n{text}")
    assert files_here() == ["scene.yaml"]


def test_an_error_of_every_copy_is_told_once():
    said = error_of("pattern: glider\nvary: {start: 0..20}\ncaption: '{generaton}'")
    assert said.count("cannot fill in") == 1 and "(with" not in said


@pytest.mark.parametrize(
    "text",
    [
        "vary: {start: 0..10000}",
        "vary: {start: -9223372036854775807..9223372036854775807}",
        "vary: {start: 0..100, variant: 0..100}\noutput: '{start}.png'",
        "vary: {start: 0..4000}\npanels: [{vary: {variant: 0..4000}}]",
    ],
)
def test_too_many_copies_are_refused_before_any_is_read(text):
    said = error_of(f"pattern: no-such-pattern\n{text}")
    assert "10,000 panels" in said and "no pattern" not in said


def test_the_command_line_pins_a_varied_key():
    write(
        "a.yaml",
        "pattern: block\nvary: {rule: [life, seeds], style.cell_size: [2, 3]}\n"
        "output: '{rule}{cell_size}.png'",
    )
    assert run("render", "a.yaml", "--rule", "maze").stdout.split() == ["maze2.png", "maze3.png"]
    assert run("render", "a.yaml", "--set", "vary.style.cell_size=[7]").stdout.split() == [
        "life7.png",
        "seeds7.png",
    ]


def test_python_can_vary_arrays_and_functions():
    boards = [np.eye(3, dtype=int), np.ones((2, 2), int)]
    assert np.array_equal(
        still(vary={"pattern": boards}), still(panels=[{"pattern": each} for each in boards])
    )
    rules = [lambda board: board, lambda board: 1 - board]
    liferender.Scene(pattern=boards[0], generations=1, vary={"rule": rules}).save("{rule}.csv")
    assert np.array_equal(np.loadtxt("2.csv", delimiter=","), 1 - boards[0])


def test_varied_scene_files_keep_their_own_titles_and_styles():
    write("figures/a.yaml", "pattern: block\ntitle: A\nstyle: {cell_size: 9}")
    write("figures/b.yaml", "pattern: glider\nstyle: {cell_size: 5}\nletters: a")
    written = [{"extends": f"figures/{name}.yaml"} for name in "ab"]
    assert np.array_equal(
        still(title="Both", vary={"extends": "figures/*.yaml"}), still(title="Both", panels=written)
    )


def test_the_formula_of_variants():
    def soup(seed, **keys):
        return states(pattern={"random": 0.5, "size": "9x9", "seed": seed}, **keys).tolist()

    assert soup(7, variant=0) == soup(7) != soup(7, variant=3) == soup(8_000_003)
    assert soup(7, variant=3, panels=[{"variant": 2}]) == soup(8_000_003_000_003)
    assert soup(7, variant=3, panels=[{"variant": 0}]) == soup(8_000_003)
    assert soup(-5, variant=1) == soup(2**62 - 3_999_999)
    assert (
        states(pattern=[{"use": SOUP}], variant=1).tolist()
        == states(pattern=[{"use": SOUP | {"seed": 2_000_001}}]).tolist()
    )


SHEET = {
    "page": {"size": ["90mm", "60mm"], "margin": "5mm"},
    "reveal": 1,
    "letters": "1.",
    "layout": "rows",
    "panels": [
        {"pattern": SOUP, "generations": 1, "layout": "strip"},
        {"pattern": SOUP | {"seed": 2}, "generations": 1, "layout": "strip", "page_break": True},
    ],
}


def test_a_class_set_is_its_sheets_one_after_another():
    texts = {"title": "Sheet {variant}", "footer": "Page {page}, seed {seed}"}
    pages = liferender.Scene(**SHEET, **texts, vary={"variant": "1..3"}).save("set{page}.png")
    alone = [
        page
        for n in (1, 2, 3)
        for page in liferender.Scene(
            **SHEET, variant=n, title=f"Sheet {n}", footer=f"Page {{page}}, seed 200000{n}"
        ).save(f"{n}-{{page}}.png")
    ]
    assert len(pages) == 6
    assert all(np.array_equal(pictures(a), pictures(b)) for a, b in zip(pages, alone, strict=True))


@pytest.mark.parametrize(
    ("keys", "template", "text"),
    [
        ({"pattern": "glider"}, "{speed} in {rule}", "c/4 diagonal in B3/S23"),
        ({"pattern": "lwss"}, "{speed}", "c/2 orthogonal"),
        ({"pattern": "weekender"}, "{speed}", "2c/7 orthogonal"),
        ({"pattern": "o!", "rule": "W2"}, "{speed}", "c"),
        ({"pattern": SOUP, "variant": 4}, "{seed} {seed:,}", "2000004 2,000,004"),
        ({"pattern": "block"}, "{rules} {need} {{rule}}", "{{rules}} {{need}} {{rule}}"),
        ({"pattern": "block", "vary": {"start": ["0_1"]}}, "{START} {{start}}", "0_1 {{start}}"),
        ({"pattern": "block", "vary": {"start": [1]}, "style": {"markup": True}}, "$t={start}$", "$t={1}$"),
    ],
)
def test_what_text_fills_in(keys, template, text):
    assert np.array_equal(still(**keys, caption=template), still(**keys, caption=text))


def test_text_everywhere_is_filled_in():
    def figure(rule, seed):
        marks = [{"text": rule, "at": [2, 2]}, {"text": seed, "at": "top-left"}]
        panels = [
            {"text": rule},
            {"diagram": "rule", "caption": rule},
            "block",
            {"pattern": SOUP, "marks": marks},
        ]
        return still(title=f"{rule} {seed}", panels=panels)

    assert np.array_equal(figure("{rule}", "{seed}"), figure("B3/S23", "1"))


def test_what_cannot_be_filled_in_is_an_error():
    assert "has no seed" in error_of("pattern: block\ncaption: '{seed}'")
    assert "has no speed" in error_of("pattern: block\ntitle: '{speed}'")
    assert "shows no board" in error_of("text: Under {rule}")


@needs("pdfinfo")
@pytest.mark.parametrize(
    ("page", "points"),
    [
        ("A0", (2384, 3370)),
        ("a2 Landscape", (1684, 1191)),
        ("A6", (298, 420)),
        ("legal", (612, 1008)),
        ("tabloid landscape", (1224, 792)),
        ("slide", (960, 540)),
        ("slide landscape", (960, 540)),
    ],
)
def test_paper_sizes(page, points):
    liferender.Scene(pattern="block", page=page, style={"dpi": 600}).save("a.pdf")
    words = subprocess.check_output(["pdfinfo", "a.pdf"], text=True).partition("Page size:")[2].split()
    assert (round(float(words[0])), round(float(words[2]))) == points


def test_a_poster_fits_one_sheet_and_other_paper_flows():
    def pages(page, **keys):
        poster = liferender.Scene(pattern="pulsar", vary={"start": "0..8"}, columns=1, page=page, **keys)
        return len(poster.save("{page}.svg"))

    assert pages("A2") == 1 < pages("420x594mm") == pages("A2", style={"cell_size": "6mm"})


@pytest.mark.parametrize(
    ("vary", "headings"),
    [
        ({"pattern.random": ["20%"], "start": [3]}, ["generation 3", "density 20%"]),
        ({"rule": ["HighLife"], "pattern.seed": [7]}, ["seed 7", "HighLife"]),
    ],
)
def test_a_table_says_what_varies(vary, headings):
    svg = liferender.Scene(pattern={"random": 0.5, "size": "30x30"}, vary=vary).to_bytes("svg").decode()
    assert all(f'aria-label="{heading}"' in svg for heading in headings)


@pytest.mark.parametrize(
    ("model", "part", "whole"),
    [
        ("traffic", "random: 30%", "{random: 30%, size: 12}"),
        ("voter", "seed: 3", "{random: equal, size: 12x1, seed: 3}"),
        (
            "percolation",
            "seed: 3",
            "[{use: {random: {pore: 62%}, size: 12x9, seed: 3}}, {use: {random: {water: 1}, size: 12}}]",
        ),
    ],
)
def test_part_of_a_soup_changes_a_models_own(model, part, whole):
    keys = f"rule: {model}\nboard: {'12x9' if model == 'percolation' else '12x1'}\ngenerations: 0\n"
    key, value = part.split(": ")
    [expected] = scene(f"{keys}pattern: {whole}").save("whole.csv")
    [varied] = scene(f"{keys}vary: {{pattern.{key}: [{value}]}}").save(f"a-{{{key}}}.csv")
    assert varied.read_text() == expected.read_text()
    assert "is missing" in error_of(f"pattern: {{{part}}}", "a.png")
