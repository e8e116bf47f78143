"""Pattern and rule files mean what they mean to Golly 5."""

import gzip
import zipfile
from pathlib import Path

import naive
import pytest
from helpers import error_of, files_here, pictures, rectangle, run, states, write

import liferender
from liferender import limits

GLIDER = "bo$2bo$3o!"
SETTINGS = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"
# Every cell in state 1 goes to state 2, and stays.
TABLE = SETTINGS + "var a={0,1,2}\nvar b=a\nvar c=a\nvar d=a\n1,a,b,c,d,2\n"
RED = "@COLORS\n0 255 255 255\n1 255 0 0\n"


def as_rle(path, *options):
    """The rule, the cells and the notes."""
    result = run("render", path, "-o", "out.rle", *options)
    assert result.exit_code == 0, result.stderr
    text = Path("out.rle").read_text().partition("@RULE")[0]
    return text.split("rule = ")[1].split()[0], naive.parse_rle(text), result.stderr


def has_red(path, *options):
    assert run("render", path, "-o", "out.png", *options).exit_code == 0
    return (pictures("out.png")[0] == (255, 0, 0, 255)).all(axis=2).any()


def block(x, y, width, height):
    return {(x + i, y + j) for i in range(width) for j in range(height)}


@pytest.mark.parametrize(
    "name", ["Aging", "WireWorld", "Life", "LifeHistory", "JvN29", "LifeSuper", "Rule30"]
)
def test_a_rule_after_the_cells_is_used_and_saved_with_them(name):
    write("a.rle", f"x = 2, y = 1, rule = {name}\n2A!\n\n@RULE {name}\nx = is not a header\n{TABLE}{RED}")
    assert states(pattern="a.rle", start=1, view="2x1").tolist() == [[2, 2]]
    assert states(pattern="a.rle", rule=name, start=1, view="2x1").tolist() == [[2, 2]]
    assert has_red("a.rle")
    liferender.Scene(pattern="a.rle").save("copy.rle")
    assert states(pattern="copy.rle", start=1, view="2x1").tolist() == [[2, 2]]


def test_an_embedded_rule_works_inline_with_a_board_and_from_the_scene():
    text = f"x = 1, y = 1, rule = Aging:T3,3\nA\n@RULE Aging\n{TABLE}"
    assert states(pattern=text, start=1, view="1x1").tolist() == [[2]]
    assert states(pattern=text, rule="Aging", start=1, view="1x1").tolist() == [[2]]


def test_an_embedded_rule_of_another_name_is_pointed_out():
    write("a.rle", f"x = 1, y = 1, rule = B3/S23\no!\n@RULE Aging\n{TABLE}")
    rule, _, notes = as_rle("a.rle")
    assert rule == "B3/S23" and "Aging" in notes
    write("a.rle", f"x = 1, y = 1, rule = Ageing\no!\n@RULE Aging\n{TABLE}")
    assert "called 'Aging'" in error_of("pattern: a.rle")


def test_an_error_in_an_embedded_rule_has_its_line():
    write("a.rle", f"x = 1, y = 1, rule = Aging\no!\n@RULE Aging\n{TABLE}1,0,0\n")
    assert error_of("pattern: a.rle").startswith("a.rle:13: a transition")


def test_patterns_with_different_rules_of_one_name_do_not_mix():
    write("a.rle", f"x = 1, y = 1, rule = WireWorld\no!\n@RULE WireWorld\n{TABLE}")
    assert "different rules" in error_of("pattern: [{use: a.rle}, {use: wireworld-xor}]")


