import base64
import io
import json
import pickle
import sys
from base64 import b64decode
from pathlib import Path

import naive
import numpy as np
import pytest
from helpers import files_here, run, write
from jupyter_client.manager import start_new_kernel
from PIL import Image

import liferender
from liferender import Scene


def test_the_public_names():
    assert liferender.__all__ == [
        "InputError",
        "LiferenderError",
        "OutputError",
        "Scene",
        "__version__",
        "info",
        "load",
        "loads",
        "simulate",
    ]
    assert all(getattr(liferender, name) for name in liferender.__all__)


def test_simulate_is_a_window_on_the_infinite_plane():
    board = [[False, True, True], [True, True, False], [False, True, False]]
    boards = liferender.simulate(board, generations=50)
    assert boards.shape == (51, 3, 3)
    expected = [naive.within(cells, 0, 0, 3, 3) for cells in naive.history(naive.library("r-pentomino"), 50)]
    assert [{(x, y) for y, x in np.argwhere(each).tolist()} for each in boards] == expected


@pytest.mark.parametrize(
    "arguments",
    [
        ([[1, 0], [1]], 1),
        ([[2]], 1),
        ([[0.5]], 1),
        ([["O"]], 1),
        ([], 1),
        ([[1]], -1),
        ([[1]], 1, "nonsense"),
        ([[1]], 1, "B3/S23", "torus"),
        ([[1]], 1, "B3/S23:T9,9", "dead"),
    ],
)
def test_simulate_refuses_bad_input(arguments):
    with pytest.raises(liferender.InputError):
        liferender.simulate(*arguments)


def test_images_come_one_at_a_time():
    images = liferender.Scene(pattern="glider", generations=99_999, view="4x4").images()
    assert (next(images).mode, next(images).size) == ("RGB", (129, 129))
    assert next(liferender.Scene(pattern="glider", style={"dead": "transparent"}).images()).mode == "RGBA"


def test_save_takes_paths_and_returns_them():
    assert liferender.Scene(pattern="blinker").save(Path("a.png"), "f/") == [
        Path(name).absolute() for name in ("a.png", "f/0000.png", "f/0001.png")
    ]


@pytest.mark.parametrize("edges", ["wrap", "dead"])
def test_simulate_on_a_finite_board(edges):
    cells, board = naive.library("glider"), np.zeros((5, 6), int)
    board[tuple(zip(*cells, strict=True))[::-1]] = 1
    for each in liferender.simulate(board, 30, edges=edges):
        assert {(x, y) for y, x in np.argwhere(each).tolist()} == cells
        cells = naive.within(naive.life(cells, (6, 5) if edges == "wrap" else None), 0, 0, 6, 5)


def test_simulate_wraps_a_strip():
    assert liferender.simulate([1, 0, 0, 0, 0], 1, 90, "wrap")[1].tolist() == [0, 1, 0, 0, 1]


def test_loads_reads_text_as_a_file_in_that_folder():
    ship, look = write("here/ship.rle", "bo$2bo$3o!"), write("here/look.yaml", "cell_size: 7")
    text = "\ufeffpattern: ship.rle\r\nstyle: look.yaml\r\n"
    scene = liferender.loads(text, "here")
    assert scene.to_bytes("png") == liferender.load(write("here/a.yaml", text)).save("a.png")[0].read_bytes()
    assert {ship.absolute(), look.absolute()} <= set(scene.inputs) and all(map(Path.is_file, scene.inputs))
    with pytest.raises(liferender.InputError, match=r"^book\.md:2:6: "):
        liferender.loads("pattern: glider\nfps: fast", file="book.md")


@pytest.mark.parametrize("name", ["png", ".SVG", "pdf", "gif", "webp", "mp4", "html", "rle", "csv"])
def test_to_bytes_is_what_save_writes(name):
    scene = liferender.Scene(pattern="blinker", generations=2)
    content = scene.to_bytes(name)
    assert files_here() == [] and content == scene.save(f"a.{name}")[0].read_bytes()


@pytest.mark.parametrize("name", ["jpg", "png/", "../a.png", "", None])
def test_to_bytes_takes_only_a_format(name):
    with pytest.raises(liferender.InputError, match="there is no format"):
        liferender.Scene(pattern="blinker").to_bytes(name)


def test_replace_gives_a_copy_whose_other_paths_stay():
    write("here/ship.rle", "bo$2bo$3o!")
    scene = liferender.load(write("here/a.yaml", "pattern: ship.rle\nStart: 1\nview: 5x5\ngenerations: 9"))
    before, changed = scene.to_bytes("csv"), scene.replace(start=2).replace(generations=None)
    assert changed.to_bytes("csv") == liferender.Scene(pattern="glider", start=2, view="5x5").to_bytes("csv")
    assert scene.to_bytes("csv") == before and (scene.is_animation, changed.is_animation) == (True, False)
    assert pickle.loads(pickle.dumps(changed)).to_bytes("csv") == changed.to_bytes("csv")
    with pytest.raises(liferender.InputError, match="unknown key 'strat'"):
        scene.replace(strat=1)


def test_info_is_what_the_command_prints():
    assert liferender.info("glider") == json.loads(run("info", "glider", "--json").stdout)
    assert liferender.info([[1, 1, 1]], "B36/S23")["period"] == 2
    with pytest.raises(liferender.InputError, match="gives only boards"):
        liferender.info([[1]], lambda board: board)


def test_a_scene_shows_itself_in_a_real_kernel(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent))
    manager, client = start_new_kernel()
    shown = []
    try:
        for ending in (")", "generations=4)", ").player()", "output='a.html')"):
            code = f"import liferender; liferender.Scene(pattern='glider', {ending}"
            client.execute_interactive(
                code, output_hook=lambda message: shown.append(message["content"].get("data"))
            )
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    picture, animation, player, scene = filter(None, shown)
    assert player["text/html"] == scene["text/html"] == liferender.Scene(pattern="glider").player()
    assert len(player["text/plain"]) < 80
    assert Image.open(io.BytesIO(base64.b64decode(picture["image/png"]))).size == (161, 161)
    assert Image.open(io.BytesIO(base64.b64decode(animation["image/gif"]))).n_frames == 5


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"pattern": len}, "not a function"),
        ({"caption": lambda generation: ""}, "not a function"),
        ({"style": {"alive": object()}}, "not a Python object"),
        ({"generations": iter([1])}, "not a Python list_iterator"),
        ({"pattern": {1, 2}}, "(x, y)"),
        ({"caption": {(0, 0), (1, 1)}}, "not a list"),
        ({"generations": np.eye(9)}, "not an array of 9 x 9"),
        ({"style": np.eye(9)}, "not an array"),
        ({"marks": np.arange(81)}, "a mark"),
        ({"marks": [{"cells": np.eye(9), "fill": "red"}]}, "not an array"),
        ({"output": {(0, 0), (1, 1)}}, "not a list"),
    ],
    ids=lambda value: value if isinstance(value, str) else next(iter(value)),
)
def test_a_python_value_in_the_wrong_place(keys, said):
    with pytest.raises(liferender.InputError) as caught:
        liferender.Scene(**{"pattern": "glider"} | keys)
    assert len(caught.value.problems) == 1 and said in str(caught.value) and "0x" not in str(caught.value)


def test_a_notebook_shows_the_first_of_several_pages():
    sheets = Scene(page="A5", panels=["glider", {"pattern": "block", "page_break": True}])
    assert b64decode(sheets._repr_mimebundle_()["image/png"]) == sheets.save("{page}.png")[0].read_bytes()
