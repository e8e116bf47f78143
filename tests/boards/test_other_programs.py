"""Boards and runs as other programs save them: the right cells, or an error that names the way out."""

import io
import json
import re
import zipfile

import numpy as np
import openpyxl
import pytest
from helpers import centres, error_of, film, run, scene, states, still, write
from PIL import Image, ImageDraw, ImageOps

from liferender import InputError, Scene

GLIDER = np.pad([[0, 1, 0], [0, 0, 1], [1, 1, 1]], (1, 4)).astype(np.uint8)
RUN = np.array([np.roll(GLIDER, shift, 1) for shift in range(3)])
VIRIDIS = {"colormap": "viridis", "cell_size": 6, "grid": False}


def rle_of(content, **keys):
    return Scene(pattern=write("board.txt", content), **keys).to_bytes("rle").decode().splitlines()[-2:]


def refusal(**keys):
    with pytest.raises(InputError) as caught:
        Scene(**keys)
    return str(caught.value)


def boards_of(recording, **keys):
    paths = Scene(recording=recording, **keys).save("out/{frame}.csv")
    return np.array([np.loadtxt(path, delimiter=",", ndmin=2) for path in paths])


def saved(pixels, kind="PNG", **options):
    image = pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def pgm(samples, white, kind="P2"):
    head = f"{kind}\n# made by me\n{samples.shape[1]} {samples.shape[0]}\n{white}\n".encode()
    text = " ".join(map(str, samples.ravel())).encode() + b"\n"
    return head + (text if kind == "P2" else samples.astype(">u2" if white > 255 else "u1").tobytes())


@pytest.mark.parametrize("head", ["rule = B2/S", "x = 4, y = 3, rule = B2/S", "Rule: B2/S", "# rule = B2/S"])
@pytest.mark.parametrize(
    "rows",
    [
        "0 1 1 0\n0 0 0 0\n1 0 0 1",
        "0,1,1,0\n0,0,0,0\n1,0,0,1",
        "0110\n0000\n1001",
        ".**.\n....\n*..*",
        ".OO.\n....\nO..O",
        "x,y\n1,0\n2,0\n0,2\n3,2",
    ],
)
def test_a_board_under_its_rule(head, rows, caplog):
    assert rle_of(f"{head}\n{rows}\n") == ["x = 4, y = 3, rule = B2/S", "b2o2$o2bo!"]
    assert "title" not in caplog.text


@pytest.mark.parametrize("tail", ["rule = B2/S", "\nx = 3, y = 3, rule = B2/S\n# the end"])
@pytest.mark.parametrize(
    "rows",
    [
        "0,1,0\n0,0,1\n1,1,1",
        "Glider\n.O.\n..O\nOOO",
        "[[0,1,0],[0,0,1],[1,1,1]]",
        "x,y\n1,0\n2,1\n0,2\n1,2\n2,2",
        "bo$2bo$3o",
        "bo$2bo$3o!",
    ],
)
def test_a_board_above_its_rule(rows, tail):
    assert rle_of(f"{rows}\n{tail}\n") == ["x = 3, y = 3, rule = B2/S", "bo$2bo$3o!"]


@pytest.mark.parametrize("head", ["My board\nrule = B2/S", "x = 2, y = 2\nrule = B2/S"])
def test_a_rule_under_a_title_or_a_size(head):
    assert rle_of(f"{head}\n0,1\n1,1\n") == ["x = 2, y = 2, rule = B2/S", "bo$2o!"]


@pytest.mark.parametrize("below", [".O.\n...\nOOO", "OOO"])
def test_a_rule_between_rows_is_refused(below):
    assert "a.txt:3: this line has cells both" in refusal(
        pattern=write("a.txt", f".O.\n..O\nrule = B2/S\n{below}")
    )


