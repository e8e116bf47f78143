"""Text as cells. The digests here must never change: one cell more or less gives another run."""

import hashlib
import string

import numpy as np
import pytest
from helpers import error_of, states
from PIL import Image, ImageDraw, ImageFont

import liferender

ALPHABET = string.ascii_letters + string.digits + string.punctuation + " ÅéñßΩЖ\nline two"


def cells(text, **keys):
    return states(pattern={"text": text, **keys}, margin=0)


def test_the_cells_of_a_word():
    rows = ["".join(".O"[cell] for cell in row) for row in cells("HELLO", height=7)]
    assert rows == [
        "O...O..OOOO.O....O.....OOOO.",
        "O...O..O....O....O....OO..OO",
        "O...O..O....O....O....O....O",
        "OOOOO..OOOO.O....O....O....O",
        "O...O..O....O....O....O....O",
        "O...O..O....O....O....OO..OO",
        "O...O..OOOO.OOOO.OOOO..OOOO.",
    ]


@pytest.mark.parametrize(
    ("height", "digest"),
    [
        (5, "8c52dbdba3a2b8d4"),
        (7, "9f09ae328f9f0dc3"),
        (10, "04c1adbd320074fe"),
        (16, "5242f61fd61cf5c5"),
        (24, "2696d7464c90d9c3"),
        (57, "6a654b464d8a2492"),
    ],
)
def test_letters_never_change(height, digest):
    board = cells(ALPHABET, height=height).astype(np.uint8)
    assert hashlib.sha256(str(board.shape).encode() + board.tobytes()).hexdigest()[:16] == digest


@pytest.mark.parametrize("height", [5, 8, 13, 16, 50, 256])
def test_capitals_are_as_high_as_asked(height):
    assert len(cells("HELL", height=height)) == height


@pytest.mark.parametrize(("letter", "kinds_of_row"), [("L", 2), ("H", 2), ("T", 2), ("F", 3)])
def test_corners_are_square(letter, kinds_of_row):
    for height in range(8, 50):
        assert len(np.unique(cells(letter, height=height), axis=0)) <= kinds_of_row, height


@pytest.mark.parametrize("letter", "Rg8é@")
def test_a_letter_has_the_shape_that_freetype_gives_it(letter):
    from font_source_sans_pro import font_files_ttf

    font, image = ImageFont.truetype(font_files_ttf["SourceSansProSemibold"], 200), Image.new("L", (400, 400))
    ImageDraw.Draw(image).text((50, 50), letter, 255, font)
    ours = cells(letter, height=131)
    theirs = np.asarray(image.crop(image.getbbox()).resize(ours.shape[::-1])) > 127
    assert (ours != theirs).mean() < 0.05


def test_letters_can_be_placed_and_are_16_high_by_default():
    placed = states(pattern=[{"use": {"text": "Hi"}, "rotate": 180, "at": [5, 5]}], margin=0)
    assert (placed == cells("Hi", height=16)[::-1, ::-1]).all()
    assert liferender.info({"text": 2026})["population"] == cells("2026").sum()


@pytest.mark.parametrize(
    ("pattern", "said"),
    [
        ("{text: 生命}", "no letter for '生'"),
        ('{text: " "}', "no letters"),
        ("{text: a, height: 2}", "from 5 to 256"),
        ("{height: 9}", "'text' is missing"),
        (f"{{text: {'W' * 10_000}, height: 256}}", "past the limit"),
    ],
    ids=range(5),
)
def test_text_that_cannot_be_cells(pattern, said):
    assert said in error_of(f"pattern: {pattern}")