@pytest.mark.parametrize(
    ("lines", "rule"),
    [
        ("#GOLLY B3/S23\n#BOARD 6x6\n#WRAP 1", "B3/S23:T6,6"),
        ("#GOLLY B3/S23\n#BOARD 6x6", "B3/S23:P6,6"),
        ("#GAME Life\n#RULE 23/36\n#BOARD 6x6", "B36/S23:P6,6"),
        ("#RULE 23/36\n#GOLLY B3/S23\n#BOARD 6x6\n#WRAP 0", "B36/S23:P6,6"),
        ("#GAME Rules table\n#RULE 1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1\n#BOARD 6x6", "B3/S23:P6,6"),
    ],
)
def test_mcell_boards(lines, rule):
    write("a.mcl", f"#MCell 4.20\n{lines}\n#L AC$2A\n")
    assert as_rle("a.mcl")[:2] == (rule, block(-1, -1, 2, 2))


@pytest.mark.parametrize(
    ("head", "rule"),
    [
        ("x = 3, y = 3, rule = B36/S23\n#r B2/S", "B36/S23"),
        ("#r B2/S\n#r B3/S\nx = 3, y = 3", "B2/S"),
        ("#rB2/S\nx = 3, y = 3", "B2/S"),
        ("#R 23/36 (HighLife)\nx = 3, y = 3", "B36/S23"),
        ("#r Day & Night\nx = 3, y = 3", "B3678/S34678"),
        ("#Remark\nx = 3, y = 3", "B3/S23"),
        ("#remark\nx = 3, y = 3", "B3/S23"),
        ("#R Found by Richard Guy\nx = 3, y = 3", "B3/S23"),
        ("#Rev 2/3\nx = 3, y = 3", "B3/S23"),
        ("x = 3, y = 3, rule = B36/S23, h = 0", "B36/S23"),
        ("x = 3, y = 3, rule = B36/S23,h=0,v=0", "B36/S23"),
        ("x = 3, y = 3, rule = R1,C2,S2,B3,NN, gen = 5", "R1,C2,S2,B3,NN"),
        ("x = 3, y = 3, rule = B36/S23 also called HighLife", "B36/S23"),
        ("x = 3, y = 3, rule = B36 / S23 # HighLife", "B36/S23"),
        ("x = 3, y = 3, rule = B2-3/S", "B23/S"),
    ],
)
def test_where_an_rle_file_states_its_rule(head, rule):
    assert as_rle(write("a.rle", f"{head}\n{GLIDER}\n"))[:2] == (rule, naive.parse_rle(GLIDER))


def test_mcell_states_stay_when_the_scenes_rule_has_them():
    write("a.mcl", "#MCell 4.20\n#RULE 23/3\n#L AC\n")
    assert states(pattern="a.mcl", rule="star-wars", view="2x1").tolist() == [[1, 3]]


def test_a_remark_in_a_life_file_is_no_rule():
    assert as_rle(write("a.lif", "#Life 1.05\n#Remark\n#P 0 0\n**\n"))[:2] == ("B3/S23", {(0, 0), (1, 0)})


def test_dblife():
    write("a.l", "! a glider, and a cell\n.O\n2.O\n3O\n\n11.O\n")
    assert as_rle("a.l")[1] == naive.parse_rle(GLIDER) | {(11, 4)}


@pytest.mark.parametrize(
    ("head", "cells", "said"),
    [
        ("#P 100 100\nx = 4, y = 2, rule = B3/S23:T8,8", block(-2, -1, 4, 2), ""),
        ("#C late\n#CXRLE Pos=9,9\nx = 4, y = 2, rule = B3/S23:T8,8", block(-2, -1, 4, 2), ""),
        ("#P -4 0\nx = 4, y = 2, rule = B3/S23:T8,8", block(-4, 0, 4, 2), ""),
        ("#P 100 100\nx = 4, y = 2, rule = B3/S23", block(100, 100, 4, 2), ""),
        ("x = 180, y = 2, rule = B3/S23:T8,8", block(-4, -4, 4, 2), ""),
        ("x = 4, y = 2, rule = B3/S23:P3,8", block(-1, -4, 3, 2), "2 of the 8 cells"),
        ("x = 4, y = 2, rule = B3/S23:T0,1", block(0, 0, 4, 1), "4 of the 8 cells"),
        ("#CXRLE Pos=2,0\nx = 4, y = 2, rule = B3/S23:T8,8", block(2, 0, 2, 2), "4 of the 8 cells"),
    ],
)
def test_a_pattern_opens_on_its_own_board(head, cells, said):
    _, found, notes = as_rle(write("a.rle", f"{head}\n4o$4o!\n"))
    assert found == cells and said in notes and ("note" in notes) == bool(said)


