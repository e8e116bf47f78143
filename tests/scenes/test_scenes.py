"""YAML as people type it, and the errors they get."""

import numpy as np
import pytest
from helpers import error_of, files_here, pictures, run, scene, still, write
from hypothesis import given, settings
from hypothesis import strategies as st

import liferender
from liferender.errors import suggestion
from liferender.scene.keys.table import SCENE_KEYS
from liferender.scene.looks.style import STYLE_KEYS

CLEAN = "pattern: glider\nview: 6x4\nlabels: neighbors\ncaption: é\n" + (
    "style:\n  shape: circle\n  cell_size: 20\n  grid: {color: red}\n"
)


def picture_of(content):
    return pictures(scene(content).save("a.png")[0])[0]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("shape: circle", "Shape: Circle"),
        CLEAN.replace("color", "colour").replace("neighbors", "Neighbours"),
        CLEAN.replace("cell_size: 20", "cell-size: 20 px"),
        CLEAN.replace("6x4", "6 × 4"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("é", "e\u0301"),
        CLEAN.replace("  ", "\xa0\xa0"),
        f"---\n{CLEAN}...\n",
        CLEAN.replace("glider", "\n  .O.\n  ..O\n  OOO"),
        CLEAN.replace("glider", "|\n  .O.\n  ..O\n  OOO"),
        CLEAN.replace("  shape: circle", "  <<: {shape: circle}"),
    ],
)
def test_other_ways_to_write_the_same_scene(content):
    assert np.array_equal(picture_of(content), picture_of(CLEAN))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("style: {alive: 001100}", "style: {alive: '#001100'}"),
        ("style: {dead: 000000}", "style: {dead: black}"),
        ("start: 1e3", "start: 1000"),
        ("start: 1_000", "start: 1000"),
        ("start: 010", "start: 10"),
        ("caption: no", "caption: 'no'"),
        ("caption: 1:30", "caption: '1:30'"),
        ("caption: null", ""),
        ("dimensions: 1\nrule: 30\ngenerations: 3", "rule: W30\ngenerations: 3"),
    ],
)
def test_scalars_are_read_from_their_text(typed, meant):
    base = "pattern: OOO.O.OO\n"
    assert np.array_equal(picture_of(base + typed), picture_of(base + meant))


@pytest.mark.parametrize(
    "line",
    [
        "style:\n  alive: #ff0000",
        "style: {alive: #ff0000}",
        "style: {dead: rgb(60,60,60)}",
        "panels: [{rule: B3/S23:T30,20}]",
        "caption: {generation}",
        "caption: {generation} of 10",
        "output: [g{generation}.pdf]",
        "caption: Fig 1: a glider",
        "style: {trail: {colors: [rgb(1,2,3), red]}}",
        "panels: [{caption: one, two}]",
    ],
)
def test_what_yaml_garbles_is_to_be_quoted(line):
    assert "quote" in error_of(f"pattern: glider\n{line}\n").lower()


