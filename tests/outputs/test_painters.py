"""Paths, pages, greys and descriptions, and the limits of the programs that read SVG and PDF."""

import logging
import re
import subprocess
import xml.etree.ElementTree as ET
import zlib
from math import pi

import numpy as np
import pytest
from helpers import centres, needs, pictures, rectangle, still, write
from hypothesis import given
from hypothesis import strategies as st
from painting import assert_painters_agree, picture, pixels
from PIL import Image

from liferender import Scene
from liferender.color import BLACK, Color
from liferender.geometry import circle, polygon, polyline
from liferender.output.encoders.stills import encode_png
from liferender.paint import scan, svg
from liferender.paint.pdf import paint_pdf
from liferender.paint.picture import Path, Text, grayed
from liferender.paint.raster import RasterPainter
from liferender.text.typeface import default_typeface

RED = Color(200, 30, 30)
ITEMS = [
    Path(circle(60, 60, 40), RED._replace(alpha=128), 9),
    Path(circle(60, 60, 20), BLACK, clip=(0, 0, 70, 70)),
    Path(polyline([(120, 20), (160, 100), (200, 20), (110, 70)]), Color(0, 0, 200, 150), 12),
    Path(
        polygon([(220, 10), (290, 10), (290, 60), (220, 60)]) + polygon([(240, 20), (250, 50), (270, 20)]),
        RED,
    ),
    Path((), RED),
]
POINTS = st.tuples(st.floats(0, 40), st.floats(0, 40))


def area(edges):
    return scan.coverage(edges, scan.bounds(edges).grown(1)).sum()


def operators(pdf):
    streams = re.findall(rb"stream\n(.*?)endstream", pdf, re.DOTALL)
    return {word for stream in streams for word in zlib.decompress(stream).split()}


@given(POINTS, POINTS, POINTS)
def test_a_triangle_covers_its_area(a, b, c):
    exact = abs((b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])) / 2
    assert area(scan.filled(polygon([a, b, c]))) == pytest.approx(exact, abs=1.5)


@given(POINTS, POINTS, st.floats(1, 9))
def test_a_line_drawn_there_and_back_covers_its_area_once(a, b, width):
    exact = np.hypot(a[0] - b[0], a[1] - b[1]) * width + pi * width**2 / 4
    assert area(scan.stroked(polyline([a, b, a]), width)) == pytest.approx(exact, rel=0.05, abs=0.1)


@needs("rsvg-convert", "pdftoppm")
def test_the_painters_agree_on_paths_and_clips():
    assert_painters_agree(picture(ITEMS))


def test_a_vast_path_costs_only_what_its_clip_shows():
    drawn = pixels(picture([Path(circle(0, 0, 1e7), BLACK, clip=(10, 10, 20, 30))]))
    assert (drawn[..., 0] == 0).sum() == 600


@needs("qpdf", "pdftotext", "pdfinfo")
def test_pictures_become_the_pages_of_one_pdf():
    pages = [
        picture([Text(9, 50, word, default_typeface(), 20, BLACK)], alt=f"é {word}")
        for word in ("one", "two")
    ]
    write("a.pdf", paint_pdf(pages))
    assert paint_pdf(pages) == paint_pdf(pages)
    subprocess.run(["qpdf", "--check", "a.pdf"], check=True, capture_output=True)
    text = subprocess.check_output(["pdftotext", "a.pdf", "-"], text=True)
    assert [page.strip() for page in text.split("\f")] == ["one", "two", ""]
    structure = subprocess.run(["pdfinfo", "-struct-text", "a.pdf"], capture_output=True, text=True)
    assert not structure.stderr and structure.stdout.count("Figure") == 2 and '"two"' in structure.stdout


@needs("pdfinfo")
def test_alt_is_in_every_still():
    drawn = picture([], alt=(alt := "A <glider> & (Жизнь)"))
    assert ET.fromstring(svg.paint_svg(drawn, False))[1].text == alt
    assert alt in subprocess.check_output(["pdfinfo", write("a.pdf", paint_pdf(drawn))]).decode()
    with Image.open(write("a.png", encode_png(RasterPainter().paint(drawn), 96, alt))) as image:
        assert image.text["Description"] == alt


def test_greys_keep_their_lightness_and_a_grey_pdf_has_no_rgb():
    assert grayed(RED).luminance == pytest.approx(RED.luminance, abs=0.003)
    assert all(grayed(Color(v, v, v, 9)) == (v, v, v, 9) for v in range(256))
    gray = grayed(picture(ITEMS))
    assert not np.ptp(pixels(gray)[..., :3], axis=2).any()
    assert {b"rg", b"RG"} <= operators(paint_pdf(picture(ITEMS)))
    assert operators(paint_pdf(gray)) & {b"rg", b"RG", b"g", b"G"} == {b"g", b"G"}