def test_a_board_that_the_scene_chose_never_cuts_the_pattern():
    assert "not all on the board" in error_of("pattern: gosper-glider-gun\nrule: B3/S23:T8,8")


@pytest.mark.parametrize(
    "name", ["Rule30", "MAPLE", "W31", "B9", "DryLife", "tlifeHistory", "LifeSuper", "JvN29"]
)
def test_a_rule_file_wins_over_what_only_looks_like_notation(name):
    write(f"{name}.rule", f"@RULE {name}\n{TABLE}")
    write("a.rle", f"x = 1, y = 1, rule = {name}\no!")
    assert states(pattern="a.rle", start=1, view="1x1").tolist() == [[2]]
    assert states(pattern="o!", rule=f"{name}.rule", start=1, view="1x1").tolist() == [[2]]


def test_golly_notation_wins_over_a_rule_file():
    write("B3_S23.rule", f"@RULE B3_S23\n{TABLE}")
    write("a.rle", "x = 1, y = 1, rule = B3_S23\no!")
    assert states(pattern="a.rle", start=1, view="1x1").tolist() == [[0]]


def test_a_scene_finds_a_rule_beside_itself():
    write("scenes/Aging.rule", f"@RULE Aging\n{TABLE}")
    liferender.load(write("scenes/a.yaml", "pattern: o!\nrule: Aging\nstart: 1\nview: 1x1")).save("a.csv")
    assert Path("a.csv").read_text() == "2\n"


def test_a_file_beside_the_scene_does_not_replace_a_known_name_silently():
    write("DryLife.rule", f"@RULE DryLife\n{TABLE}")
    rule, _, notes = as_rle("glider", "--rule", "DryLife")
    assert rule == "B37/S23" and "DryLife.rule is not used" in notes


def born(lines, board):
    write("T.rule", f"@RULE T\n{SETTINGS}{lines}\n")
    return states(pattern=board, rule="T.rule", start=1, view=rectangle(-1, -1, 3, 3)).tolist()


@pytest.mark.parametrize(
    "line", ["0,1,0,0,0,2 goes south", "010002 goes south", "0,1,0,0,0,2;", "0,1,0,0,0,2,1"]
)
def test_the_last_symmetry_holds_for_all_and_text_after_a_transition_is_ignored(line):
    assert born(line, "o!") == [[0, 0, 0], [0, 1, 0], [0, 2, 0]]
    assert born(f"{line}\nsymmetries:rotate4", "o!") == [[0, 2, 0], [2, 1, 2], [0, 2, 0]]


@pytest.mark.parametrize(("values", "result"), [("1,2", 2), ("2,1", 1)])
def test_bound_variables_are_tried_in_gollys_order(values, result):
    """Both turns of the transition match the middle cell, and the first to be tried wins."""
    lines = f"symmetries:rotate4\nvar a={{{values}}}\nvar b={{{values}}}\n0,a,b,a,b,a"
    write("T.rule", f"@RULE T\n{SETTINGS}{lines}\n")
    assert states(pattern=".A$B.B$.A!", rule="T.rule", start=1, view="3x3")[1, 1] == result


