"""Plots and rule diagrams, read back from what is drawn."""

import json
import re
import xml.etree.ElementTree as ET
from itertools import combinations
from math import inf

import naive
import numpy as np
import pytest
from helpers import error_of, film, needs, states, still, write
from hypothesis import given
from hypothesis import strategies as st
from painting import assert_painters_agree, picture, pixels

from liferender import InputError, Scene
from liferender.color import parse_color
from liferender.figure.block import Room, Sketch
from liferender.figure.blocks.diagram.block import DiagramBlock
from liferender.figure.blocks.diagram.summary import summary
from liferender.figure.blocks.plot.chart import Extent, Line, PlotBlock
from liferender.figure.compile import compile_figure
from liferender.figure.medium import Medium, Scale
from liferender.geometry import Rect
from liferender.life.rules.notation import parse_rule
from liferender.paint.picture import Box, Path, Text
from liferender.paint.stencils import stencil
from liferender.plan import Purpose
from liferender.plan.time.timeline import Moment, Track
from liferender.scene.loader import load_file
from liferender.scene.looks.palette import palette_for
from liferender.scene.looks.style import Style
from liferender.scene.prose import Prose
from liferender.scene.spec import Panel

PALETTE = palette_for(Style(), None)


def room(width=inf, height=inf, is_exact=False):
    return Room(Medium(96, False, is_exact), Scale(1), 16, width, height)


def plot(columns, first=0, scale="linear", stride=1, **sides):
    generations = range(first, first + stride * len(columns[0]), stride)
    lines = [
        Line(Prose.literal(f"line {n}"), np.array(generations), np.array(column, float), PALETTE.ink)
        for n, column in enumerate(columns)
    ]
    track = Track(Panel(0, None, PALETTE, Style()), None, generations)
    extent, has_legend = Extent.of(lines), len(lines) > 1
    block = PlotBlock(Style(), PALETTE, PALETTE.dead, None, "count", lines, extent, scale, has_legend, track)
    return block.arrange(room(**sides)).parts[0]


def diagram(rule, **sides):
    parsed = parse_rule(rule)
    block = DiagramBlock(Style(), palette_for(Style(), parsed), PALETTE.dead, None, parsed)
    parts = block.arrange(room(**sides)).parts
    return Sketch(parts[0].area, [item for part in parts for item in part.still()])


def lines(items):
    return [item.outline for item in items if isinstance(item, Path) and item.stroke]


def assert_legible(part):
    """All is inside its area, and no text touches other text."""
    items = part.still()
    rects = [Rect(*map(int, item[:4])) if isinstance(item, Box) else stencil(item).rect for item in items]
    area = Rect(0, 0, round(part.area.width), round(part.area.height)).grown(1)
    assert all(area.contains(rect) for rect in rects if rect.width and rect.height)
    texts = [rect.grown(-1) for rect, item in zip(rects, items, strict=True) if isinstance(item, Text)]
    assert not any(a.overlap(b) for a, b in combinations(texts, 2))


COUNTS = st.integers(0, 15).flatmap(lambda digits: st.integers(0, 10**digits))


@given(
    st.lists(COUNTS, min_size=1, max_size=9),
    st.integers(1, 4),
    COUNTS,
    st.sampled_from([1, 7, 10**6]),
    st.sampled_from(["linear", "log", "loglog"]),
    st.integers(50, 700),
    st.integers(50, 400),
    st.booleans(),
)
def test_any_plot_is_legible(values, count, first, stride, scale, width, height, is_exact):
    assert_legible(
        plot([values] * count, first, scale, stride, width=width, height=height, is_exact=is_exact)
    )


