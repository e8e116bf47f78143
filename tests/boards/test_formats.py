"""Pattern files: each format, as people save it, and damaged."""

import gzip
from pathlib import Path

import naive
import numpy as np
import pytest
from helpers import as_dict, error_of, rectangle, states, still, write
from hypothesis import given, settings
from hypothesis import strategies as st

import liferender
from liferender.formats import rle
from liferender.formats.detect import read_pattern_file
from liferender.formats.rule_file import read_rule_file
from liferender.life.cells import Cells
from liferender.sources import Sources

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
CLEAN = {
    "rle": "#N Glider é\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    "cells": "!Name: Glider é\n.O.\n..O\nOOO\n",
    "105": "#Life 1.05\n#N\n#P 1 0\n*\n.*\n#P 0 2\n***\n",
    "106": "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "mc": "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n5 0 0 0 0\n4 0 1 0 2\n",
    "mcl": "#MCell 4.00\n#GAME Life\n#RULE 23/3\n#L .A$\n#L ..A$3A\n",
    "csv": "0,1,0\n0,0,1\n1,1,1\n",
}
RULE_FILES = {
    "table": "@RULE A\n@TABLE\nn_states:3\nneighborhood:vonNeumann\n"
    "symmetries:permute\nvar a={1,2}\n0,a,a,0,0,a\n@COLORS\n1 2 3 4\n",
    "tree": "@RULE A\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n",
    "list": "00001:1\n10000:2\n",
}
SAVED = {
    "clean": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "latin-1": lambda text: text.encode("latin-1"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "indented": lambda text: "".join(f"  {line}  \n" for line in text.splitlines()).encode(),
    "blank lines around": lambda text: f"\n\n{text}\n\n".encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}


def cells_in(content):
    return as_dict(read_pattern_file(write("pattern.txt", content), Sources()).cells.cells())


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("kind", CLEAN)
def test_every_format_however_it_was_saved(kind, saved):
    assert set(cells_in(SAVED[saved](CLEAN[kind]))) == GLIDER


@pytest.mark.parametrize(
    "text",
    [
        "bo$2bo$3o!",
        "bo$2bo$3o",
        "x=1,y=1\nbo$2bo$3o!",
        "x = 17000000, y = 17000000\nbo$2bo$3o!",
        "b o $ 2 b\no$3o3!",
        "X = 3, Y = 3, RULE = B3/S23\nBO$2BO$3O!",
        "x = 3, y = 3\nbx$2by$\nxxx!and so on",
        "My glider!\nx = 3, y = 3\nbo$2bo$3o!",
        "#C [[ ZOOM 4 ]]\nx = 3, y = 3\nbo$\n#C inside\n2bo$3o!",
        "x = 3, y = 3\n.A$2.A$3A!",
        "xq4_456",
        ".*\n..*\n***",
        ". O .\n. . O\nO O O",
        " O\n  O\nOOO",
        ".o.\n..o\nooo",
        "A glider\n.O.\n..O\nOOO",
        "0;1;0\n0;0;1\n1;1;1",
        "0\t1\t0\n0\t0\t1\n1\t1\t1",
        "FALSE,TRUE,FALSE\nfalse,false,true\nTrue,True,True",
        '"0","1","0"\n"0","0","1"\n"1","1","1"',
        "My board, draft 2\n\n0;1;0\n0;0;1\n1;1;1",
        "a,b,c\n0,1,0\n0,0,1\n1,1,1",
        "sep=;\n0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0",
        ",1,\n,,1\n1,1,1",
        "0, 1, 0,\n0, 0, 1,\n1, 1, 1,\n,,,",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "0 1 0\n0 0 1\n1 1 1",
        "010\n001\n111",
    ],
)
def test_gliders_as_people_write_them(text):
    assert set(cells_in(text)) == GLIDER


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("x = 0, y = 0\n!", {}),
        ("$b3$o!", {(0, 4): 1}),
        ("#CXRLE Pos=-5,7\nx = 1, y = 1\no!", {(-5, 7): 1}),
        ("x = 4, y = 1\n2pAXyO!", {(0, 0): 25, (1, 0): 25, (2, 0): 24, (3, 0): 255}),
        ("O\n\nO", {(0, 0): 1, (0, 2): 1}),
        ("[M2]\n1 0 0 0 3\n2 0 0 0 1", {(1, 2): 3}),
        ("xs2_1y01zwx1", {(0, 0): 1, (5, 0): 1, (5, 5): 1}),
    ],
)
def test_positions_and_states(text, cells):
    assert cells_in(text) == cells


