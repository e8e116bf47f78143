"""What programming courses write: boards with a `key`, and runs as one file or as numbered files."""

import io
import logging
from pathlib import Path

import numpy as np
import pytest
from helpers import error_of, film, rectangle, scene, states, write
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

from liferender import InputError, Scene, simulate

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
RING = [[1, 0, 1, 0, 1], [1, 0, 0, 0, 1], [1, 0, 1, 0, 1]]
PHASES = ["...\nOOO\n...", ".O.\n.O.\n.O.", "...\nOOO\n..."]


@pytest.fixture
def notes(caplog):
    caplog.set_level(logging.INFO, "liferender")
    return caplog


def board_of(content, key=None, **keys):
    path = write("board.txt", content)
    return states(pattern={"use": path, "key": key} if key else path, margin=0, **keys).tolist()


def bitmap(pixels, kind="PPM"):
    file = io.BytesIO()
    Image.fromarray(np.asarray(pixels, np.uint8)).save(file, kind)
    return file.getvalue()


def run_of(recording, **keys):
    """Each generation that is shown, with its board."""
    for old in Path().glob("out-*.csv"):
        old.unlink()
    paths = Scene(recording=recording, **keys).save("out-{generation}.csv")
    paths = list(Path().glob("out-*.csv")) or paths
    return {int(path.stem[4:]): np.loadtxt(path, int, delimiter=",", ndmin=2).tolist() for path in paths}


@pytest.mark.parametrize("symbol", "1O*#x")
def test_a_hole_among_spaced_cells_stays_where_it_is(symbol, notes):
    assert board_of("1 1 1\n1   1\n1 1 1\n".replace("1", symbol)) == RING
    assert "each space is a dead cell" in notes.text


def test_readings_that_disagree_name_the_key_that_chooses():
    write("board.txt", "1   1\n1   1\n")
    said = error_of("pattern: board.txt")
    assert "a table" in said and "a picture" in said and "`key" in said
    assert board_of("1   1\n1   1\n", {1: 1}) == [[1, 1]] * 2
    assert board_of("1   1\n1   1\n", {1: 1, " ": 0}) == [[1, 0, 0, 0, 1]] * 2


@pytest.mark.parametrize("content", ["1 2 1\n1   1\n1 2 1\n", "yes yes\n    yes\n"])
def test_a_hole_in_a_table_of_spaces_is_never_moved(content):
    write("board.txt", content)
    assert ":2: this row has" in error_of("{pattern: board.txt, rule: brians-brain}")