def test_a_long_series_keeps_its_peaks_and_two_points_a_pixel():
    values = np.random.default_rng(1).integers(400, 600, 50_000)
    values[[12_345, 23_456]] = 1000, 0
    items = plot([values], width=400).still()
    (line,) = lines(items)
    levels = [item.y + 0.5 for item in items if isinstance(item, Box) and item.width > 200]
    ys = [y for _, (_, y) in line]
    assert len(line) <= 800 and (min(ys), max(ys)) == pytest.approx((min(levels), max(levels)))


def test_a_log_scale_leaves_a_gap_at_zero():
    (line,) = lines(plot([[1, 10, 0, 100, 0, 10, 1]], scale="log").still())
    assert "".join(step for step, _ in line) == "MLMLML"
    assert line[0][1][1] - line[1][1][1] == pytest.approx(line[1][1][1] - line[2][1][1])


def test_an_animation_draws_the_same_curve_on_axes_that_stand_still():
    part = plot([[n * n % 37 for n in range(150)]])
    frames = list(part.pictures([Moment(frame, 0, frame) for frame in range(150)]))
    axes, (whole,) = part.still()[:-1], lines(part.still())
    for generation, items in enumerate(frames):
        assert [item for item in items if not isinstance(item, Path)] == axes
        points = dict.fromkeys(point for line in lines(items) for _, point in line)
        assert list(points) == [point for _, point in whole[: generation + 1]]


@pytest.mark.parametrize("number", [30, 110, 1, 255])
def test_the_eight_cases_spell_the_rule(number):
    part = diagram(f"W{number}")
    image, cell = pixels(picture(part.still(), part.area.width, part.area.height)), part.area.width // 31

    def read(row, columns):
        return "".join(str(int(image[int(row * cell), int((x + 0.5) * cell), 0] < 128)) for x in columns)

    assert [read(0.5, range(4 * n, 4 * n + 3)) for n in range(8)] == [f"{7 - n:03b}" for n in range(8)]
    assert read(1.8, range(1, 31, 4)) == f"{number:08b}"


@pytest.mark.parametrize(
    ("rule", "birth", "survival", "some"),
    [
        ("B36/S23", {3, 6}, {2, 3}, set()),
        ("B0123/S4", {0, 1, 2, 3}, {4}, set()),
        ("LifeHistory", {3}, {2, 3}, set()),
        ("345/2/4", {2}, {3, 4, 5}, set()),
        ("B2-a3/S12", {3}, {1, 2}, {2}),
        ("B2o/S34H", set(), {3, 4}, {2}),
        ("R2,C0,M1,S3..4,B5..5,NM", {5}, {2, 3}, set()),
    ],
)
def test_counts_for_birth_and_survival(rule, birth, survival, some):
    counts = summary(parse_rule(rule))
    assert (counts.birth, counts.survival.always) == ((birth, some), survival)


def test_the_table_of_counts_fills_the_right_cells():
    part = diagram("B36/S125")
    image = pixels(picture(part.still(), part.area.width, part.area.height))
    rows = {item.text: int(item.y) - 4 for item in part.still() if isinstance(item, Text)}
    columns = {item.text: int(item.x) + 3 for item in part.still() if isinstance(item, Text)}
    for heading, expected in (("birth", "36"), ("survival", "125")):
        assert "".join(n for n in "012345678" if image[rows[heading], columns[n], 0] < 128) == expected


@pytest.mark.parametrize("rule", ["W30", "B3/S23", "B2-a/S12/5", "R20,C0,M1,S34..58,B34..45,NC"])
@pytest.mark.parametrize("width", [220, 400, inf])
def test_any_diagram_is_legible_and_fits(rule, width):
    part = diagram(rule, width=width)
    assert_legible(part)
    assert part.area.width <= width


def test_a_rule_that_does_not_count_has_no_diagram():
    with pytest.raises(InputError, match="no diagram"):
        summary(parse_rule("R2,C0,S2,B3,NW" + "12321" * 5))


