"""Boards as people save them: the right cells, or a message that names the real cause."""

import gzip
import io
import json
import logging
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import PROGRAM, error_of, rectangle, run, scene, states, write
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

import liferender

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def rle_of(loaded):
    return loaded.save("out.rle")[0].read_text().splitlines()[-1]


def from_file(content, **keys):
    return rle_of(liferender.Scene(pattern=write("board.txt", content), **keys))


def bitmap(pixels, kind="PNG", mode=None):
    image, file = Image.fromarray(np.asarray(pixels)), io.BytesIO()
    (image.convert(mode) if mode else image).save(file, kind)
    return file.getvalue()


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def inked(dead, alive, board=GLIDER, kind=np.uint8):
    return np.array([dead, alive], kind)[np.asarray(board)]


@pytest.mark.parametrize(
    ("content", "cells"),
    [
        ("##..\n##..\n....\n", "2o$2o!"),
        (".#.\n.#.\n.#.\n", "o$o$o!"),
        ("##\n##\n", "2o$2o!"),
        ("10\n" + "##........\n" * 2 + "..........\n" * 8, "2o$2o!"),
        ("#---\n1\n1\n", "o$o!"),
        ("3x2\n#,-,-\n-,#,#\n", "o$b2o!"),
        ("o\to\no\to\n", "2o$2o!"),
        ("1 3\n-1,1,1\n", "2o!"),
        ("2 2\n10\n01\n", "o$bo!"),
        ("# a glider\n.#.\n..#\n###\n", "bo$2bo$3o!"),
        ("Block\n##\n##\n", "2o$2o!"),
        (" #\n  #\n###\n", "bo$2bo$3o!"),
        ("#####\n# my board\n#####\n0,1\n1,1\n", "bo$2o!"),
        ("###\n.O.\n..O\nOOO\n#------\n", "bo$2bo$3o!"),
        ("-----\n0 1\n1 1\n", "bo$2o!"),
        ("O O\nO O\n", "2o$2o!"),
        ("O O\n O\n", "obo$bo!"),
        ("bob\nbbo\nooo\n", "bo$2bo$3o!"),
        ("x,y\n0,0\n1,0\n0,1\n1,1\n", "2o$2o!"),
        ("# x y\n0 0\n1 0\n", "2o!"),
        ("x,y,remark\n1e0,0,first\n2.0,0,\n", "2o!"),
        ("x,y,z\n0,1,0\n1,1,1\n", "bo$3o!"),
        ("```csv\n0,1\n1,1\n```\n", "bo$2o!"),
        ("row,col\n0,0\n0,1\n", "2o!"),
        (",x,y,alive\n0,0,0,True\n1,1,0,False\n2,2,0,True\n", "obo!"),
        ("-1 0\n0 0\n1 0\n", "3o!"),
        ("1 0\n1 1\n1 2\n", "o$o$o!"),
        ("1000;1000\n1001;1000\n", "2o!"),
        ("{(0, 0), (1, 0), (0, 1)}", "2o$o!"),
        ("-1,1,-1\n-1,-1,1\n1,1,1\n", "bo$2bo$3o!"),
        ("3 3\n0 0 0\n1 1 1\n0 0 0\n", "3o!"),
        ("3 4\n....\n***.\n....\n", "3o!"),
        ("2\n3\n010\n111\n", "bo$3o!"),
        ("3,2,\n0,1,0\n1,1,1\n", "bo$3o!"),
        ("0,1,2\n0,1,0\n1,1,1\n", "bo$3o!"),
        (",0,1\n0,1,1\n1,1,1\n", "2o$2o!"),
        ("\tx\t\n\t\tx\nx\tx\tx\n", "bo$2bo$3o!"),
        ("dead,alive\nalive,alive\n", "bo$2o!"),
        ("P1\n3 1\n1 1 1\n", "3o!"),
        ("P1\n# a comment\n3 1\n101".encode("utf-16"), "obo!"),
        ("P2 3 1 255 0 255 0", "obo!"),
        (bitmap(inked(255, 0)), "bo$2bo$3o!"),
        (bitmap(inked([0, 0, 0, 0], [255, 255, 255, 255])), "bo$2bo$3o!"),
        (bitmap(inked(60000, 1000, kind=np.uint16)), "bo$2bo$3o!"),
        ("[[0,0,0],[1,1,1],[0,0,0]]", "3o!"),
        ('{"cells": [[5, 5], [6, 5]]}', "2o!"),
        ("x,y,status\n0,0,dead\n1,0,alive\n", "o!"),
        ("x,y,is_alive\n0,0,1\n1,0,0\n2,0,1\n", "obo!"),
        ("x,y,age\n0,0,3\n1,0,3\n2,0,1\n", "3o!"),
        (",x,y\n0,0,0\n1,1,0\n", "2o!"),
        ("row_index,col_index\n0,0\n0,1\n", "2o!"),
        ("r,c\n0,0\n0,1\n", "2o!"),
        ("Y coord,X coord\n0,0\n0,1\n", "2o!"),
        (" 1 \n  1\n111\n", "bo$2bo$3o!"),
        ("11 1\n1 11\n", "2obo$ob2o!"),
        ("  1 1\n  1 1\n", "2o$2o!"),
        ("  1 1\n1   1\n", "2bobo$o3bo!"),
        ("   O\nO     O\n", "3bo$o5bo!"),
        ("-1\n1-\n-1\n", "bo$o$bo!"),
        ('"0"\n"1"\n"1"\n', "o$o!"),
        ("- - -\nO O O\n", "3o!"),
        ("1,1,1\n,,1\n1\n", "3o$2bo$o!"),
        ("   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1\n", "bo$2bo$3o!"),
        (str([list(row) for row in np.array(GLIDER)]), "bo$2bo$3o!"),
        (str([list(row) for row in np.array(GLIDER, bool)]), "bo$2bo$3o!"),
        (str([tuple(cell) for cell in np.array([[5, 5], [6, 5]])]), "2o!"),
        ('[{"x": 5, "y": 5}, {"x": 6, "y": 5}]', "2o!"),
    ],
    ids=repr,
)
def test_the_right_cells(content, cells):
    assert from_file(content) == cells


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("XOX\nXOX\nXOX\n", "'O' and 'X'"),
        ("oOo\noOo\n", "'O' and 'o'"),
        ("O,X,O\nO,O,X\nX,X,X\n", "'O' and 'X'"),
        ("X O\nO X\n", "'O' and 'X'"),
        ("LDL\nDDL\n", "'D' and 'L'"),
        ("0O0\n00O\n", "'0' and 'O'"),
        (".O.\n..0\nOOO\n", "2:3: unexpected '0'"),
        ("WW.\n.O.\n", "1:1: unexpected 'W'"),
        ("01O0\n0110\n", "1:3: 'O' is not"),
        ("about 0,1,0\n0,0,1\n", "1:1: 'about 0' is not"),
        ("0.5,0.2,1\n0,0,1\n", "1:1: '0.5' is not"),
        ("NA,NA,1\n0,0,1\n", "1:1: 'NA' is not"),
        ("0;1;0\n0,0,1\n", "1:1: '0;1;0' is not"),
        ("-1,0,1\n0,0,1\n", "1:1: '-1' is not"),
        ("#####\n# O #\n#####\n", "a comment, or a row"),
        ("3 4\n....\n***.\n", "the size above is 3 by 4"),
        ("##.\n.O.\n", "a comment, or a row"),
        ("# glider\n#\n.#.\n..#\n###\n", "a comment, or a row"),
        ("2 2\n0 1\n1 0\n", "its size, or a list of x, y"),
        ("-1,1\n1,-1\n", "-1 is dead and 1 alive, or a list"),
        ("10 10\n1 0\n1 1\n1 2\n", "or coordinates under a line with the board's size"),
        ("3 3\n0 0 0\n1 1 1\n", "the size above is 3 by 3, but this is 3 x 2"),
        ("1  1\n1  1\n", "a table of fields, or a picture"),
        ("!,1,0\n0,0,1\n", "1:1: '!' is not"),
        ("2 2\n....\n***.\n", "the size above is 2 by 2"),
        ("0,2\n0,2\n1,0\n", "state 2"),
        ("x,y\n0,0\n1,0.5\n", "3:3: '0.5' is not a coordinate"),
        ("x,y\n0,0\n#DIV/0!,1\n", "'#DIV/0!' is not a coordinate"),
        ("x,y\n0,0\n(2),1\n", "'(2)' is not a coordinate"),
        ("x;y\n0;0\n1.000;1\n", "'1.000' is not a coordinate"),
        ("round,x,y\n0,0,0\n0,1,0\n1,1,0\n1,1,1\n", "'round' may part several generations"),
        ("x,y,cell\n0,0,0\n1,0,1\n0,1,0\n", "'cell' may be the cells' states"),
        ("x,y,filled\n0,0,no\n1,0,yes\n", "'filled' may be the cells' states"),
        ("·•·\n··•\n•••\n", "'·' and '•'"),
        ("-0-\n--0\n000\n", "'-' and '0'"),
        ("_ 0 _\n_ _ 0\n0 0 0\n", "'0' and '_'"),
        (" • \n  •\n•••\n", "' ' and '•'"),
        ("-----\n O \n  O\nOOO\n-----\n", ":1: this line could be a row of dead cells, or a border"),
        ("Glider\n------\n O \n  O\nOOO\n", ":2: this line could be a row of dead cells, or a border"),
        (",✓,\n,,x\nx,x,x\n", "1:2: '✓' is not"),
        ("|.O.|\n|..O|\n|OOO|\n", "a frame or separators"),
        ("gen,x,y\n0,0,0\n1,1,0\n", "several generations"),
        ("P1\n2 1\n1 1 1\n", "2 x 1 pixels, but it has 3"),
        (bitmap(np.array([[0, 128, 255]], np.uint8)), "3 colours"),
        (bitmap(inked(0, 1)), "about as dark"),
        (bitmap(inked(255, 0))[:45], "cut short"),
        (b"P4 20000 20000 \0", "80 megapixels"),
        (npy(np.zeros((2, 2, 2))), "`recording`"),
        (npy(np.array([None])), "cannot read this .npy"),
        ("[[0, 1],\n [1, 0]", "not valid JSON"),
        ("[[0, 1], [1]]", "same length"),
        ("[[1, 0], [1, 1], [1, 2]]", "{cells:"),
        ('{"a": [[0, 1]], "b": [[1, 0]]}', "'a, b'"),
        (str(np.zeros((50, 50), int)), "only part"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_the_real_cause(content, said):
    write("board.txt", content)
    assert said in error_of("pattern: board.txt")


@pytest.mark.parametrize(("kind", "options"), [("WEBP", {"lossless": True}), ("TIFF", {})])
def test_other_bitmaps(kind, options):
    Image.fromarray(inked(255, 0)).save("board.img", kind, **options)
    assert rle_of(liferender.Scene(pattern="board.img")) == "bo$2bo$3o!"


@pytest.mark.parametrize("kind", [np.array, lambda rows: [list(row) for row in rows]])
def test_a_scene_keeps_the_board_as_it_was_given(kind):
    board = kind(GLIDER)
    given = liferender.Scene(pattern=board)
    board[0][0] = 1
    assert rle_of(given.replace(style="dark")) == "bo$2bo$3o!"


def test_a_guess_comes_with_a_note_and_depends_on_the_rule(caplog):
    caplog.set_level(logging.INFO, "liferender")
    assert from_file("1 0\n1 1\n1 2\n", rule="brians-brain") == "A$2A$AB!" and not caplog.text
    assert from_file("1 0\n1 1\n1 2\n") == "o$o$o!" and "coordinates" in caplog.text
    assert from_file("0120\n0011\n", rule="brians-brain") == "AB$.2A!"


@pytest.mark.parametrize(
    ("pattern", "cells"),
    [
        ("|\n  O O\n  O O\n", "2o$2o!"),
        ("|\n  . O .\n  O O O\n", "bo$3o!"),
        ("|\n  O O\n   O\n", "obo$bo!"),
        ("|\n  .X.\n  XXX\n", "bo$3o!"),
        ("|\n  ##.\n  .##\n", "2o$b2o!"),
        ("|\n  .O. ..O\n  OOO\n", "bo$2bo$3o!"),
        ("O O O", "o$o$o!"),
        ("[[0,0,0],[1,1,1],[0,0,0]]", "3o!"),
        ("[[0, 1], [1, 1]]", "bo$2o!"),
        ("[[false, true], [true, true]]", "bo$2o!"),
        ("[1, 0, 1]", "obo!"),
        ("[010, 111]", "bo$3o!"),
        ("\n  - .O.\n  - OOO", "bo$3o!"),
        ('[" #", "", "##"]', "bo2$2o!"),
        ("[{use: [[1, 1]]}, {use: [OO.], at: [0, 1]}]", "2o$2o!"),
    ],
)
def test_in_a_scene(pattern, cells):
    assert rle_of(scene(f"pattern: {pattern}")) == cells


@pytest.mark.parametrize(
    ("pattern", "said"),
    [("[glider, block]", "a placement"), ("\n  - .#.\n  - ###", "in quotes"), ("[[0, 1], [1, q]]", "'q'")],
)
def test_wrong_lists_in_a_scene(pattern, said):
    assert said in error_of(f"pattern: {pattern}")


def test_only_the_readers_that_are_needed_are_imported():
    program = "import sys, liferender; liferender.Scene(pattern='glider'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "liferender.formats.rle" in loaded
    assert not {"imageio", "liferender.formats.plaintext", "liferender.formats.spreadsheet"} & set(loaded)


def test_a_json_argument_is_a_scene_unless_it_holds_a_board():
    write("board.json", "[[0,0,0],[1,1,1],[0,0,0]]")
    write("scene.json", '{"pattern": "board.json", "start": 1}')
    assert run("render", "board.json", "scene.json", "-o", "{scene}.rle").exit_code == 0
    assert Path("board.rle").read_text().endswith("\n3o!\n")
    assert Path("scene.rle").read_text().endswith("\no$o$o!\n")


@pytest.mark.parametrize(
    "content", [b"0,1,0\n0,0,1\n1,1,1", bitmap(inked(255, 0)), b"pattern: glider"], ids=len
)
def test_standard_input(content):
    subprocess.run([*PROGRAM, "render", "-", "-o", "a.rle", "--deps", "a.d"], input=content, check=True)
    assert Path("a.rle").read_text().endswith("\nbo$2bo$3o!\n") and "-:" not in Path("a.d").read_text()


BOARDS = arrays(np.uint8, st.tuples(st.integers(1, 7), st.integers(3, 7)), elements=st.integers(0, 1))
SEPARATORS = [",", ", ", ";", "\t", " ", "|"]
FIELDS = [
    ("0", "1"),
    ("0.0", "1.0"),
    ("FALSE", "TRUE"),
    ('"0"', '"1"'),
    ("no", "yes"),
    ("dead", "alive"),
    ("-1", "1"),
]
LETTERS = [".O", ".o", ".*", ".X", ".#", ".@", "-#", "-X", "_*", "·█", "□■", "⬜⬛", "○●"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@st.composite
def drawn(draw, board):
    """A picture or a table, perhaps under a title and a size."""
    cell, separator = draw(
        st.tuples(st.sampled_from(FIELDS), st.sampled_from(SEPARATORS))
        | st.tuples(st.sampled_from(LETTERS), st.sampled_from(["", "", *SEPARATORS]))
        | st.tuples(st.sampled_from(["01", ".1", "0X"]), st.just(""))
    )
    height, width = board.shape
    sizes = [f"{height} {width}\n", f"{width}x{height}\n", f"{width},{height}\n"]
    title = draw(st.sampled_from(["", "", "My café, week 3\n", "# saved on Monday\n"]))
    rows = "\n".join(separator.join(cell[state] for state in row) for row in board)
    return title + draw(st.sampled_from(["", "", "", *sizes])) + rows


@st.composite
def listed(draw, board):
    points, separator = [(x, y) for y, x in np.argwhere(board).tolist()], draw(st.sampled_from(SEPARATORS))
    spellings = [
        "\n".join(f"{a}{separator}{b}" for a, b in [("x", "y"), *points]),
        "\n".join(f"{b}{separator}{a}" for a, b in [("Col", "Row"), *points]),
        str(points),
        json.dumps({"cells": points}),
        json.dumps(board.tolist()),
        json.dumps(board.astype(bool).tolist(), indent=1),
        json.dumps(["".join(".O"[state] for state in row) for row in board]),
        str(board.astype(bool).tolist()),
        "\n".join(map(str, board.tolist())),
        str(board),
        repr(board),
        f"P1\n{board.shape[1]} {board.shape[0]}\n" + "\n".join(" ".join(map(str, row)) for row in board),
    ]
    return draw(st.sampled_from(spellings))


@st.composite
def saved(draw, board):
    if draw(st.integers(0, 5)) == 0:
        board = np.pad(board, (0, 9))  # so that the dark pixels are the rarer
        pixels = inked(*draw(st.sampled_from([(255, 0), ([250, 240, 200], [0, 0, 128])])), board)
        kinds = [("PNG", None), ("PNG", "RGBA"), ("PPM", None), ("BMP", None), ("GIF", None)]
        bitmaps = [bitmap(pixels, *kind) for kind in kinds] + [bitmap(board == 0, "PPM"), bitmap(board == 0)]
        return draw(st.sampled_from([*bitmaps, npy(board), npy(board > 0), npy(board.astype(float))]))
    text = draw(drawn(board) | drawn(board) | listed(board)) + draw(st.sampled_from(["", "\n", "\n\n"]))
    text, encoding = (
        text.replace("\n", draw(st.sampled_from(["\n", "\r\n", "\r"]))),
        draw(st.sampled_from(ENCODINGS)),
    )
    # Without a mark, an encoding is told from a start in Latin letters.
    data = text.encode(encoding if all(ord(letter) < 256 for letter in text) else "utf-8")
    return gzip.compress(data) if draw(st.integers(0, 9)) == 0 else data


@settings(max_examples=250)
@given(st.data(), BOARDS)
def test_a_random_board_in_any_spelling(data, board):
    assume(board.any() and not board.all())  # Spaces in a solid row are dead cells.
    write("board.txt", data.draw(saved(board)))
    height, width = board.shape
    found = states(pattern="board.txt", view=rectangle(0, 0, width + 9, height + 9))
    assert found.tolist() == np.pad(board, (0, 9)).tolist()


@settings(max_examples=15)
@given(BOARDS)
def test_a_random_board_from_python(board):
    rows = ["".join(".#"[state] for state in row) for row in board]
    cells = {(x, y) for y, x in np.argwhere(board)}
    for pattern in (board.tolist(), rows, [list(row) for row in rows], cells, frozenset(cells)):
        assert states(pattern=pattern, view=rectangle(0, 0, *board.shape[::-1])).tolist() == board.tolist()
