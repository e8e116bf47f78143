"""Every output format, read back into cells."""

import os
import subprocess
from pathlib import Path

import imageio.v3 as iio
import imageio_ffmpeg
import naive
import numpy as np
import pytest
from helpers import (
    PROGRAM,
    centres,
    dark_cells,
    error_of,
    files_here,
    film,
    milliseconds,
    needs,
    pictures,
    rectangle,
    still,
    write,
)
from PIL import Image

from liferender import Scene
from liferender.output_formats import FORMATS

ALL_FORMATS = ["a.png", "a.svg", "a.pdf", "a.gif", "a.webp", "a.mp4", "a.webm", "a.rle", "a.csv", "frames/"]


def test_every_format_has_its_code():
    assert all(callable(each.load()) for each in FORMATS)


@pytest.mark.parametrize("output", ["frames/", "a.gif", "a.webp", "a.mp4", "a.webm"])
@pytest.mark.parametrize(
    ("name", "view", "style"),
    [("gosper-glider-gun", (-2, -2, 41, 23), "circles"), ("r-pentomino", (-3, -3, 7, 7), "default")],
)
def test_all_generations_read_back(output, name, view, style):
    Scene(pattern=name, generations=130, view=rectangle(*view), style=[style, {"cell_size": 7}]).save(output)
    expected = [naive.within(cells, *view) for cells in naive.history(naive.library(name), 130)]
    assert [dark_cells(picture, 7, *view[:2]) for picture in pictures(output)] == expected


def test_the_small_view_really_loses_debris_and_gets_it_back():
    cells, view = naive.library("r-pentomino"), (-3, -3, 7, 7)
    true = naive.history(cells, 130)[-1]
    for _ in range(130):
        cells = naive.within(naive.life(cells), *view)
    assert naive.within(true, *view) not in (cells, set())


@pytest.mark.parametrize(
    "suffix",
    [
        "png",
        "csv",
        "rle",
        pytest.param("svg", marks=needs("rsvg-convert")),
        pytest.param("pdf", marks=needs("pdftoppm")),
    ],
)
def test_stills_and_data_read_back(suffix):
    view = -4, -3, 12, 9
    Scene(pattern="acorn", start=5, generations=6, view=rectangle(*view), style={"cell_size": 8}).save(
        f"g{{generation}}.{suffix}", f"last.{suffix}"
    )
    boards = naive.history(naive.library("acorn"), 11)
    for stem, cells in [*((f"g{g}", boards[g]) for g in range(5, 12)), ("last", boards[11])]:
        path = Path(f"{stem}.{suffix}")
        if suffix == "rle":
            assert naive.parse_rle(path.read_text()) == cells
        elif suffix == "csv":
            assert {(x - 4, y - 3) for y, x in np.argwhere(np.loadtxt(path, delimiter=","))} == naive.within(
                cells, *view
            )
        else:
            assert dark_cells(pictures(path)[0], 8, -4, -3) == naive.within(cells, *view)


RICH = {
    "plain": {"style": "header"},
    "repeating": {"pattern": "pulsar", "generations": 12},
    "text": {
        "labels": "neighbors",
        "caption": "Generation {generation}",
        "marks": [{"arrow": [[0, 0], [3, 2]]}],
    },
    "colours unused": {"style": {"shape": "circle", "trail": {"colors": ["red", "blue"], "length": 500}}},
    "tween": {"tween": 3, "style": "circles"},
}


@pytest.mark.parametrize("suffix", ["gif", "webp"])
@pytest.mark.parametrize("keys", RICH.values(), ids=RICH)
def test_gif_and_webp_are_lossless(keys, suffix):
    keys = {"pattern": "glider", "generations": 6} | keys
    assert np.array_equal(pictures(Scene(**keys).save(f"a.{suffix}")[0]), film(**keys))


def test_a_gif_with_too_many_colours_rounds_only_the_edges_of_cells():
    trail = {"colors": ["#2060ff", "#ff8020"], "length": 75}
    keys = {
        "pattern": "r-pentomino",
        "generations": 70,
        "style": {"shape": "circle", "cell_size": 16, "trail": trail},
    }
    true, shown = np.array(film(**keys)), np.array(pictures(Scene(**keys).save("a.gif")[0]))
    assert len(np.unique(true.view(np.uint32))) > 255
    assert (shown[1:] == shown[:-1])[(true[1:] == true[:-1]).all(axis=-1)].all()  # Nothing flickers.
    assert np.abs(true.astype(int) - shown).max() < 10
    assert all((centres(a, 16) == centres(b, 16)).all() for a, b in zip(true, shown, strict=True))


@pytest.mark.parametrize("output", ["a.gif", "a.webp", "frames/"])
def test_transparent_frames_do_not_pile_up(output):
    Scene(
        pattern="glider",
        generations=12,
        view="8x8",
        style={"dead": "transparent", "grid": False, "cell_size": 4},
    ).save(output)
    opaque = [
        {(x, y) for y, x in np.argwhere(centres(picture, 4)[..., 3]).tolist()} for picture in pictures(output)
    ]
    assert opaque == naive.history(naive.library("glider"), 12)


@pytest.mark.parametrize("suffix", ["gif", "webp"])
@pytest.mark.parametrize(
    ("keys", "total"),
    [
        ({"fps": 30, "generations": 89}, 3000),
        ({"fps": "1/3", "generations": 1}, 6000),
        ({"generations": 4, "tween": 3}, 500),
        ({"generations": 1, "hold": {"first": 1, "last": 700}}, 701_200),
    ],
)
def test_durations_add_up(keys, total, suffix):
    assert sum(milliseconds(Scene(pattern="block", **keys).save(f"a.{suffix}")[0])) == total