@needs("rsvg-convert", "pdftoppm")
def test_the_painters_agree_on_plots_and_diagrams():
    chart = plot([[1, 50, 7, 900], [3, 4, 5, 6]], scale="log", width=400, height=200)
    assert_painters_agree(picture(chart.still() + diagram("B2-a/S12").moved(0, 210).still(), 400, 310))


def read_back(path):
    """Each curve's (generation, count) points, as a reader would take them from the labelled axes."""
    root = ET.parse(path).getroot()
    shapes = [element for element in root if element.tag.endswith("path")]
    boxes = [
        tuple(map(float, box.groups()))
        for shape in shapes
        if (box := re.fullmatch(r"[Mm]([\d.]+) ([\d.]+)h([\d.]+)v([\d.]+)h-[\d.]+z", shape.get("d")))
    ]
    rows = [y + height / 2 for _, y, width, height in boxes if height < width < 8]
    columns = [x + width / 2 for x, _, width, height in boxes if width < height < 8]
    labels = [element.get("aria-label", "").replace(",", "") for element in root]
    numbers = [int(label) for label in labels if label.isdigit()]
    counts, generations = numbers[: len(rows)], numbers[len(rows) :]
    is_log, is_loglog = (sum("log scale" in label for label in labels) >= count for count in (1, 2))
    across, up = (
        np.polyfit(columns, np.log(generations) if is_loglog else generations, 1),
        np.polyfit(rows, np.log(counts) if is_log else counts, 1),
    )
    lines = [re.findall(r"([\d.]+) ([\d.]+)", shape.get("d")) for shape in shapes if shape.get("stroke")]
    return [
        [
            (
                round((np.exp if is_loglog else float)(np.polyval(across, x))),
                round((np.exp if is_log else float)(np.polyval(up, y))),
            )
            for x, y in np.array(line, float)
        ]
        for line in lines[::-1]
        if len(line) > 2
    ]


@pytest.mark.parametrize("scale", ["linear", "log", "loglog"])
def test_the_points_in_an_svg_are_the_naive_counts(scale):
    boards = naive.history(naive.library("r-pentomino"), 160)
    panel = {"plot": ["population", "births", "deaths"], "scale": scale}
    path = Scene(
        pattern="r-pentomino", start=10, generations=150, step=50, width="120mm", panels=[panel]
    ).save("a.svg")[0]
    assert read_back(path) == [
        [(now, len(boards[now])) for now in range(10, 161)],
        [(now, len(boards[now] - boards[now - 1])) for now in range(10, 161)],
        [(now, len(boards[now - 1] - boards[now])) for now in range(10, 161)],
    ]


def test_objects_are_counted():
    pattern = [{"use": "glider"}, {"use": "block", "at": [-9, 0]}, {"use": "block", "at": [-9, 9]}]
    path = Scene(pattern=pattern, generations=4, width="90mm", panels=[{"plot": "count[block]"}]).save(
        "a.svg"
    )[0]
    assert read_back(path) == [[(now, 2) for now in range(5)]]


def test_a_span_too_long_to_step_through_is_plotted_at_its_selected_generations():
    keys = {"pattern": "gosper-glider-gun", "generations": 3 * 10**5, "step": 3 * 10**4, "width": "120mm"}
    (points,) = read_back(Scene(**keys, panels=[{"plot": "population"}]).save("a.svg")[0])
    assert np.abs(np.array(points) - [(n * 30_000, 36 + n * 5000) for n in range(11)]).max() < 5


def test_an_endless_population_is_an_error():
    assert "no number to plot" in error_of(
        "pattern: O\nrule: W1\ngenerations: 5\npanels: [{plot: population}]", "a.png"
    )


def test_a_plot_alone_on_a_canvas_fills_it():
    image = still(pattern="acorn", generations=50, width=500, height=600, plot="population")
    rows, columns = np.nonzero(image[..., 0] < 128)
    assert image.shape[:2] == (600, 500) and np.ptp(rows) > 550 and np.ptp(columns) > 450


