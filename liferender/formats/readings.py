"""Text that does not name its format. Each strict reader offers a reading, and they must agree."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from liferender.errors import InputError
from liferender.feedback import muted, note
from liferender.formats import plaintext
from liferender.formats.pattern import Document, Pattern, StateKey
from liferender.formats.spreadsheet import Table

# What the text would be, how the user can say that it is, and the reader. It gives None if the text is not.
_Way = tuple[str, str, Callable[[Any], Pattern | None]]
_TABLE: list[_Way] = [("a table of fields", "add `key: {1: 1}`", Table.as_written)]
_PICTURE: list[_Way] = [("a picture in which spaces are cells", 'add `key: {1: 1, " ": 0}`', plaintext.read)]
_OTHER_TABLES: list[_Way] = [
    ("a board under a line with its size", "delete that line", Table.as_under_its_size),
    ("a board under a row that numbers its columns", "delete that row", Table.as_under_column_numbers),
    ("a board where -1 is dead and 1 alive", "add `key: {1: 1}`", Table.as_signs),
    ("a list of x, y coordinates", "add a first line `x,y`", Table.as_coordinates),
    (
        "coordinates under a line with the board's size",
        "replace that line with `x,y`",
        partial(Table.as_coordinates, is_under_size=True),
    ),
]


class _Reading(NamedTuple):
    meaning: str
    how_to_choose: str
    pattern: Pattern
    notes: list[str]


def read(document: Document, key: StateKey | None) -> Pattern:
    """Readings of the text as it is written come first. If the rule lacks their states, the others count."""
    errors: list[InputError] = []
    table, titles = None, []
    try:
        with muted() as titles:
            table = None if document.opening.startswith("!") and not key else Table(document, key)
    except InputError as error:
        errors.append(error)

    def offers(ways: list[_Way], given: Any, first_notes: list[str]) -> Iterator[_Reading]:
        for meaning, how_to_choose, reader in ways if given else []:
            try:
                with muted() as notes:
                    found = reader(given)
            except InputError as error:
                errors.append(error)
                continue
            if found:
                taken = [f"{document.file or 'pattern'}: taken as {meaning}"] * (ways is _OTHER_TABLES)
                yield _Reading(meaning, how_to_choose, found, [*first_notes, *taken, *notes])

    def under(states: int) -> Pattern:
        with muted():
            fitting = [each for each in as_written if each.pattern.under(states).cells.top_state < states]
        return _agreed(document, fitting or others() or as_written)

    others = cache(lambda: list(offers(_OTHER_TABLES, table, titles)))
    as_written = list(offers(_TABLE, table, titles))
    if not key:
        as_written += offers(_PICTURE, document, [])
    elif not as_written and not (table and table.has_fields):
        return plaintext.read_with_key(document, key)
    failure = errors[-1] if errors else document.error(1, "there is no pattern in this file")
    if not (readings := as_written or others()):
        raise failure
    return readings[0].pattern._replace(read_under=under)


def _agreed(document: Document, readings: list[_Reading]) -> Pattern:
    first = readings[0]
    for other in readings[1:]:
        if not other.pattern.cells.cells().same_as(first.pattern.cells.cells()):
            message = f"this could be {first.meaning}, or {other.meaning}"
            fix = f"For the first, {first.how_to_choose}; for the second, {other.how_to_choose}."
            fix += "" if "`key" in fix else " A placement's `key` makes it a board."
            raise document.error(next(document.numbered())[0], message, fix)
    for text in first.notes:
        note(text)
    return first.pattern
