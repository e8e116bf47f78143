"""The playground: a scene's one board, its rule and its style as data, for `playground.js` to run."""

from contextlib import suppress
from functools import partial
from html import escape

import numpy as np

from liferender import limits
from liferender.color import Color
from liferender.errors import InputError, located
from liferender.figure.placeholders import values_at
from liferender.formats import rle
from liferender.geometry import Rect
from liferender.lattice import SQUARE
from liferender.life.cells import Cells
from liferender.life.rules import Ability, Rule
from liferender.life.rules.flat_tree import flat_tree
from liferender.life.rules.names import NAMED_RULES
from liferender.life.rules.totalistic import Totalistic
from liferender.life.topology import Topology, centred
from liferender.output.encoders.cell_files import name_and_definition
from liferender.output.web.look import LARGEST_CELL, Data, look_of, mark_color, needs_analysis
from liferender.output.web.page import CSS_DPI, css, prose_html, rule_digest, web_page, work_name
from liferender.paint.picture import grayed
from liferender.plan.shots import Plan
from liferender.plan.time.timeline import Track
from liferender.plan.view import lattice_of
from liferender.scene.looks.palette import Palette
from liferender.scene.prose import Prose
from liferender.scene.spec import Panel, Paragraph
from liferender.scene.templates import counted_name
from liferender.text.markup import Math

_USE_THE_PLAYER = "Leave out `interactive` for a player, which shows any scene."
_TILE = 32  # cells, as in stepper.js
_USUAL_CELL = 24  # pixels
_FEW_ROWS = 24  # of a 1-D run: so many leave cells large enough to draw in
_LIVE_FIELDS = {"generation": "\ue001", "population": "\ue002"}  # with what stands for each until it is HTML


def playground(plan: Plan) -> bytes:
    scene, track = plan.scene, _only_board(plan)
    panel, run = track.panel, track.run
    world, first = run.world, min(track.generations)
    with located(panel.place("rule") or panel.place("recording") or panel.place("pattern")):
        rule = _rule(world.rule)
    palette = grayed(panel.palette) if panel.style.grayscale else panel.palette
    legend = _legend(track, palette)
    look, texts = look_of(panel, palette)
    look["swatches"] = [css(color) for color in legend.values()]
    if any(mark.get("labelsBy") == "written_case" for mark in look["cellMarks"]):
        cases_at = partial(world.rule.cases_at, corner=(0, 0))
        rule["cases"] = flat_tree(world.rule, cases_at)._asdict()
    universe = run.at(first)
    with located(panel.place("pattern")):
        _check_size(universe.population, universe.bounds, first)
        pattern = _rle(universe.cells(), world.rule)
        arrivals = {at: _rle(cells, world.rule) for at, cells in world.arrivals.items() if at > first}
    view, is_asked = _view(track, universe.bounds)
    asked = panel.style.cell_size
    cell = asked.pixels(CSS_DPI) if asked else _USUAL_CELL
    setup = {
        "rule": rule,
        "board": world.board and _board(world.board),
        "pattern": pattern,
        "generation": first,
        "background": universe.background,
        "arrivals": arrivals,
        "rate": float(plan.timeline.pace.fps * track.step),
        "view": view._asdict(),
        "usualCell": cell,
        "largestCell": LARGEST_CELL if is_asked and not asked else cell,
        "look": look,
        "mostCells": limits.PLAYGROUND_CELLS,
        "mostTiles": limits.PLAYGROUND_TILES,
        "farthest": limits.PLAYGROUND_COORDINATE,
    }

    def html(tag: str, *proses: Prose | None) -> str:
        return "".join(f'<{tag} dir="auto">{_text(each, track)}</{tag}>\n' for each in proses if each)

    title, groups = plan.shot.root.title or panel.caption, plan.shot.root.groups()
    paragraphs = [each.text for each in plan.shot.root.contents() if isinstance(each, Paragraph)]
    description = scene.alt or f"A board to draw on, under {world.rule.in_words}."
    heading = html("h2", *(group.title for group in groups)) + html("p", *paragraphs)
    caption, keys = html("p", panel.caption), "".join(f"<span><i></i>{text}</span>" for text in legend)
    options = [f'<option value="{n}">{escape(name)}</option>' for n, name in enumerate(rule["stateNames"])]
    given = [rule_digest(world.rule), world.board and world.board.rect, first, pattern, arrivals]
    return web_page(
        "playground",
        title.plain if title and not title.fields else world.pattern.name or "A cellular automaton",
        setup,
        f"<noscript>{escape(description)} It needs JavaScript.</noscript>",
        [work_name(given, heading + caption)],
        description=escape(description),
        heading=heading,
        caption=caption + (keys and f'<p class="legend">{keys}</p>\n'),
        footer=html("p", *(group.footer for group in groups)),
        texts=html("span", *texts),
        states="".join(options[1:]),
    )


def _only_board(plan: Plan) -> Track:
    boards = sum(len(each.generations) if each.panel.layout == "strip" else 1 for each in plan.boards)
    others = [each for each in plan.shot.root.contents() if each not in plan.shot.root.groups()]
    if boards != 1 or not all(isinstance(each, Panel | Paragraph) for each in others):
        found = "a plot or a diagram beside it" if boards == 1 else str(boards or "none")
        raise InputError(
            f"a playground has one board, but this scene has {found}",
            "Keep one board. Or for an exercise, leave some boards of a strip blank with `reveal`.",
        )
    panel = plan.boards[0].panel
    # Unless hexagons were asked for, a hexagonal rule runs on squares, as it does in Golly.
    if panel.is_stack or (lattice_of(panel) is not SQUARE and "lattice" in panel.style.stated):
        place = panel.place("layout" if panel.is_stack else "style")
        raise InputError("a playground has flat, square cells", _USE_THE_PLAYER, place)
    if panel.reverse or (panel.caption and panel.caption.later) or any(mark.seconds for mark in panel.marks):
        message = "a playground has no clock for `reverse`, timed captions or timed marks"
        raise InputError(message, _USE_THE_PLAYER)
    track = plan.boards[0]
    return track._replace(generations=track.rows, earlier_rows=()) if track.is_diagram else track