PLOT = {"pattern": "r-pentomino", "generations": 8, "plot": "population", "width": 300, "height": 200}


def test_a_plot_draws_only_what_is_revealed():
    frames = film(**PLOT)
    assert np.array_equal(still(**PLOT, reveal=3), frames[2])
    assert np.array_equal(film(**PLOT, reveal=3), [*frames[:3], *[frames[2]] * 6])
    assert np.array_equal(still(**PLOT, reveal=9), still(**PLOT))
    assert still(**PLOT, reveal=0).sum() > frames[0].sum()


def test_a_plots_caption_keeps_the_answer_back():
    svg = Scene(**PLOT, reveal=3, caption="{population} cells").to_bytes("svg").decode()
    assert "? cells" in svg


@pytest.mark.parametrize(
    ("rule", "base", "sums"), [("W777,K3,T", 3, 7), ("W20,R2,T", 2, 6), ("W99999,K4,R2,T", 4, 16)]
)
@pytest.mark.parametrize("width", [220, inf])
def test_a_totalistic_rule_shows_its_sums_over_the_digits_of_its_number(rule, base, sums, width):
    assert_legible(part := diagram(rule, width=width))
    texts = [item.text for item in part.still() if isinstance(item, Text)]
    assert texts[::2] == [f"sum {total}" for total in reversed(range(sums))]
    assert int("".join(texts[1::2]), base) == int(rule[1:].split(",")[0])


BRAIN = {"rule": "brians-brain", "pattern": {"random": 0.3, "size": "16x16"}, "board": {"edges": "wrap"}}


def laid_out(**keys):
    spec = load_file(write("a.yaml", json.dumps(keys)).absolute())
    return compile_figure(spec, Purpose(False, False)).shots[0].pages[0].parts


def svg(**keys):
    return Scene(**keys).save("a.svg")[0]


def labels_in(path):
    return [element.get("aria-label") for element in ET.parse(path).getroot() if element.get("aria-label")]


def strokes_in(path):
    return [element.get("stroke") for element in ET.parse(path).getroot() if element.get("stroke")]


@pytest.mark.parametrize("asked", ["states", ["alive", 2], ["count[1]", "COUNT[dying]"]])
def test_states_are_counted_in_their_own_colours(asked):
    boards = [states(**BRAIN, start=now) for now in range(6)]
    path = svg(
        **BRAIN, generations=5, width="100mm", plot=asked, style={"states": {1: "#cc0000", 2: "#0000cc"}}
    )
    assert read_back(path) == [
        [(now, (board == state).sum()) for now, board in enumerate(boards)] for state in (1, 2)
    ]
    assert labels_in(path)[:3] == ["cells", "alive", "dying"]
    assert [parse_color(each).hex for each in strokes_in(path)[:2]] == ["#cc0000", "#0000cc"]


def test_a_state_too_pale_for_the_page_is_darkened():
    path = svg(pattern="glider", generations=4, plot="alive", style={"alive": "#fffff0"})
    assert parse_color(strokes_in(path)[0]).contrast(PALETTE.dead) >= 1.8


def test_a_caption_counts_states_by_name_or_number():
    board = states(**BRAIN, start=3)
    path = svg(**BRAIN, start=3, caption="{count[dead]} {count[alive]} {count[2]}", width=300)
    assert labels_in(path) == [" ".join(map(str, np.bincount(board.ravel())))]
    assert labels_in(svg(pattern="glider", caption="{count[dead]} {count[Glider]}")) == ["∞ 1"]


def test_a_log_axis_of_generations_starts_at_one():
    boards = naive.history(naive.library("r-pentomino"), 20)
    path = svg(pattern="r-pentomino", generations=20, width="120mm", plot="population", scale="loglog")
    assert read_back(path) == [[(now, len(boards[now])) for now in range(1, 21)]]
    assert still(pattern="block", generations=0, plot="population", scale="loglog").size


