"""A sheet and a key for each name in a class list."""

import hashlib
import unicodedata
from pathlib import Path

import numpy as np
import openpyxl
import pypdfium2
import pytest
from helpers import error_of, run, scene, states, write

from liferender import Scene

NAMES = ["Ada Lovelace", "Bjørn O’Neil", "Zoë Šimek"]
SOUP = {"random": 0.45, "size": "5x5"}
SHEET = """
vary: {variant: pupils.txt}
page: A6 landscape
title: "Sheet for {variant}"
pattern: {random: 45%, size: 4x4}
generations: 2
layout: strip
reveal: 1
"""


def names_in(content, file="pupils.txt"):
    if content is not None:
        write(file, content)
    return [path.stem for path in Scene(pattern=SOUP, vary={"variant": file}).save("out/{variant}.csv")]


def pages_of(*arguments):
    assert run("render", "sheet.yaml", "-o", "a.pdf", *arguments).exit_code == 0
    pages = pypdfium2.PdfDocument(Path("a.pdf").read_bytes())
    return [(page.get_textpage().get_text_range(), page.render().to_numpy().tobytes()) for page in pages]


def lines(form, head=""):
    return head + "".join(form.format(*name.split(), n=n) + "\r\n" for n, name in enumerate(NAMES, 1))


@pytest.mark.parametrize(
    "content",
    [
        *(lines("{} {}").encode(code) for code in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        unicodedata.normalize("NFD", lines("  {}\xa0 {} ", "\n# Class 7b\n")) + "\n\n",
        lines('"{} {}"', '"Name"\r\n'),
        lines("{} {},,", "Class 7b,,\r\n,,\r\nPupil,,\r\n") + ",,\r\n",
        lines("{}\t{}", "Vorname\tNachname\n"),
        lines("{} {}", "Nom\n"),
        unicodedata.normalize("NFD", lines("{n};{};{}", "N°;Prénom;Nom de famille\n")),
        lines("{} {}, a@b.example", "```\nName, Email\n") + "```",
        lines("{},{},9", "Nombre,Apellidos,Nota\n"),
        lines("{n};{};{};a@b.example", "sep=;\r\nNo.;First name;Surname;Email\r\n"),
        lines("{n},{} {},B+", "#,Student Name,Grade\r\n"),
    ],
    ids=lambda content: repr(content)[:30],
)
def test_a_class_list_however_it_was_saved(content):
    assert names_in(content) == NAMES


def test_a_workbook_and_names_with_commas():
    book, names = openpyxl.Workbook(), ["Lovelace, Ada", "Noether, Emmy"]
    for row in [["Name", "Mark"], *([name, 7] for name in names)]:
        book.active.append(row)
    book.save("pupils.xlsx")
    assert names_in(None, "pupils.xlsx") == names_in("\n".join(names)) == names
    assert names_in('"Lovelace, Ada"\n"Noether, Emmy"', "pupils.csv") == names


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("Ada\nBob\nAda\n", "pupils.txt:3: this name is also on line 1"),
        ("Ada,ada@b.example\n", "the word Name above"),
        ("1,Ada\n", "the word Name above"),
        ("Etunimi;Sukunimi\nAda;Lovelace\n", "the word Name above"),
        ("Name\n\n", "no names"),
    ],
)
def test_a_list_that_cannot_be_used(content, said):
    write("pupils.txt", content)
    assert said in error_of(SHEET)


@pytest.mark.parametrize(
    ("variant", "said"), [("pupils.txt", "`vary: "), ("1..30", "`vary: "), ("-1", "whole number")]
)
def test_a_slip_is_not_taken_for_a_name(variant, said):
    assert said in error_of(f"pattern: {{random: 0.5, size: 4x4}}\nvariant: {variant}")


def test_a_name_stands_for_the_number_that_the_manual_states():
    number = int(hashlib.sha256("Bjørn".encode()).hexdigest()[:15], 16)
    seeded = states(pattern=SOUP | {"seed": (1_000_000 + number) % 2**62})
    assert np.array_equal(states(pattern=SOUP, variant="Bjørn"), seeded)
    assert Scene(pattern=SOUP, variant="Bjørn").save("{variant}.csv")[0].name == "Bjørn.csv"


@pytest.mark.parametrize("name", ["Null", "NULL", "No", "true"])
def test_a_name_that_yaml_knows_is_a_name_like_any_other(name):
    for keys in (f"variant: {name}", f"vary: {{variant: [{name}]}}"):
        [path] = scene(f"pattern: {SOUP}\n{keys}").save("{variant}.csv")
        assert path.read_bytes() == Scene(pattern=SOUP, variant=name).to_bytes("csv")
    assert scene(f"pattern: {SOUP}\nvariant: null").to_bytes("csv") == Scene(pattern=SOUP).to_bytes("csv")
    assert Scene(pattern=SOUP, variant=name).to_bytes("csv") != Scene(pattern=SOUP).to_bytes("csv")


def test_each_name_gets_a_sheet_and_a_key_that_no_other_name_changes():
    write("sheet.yaml", SHEET)
    write("pupils.txt", lines("{} {}").encode("cp1252"))
    sheets, keys = pages_of(), pages_of("--set", "reveal=all")
    for pages in (sheets, keys):
        assert all(name in text for name, (text, _) in zip(NAMES, pages, strict=True))
    assert len({picture for _, picture in sheets + keys}) == 6
    write("pupils.txt", lines("{} {}", "Alexandra Maximiliane von und zu Liechtenstein-Castelcorno\n") + "Al")
    assert pages_of()[1:4] == sheets and pages_of("--set", "reveal=all")[1:4] == keys
    assert pages_of("--set", f"variant={NAMES[1]}") == sheets[1:2]


def test_the_list_is_an_input_for_make():
    write("pupils.txt", "Ada\n")
    assert run("render", write("sheet.yaml", SHEET), "-o", "a.pdf", "--deps", "a.d").exit_code == 0
    assert "pupils.txt" in Path("a.d").read_text()


def test_names_are_only_text_and_stay_in_their_folder():
    names = ["../Eve", "/etc/x", ".git", "Aux", "Jr.", "a{frame}", "*$x$*"]
    style = {"markup": True}
    made = Scene(pattern=SOUP, vary={"variant": names}, title="{variant}", style=style)
    paths = made.save("out/{variant}/a.pdf")
    assert [path.parent.name for path in paths] == [
        "-.-Eve",
        "-etc-x",
        "-git",
        "Aux-",
        "Jr-",
        "a{frame}",
        "-$x$-",
    ]
    assert {path.parent.parent.resolve() for path in paths} == {Path("out").resolve()}
    assert [pypdfium2.PdfDocument(path)[0].get_textpage().get_text_range() for path in paths] == names