def _rule(rule: Rule) -> Data:
    rule.require(Ability.STEPS, "a playground", _USE_THE_PLAYER)
    if lack := rule.lack(Ability.TREE):
        raise InputError(f"a playground cannot run {rule.name}, which {lack.reason}", _USE_THE_PLAYER)
    tree, name, definition = flat_tree(rule), "written", ""
    with suppress(InputError):  # A page can hold a larger tree than an .rle file can.
        name, definition = name_and_definition(rule)
    aliases = [alias for alias, notation in NAMED_RULES.items() if notation == name]
    return tree._asdict() | {
        "name": name,
        "definition": definition if rule.is_written else "",  # Copied RLE carries it, as a file does.
        "names": [name, rule.name, *aliases],
        "states": rule.states,
        "stateNames": [rule.state_name(state) for state in range(rule.states)],
        "radius": rule.radius,
        "dimensions": rule.dimensions,
        "fillsEmptySpace": rule.fills_empty_space,
        "counted": rule.counted(np.arange(rule.states, dtype=np.uint8)).tolist(),
        "leastToSurvive": min(rule.plain.survival, default=0) if isinstance(rule.plain, Totalistic) else 0,
    }


def _board(board: Topology) -> Data:
    """`offset` is how far it lies from where Golly would put it."""
    rect, middle = board.rect, centred(*board.rect.size)
    offset = rect.x - middle.x, rect.y - middle.y
    return board._asdict() | rect._asdict() | {"suffix": board.suffix(), "offset": offset}


def _check_size(population: int, box: Rect | None, generation: int = 0) -> None:
    if population > limits.PLAYGROUND_CELLS:
        message = f"{population:,} live cells is past a playground's limit of {limits.PLAYGROUND_CELLS:,}"
        raise InputError(message, _USE_THE_PLAYER)
    sides = (box.x, box.y, box.right, box.bottom) if box else ()
    if max(map(abs, (generation, *sides))) >= limits.PLAYGROUND_COORDINATE:
        message = f"a playground's coordinates and generations end at {limits.PLAYGROUND_COORDINATE:,}"
        raise InputError(message, "Move the pattern nearer to (0, 0), or use an earlier `start`.")


def _rle(cells: Cells, rule: Rule) -> str:
    _check_size(cells.population, cells.bounds)
    tiles = len(np.unique(np.stack([cells.xs, cells.ys]) // _TILE, axis=1).T)
    if tiles > limits.PLAYGROUND_TILES:
        raise InputError(
            f"the pattern has cells in {tiles:,} squares of {_TILE} x {_TILE}, "
            f"which is past a playground's limit of {limits.PLAYGROUND_TILES:,}",
            _USE_THE_PLAYER,
        )
    position, _, *runs = rle.write(cells, "", rule.states > 2)
    return f"{position}\n{''.join(runs)}"


def _view(track: Track, bounds: Rect | None) -> tuple[Rect, bool]:
    """What shows at first, and whether it should fill the page. In 1-D, y is the generation."""
    panel, run = track.panel, track.run
    board, first = run.world.board, min(track.generations)
    is_asked = isinstance(panel.view, Rect) or bool(board and board.is_finite)
    if is_asked or (bounds and panel.generations and not panel.keyframes and panel.view != "track"):
        view = track.cameras[0].at(first)
    else:
        view = (bounds or Rect(0, 0, 1, 1)).grown(3)
    if run.world.rule.dimensions == 1:
        rows = min(max(track.generations) - first + 1, max(view.width, _FEW_ROWS))  # It scrolls to the rest.
        view = view._replace(y=first, height=max(rows, view.width // 2))
    return view, is_asked


def _text(prose: Prose, track: Track) -> str:
    """The script keeps {generation} and {population} up to date."""
    formulas = Prose(tuple(span for span in prose.spans if isinstance(span, Math)))
    with located(prose.place):
        if name := next(filter(counted_name, prose.fields), None):
            raise needs_analysis(f"{{{name}}}")
        if name := next((name for name in formulas.fields if name in _LIVE_FIELDS), None):
            message = f"a playground cannot change {{{name}}} in a formula"
            raise InputError(message, "Move it out of the $...$.")
    html = prose_html(prose, values_at(prose, track.run, track.generations[0]) | _LIVE_FIELDS)
    for name, stand_in in _LIVE_FIELDS.items():
        html = html.replace(stand_in, f'<span data-field="{name}"></span>')
    return html


def _legend(track: Track, palette: Palette) -> dict[str, Color]:
    """Its texts, as HTML. It has every state, since the reader can draw any."""
    panel = track.panel
    keys = {
        _text(mark.legend, track): mark_color(mark, panel, palette) for mark in panel.marks if mark.legend
    }
    for state, color in enumerate(palette.states if panel.legend else []):
        keys[escape(panel.world.rule.state_name(state))] = color.over(palette.backdrop)
    return keys