SEEDS = "r-pentomino", "acorn", "diehard"
VARIED = {"generations": 40, "plot": "population", "vary": {"pattern": list(SEEDS)}}


def test_an_overlay_has_a_line_for_each_copy():
    path = svg(**VARIED, layout="overlay", width="120mm", caption="Three seeds")
    runs = (naive.history(naive.library(name), 40) for name in SEEDS)
    assert read_back(path) == [[(now, len(board)) for now, board in enumerate(run)] for run in runs]
    assert labels_in(path)[:4] == ["population", *SEEDS] and labels_in(path)[-1] == "Three seeds"
    assert len(set(strokes_in(path))) == 3


def test_captions_that_differ_name_an_overlays_lines():
    keys = VARIED | {"vary": {"start": [0, 10]}, "pattern": "acorn", "layout": "overlay"}
    assert labels_in(svg(**keys))[1:3] == ["generation 0", "generation 10"]
    named = labels_in(svg(**keys, caption="{start} to {generation}"))
    assert named[1:3] == ["0 to 40", "10 to 50"] and named[-1] == "generation"


def test_an_overlay_is_drawn_as_the_run_goes():
    frames = film(**VARIED | {"generations": 5}, layout="overlay")
    assert len(frames) == 6 and len({frame.tobytes() for frame in frames}) == 6


@pytest.mark.parametrize("copy", [{}, {"plot": None, "panels": [{}, {"plot": "population"}]}])
def test_varied_plots_share_their_axes(copy):
    labels = labels_in(svg(**VARIED | copy, style={"cell_size": 4}, caption=""))
    assert len(labels) > 20 and labels == labels[: len(labels) // 3] * 3


def test_a_legend_can_be_asked_for_or_refused():
    keys = {"pattern": "glider", "generations": 4}
    assert "births" not in labels_in(svg(**keys, plot=["population", "births"], legend=False))
    assert labels_in(svg(**keys, plot="births", legend=True))[:2] == ["count", "births"]
    assert labels_in(svg(rule="W30", diagram="rule", legend=True))[-2:] == ["dead", "alive"]


def test_generations_that_are_far_apart_get_dots():
    def dots(**keys):
        return sum(isinstance(item, Path) and not item.stroke for item in plot([[1, 5, 2]], **keys).still())

    assert (dots(), dots(stride=1000)) == (0, 3)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("plot: alve", "cannot be plotted"),
        ("rule: brians-brain\nplot: dyng", "Did you mean 'dying'"),
        ("plot: 2", "has no state 2"),
        ("caption: '{count[2]}'", "has no state 2"),
        ("plot: dead", "no number to plot"),
        ("rule: 23/3/20\nplot: states", "19 lines is past the limit of 16"),
        ("plot: population\nlayout: overlay", "is for a `plot` with `vary`"),
        ("vary: {start: [0, 1]}\nlayout: overlay", "is for a `plot` with `vary`"),
        ("vary: {start: [0, 1]}\npanels: [{plot: population, layout: overlay}]", "this same panel"),
        ("vary: {start: [0, 1]}\nplot: births\nlayout: overlay\ntitle: '{start}'", "must be plain plots"),
    ],
)
def test_what_cannot_be_plotted(text, said):
    assert said in error_of(f"pattern: glider\ngenerations: 4\n{text}", "a.png")


FIRE = {
    "states": {"empty": "white", "tree": "#3f8f4f", "Fire": "#ffb02e"},
    "let": {"growth": "5%"},
    "cases": [
        "tree -> Fire if count(Fire) > 0",
        "Fire or tree -> empty with 20%",
        "any -> min(self, 1) with growth",
    ],
}


