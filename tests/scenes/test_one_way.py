"""A scene goes forward once: it is read, planned and laid out, and no step changes an earlier one's work."""

import dataclasses

import pytest
from helpers import dark_cells, error_of, pictures, run, scene, write

from liferender.figure import compile
from liferender.plan import Purpose
from liferender.plan.shots import plans_of
from liferender.scene.syntax.forms import Fields
from liferender.scene.syntax.nodes import Node

SCENES = {
    "a loop on a canvas": "{pattern: gosper-glider-gun, width: 300, height: 200, caption: A gun}",
    "a story": "{pattern: r-pentomino, generations: auto, duration: 2, width: 90, expect: {stable_at: 1103}}",
    "keyframes": "{pattern: glider, width: 64, keyframes: [{time: 0, view: 8x8}, {time: 1, generation: 9}]}",
    "a series": """
        pattern: {random: 0.4, size: 6x6}
        vary: {variant: 1..2, rule: [B3/S23, B36/S23]}
        generations: 2
        marks: [{box: 2x2}, {text: Here, at: [1, 1]}, {cells: {find: block}}]
        expect: {census: {pulsar: 0}}
    """,
    "a film": """
        style: film
        width: 320
        pattern: glider
        view: 9x9
        shots:
          - {title: A card, duration: 0.2}
          - {generations: 3, caption: Short}
          - {start: previous, generations: 3, caption: A caption so long that it must wrap, transition: fade}
    """,
}


def everything_in(value, seen):
    """All that can be reached from a value, but for the caches of a run."""
    if (
        id(value) in seen
        or isinstance(value, str | bytes | type)
        or (callable(value) and not isinstance(value, tuple))
    ):
        return
    seen[id(value)] = value
    yield value
    inner = [*value.keys(), *value.values()] if isinstance(value, dict) else []
    inner += list(value) if isinstance(value, list | tuple | set | frozenset) else []
    inner += list(getattr(value, "__dict__", {}).values())
    if dataclasses.is_dataclass(value):
        inner += [getattr(value, field.name) for field in dataclasses.fields(value)]
    for each in inner:
        yield from everything_in(each, seen)


@pytest.mark.parametrize("name", SCENES)
def test_no_yaml_is_left_in_a_scene_that_has_been_read(name):
    found = list(everything_in(scene(SCENES[name])._spec, {}))
    assert len(found) > 100 and not [each for each in found if isinstance(each, Node | Fields)]


@pytest.mark.parametrize("name", SCENES)
def test_each_shot_is_laid_out_once(name, monkeypatch):
    calls, lay_out = [], compile.lay_out
    monkeypatch.setattr(compile, "lay_out", lambda *a, **k: calls.append(1) or lay_out(*a, **k))
    loaded = scene(SCENES[name])
    loaded.save("a.gif", "a.webp")
    assert len(calls) == len(loaded._spec.shots)


@pytest.mark.parametrize("name", SCENES)
def test_planning_keeps_the_panels_and_layout_keeps_the_cameras(name):
    spec = scene(SCENES[name])._spec
    plans = plans_of(spec, Purpose(is_animated=True, may_skip=True))
    for plan, shot in zip(plans, compile.figure_of(plans).shots, strict=True):
        planned = [track.panel._replace(marks=()) for track in plan.boards]
        assert planned == [panel._replace(marks=()) for panel in plan.shot.panels]
        boards = compile.boards_in(shot.pages[0].parts)
        assert [board.block.spec.camera for board in boards] == [track.cameras[0] for track in plan.boards]


@pytest.mark.parametrize("key", ["caption", "title", "footer", "alt", "text"])
def test_a_text_that_yaml_would_cut_short_is_an_error(key):
    assert "Put the whole text in quotes" in error_of(f"pattern: block\n{key}: Exercise #3 of 5", "a.png")
    assert scene(f"pattern: block\n{key}: Exercise # a comment").save("a.png")


def test_a_shell_needs_no_second_quotes_around_a_hash():
    assert run("render", "block", "--set", "alt=Exercise #3 of 5", "-o", "a.svg").exit_code == 0
    assert "Exercise #3 of 5" in write("b", "").with_name("a.svg").read_text()


@pytest.mark.parametrize("kind", ["plot: population", "diagram: rule", "text: Words"])
@pytest.mark.parametrize("key", ["marks: [{box: 2x2}]", "labels: neighbors"])
def test_marks_with_no_board_are_an_error_unless_they_are_inherited(kind, key):
    assert "go on a board" in error_of(f"pattern: glider\ngenerations: 4\n{kind}\n{key}", "a.png")
    assert scene(f"pattern: glider\ngenerations: 4\n{key}\npanels: [{{}}, {{{kind}}}]").save("a.png")


@pytest.mark.parametrize("keys", ["variant: 2", "vary: {variant: 1..2}", "panels: [{variant: 2}]"])
def test_variants_that_would_be_alike_are_an_error(keys):
    assert "would all be alike" in error_of(f"pattern: glider\n{keys}", "a.png")
    assert scene(f"pattern: {{random: 0.5, size: 4x4}}\n{keys}").save("a.png")


def test_variants_may_differ_only_in_their_text():
    assert scene("pattern: glider\nvary: {variant: 1..2}\ncaption: Sheet {variant}").save("a.png")


@pytest.mark.parametrize(
    "sheet", ["panels: [{reveal: R, layout: strip}]", "shots: [{reveal: R, layout: strip}]"]
)
def test_revealing_all_reaches_every_panel(sheet):
    text = f"pattern: glider\ngenerations: 2\nstyle: {{cell_size: 4}}\n{sheet}"
    write("sheet.yaml", text.replace("R", "1"))
    assert run("render", "sheet.yaml", "--set", "reveal=all", "-o", "key.png").exit_code == 0
    key, sheet, whole = (
        dark_cells(pictures(path)[0], 1)
        for path in ("key.png", *(scene(text.replace("R", n)).save(f"{n}.png")[0] for n in ("1", "all")))
    )
    assert key == whole != sheet
    write("key.yaml", "extends: sheet.yaml\nreveal: all")
    for extending in ("extends: sheet.yaml\nreveal: all", "extends: key.yaml"):
        assert dark_cells(pictures(scene(extending).save("key.png")[0])[0], 1) == whole
    beside = scene(f"reveal: all\n{text.replace('R', '1')}")
    assert dark_cells(pictures(beside.save("beside.png")[0])[0], 1) == sheet


def test_a_panel_can_be_the_key_to_a_sheet():
    for reveal in (1, "all"):
        write(
            f"{reveal}.yaml",
            f"panels: [{{pattern: glider, generations: 2, layout: strip, reveal: {reveal}}}]",
        )
    key, whole = (
        scene(f"panels: [{first}, {{extends: 1.yaml}}]").to_bytes("png")
        for first in ("{extends: 1.yaml, reveal: all}", "{extends: all.yaml}")
    )
    assert key == whole