@pytest.mark.parametrize(("width", "is_noted"), [(19_200, False), (19_201, True)])
def test_a_pdf_too_large_for_acrobat_gets_a_note(width, is_noted, caplog):
    with caplog.at_level(logging.INFO, "liferender"):
        paint_pdf(picture([], width))
    assert ("14,400 pt" in caplog.text) == is_noted


def test_two_figures_in_one_web_page_share_no_id():
    texts = [
        Scene(pattern=name, width=333, height=151, caption="A", style="circles").save("a.svg")[0].read_text()
        for name in ("lwss", "glider")
    ]
    first, second = (set(re.findall(r' id="(\w+)"', text)) for text in texts)
    assert first and not first & second
    assert set(re.findall(r'(?:href="|url\()#(\w+)', texts[0])) == first


@needs("rsvg-convert")
@pytest.mark.parametrize("alive", ["black", "transparent"])
@pytest.mark.parametrize("shape", ["circle", "cross", "square"])
def test_svg_past_the_limits_of_parsers_is_split_and_looks_the_same(shape, alive, monkeypatch):
    soup = np.random.default_rng(1).integers(0, 2, (12, 12))
    style = {"shape": shape, "alive": alive, "dead": "gold", "cell_size": 20}
    keys = {"pattern": soup, "style": style, "labels": "neighbors"}
    usual = pictures(Scene(**keys).save("a.svg")[0])[0]
    monkeypatch.setattr(svg, "_MOST_REFERENCES", 10)
    monkeypatch.setattr(svg, "_LONGEST_ATTRIBUTE", 400)
    path = Scene(**keys).save("b.svg")[0]
    assert "<use" not in path.read_text()
    assert max(len(element.get("d", "")) for element in ET.parse(path).iter()) < 4000
    assert np.abs(pictures(path)[0].astype(int) - usual)[usual[..., 3] == 255].mean() < 1


@needs("rsvg-convert")
def test_an_svg_of_many_long_paths_opens():
    line = Path(polyline([(5, 5)] + [(1234.567, 5.001)] * 25_000), BLACK)
    document, drawn = svg.SvgDocument(), picture([line])
    path = write("a.svg", document.finish(drawn, document.elements(drawn) * 28, False))
    assert path.stat().st_size > 10_000_000 and pictures(path)[0].shape == (120, 300, 4)


@needs("rsvg-convert", "pdftocairo")
@pytest.mark.parametrize("shape", ["square", "circle"])
def test_a_transparent_cell_is_a_hole_in_the_fill_of_a_mark(shape):
    Scene(
        pattern="blinker",
        view=rectangle(-1, 0, 5, 1),
        style={"alive": "transparent", "shape": shape, "cell_size": 20},
        marks=[{"cells": rectangle(-1, 0, 3, 1), "fill": "red"}],
    ).save("a.png", "a.svg", "a.pdf")
    subprocess.run(["pdftocairo", "-png", "-transp", "-r", "96", "-singlefile", "a.pdf", "pdf"], check=True)
    for name in ("a.png", "a.svg", "pdf.png"):
        assert centres(pictures(name)[0], 20)[0, :, 3].tolist() == [255, 0, 0, 0, 255], name


@pytest.mark.parametrize("output", ["a.png", "a.gif", "a.pdf", "a.svg"])
def test_a_grayscale_scene_has_no_colour(output):
    path = Scene(
        pattern="r-pentomino",
        generations=6,
        title="*Grey* $x$",
        style=["ember", {"grayscale": True, "markup": True, "text_color": "gold", "cell_size": 14}],
        panels=[
            {
                "marks": [{"box": "3x3", "color": "red"}, {"halo": "3x3", "fill": "blue"}],
                "labels": "neighbors",
            },
            {"plot": ["births", "deaths"]},
            {"diagram": "rule"},
        ],
    ).save(output)[0]
    if output == "a.pdf":
        assert operators(path.read_bytes()) & {b"rg", b"RG", b"g"} == {b"g"}
    elif output == "a.svg":
        assert {
            code == code[:2] * 3 for code in re.findall(r'(?:fill|stroke)="#(\w+)', path.read_text())
        } == {True}
    else:
        assert not np.ptp(np.array(pictures(path))[..., :3], axis=3).any()


@pytest.mark.parametrize("content", [{"plot": ["births", "deaths"]}, {"diagram": "rule"}, {"text": "Hi"}, {}])
def test_any_panel_can_be_grey_by_itself(content):
    style = {"grayscale": True, "alive": "red", "dead": "gold", "text_color": "blue"}
    picture = still(pattern="glider", generations=2, panels=[content | {"style": style, "caption": "A"}])
    assert (picture[..., :3] == picture[..., :1]).all()