@pytest.mark.parametrize(
    ("content", "key"),
    [
        ("DLD\nDDL\nLLL\n", {"L": 1}),
        ("OXO\nOOX\nXXX\n", {"X": 1}),
        ("oOo\nooO\nOOO\n", {"O": 1}),
        ("#.#\n##.\n...\n", {".": 1}),
        ("101\n110\n000\n", {0: 1}),
        (" @\n  @\n@@@\n", {"@": 1}),
        ("-$-\n--$\n$$$\n", {"$": 1}),
        ("My glider\n3 3\nDLD\nDDL\nLLL\n", {"L": 1}),
        ("! a glider\n# by me\n.#.\n..#\n###\n", {"#": 1}),
        ("D L D\nD D L\nL L L\n", {"L": 1}),
        ("0,255,0\n0,0,255\n255,255,255\n", {255: 1}),
        ("a;b;c\n7;9,0;7\n7;7;9,0\n9;9;9\n", {9: 1}),
        ("3 3\n0 255 0\n0 0 255\n255 255 255\n", {255: 1}),
        ("sea,land,sea\nsea,sea,land\nland,land,land\n", {"land": 1}),
        ("[[0, 9, 0], [0, 0, 9], [9, 9, 9]]", {9: 1}),
        ("x,y,state\n1,0,L\n2,1,L\n0,2,L\n1,2,L\n2,2,L\n0,0,D\n", {"L": 1}),
        (bitmap(np.multiply(GLIDER, 255)), {"white": 1}),
        (bitmap(np.multiply(GLIDER, 255)), {255: 1}),
        (bitmap(GLIDER, "PNG"), {1: 1}),
        ("P2 3 3 1 0 1 0 0 0 1 1 1 1", {1: 1}),
        ("P1 3 3 1 0 1 1 1 0 0 0 0", {0: 1}),
        (bitmap(np.array([[9, 9, 9], [255, 0, 0]])[GLIDER], "PNG"), {"#ff0000": 1, "blue": 1}),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_key_says_what_is_alive(content, key):
    assert board_of(content, key) == GLIDER


@pytest.mark.parametrize(
    "use", ['"tH.. ...."', "[tH.., ....]", '"tH..\\n...."', "[[t, H, ., .], [., ., ., .]]"]
)
def test_a_key_in_a_scene(use):
    loaded = scene(f"rule: wireworld\nmargin: 0\npattern: {{use: {use}, key: {{H: 1, t: 2, .: 3}}}}")
    assert loaded.to_bytes("csv").split() == [b"2,1,3,3", b"3,3,3,3"]


def test_a_key_alone_keeps_the_board_and_with_a_place_moves_it():
    write("board.csv", "0,0,0\n0,9,0\n")
    assert states(pattern={"use": "board.csv", "key": {9: 1}}).tolist() == [[0, 0, 0], [0, 1, 0]]
    assert states(pattern={"use": "board.csv", "key": {9: 1}, "at": [2, 0]}, view="3x1").tolist() == [
        [0, 0, 1]
    ]


def test_a_key_that_can_have_no_effect_says_so(notes):
    assert "takes no `key`" in error_of("pattern: {use: glider, key: {o: 1}}")
    assert scene("{pattern: {use: tH.., key: {h: 1}}, view: 3x3}") and "gives no cell a state" in notes.text


@pytest.mark.parametrize(
    "pattern",
    ["tH.....", '"tH.....\\n.     .\\n....."', '"tH.....\\n..."', '"tH#####\\n#####"', "[tH.., ....]"],
)
def test_a_picture_in_other_letters_names_the_key(pattern, notes):
    assert "key: {H: 1" in error_of(f"rule: wireworld\npattern: {pattern}") and not notes.text


def test_255_is_alive_under_two_states(notes):
    grey = np.multiply(GLIDER, 255)
    assert states(pattern=grey).tolist() == GLIDER and "255 is taken as alive" in notes.text
    assert simulate(grey, 0)[0].tolist() == GLIDER
    assert board_of("3 3\n0 255 0\n0 0 255\n255 255 255") == board_of(str(grey)) == GLIDER
    assert board_of("0,255\n255,0") == [[0, 1], [1, 0]]
    assert states(pattern=grey, rule="/2/256").tolist() == grey.tolist()
    assert "state 255" in error_of("pattern: [[1, 0, 255]]")


@pytest.mark.parametrize("cells", [".O", "01"])
def test_several_boards_as_a_pattern_name_recording(cells):
    boards = [phase.translate(str.maketrans(".O", cells)) for phase in PHASES]
    write("run.txt", "\n".join(f"Generation {n}\n{board}\n" for n, board in enumerate(boards)))
    assert "recording: run.txt" in error_of("pattern: run.txt")
    for between in ("\n\n", "\n# step 1\n"):
        write("run.txt", between.join(boards))
        assert "recording: run.txt" in error_of("pattern: run.txt")
    write("run.txt", "\n\n".join(boards))
    assert "`key`" in error_of("pattern: run.txt")
    assert np.sum(board_of("\n\n".join(boards), {cells[1]: 1})) == 9


def test_a_wildcard_over_spaced_numbers_names_generation(notes):
    for number in (0, 3, 6):
        write(f"snapshot_{number:05}.csv", "1,0\n")
    assert sorted(run_of("snapshot_*.csv")) == [0, 1, 2] and '"snapshot_{generation}.csv"' in notes.text


@pytest.mark.parametrize(
    "text",
    [
        "{{0,1,0},{0,0,1},{1,1,1}}",
        "{\n  {0, 1, 0},\n  {0, 0, 1},\n  {1, 1, 1},\n};",
        "int board[3][3] = {{0,1,0},{0,0,1},{1,1,1}};",
        "{{false,true,false},{false,false,true},{true,true,true}}",
        "[0 1 0; 0 0 1; 1 1 1]",
        "A = [0,1,0;\n0,0,1;\n1,1,1];",
        "[code]x = 3, y = 3, rule = B3/S23\nbo$2bo$3o![/code]",
        "[CODE]\nx = 3, y = 3\nbo$2bo$3o!\n[/CODE]",
        "[code]x = 3, y = 3 bo$2bo$3o![/code]",
    ],
)
def test_boards_copied_from_programs_and_forums(text):
    assert board_of(text) == GLIDER
    assert (text[0] in "iA" and "\n" not in text) or states(pattern=text, margin=0).tolist() == GLIDER


def test_matlab_rows_need_no_quotes():
    assert scene("pattern: [1 1 0; 0 1 1]").to_bytes("csv").split() == [b"1,1,0", b"0,1,1"]


@pytest.mark.parametrize("start", ["", "https://catagolue.example/object/"])
def test_an_apgcode_with_its_rule(start):
    assert Scene(pattern=f"{start}xq4_6frc/b36s23").to_bytes("rle") == Scene(
        pattern="xq4_6frc", rule="B36/S23"
    ).to_bytes("rle")


@pytest.mark.parametrize(
    ("script", "adds"),
    [("[[ PASTE 2o$2o! 8 0 ]]", True), ("[[ ZOOM 4\n#C PASTE o! 1 1 ]]", True), ('[[ "PASTE it" ]]', False)],
)
def test_a_script_that_adds_cells_gets_a_note(script, adds, notes):
    for text in (f"#C {script}\nx = 3, y = 3\nbo$2bo$3o!", f"x = 3, y = 3\nbo$2bo$3o!\n#C {script}"):
        notes.clear()
        assert board_of(text) == GLIDER and ("is not run" in notes.text) == adds


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.lua", "local g = golly()\ng.new('x')\n", "a Lua script"),
        ("a.py", "import golly as g\n", "a Python script"),
        ("a.rle3", "3D version=1 size=30 pos=1,1,1\nx=2 y=1 z=1 rule=3D4,7/5,8\n2o!\n", "a 3-D pattern"),
    ],
)
def test_other_files_of_golly_are_named(name, content, said):
    assert said in error_of(f"pattern: {write(name, content)}")