def test_all_errors_at_once_with_carets_and_fixes():
    write(
        "a.yaml",
        "pattern: glidder\nfps: fast\ngeneratons: 3\nstyle: [hedder, {shape: circel}]\n"
        "fps: 3\noutput: a.giff\n",
    )
    result = run("render", "a.yaml")
    assert (result.exit_code, result.stdout, files_here()) == (2, "", ["a.yaml"])
    assert result.stderr.startswith(
        "a.yaml:1:10: there is no pattern 'glidder'\n"
        "    pattern: glidder\n             ^\n  Did you mean 'glider'?\n"
    )
    places = [line.split()[0] for line in result.stderr.splitlines() if line.startswith("a.yaml")]
    assert places == [f"a.yaml:{place}:" for place in ("1:10", "2:6", "3:1", "4:9", "4:25", "5:1", "6:9")]
    assert all(
        said in result.stderr
        for said in ("'generations'", "'header'", "'circle'", "first on line 2", "'.gif'")
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "expected a scene"),
        ("- a", "expected a scene"),
        ("fps: 3", "no `pattern`"),
        ("pattern:glider", "space after the colon"),
        ("pattern: glider\nshape: circle", "belongs in the style"),
        ("pattern: glider\nboard: {size: 2x2}", "not all on the board"),
        ("pattern: 2B!", "state 2"),
        ("pattern: glider\nrule: W30", "one row"),
        ("pattern: O\ndimensions: 1", "needs a `rule`"),
        ("pattern: glider\ngenerations: [3, 2]", "must increase"),
        ("pattern: a.rle", "no file 'a.rle'"),
        ("pattern: {use: O, rotate: 45}", "multiple of 90"),
        ("pattern: O\n---\npattern: O", "second YAML document"),
        ("pattern: O\nstyle:\n\tshape: circle", "tabs"),
        ("pattern: [[0, 0], [5, 3]]", "{cells:"),
        ("pattern: [{use: glider}, {use: seeds-ship}]", "different rules"),
        ("pattern: O\nview: 20", "20x20"),
        ("pattern: O\noutput: a.png, a.gif", "brackets"),
        ("pattern: O\noutput: f%04d.png", "{frame:04}"),
        ("pattern: O\ngenerations: 0, 2", "brackets"),
        ('{\n // A glider\n "pattern": "glider"\n}', "Start a comment with #"),
        ("pattern: O\nstyle: {trail: 20}", "{colors, length, lead_in}"),
        ("pattern: O\ncaption: a {gen}", "'generation'"),
        ("pattern: O\ncaption: a {generaton}", "'generation'"),
    ],
)
def test_messages(text, said):
    error = error_of(text)
    assert error.startswith("scene.yaml") and said in error


def test_paths_in_a_file_are_relative_to_it():
    write("book/a.cells", "OOO")
    write("book/s.yaml", "pattern: a.cells\noutput: out/{scene}.png")
    assert run("render", "book/s.yaml").stdout == "book/out/s.png\n"


VALUES = st.recursive(
    st.sampled_from(
        [
            0,
            1,
            2,
            -1,
            7,
            0.5,
            True,
            None,
            "",
            "x",
            "glider",
            "period",
            "stable",
            "follow",
            "each",
            "core",
            "strip",
            "cases",
            "3x3",
            "1/2",
            "W1",
            "9mm",
            "red",
            "{name}",
        ]
    ),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["use", "cells", "size", "width", "colors", "box", "halo", "first", "major"]),
            inner,
            max_size=2,
        )
    ),
    max_leaves=3,
)


@settings(max_examples=400)
@given(
    st.dictionaries(st.sampled_from(sorted(SCENE_KEYS)), VALUES, max_size=2),
    st.dictionaries(st.sampled_from(sorted(STYLE_KEYS)), VALUES, max_size=1),
)
def test_any_value_gives_a_picture_or_an_input_error(keys, style):
    try:
        assert (
            liferender.Scene(**{"pattern": "OOO", "style": style} | keys)
            .save("a.png", "a.svg")[0]
            .stat()
            .st_size
        )
    except liferender.InputError as error:
        assert error.problems


def test_a_bare_name_among_placements_is_shown_its_form():
    assert "{use: glider}" in error_of("pattern: [snark, {use: glider, at: [-9, -12]}]")


KEYS = "pattern", "style", "layout", "caption", "fps", "generations", "cell_size", "life"


@pytest.mark.parametrize("word", ["title", "plot", "duration", "LifeSuper", "x"])
def test_no_suggestion_for_another_word(word):
    assert suggestion(word, KEYS, "none") == "none"


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("patern", "pattern"),
        ("fsp", "fps"),
        ("fpd", "fps"),
        ("gen", "generations"),
        ("CellSize", "cell_size"),
    ],
)
def test_a_suggestion_for_a_slip(word, meant):
    assert suggestion(word, KEYS) == f"Did you mean '{meant}'?"