@pytest.mark.parametrize("suffix", ["mp4", "webm"])
def test_video_holds_are_exact(suffix):
    Scene(pattern="blinker", generations=3, fps=2, hold={"first": 0.25, "last": 1}).save(f"a.{suffix}")
    assert next(imageio_ffmpeg.read_frames(f"a.{suffix}"))["duration"] == 3.25


@pytest.mark.parametrize(("loop", "gif", "webp"), [(True, 0, 0), (False, None, 1)])
def test_looping(loop, gif, webp):
    paths = Scene(pattern="blinker", loop=loop).save("a.gif", "a.webp")
    assert [Image.open(path).info.get("loop") for path in paths] == [gif, webp]


def test_a_gif_too_fast_for_browsers_names_mp4():
    assert "MP4" in error_of("pattern: blinker\nfps: 30\ntween: 2", "a.gif")


def test_mp4_is_for_browsers_with_true_colours_and_padding():
    style = {"alive": "#e02020", "dead": "#20a040", "cell_size": 33, "grid": False}
    path = Scene(pattern="block", view="3x3", generations=1, style=style).save("a.mp4")[0]
    data, facts, picture = path.read_bytes(), iio.immeta(path, plugin="FFMPEG"), pictures(path)[0].astype(int)
    assert data.index(b"moov") < data.index(b"mdat")
    assert facts["codec"] == "h264" and facts["pix_fmt"].startswith("yuv420p(tv, bt709")
    assert picture.shape == (100, 100, 4)
    assert (
        np.abs(picture[20, 20, :3] - (224, 32, 32)).max() < 5
        and np.abs(picture[99, 99, :3] - (32, 160, 64)).max() < 5
    )


def test_png_records_dpi_and_takes_the_lowest_bit_depth():
    path = Scene(pattern="glider", style={"dpi": 300, "grid": False, "cell_size": "0.1in"}).save("a.png")[0]
    assert path.read_bytes()[24] == 1
    assert (Image.open(path).size, round(Image.open(path).info["dpi"][0])) == ((150, 150), 300)


def test_same_bytes_again_alone_and_on_one_core():
    write("s.yaml", "pattern: acorn\ngenerations: 9\nstyle: aurora\ncaption: '{population}'")
    one_core = (
        (lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]))
        if hasattr(os, "sched_setaffinity")
        else None
    )
    for folder, limit in (("first", None), ("second", one_core)):
        outputs = [f"-o{folder}/{name}" for name in ALL_FORMATS]
        subprocess.run([*PROGRAM, "render", "s.yaml", *outputs], check=True, preexec_fn=limit)
    for name in ALL_FORMATS:
        Scene(pattern="acorn", generations=9, style="aurora", caption="{population}").save(f"third/{name}")
    first, second, third = (
        {p.name: p.read_bytes() for p in Path(f).rglob("*.*")} for f in ("first", "second", "third")
    )
    assert first == second == third and len(first) == 19


def test_only_our_own_leftover_frames_are_removed():
    Scene(pattern="glider", generations=5).save("f/", "f/0100.png")
    write("f/0004.png", "mine")
    write("f/0200.png", Path("f/0005.png").read_bytes())
    Scene(pattern="glider", generations=1).save("f/")
    assert files_here() == ["f", "f/0000.png", "f/0001.png", "f/0004.png", "f/0100.png", "f/0200.png"]


def test_an_output_cannot_be_an_input_or_another_output():
    write("a.rle", "3o!")
    os.symlink("a.rle", "link.rle")
    assert "also an input" in error_of("pattern: a.rle\noutput: [b.png, link.rle]")
    assert "another output" in error_of("pattern: a.rle\ngenerations: 2\noutput: [f/, f/../f/0001.png]")
    assert files_here() == ["a.rle", "link.rle", "scene.yaml"]


def test_replacing_keeps_permissions_and_links():
    write("real.png", "old").chmod(0o600)
    os.symlink("real.png", "link.png")
    Scene(pattern="glider").save("link.png")
    assert Path("link.png").is_symlink() and Path("real.png").stat().st_mode & 0o777 == 0o600
    assert Image.open("real.png").size == (161, 161)


def test_a_1d_rule_reads_back_from_rle():
    Scene(pattern="O.O", dimensions=1, rule="1/2", start=1).save("a.rle")
    position, _mark, *rest = Path("a.rle").read_text().splitlines()
    assert [position, *rest] == ["#CXRLE Pos=1,0", "x = 1, y = 1, rule = W104", "o!"]


@pytest.mark.parametrize(
    "keys", [{"style": "graphite"}, {"marks": [{"box": "3x3", "generations": [0, 2]}]}, {"style": "header"}]
)
def test_retouching_the_frame_before_equals_painting_afresh(keys):
    keys = {"pattern": "acorn", "view": rectangle(-9, -9, 30, 25), **keys}
    assert np.array_equal(film(**keys, generations=6), [still(**keys, start=g) for g in range(7)])


@pytest.mark.parametrize("rule", ["life", "B03/S23", "star-wars", "LifeHistory"])
def test_stepping_a_small_view_equals_stepping_the_plane(rule):
    keys = {
        "pattern": {"random": 0.4, "size": "60x60"},
        "rule": rule,
        "view": rectangle(20, 20, 9, 7),
        "start": 3,
    }
    assert np.array_equal(film(**keys, generations=40)[::2], film(**keys, generations=40, step=2))


@pytest.mark.parametrize("suffix", ["rle", "png"])
def test_a_generation_that_lasts_for_several_frames_has_one_file(suffix):
    keyframes = [{"time": 0, "generation": 0}, {"time": 0.3, "generation": 1}]
    Scene(pattern="glider", keyframes=keyframes, width=64).save(f"{{generation}}.{suffix}")
    assert files_here() == [f"0.{suffix}", f"1.{suffix}"]