@pytest.fixture
def gaps():
    boards = simulate(np.pad(GLIDER, (0, 5)), 12)
    for generation in (2, 5, 8, 12):
        np.savetxt(f"snap_{generation}.csv", boards[generation], "%d", ",")
    return "snap_{generation}.csv"


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ({}, [2, 5, 8, 12]),
        ({"start": 4}, [5, 8, 12]),
        ({"generations": 6}, [2, 5, 8]),
        ({"generations": "auto"}, [2, 5, 8, 12]),
        ({"step": 6}, [2, 8, 12]),
        ({"generations": [5, 12]}, [5, 12]),
    ],
    ids=str,
)
def test_captions_and_arrows_use_the_files_numbers(gaps, keys, shown):
    common = {"layout": "strip", "caption": "{generation}"}
    simulated = film(pattern=np.pad(GLIDER, (0, 5)), generations=shown, **common)
    assert np.array_equal(film(recording=gaps, **common, **keys), simulated)


def test_a_plot_uses_the_files_numbers():
    write("run.txt", "t = 100\nO..\n\nt = 300\nOO.\n\nt = 500\nOOO\n")
    write("steps.txt", "".join(f"t = {n}\n{'O' * (n // 200 + 1):.<3}\n" for n in range(100, 501)))
    plots = [Scene(recording=name, panels=[{"plot": "population"}]) for name in ("run.txt", "steps.txt")]
    assert all("100" in each.alt and "500" in each.alt for each in plots)
    assert plots[0].to_bytes("svg") != plots[1].to_bytes("svg")  # one is a straight line, and one has steps


def test_keyframes_show_only_the_generations_that_there_are(gaps):
    keyframes = [{"time": 0, "generation": 2}, {"time": 2, "generation": 12}]
    pictures = film(recording=gaps, keyframes=keyframes, fps=8, width=120, height=140, caption="{generation}")
    assert len({picture[-25:].tobytes() for picture in pictures}) == 4
    assert "has no generation 6" in error_of(f'{{recording: "{gaps}", generations: [6]}}')


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("---\n###\n\n###\n---\n", [[[0] * 3, [1] * 3], [[1] * 3, [0] * 3]]),
        ("O.\n..\n-----\n\n.O\n..\n-----\n", [[[1, 0], [0, 0]], [[0, 1], [0, 0]]]),
        ("sep=;\nstep 0;\n1;0\n;\nstep 1;\n0;1\n", [[[1, 0]], [[0, 1]]]),
        ("2 3\n100\n000\n\n010\n000\n\n001\n000\n", [[row, [0] * 3] for row in np.eye(3).tolist()]),
    ],
)
def test_other_lines_between_boards(text, boards):
    assert run_of(write("run.txt", text)) == dict(enumerate(boards))


@pytest.mark.parametrize(
    ("files", "recording", "said"),
    [
        ({"a1.csv": "1", "a01.csv": "1"}, "a{generation}.csv", "both generation 1"),
        ({"ab.csv": "1"}, "a{generation}.csv", "no file matches"),
        ({"a.txt": PHASES[0]}, "a.txt", "use `pattern`"),
        ({"a.txt": "t=0\nOO\nt=5\nOOO\n"}, "a.txt", "a.txt:4: generation 5 has 1 row of 3 cells"),
        ({"a.txt": "..\nOO\n\n..\nOQ\n"}, "a.txt", "a.txt:5:2: unexpected 'Q'"),
    ],
)
def test_a_wrong_run_is_pointed_at(files, recording, said):
    for name, content in files.items():
        write(name, content)
    with pytest.raises(InputError) as caught:
        Scene(recording=recording)
    assert said in str(caught.value)