@pytest.mark.parametrize(
    ("keys", "said"), [("panels: [{style: {dpi: 300}}]", "`dpi`"), ("view: 9x9\nmargin: 3", "`margin`")]
)
def test_a_key_that_has_no_effect_gets_a_note(keys, said):
    result = run("render", write("a.yaml", f"pattern: glider\n{keys}"))
    assert result.exit_code == 0 and result.stderr.startswith("note: a.yaml:") and said in result.stderr


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("max_size: 2MB", "`output: {max_size: ...}`"),
        ("cases: [0 -> 1]", "`rule: {cases: ...}`"),
        ("states: [a, b]", "`rule: {states: ...}`; or in the style"),
        ("panels: [{edges: wrap}]", "`board: {edges: ...}`"),
        ("panels: [{transition: fade}]", "an item of `shots`"),
        ("rule: epidemic\nvary: {infection: [1%, 2%]}", "rule.let.infection"),
        ("rule: epidemic\nexpect: {census: {infected: 3}}", "is a state, and a census counts objects"),
        ("rule: LLRR", "{ant: LLRR}"),
        ("rule: b3/s2..3", "there is no rule"),
        ("start: {when: glider}", "{find: glider}"),
        ("rule: voter\nlabels: cases", "has a formula as `next`"),
        ("rule: forest-fire\nboard: 4x4\nstart: stable", "draws at random"),
    ],
)
def test_an_error_names_the_real_cause(keys, said):
    assert said in error_of(f"pattern: block\n{keys}", "a.png")


@pytest.mark.parametrize(("view", "lattice"), [("all", "hexagonal"), ("9x9", None)])
def test_a_detail_has_the_lattice_of_the_board_that_it_enlarges(view, lattice):
    panels = f"[{{view: {view}}}, {{detail_of: 0, view: 4x4}}, {{detail_of: 1, view: 2x2}}]"
    spec = scene(f"rule: B2/S34H\npattern: pulsar\npanels: {panels}")._spec
    assert [panel.style.lattice for panel in spec.panels] == [lattice] * 3


def test_a_rule_without_states_has_a_grid_only_if_it_is_asked_for():
    def drawn(**style):
        return still(rule="sandpile", pattern=[[9]], start=2, style={"cell_size": 20, **style})

    assert np.array_equal(drawn(), drawn(grid=False)) and not np.array_equal(drawn(), drawn(grid=True))


@pytest.mark.parametrize(
    ("short", "setting", "whole"),
    [
        ("page: A6", "page.margin=5mm", "page: {size: A6, margin: 5mm}"),
        ("page: [60mm, 50mm]", "page.margin=5mm", "page: {size: [60mm, 50mm], margin: 5mm}"),
        ("pattern: lwss", "pattern.rotate=90", "pattern: {use: lwss, rotate: 90}"),
        ("pattern: lwss", "pattern.text=A", "pattern: {text: A}"),
        ("panels: [lwss]", "panels.0.start=1", "panels: [{pattern: lwss, start: 1}]"),
        ("rule: W30\nboard: 9", "board.edges=wrap", "rule: W30\nboard: {size: 9, edges: wrap}"),
        ("board: infinite", "board.edges=wrap", "board: {edges: wrap}"),
        ("recording: [ab, ba]", "recording.key.a=1", "recording: {use: [ab, ba], key: {a: 1}}"),
    ],
)
def test_setting_a_key_inside_a_short_form_keeps_the_rest(short, setting, whole):
    write("base.yaml", "pattern: OOO")
    write("short.yaml", f"extends: base.yaml\n{short}")
    assert run("render", "short.yaml", "--set", setting, "-o", "a.png").exit_code == 0
    assert np.array_equal(pictures("a.png"), pictures(scene(f"extends: base.yaml\n{whole}").save("b.png")[0]))


def test_a_vast_range_from_python_is_refused_at_once():
    with pytest.raises(liferender.InputError, match="past the limit"):
        liferender.Scene(pattern="glider", generations=range(10**30))