@pytest.mark.parametrize(
    ("rule", "file"),
    [(", rule = WireWorld", "WireWorld"), (", rule = 23/3", "B3_S23"), ("", "B3_S23"),
     (", rule = HighLife", "B36_S23"), (", rule = /2/3", "_2_3"),
     (", rule = LifeHistory", "LifeHistory"), (", rule = JvN29", "JvN29")],
)  # fmt: skip
def test_a_file_of_colours_recolours_its_rule(rule, file):
    write("a.rle", f"x = 3, y = 3{rule}\n{GLIDER}")
    before = states(pattern="a.rle", start=2, view="5x5")
    assert not has_red("a.rle")
    write(f"{file}.rule", f"@RULE {file}\n{RED}")
    assert has_red("a.rle") and has_red("glider", "--rule", f"{file}.rule")
    assert has_red("a.rle", "--rule", file)
    assert (states(pattern="a.rle", start=2, view="5x5") == before).all()


def test_colours_in_the_path_apply_to_a_scenes_rule(monkeypatch):
    write("mine/rules/B3_S23.rule", f"@RULE B3_S23\n{RED}")
    monkeypatch.setenv("LIFERENDER_PATH", "mine")
    assert has_red("glider", "--rule", "life")


def test_colours_for_no_known_rule_are_an_error():
    write("Nothing.rule", f"@RULE Nothing\n{RED}")
    assert "no transitions" in error_of("pattern: glider\nrule: Nothing.rule")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile("a.zip", "w", method) as bundle:
        for name, content in files.items():
            bundle.writestr(name, content)
    return "a.zip"


def test_a_zip_file_opens_with_its_rule_and_nothing_is_unpacked():
    pattern = "x = 1, y = 1, rule = Aging-1\r\no!"
    zipped(
        {"../in/p.rle.gz": gzip.compress(pattern.encode()), "Aging-1.rule": f"@RULE Aging-1\n{TABLE}",
         "Aging-shared.rule": f"@RULE Aging-shared\n{RED}", "__MACOSX/._p.rle": "\0",
         "run.lua": "", "readme.txt": ""}
    )  # fmt: skip
    assert states(pattern="a.zip", start=1, view="1x1").tolist() == [[2]]
    assert has_red("a.zip")
    assert files_here() == ["a.zip", "out.png", "states.csv"]


def test_one_of_several_patterns_in_a_zip_file_is_chosen_by_its_path():
    zipped({"one.rle": "o!", "more/two cells.cells": "OO"})
    assert "a.zip/one.rle" in error_of("pattern: a.zip")
    assert as_rle("a.zip/more/two cells.cells")[1] == {(0, 0), (1, 0)}
    assert "Did you mean 'one.rle'" in error_of("pattern: a.zip/onee.rle")
    assert run("render", "a.zip/one.rle", "-o", "a.png", "--deps", "a.d").exit_code == 0
    assert "a.zip" in Path("a.d").read_text().split()


def test_zip_files_that_cannot_be_used(monkeypatch):
    assert "no pattern" in error_of(f"pattern: {zipped({'run.lua': ''})}")
    assert "Unzip it" in error_of(f"pattern: {zipped({'a.rle': 'o!'}, zipfile.ZIP_BZIP2)}")
    assert error_of(f"pattern: {zipped({'a.rle': 'x = 1, y = 1' + chr(10) + '?!'})}").startswith(
        "a.zip/a.rle:2:1"
    )
    write("a.zip", Path("a.zip").read_bytes()[:-30])
    assert "damaged" in error_of("pattern: a.zip")
    monkeypatch.setattr(limits, "FILE_BYTES", 2**20)
    zipped({"a.rle": "o!", "A.rule": " " * 600_000, "B.rule": " " * 600_000})
    assert "past the limit" in error_of("pattern: a.zip")


def test_damage_anywhere_in_a_zip_file_gives_an_error_or_a_pattern():
    clean = Path(zipped({"a.rle": GLIDER})).read_bytes()
    for at in range(len(clean)):
        write("a.zip", clean[:at] + b"\xff" + clean[at + 1 :])
        try:
            assert states(pattern="a.zip", view="3x3").sum() == 5
        except liferender.InputError as error:
            assert "a.zip" in str(error)