def test_a_key_for_arrays():
    boards = np.multiply([GLIDER, GLIDER], 300)
    np.save("run.npy", boards)
    for use in ("run.npy", (boards // 2).tolist(), iter(boards // 2)):
        assert run_of({"use": use, "key": {300: 1, 150: 1}}) == {0: GLIDER, 1: GLIDER}


def rows_in(cells, separator):
    return lambda board: "\n".join(separator.join(cells[state] for state in row) for row in board)


def netpbm(board):
    return f"P1\n{board.shape[1]} {board.shape[0]}\n{rows_in('01', ' ')(board)}"


def rle(board):
    return f"x = {board.shape[1]}, y = {board.shape[0]}\n{rows_in('bo', '')(board).replace(chr(10), '$')}!"


PICTURES = [".O", ".o", ".*", ".X", ".#", ".@", "-#", "-X", "_*", "·█", "□■", "⬜⬛", "○●", "01"]
FIELDS = ["01", ("0.0", "1.0"), ("FALSE", "TRUE"), ('"0"', '"1"'), ("dead", "alive"), ".O", "-#"]
SPELLINGS = [
    *((rows_in(cells, separator), None) for cells in PICTURES for separator in ("", " ")),
    *((rows_in(cells, ""), None) for cells in (" #", " *", " 1", " █")),
    *((rows_in(cells, separator), None) for cells in FIELDS for separator in (",", ", ", ";", "\t", "|")),
    *((rows_in(("-1", "1"), separator), None) for separator in ", "),
    *(
        (rows_in(cells, separator), {cells[1]: 1})
        for cells in ("DL", "XO", "#.")
        for separator in ("", " ", ",")
    ),
    *(
        (rows_in(cells, separator), {cells[1]: 1})
        for cells in (("0", "255"), ("sea", "land"))
        for separator in ", "
    ),
    *((spell, None) for spell in (str, repr, lambda board: str(board.tolist()), netpbm, rle)),
    (lambda board: str(board.tolist()).replace("[", "{").replace("]", "}"), None),
    (lambda board: "[" + rows_in("01", " ")(board).replace("\n", "; ") + "]", None),
]
HEADINGS = ["Generation {}", "# step {}", "t = {}", "--- Gen {} ---", "Step {}:", "! generation {}", "[t={}]"]
RUNS = arrays(
    np.uint8, st.tuples(st.integers(2, 4), st.integers(2, 5), st.integers(3, 6)), elements=st.integers(0, 1)
)


@pytest.mark.parametrize("spelling", range(len(SPELLINGS)))
def test_a_random_run_in_any_spelling(spelling):
    random = np.random.default_rng(spelling)
    boards = (random.random(random.integers([3, 2, 3], 7)) < 0.5).astype(np.uint8)
    boards[:, -1, 0] = 0  # Spaces in a solid board may be dead cells.
    boards[random.integers(2 * len(boards)) :][:1] = 0
    spell, key = SPELLINGS[spelling]
    count, height, width = boards.shape
    numbers = np.cumsum(random.integers(1, 500, count)).tolist()
    heading = str(random.choice(["", "", *HEADINGS]))
    gap = str(random.choice(["\n\n", "\n\n\n", "\n"] if heading else ["\n\n"]))
    line_end, digits = str(random.choice(["\n", "\r\n"])), random.choice([1, 5])
    texts = [
        f"{heading.format(n)}\n{spell(board)}".lstrip("\n") for n, board in zip(numbers, boards, strict=True)
    ]
    write("run.txt", (gap.join(texts) + "\n").replace("\n", line_end))
    for number, board in zip(numbers, boards, strict=True):
        write(f"snap_{number:0{digits}}.txt", (spell(board) + "\n").replace("\n", line_end))
    for use, generations in (
        ("run.txt", numbers if heading else range(count)),
        ("snap_{generation}.txt", numbers),
    ):
        found = run_of({"use": use, "key": key} if key else use, view=rectangle(0, 0, width, height))
        assert found == dict(zip(generations, boards.tolist(), strict=True))


@settings(max_examples=10)
@given(RUNS, st.sampled_from(["PPM", "PNG", "BMP"]))
def test_a_random_run_of_bitmaps(boards, kind):
    for number, board in enumerate(boards):
        write(f"{boards.shape}{kind}_{number * 10}.img", bitmap(board * 255, kind))
    found = run_of({"use": f"{boards.shape}{kind}_{{generation}}.img", "key": {"white": 1}})
    assert found == {number * 10: board.tolist() for number, board in enumerate(boards)}