def test_a_written_rule_is_listed_with_its_swatches():
    assert labels_in(svg(rule=FIRE, diagram="rule"))[:-1] == [
        *("A", "tree", "Fire", "if count(Fire) > 0"),
        *("B", "Fire or", "tree", "empty", "with 20%"),
        *("C", "any", "min(self, 1)", "with growth"),
        "growth = 5%",
    ]
    pixels = still(rule=FIRE, diagram="rule")[..., :3]
    assert [(pixels == color).all(axis=2).sum() for color in [(63, 143, 79), (255, 176, 46)]] == [
        2 * 15**2
    ] * 2


@pytest.mark.parametrize("rule", [FIRE, "sandpile", "turing-patterns", "traffic", "cyclic", "excitable"])
@pytest.mark.parametrize("width", [280, 900])
def test_a_written_rules_diagram_is_legible_and_fits(rule, width):
    (part,) = [each for each in laid_out(rule=rule, diagram="rule", width=width) if each.description(None)]
    assert_legible(part.moved(-part.area.x, -part.area.y))


def test_a_written_rules_states_are_plotted_and_counted_by_name():
    keys = {"rule": FIRE, "pattern": {"random": {"tree": "60%", "Fire": "5%"}, "size": "20x20"}}
    boards = [states(**keys, start=now) for now in range(5)]
    path = svg(**keys, generations=4, plot=["tree", "Fire"], width="100mm", caption="{count[Fire]} burn")
    assert read_back(path) == [
        [(now, (board == state).sum()) for now, board in enumerate(boards)] for state in (1, 2)
    ]
    assert labels_in(path)[-1] == f"{(boards[-1] == 2).sum()} burn"


def test_the_numbers_of_a_sandpile_are_counted():
    keys = {"rule": "sandpile", "pattern": [[1000]], "start": "stable", "width": 300}
    assert labels_in(svg(**keys, caption="{count[1]} {count[2]} {count[3]}")) == ["112 156 192"]


@pytest.mark.parametrize("keys", [{"plot": "states", "generations": 2}, {"diagram": "rule"}])
def test_a_rules_background_fills_a_picture_that_has_no_board(keys):
    assert still(rule="forest-fire", **keys)[0, 0, :3].max() < 50


def test_overlaid_copies_of_several_lines_differ_in_dashes_and_the_title_stays_by_its_axis():
    source = "pattern: r-pentomino\ngenerations: 30\nplot: [births, deaths]\nlayout: overlay\n"
    path = write("a.yaml", source + "vary: {rule: [life, highlife]}")
    items = compile_figure(load_file(path), Purpose()).still().items
    pieces = [sum(step == "M" for step, _ in item.outline) for item in items if isinstance(item, Path)]
    assert pieces.count(1) == 4 and len(pieces) == 8  # a swatch and a curve for each line
    heights = {item.text: item.y for item in items if isinstance(item, Text)}
    assert all(y < heights["count"] for text, y in heights.items() if "life" in text)


def test_a_board_leaves_room_for_the_plot_beside_it():
    soup = {"random": 0.4, "size": "30x30"}
    picture = still(pattern=soup, board={"edges": "wrap"}, generations=9, panels=[{}, {"plot": "population"}])
    assert picture.shape[1] < 1100


@pytest.mark.parametrize("keys", [{"plot": "states", "generations": 5}, {"diagram": "rule"}])
def test_a_rules_dark_ground_is_not_printed_behind_a_plot_or_a_diagram(keys):
    page = still(rule="forest-fire", page="A6", **keys)
    assert (page[..., :3] == 255).all(axis=2).mean() > 0.9


def test_a_vivid_first_state_is_no_paper():
    assert tuple(still(rule="voter", plot="states", generations=5)[0, 0]) == (255, 255, 255, 255)


def test_the_heights_of_a_pile_are_plotted_in_their_colours_on_the_board():
    def colors(**keys):
        return set(map(tuple, still(rule="sandpile", pattern=[[200]], **keys).reshape(-1, 4).tolist()))

    assert len(colors(start="stable") & colors(plot=[2, 3], generations="stable")) == 3