@pytest.mark.parametrize(
    ("content", "level"),
    [
        (pgm(GLIDER, 1000), 1),
        (pgm(GLIDER, 1000, "P5"), 1),
        (pgm(GLIDER + 500.0, 65535, "P5"), 501),
        (pgm(GLIDER * 7, 15), 7),
        (saved(GLIDER.astype(np.uint16)), 1),
        (saved(GLIDER.astype(np.uint16) * 300, "TIFF"), 300),
        (saved(GLIDER.astype(np.float32), "TIFF"), 1),
        (saved(GLIDER > 0), 1),
        (saved(GLIDER > 0), 255),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_numbers_in_a_key_are_the_files_own_samples(content, level):
    assert np.array_equal(states(pattern={"use": write("a.img", content), "key": {level: 1}}), GLIDER)


@pytest.mark.parametrize("content", [pgm(GLIDER, 1000), saved(GLIDER.astype(np.uint16))], ids=len)
def test_samples_that_all_look_black_need_a_key(content):
    assert "key: {1: 1}" in refusal(pattern=write("a.img", content))


@pytest.mark.parametrize("kind", ["PPM", "PNG", "BMP"])
def test_dark_cells_are_alive_only_if_they_are_clearly_the_rarer(kind):
    assert np.array_equal(states(pattern=write("a.img", saved(255 - 255 * GLIDER, kind))), GLIDER)
    assert "key: {white: 1}" in refusal(pattern=write("b.img", saved(255 * GLIDER, kind)))
    assert "key: {white: 1}" in refusal(recording="b.im?")
    assert np.array_equal(states(pattern={"use": "b.img", "key": {"white": 1}}), GLIDER)
    assert np.array_equal(states(pattern={"use": "b.img", "key": {"black": 1}}), 1 - GLIDER)


def test_the_first_bitmap_of_a_run_settles_what_is_alive():
    for number, board in enumerate([GLIDER, 1 - GLIDER]):
        write(f"{number}.png", saved(255 - 255 * board))
    assert np.array_equal(boards_of("*.png"), [GLIDER, 1 - GLIDER])


SOUP = (np.random.default_rng(3).random((15, 20)) < 0.3).astype(np.uint8)


def screenshot(size, resample=Image.Resampling.NEAREST, grid=None):
    image = Image.fromarray(255 - 255 * SOUP).resize(size, resample)
    for x in range(21 if grid is not None else 0):
        ImageDraw.Draw(image).line([(x * size[0] // 20, 0), (x * size[0] // 20, size[1])], grid)
        ImageDraw.Draw(image).line([(0, x * size[1] // 15), (size[0], x * size[1] // 15)], grid)
    return image


@pytest.mark.parametrize(
    "content",
    [
        saved(screenshot((247, 181))),
        saved(screenshot((200, 150))),
        saved(screenshot((67, 50))),
        saved(screenshot((247, 181), Image.Resampling.BICUBIC)),
        saved(screenshot((247, 181), grid=190)),
        saved(screenshot((247, 181), grid=0)),
        saved(screenshot((247, 181), grid=190), "JPEG"),
    ],
    ids=len,
)
def test_a_screenshot_needs_its_size(content):
    assert "`size`" in refusal(pattern=write("shot.img", content))
    assert np.array_equal(states(pattern={"use": "shot.img", "size": "20x15"}), SOUP)
    assert np.array_equal(states(pattern={"use": "shot.img", "size": "20x15", "key": {"white": 1}}), 1 - SOUP)


def test_a_screenshot_of_under_three_pixels_a_cell_needs_its_size():
    write("a.png", saved(Image.fromarray(255 - 255 * GLIDER).resize((21, 19), 0)))
    assert "`size`" in refusal(pattern="a.png")
    blocks = np.full((9, 9), 255, np.uint8)
    blocks[1:3, 1:3] = blocks[6:8, 6:8] = 0
    assert np.array_equal(states(pattern=write("b.png", saved(blocks))), blocks == 0)


def test_a_size_that_is_the_wrong_way_round():
    write("a.png", saved(np.kron(255 - 255 * GLIDER[:5], np.ones((20, 20), np.uint8))))
    assert "Did you mean 8x5?" in refusal(pattern={"use": "a.png", "size": "5x8"})
    write("b.png", saved(np.kron(255 - 255 * GLIDER[:5], np.ones((64, 25), np.uint8))))  # Its cells are tall.
    assert np.array_equal(states(pattern={"use": "b.png", "size": "8x5"}), GLIDER[:5])


@pytest.mark.parametrize("size", [{"width": 8, "height": 15}, {"rows": 15, "cols": 8}, {"size": 8}])
def test_flat_cells_in_json_are_cut_to_the_stated_width(size):
    board = np.tile(GLIDER[:5], (3, 1))
    cells = board.ravel().tolist()
    assert np.array_equal(states(pattern=write("a.json", json.dumps({**size, "grid": cells}))), board)
    short = json.dumps({**size, "cells": cells[1:]}, indent=1)
    assert "do not fill" in refusal(pattern=write("b.json", short))


def test_a_matrix_as_r_prints_it():
    printed = "     [,1] [,2] [,3]\n[1,]    0    1    0\n[2,]    1    1    0\n"
    assert rle_of(printed)[1] == "bo$2o!"
    assert "write.csv" in refusal(pattern=write("a.txt", printed + "     [,4]\n[1,]    1\n[2,]    0\n"))


def test_a_screenshot_in_colours():
    colors = np.array([[30, 30, 40], [220, 40, 40], [40, 90, 250]], np.uint8)
    board = np.random.default_rng(1).integers(0, 3, (6, 9))
    write("a.jpg", saved(Image.fromarray(colors[board]).resize((200, 130), 0), "JPEG", quality=90))
    pattern = {"use": "a.jpg", "size": "9x6", "key": {"#dc2828": 1, "#285afa": 2}}
    assert np.array_equal(states(pattern=pattern, rule="brians-brain"), board)


@pytest.mark.parametrize("mode", ["L", "RGB"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_is_upright(mode, orientation):
    picture = Image.new(mode, (64, 64), "white")
    picture.paste("black", (0, 0, 32, 16))
    (exif := Image.Exif())[0x112] = orientation
    picture.save("a.jpg", exif=exif, quality=100)
    upright = np.asarray(ImageOps.exif_transpose(Image.open("a.jpg")).convert("L"))[8::16, 8::16] < 128
    assert np.array_equal(states(pattern={"use": "a.jpg", "size": "4x4", "dither": True}), upright)


def test_white_on_a_clear_ground_is_dithered_as_alive():
    picture = Image.new("RGBA", (8, 8))
    picture.paste("white", (0, 0, 4, 8))
    picture.save("a.png")
    assert states(pattern={"use": "a.png", "size": "2x2", "dither": True}).tolist() == [[1, 0], [1, 0]]


@pytest.mark.parametrize("dither", [False, True])
def test_one_number_is_a_width_and_the_picture_keeps_its_shape(dither):
    write("a.png", saved(np.kron(255 - 255 * GLIDER[:6], np.ones((10, 10), np.uint8))))
    assert np.array_equal(states(pattern={"use": "a.png", "size": 8, "dither": dither}), GLIDER[:6])
    write("row.png", saved(np.array([[0] * 10 + [255] * 30], np.uint8)))
    assert states(pattern={"use": "row.png", "size": 4, "dither": dither}).tolist() == [[1, 0, 0, 0]]


def test_a_photograph_becomes_a_soup_that_is_as_dark():
    write("ramp.png", saved(np.tile(np.arange(256, dtype=np.uint8), (128, 1))))
    found = states(pattern={"use": "ramp.png", "size": "64x32", "dither": True})
    assert found.shape == (32, 64)
    assert np.allclose(found.reshape(32, 4, 16).mean(axis=(0, 2)), [7 / 8, 5 / 8, 3 / 8, 1 / 8], atol=0.03)


@pytest.mark.parametrize(
    ("pattern", "said"),
    [
        ({"use": "glider", "size": "3x3"}, "for a bitmap"),
        ({"use": "[[0, 1]]", "dither": True}, "for a bitmap"),
        ({"use": "a.png", "size": "9x8"}, "only 8 x 8 pixels"),
        ({"use": "a.png", "dither": True, "key": {"red": 1}}, "black or white"),
    ],
)
def test_a_size_that_cannot_be_used(pattern, said):
    write("a.png", saved(255 - 255 * GLIDER))
    assert said in refusal(pattern=pattern)


@pytest.mark.parametrize("separator", ",;\t ")
def test_the_header_of_pairs_from_pandas_is_not_a_cell(separator):
    said = refusal(pattern=write("a.csv", "0,1\n5,7\n6,7\n7,7\n".replace(",", separator)))
    assert "add a first line `x,y`" in said and "replace that row" in said


@pytest.mark.parametrize(
    "content",
    [
        '{"name": "Ship", "period": 4, "grid": [[0, 1, 0], [0, 0, 1], [1, 1, 1]]}',
        '{"size": [3, 3], "rows": [".O.", "..O", "OOO"]}',
        '{"name": "Ship", "cells": [[1.0, 0.0], [2, 1], [0, 2], [1.0, 2.0], [2, 2]]}',
        "[(1.0, 0.0), (2.0, 1.0), (0.0, 2.0), (1.0, 2.0), (2.0, 2.0)]",
        "x,y\n[1.0, 0.0]\n[2.0, 1.0]\n[0.0, 2.0]\n[1.0, 2.0]\n[2.0, 2.0]",
        "```json\n[[0, 1, 0], [0, 0, 1], [1, 1, 1]]\n```\n",
        'Here is your glider:\n\n```json\n{"grid": [[0,1,0],[0,0,1],[1,1,1]]}\n```\nIt moves by 1 cell.',
        '"Var1","Var2","value"\n1,2,1\n2,3,1\n3,1,1\n3,2,1\n3,3,1\n1,1,0',
        '"","Var1","Var2","value"\n"1",1,2,1\n"2",2,3,1\n"3",3,1,1\n"4",3,2,1\n"5",3,3,1',
        ",0,1\n0,5,4\n1,6,5\n2,4,6\n3,5,6\n4,6,6",
        "#C a glider\n#C by me\n[M2] (golly 4.2)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1",
        "#C a glider\n#Life 1.05\n.*\n..*\n***",
        "(* a glider,\n   in {3} rows *)\n{{0,1,0},{0,0,1},{1,1,1}}",
        "// a glider\nint b[3][3] = {\n{0,1,0}, /* top */\n{0,0,1}, // middle\n{1,1,1}};",
        "% a glider\nA = [0 1 0; 0 0 1; 1 1 1];",
    ],
)
def test_gliders_from_elsewhere(content):
    assert rle_of(content)[1] == "bo$2bo$3o!"


def test_json_names_its_rule_and_is_a_board_on_the_command_line():
    write("a.json", json.dumps({"name": "Ship", "rule": "B36/S23", "grid": GLIDER.tolist()}))
    write("b.json", f"```json\n{GLIDER.tolist()}\n```\n")
    assert "B36/S23" in run("info", "a.json").output and "spaceship" in run("info", "b.json").output


@pytest.mark.parametrize("content", ["", "\n", "[]", "[[]]"])
def test_empty_json_is_no_board(content):
    write("a.json", content)
    assert run("render", "a.json", "--set", "view=5x5", "-o", "a.png").exit_code
    assert refusal(pattern="a.json") and refusal(recording="a.json")


def test_columns_of_other_names_are_to_be_named():
    assert "name the columns" in refusal(pattern=write("a.csv", "from,to,weight\n3,1,1\n4,5,1\n7,2,1"))


def workbook(*boards):
    book = openpyxl.Workbook()
    for board in boards:
        sheet = book.create_sheet()
        for row in board:
            sheet.append(row)
    book.save("a.xlsx")
    return "a.xlsx"


def test_a_workbook():
    assert np.array_equal(states(pattern=workbook(GLIDER.tolist())), GLIDER)
    assert np.array_equal(states(pattern=workbook([["My glider"], *(GLIDER > 0).tolist()])), GLIDER)
    assert states(pattern=workbook([[None, "x"], [], ["x"]])).tolist() == [[0, 1], [0, 0], [1, 0]]
    assert np.array_equal(boards_of(workbook(*RUN.tolist())), RUN)
    assert "`recording: a.xlsx`" in refusal(pattern="a.xlsx")
    assert "all empty" in refusal(pattern=workbook())
    assert "cannot read" in refusal(pattern=write("b.xlsx", write("a.npz", b"PK\3\4").read_bytes()))


def test_a_formula_counts_by_its_saved_value():
    assert "the formula in B1 has not" in refusal(pattern=workbook([[1, "=A1", 1]]))
    for saved_cell, state in [("><f>A1</f><v>1</v>", 1), (' t="str"><f>""</f><v></v>', 0)]:
        with zipfile.ZipFile("a.xlsx") as old, zipfile.ZipFile("b.xlsx", "w") as new:
            for name in old.namelist():
                new.writestr(name, re.sub(r"><f>.*?(?=</c>)", saved_cell, old.read(name).decode()))
        assert states(pattern="b.xlsx").tolist() == [[1, state, 1]]


def test_an_npz_of_one_array():
    np.savez("one.npz", GLIDER)
    np.savez_compressed("run.npz", boards=RUN)
    np.savez("two.npz", a=GLIDER, b=GLIDER)
    assert np.array_equal(states(pattern="one.npz"), GLIDER) and np.array_equal(boards_of("run.npz"), RUN)
    assert "2 arrays" in refusal(pattern="two.npz")


def animation(kind):
    first, *others = (Image.fromarray(255 - 255 * board) for board in RUN)
    return saved(first, kind, save_all=True, append_images=others, lossless=True)


@pytest.mark.parametrize(
    "content",
    [
        *map(animation, ["GIF", "TIFF", "PNG", "WEBP"]),
        *(b"".join(pgm(1 - board, 1, kind) for board in RUN) for kind in ("P2", "P5")),
    ],
    ids=lambda value: repr(value[:4]),
)
def test_several_images_in_a_file_are_a_recording(content):
    assert "`recording: a.img`" in refusal(pattern=write("a.img", content))
    assert np.array_equal(boards_of("a.img"), RUN)


def test_a_recording_of_screenshots():
    Scene(pattern=GLIDER, generations=2, style={"cell_size": 9}).save("a.gif")
    assert np.array_equal(boards_of({"use": "a.gif", "size": "8x8"})[0], GLIDER)


def test_rows_with_blank_lines_that_are_no_run():
    assert rle_of("OO\nOO\n\nOO\nOO\n")[1] == "2o$2o2$2o$2o!"
    assert rle_of("!Name: Two\n.O\nO.\n\n.O\nO.\n")[1] == "bo$o2$bo$o!"
    assert scene("pattern: |\n  OO.\n  OO.\n\n  .O.\n").to_bytes("rle").endswith(b"2o$2o2$bo!\n")
    assert "`recording: |`" in error_of("pattern: |\n  OO.\n  .O.\n\n  .O.\n  .O.\n")


@pytest.mark.parametrize(
    "names",
    [
        ["0.125", "0.25", "0.5", "1", "1.5", "10"],
        ["-0.5", "-0.25", "0", "1e-05", "0.1"],
        ["1.2", "1.9", "1.10", "2.1"],
    ],
    ids=str,
)
def test_files_play_in_the_order_of_their_numbers(names):
    for state, name in enumerate(names):
        write(f"t_{name}.csv", f"{state},0")
    assert boards_of("t_*.csv")[:, 0, 0].tolist() == list(range(len(names)))


def test_the_order_of_an_arrays_axes():
    from_r = RUN.transpose(1, 2, 0)
    np.save("run.npy", from_r)
    np.savez("run.npz", from_r)
    write("run.json", json.dumps(from_r.tolist()))
    for use in ("run.npy", "run.npz", "run.json", from_r):
        said = refusal(recording=use)
        assert "8 boards of 3 x 8" in said and "3 of 8 x 8" in said and "`axes: yxt`" in said
        assert np.array_equal(boards_of({"use": use, "axes": "yxt"}), RUN)
        assert np.array_equal(boards_of({"use": use, "axes": "tyx"}), from_r)
    written = scene(f"recording: {{use: {RUN.transpose(2, 1, 0).tolist()}, axes: xyt}}")
    assert written.to_bytes("gif") == Scene(recording=RUN).to_bytes("gif")
    assert np.array_equal(boards_of({"use": GLIDER.T, "axes": "xt"})[:8, 0], GLIDER)
    assert "one array" in refusal(recording={"use": "O.\n\n.O", "axes": "yxt"})
    assert "has the shape (8, 8)" in refusal(recording={"use": GLIDER, "axes": "yxt"})


def test_info_tells_of_cells_off_the_board():
    write("a.rle", "x = 10, y = 1, rule = B3/S23:P4,4\n10o!")
    assert json.loads(run("info", "a.rle", "--json").stdout)["left_out"] == 6
    assert "6 cells" in run("info", "a.rle").stdout


def test_a_row_of_digits():
    row = "00010011011111"
    assert states(pattern=row, rule="W110", generations=0).tolist() == [list(map(int, row))]
    assert states(pattern=row, rule="W110", board={"edges": "wrap"}, start=7).tolist() == [
        list(map(int, row))
    ]


def test_a_row_is_shown_at_least_as_wide_as_it_was_typed():
    keys = {"pattern": "....O....", "rule": "W90", "style": {"cell_size": 4, "grid": False}}
    assert still(**keys, generations=1).shape[:2] == (2 * 4, 9 * 4)
    assert still(**keys, generations=10).shape[:2] == (11 * 4, 21 * 4)


@pytest.mark.parametrize("head", ["", "0,1,2\n", "Heat\n"])
@pytest.mark.parametrize("key", ["pattern", "recording"])
def test_one_table_of_fractions_is_a_picture(key, head):
    numbers = [[0.0, 0.25, 0.5], [1.0, -0.5, 0.125]]
    write("a.csv", head + "\n".join(",".join(map(str, row)) for row in numbers))
    keys = {key: "a.csv", "style": VIRIDIS}
    assert np.array_equal(film(**keys), film(recording=[numbers], style=VIRIDIS))
    assert len(np.unique(centres(still(**keys), 6).reshape(-1, 4), axis=0)) == 6
    assert Scene(**keys).save("a.gif") and "`colormap`" in refusal(pattern="a.csv")


@pytest.mark.parametrize("header", ["x,y", "# none left\nrow;col;state"])
def test_a_header_with_no_cells(header):
    assert "no cells are listed" in refusal(pattern=write("a.csv", f"{header}\n"))


def test_column_numbers_that_are_states_of_the_rule_stay_cells(caplog):
    """Any table that liferender writes must be read back as it is."""
    rows = [[0, 1, 2], [0, 1, 0], [1, 1, 1]]
    path = Scene(pattern=rows, rule="wireworld").save("a.csv")[0]
    assert states(pattern=path, rule="wireworld").tolist() == rows
    assert "if it numbers the columns, delete it" in caplog.text


FROM_PANDAS = [[0, 3, 0, 2, 0, 0], [1, 1, 0, 0, 3, 0]]
MANY_STATES = ["23/3/20", "23/3/256", {"next": "self"}]


def csv_of(*rows):
    return write("a.csv", "".join(",".join(map(str, row)) + "\n" for row in rows))


def test_column_numbers_past_the_rules_states_are_a_header():
    assert states(pattern=csv_of(range(6), *FROM_PANDAS), rule="wireworld").tolist() == FROM_PANDAS


@pytest.mark.parametrize("rule", MANY_STATES)
def test_a_header_that_could_be_cells_gets_both_readings(rule):
    said = refusal(pattern=csv_of(range(6), *FROM_PANDAS), rule=rule)
    assert "a.csv:1" in said and "header=False" in said and "0.0" in said
    as_cells = csv_of(["0.0", *range(1, 6)], *FROM_PANDAS)
    assert states(pattern=as_cells, rule=rule).tolist() == [list(range(6)), *FROM_PANDAS]
    indexed = csv_of(["", *range(6)], *([number, *row] for number, row in enumerate(FROM_PANDAS)))
    assert states(pattern=indexed, rule=rule).tolist() == FROM_PANDAS


@pytest.mark.parametrize("rule", MANY_STATES)
@pytest.mark.parametrize("below", [range(6), range(6, 12), [1, 2, 3, 4, 5, 0]])
def test_a_table_that_goes_on_counting_is_cells(rule, below):
    assert states(pattern=csv_of(range(6), below), rule=rule).tolist() == [list(range(6)), list(below)]


def test_rows_of_cells_may_name_their_states():
    rows = "[[tree, fire], [empty, 1]]"
    assert scene(f"rule: forest-fire\npattern: {rows}").to_bytes("csv") == b"1,2\n0,1\n"
    assert states(rule="forest-fire", pattern=[["tree", "fire"], ["empty", 1]]).tolist() == [[1, 2], [0, 1]]
    own = {"states": ["S", "alive", "dead"], "next": "self"}
    assert states(rule=own, pattern={"use": [["dead", "S", "alive"]], "at": [0, 0]}).max() == 2
    assert "no state 'fier'" in error_of("rule: forest-fire\npattern: [[tree, fier]]")
    assert "'fire' is not a cell's state" in error_of("pattern: [[tree, fire]]")


def test_a_whole_number_is_never_rounded():
    rule, odd = {"next": "self"}, 2**53 + 1
    for pattern in ([[odd, 1]], np.array([[-odd, 1]]), write("a.csv", f"{odd},1\n0,1\n"), f"[[{odd}, 1]]"):
        assert "would round" in refusal(rule=rule, pattern=pattern)
    assert "would round" in error_of(f"rule: {rule}\npattern: [[{odd}, 1]]")
    assert Scene(rule=rule, pattern=[[10**18, odd - 2]]).to_bytes("csv") == f"{10**18},{odd - 2}\n".encode()