@given(st.dictionaries(st.tuples(st.integers(-30, 30), st.integers(-5, 5)), st.integers(1, 255), max_size=80))
def test_rle_round_trip_in_small_pieces(cells):
    xs, ys = np.array(list(cells), int).reshape(-1, 2).T
    text = "\n".join(rle.write(Cells(xs, ys, np.array(list(cells.values()))), "/2/256", True))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rle, "_PIECE", 7)
        assert cells_in(text) == cells


@pytest.mark.parametrize(
    ("content", "place", "said"),
    [
        ("x = 3, y = 3\nbo$\n  2b?o!", "3:5", "'?'"),
        ("!\n.O.\n.Q.\nOOO", "3:2", "'Q'"),
        ("0,1,O\n0,0,1", "1:5", "'O'"),
        ("#N/A,1\n0,1", "1:1", "#N/A"),
        ("0,1,0\n0,0\n1,1,1", "2", "2 cells"),
        ("[M2]\n*$\n4 0 2 0 0", "3", "node 2"),
        ("#Life 1.06\n1 x", "2", "two whole"),
    ],
)
def test_damage_is_pointed_at(content, place, said):
    write("a.txt", content)
    error = error_of("pattern: a.txt")
    assert error.startswith(f"a.txt:{place}: ") and said in error


EDITS = st.lists(
    st.tuples(
        st.integers(0, 200),
        st.integers(0, 4),
        st.sampled_from([b"", b"\xff", b"99999999999", *(bytes([c]) for c in b'0 9$!#\n,.*-xAp="@{')]),
    ),
    max_size=4,
)


@pytest.mark.parametrize("kind", [*CLEAN, *RULE_FILES, "gzip"])
@settings(max_examples=200)
@given(EDITS)
def test_damaged_files_give_an_error_or_a_pattern(kind, edits):
    data = bytearray(
        gzip.compress(CLEAN["rle"].encode(), mtime=0)
        if kind == "gzip"
        else (CLEAN | RULE_FILES)[kind].encode()
    )
    for at, length, new in edits:
        data[at % len(data) : at % len(data) + length] = new
        data += b"\n"
    path = write("damaged.txt", bytes(data))
    try:
        if kind in RULE_FILES:
            rule = read_rule_file(path, Sources()).rule()
            assert rule.step(np.ones((3, 3), np.uint8), 0).max() < rule.states
        else:
            assert states(pattern="damaged.txt", view="3x3").shape[1] == 3
    except liferender.InputError as error:
        assert error.problems[0].message


def test_a_macrocell_file_of_a_trillion_cells_gets_a_picture():
    blocks = ["**$**$", *(f"{level} " + " ".join([str(level - 3)] * 4) for level in range(4, 23))]
    write("big.mc", "\n".join(["[M2]", *blocks]))
    picture = still(
        pattern="big.mc", start=1000, margin=0, style={"shading": "highest"}, expect={"population": 4**20}
    )
    assert picture.shape == (1024, 1024, 4) and not picture[..., :3].any()


@pytest.mark.parametrize(
    "pattern",
    [
        "GLIDER",
        "bo$2bo$3o!",
        ".O. ..O OOO",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3\nbo$2bo$3o!",
        {"cells": list(GLIDER)},
        [[0, 1, 0], [0, 0, 1], [1, 1, 1]],
        np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], bool),
    ],
)
def test_inline_patterns(pattern):
    assert states(pattern=pattern, view="3x3").tolist() == [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def test_a_placement_advances_then_flips_then_rotates():
    moved = {(-y, -x) for x, y in naive.history(GLIDER, 2)[-1]}
    left, top = (min(axis) for axis in zip(*moved, strict=True))
    parts = [{"use": "glider", "at": [10, -3], "rotate": 90, "flip": "x", "phase": 2}, {"use": "..O"}]
    liferender.Scene(pattern=parts).save("a.rle")
    assert naive.parse_rle(Path("a.rle").read_text()) == {(x - left + 10, y - top - 3) for x, y in moved} | {
        (0, 0)
    }


def test_a_bounded_grid_centres_a_pattern_by_its_header():
    write("a.rle", "x = 4, y = 2, rule = B3/S23:T10,6\no!")
    write("b.rle", "x = 0, y = 0, rule = B3/S23:T10,6\no!")
    assert np.argwhere(states(pattern="a.rle")).tolist() == [[2, 3]]
    assert states(pattern="b.rle", view=rectangle(-5, -3, 1, 1)).tolist() == [[1]]


def test_liferender_path_comes_before_the_package(monkeypatch, tmp_path):
    write("mine/Glider.cells", "OO")
    monkeypatch.setenv("LIFERENDER_PATH", str(tmp_path / "mine"))
    assert states(pattern="glider", margin=0).tolist() == [[1, 1]]
