"""A list of names, as Notepad or a spreadsheet saves it."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from liferender import limits
from liferender.errors import InputError, Place, located
from liferender.sources import Sources, shown, text_of

_NAME_COLUMN = re.compile(
    r"(?i)((first|last|given|family|full|sur|fore|(pupil|student)('s)?)[ _-]?)?names?|(pupil|student)s?"
    r"|(vor|nach|familien)name|schüler(in)?|(voor|achter)?naam|leerling"  # German, Dutch
    r"|(pré|pre)?noms?( de famille)?|élèves?|nombres?|apellidos?|alumn[oa]s?"  # French, Spanish
    r"|(cog|sobre)?nome|apelido|alunn?[oa]|(f[oö]r|e[ft]ter)?na[vm]n"  # Italian, Portuguese, Nordic
    r"|imię|nazwisko|имя|фамилия|фио|姓名|氏名|名前|이름"  # Polish, Russian, Chinese, Japanese, Korean
)
_LINES_ABOVE_A_HEADER = 10
_ADD_A_HEADER = "Add a first row that has the word Name above the names."


def plain_name(text: str) -> str:
    """The same however its accents and spaces were typed."""
    return " ".join(unicodedata.normalize("NFC", text).replace("\u200b", "").split())


def read_names(path: Path, sources: Sources) -> list[str]:
    data, file = sources.read_bytes(path, limits.SCENE_BYTES), shown(path)
    names: dict[str, int] = {}
    with located(Place(file)):
        for number, fields in _name_columns(_lines(data, file)):
            name, place = plain_name(" ".join(fields)), Place(file, number)
            if "@" in name:
                raise InputError("this row has an address where a name should be", _ADD_A_HEADER, place)
            if name and (first := names.setdefault(name, number)) != number:
                fix = "Tell them apart with an initial, or they would get the same sheet."
                raise InputError(f"this name is also on line {first}", fix, place)
            limits.check_panels(len(names))
        if not names:
            raise InputError("there are no names in this file", "Write a name on each line.")
    return list(names)


def _lines(data: bytes, file: str) -> list[str]:
    if not data.startswith(b"PK\3\4"):
        return text_of(data, file).split("\n")
    from liferender.formats.binary import sheets_in

    first, *others = sheets_in(data, file)
    if others:
        raise InputError("this workbook has several sheets", "Save the list of names by itself, or as CSV.")
    return first.lines


def _name_columns(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """By line. Other columns, such as marks and addresses, must not end up on a sheet."""
    lines = ["" if re.match(r'\s*#(?![,;\t])|"?sep=|```', line) else line for line in lines]
    for top, line in enumerate(lines[:_LINES_ABOVE_A_HEADER], 1):
        separator = next(filter(line.__contains__, ";\t,"), "")
        titles = [plain_name(title).strip(' ":') for title in _fields([line], separator)[0]]
        if columns := [at for at, title in enumerate(titles) if _NAME_COLUMN.fullmatch(title)]:
            for number, row in enumerate(_fields(lines[top:], separator), top + 1):
                yield number, [row[at] for at in columns if at < len(row)]
            return
    for number, row in enumerate(_fields(lines, ""), 1):
        if len(row) > 1:
            raise InputError(f"line {number} has several columns, so the name could be in any", _ADD_A_HEADER)
        yield number, row


def _fields(lines: list[str], separator: str) -> list[list[str]]:
    if not separator:  # A comma with a space after it is then part of a name, as in "Lovelace, Ada".
        rows = (re.split(r"[;\t]|,(?! \w)", line) for line in lines)
        return [[field for each in row if (field := _unquoted(each.strip()))] for row in rows]
    try:
        return list(csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"cannot read this list: {error}") from None


def _unquoted(field: str) -> str:
    return field[1:-1].replace('""', '"') if field[:1] == field[-1:] == '"' else field
