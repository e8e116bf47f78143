"""Flows a grid's rows over pages. Only text is ever cut, and only if no page could hold it whole."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from math import inf

from liferender import limits
from liferender.errors import InputError
from liferender.figure.block import Arrangement, Room
from liferender.figure.blocks.text import TextBlock, TextPart
from liferender.figure.layout.fitting import largest_scale, largest_size, measures, reduced_to_fit
from liferender.figure.layout.grid import FOOTER_GAP, Grid, gap_by
from liferender.figure.layout.rows import Row, stacked
from liferender.figure.layout.spacing import MOST_SPREAD
from liferender.figure.medium import Medium, Scale
from liferender.scene.pages import Page

MOST_PAGES = 500
_MOST_KEPT_TOGETHER = 3  # rows
_FONT_SIZE = 11 / 72  # inches
_LARGEST_CELL = 6 / 25.4
_POSTER_TITLE = 1 / 32  # of the shorter side


def paginate(documents: Iterable[Grid], medium: Medium, page: Page) -> list[Arrangement]:
    """Each document starts a page, and counts its pages from 1."""
    pages: list[Arrangement] = []
    for grid in documents:
        pages += _pages_of(grid, medium, page, MOST_PAGES - len(pages))
    return pages


def _pages_of(grid: Grid, medium: Medium, page: Page, most: int) -> list[Arrangement]:
    width, height = medium.length(page.width), medium.length(page.height)
    if not medium.is_exact:  # Vectors cost no more on a larger sheet.
        limits.check_pixels(width, height)
    margin, (widest, tallest) = medium.snap(page.margin.pixels(medium.dpi)), largest_size(grid.style, medium)
    room = Room(medium, Scale(1), _FONT_SIZE * medium.dpi, min(width - 2 * margin, widest))
    left, depth = margin + medium.down((width - 2 * margin - room.width) / 2), height - 2 * margin
    footer, body = grid.footer, replace(grid, footer=None, is_outermost=False)
    if body.title:
        body = replace(body, title=_on_page(body.title, 1))
    if footer:
        depth -= _on_page(footer, MOST_PAGES).arrange(room).height + gap_by(footer, FOOTER_GAP, room)
    room = room._replace(height=min(depth, tallest))
    if body.least_area(room) > most * room.width * room.height > 0:
        raise _too_many_pages()
    rows = (page.is_poster and _poster(body, room)) or _handout(body, room)
    _check_rows(rows, room)
    if len(pages := _flowed(rows, room.height)) > most:
        raise _too_many_pages()
    arrangements = []
    for number, on_page in enumerate(pages, 1):
        parts = stacked(on_page, room.width, room).parts_at(left, margin)
        if footer:
            lines = _on_page(footer, number).arrange(room)
            parts += lines.parts_at(left, height - margin - lines.height)
        arrangements.append(Arrangement(width, height, parts))
    return arrangements


def _handout(body: Grid, room: Room) -> list[Row]:
    """Its cells are as large as they can be with each row on a page."""

    def rows_at(scale: Scale, medium: Medium = room.medium) -> list[Row]:
        flowing = room._replace(height=inf)
        scaled = flowing._replace(medium=medium, scale=medium.reduced(scale))
        whole = body.with_text(body.rows(scaled), flowing)
        rows = list[Row]()
        for index, row in enumerate(whole):
            height = _height(whole[:2] if body.title and index == 1 else [row])
            rows += _line_by_line(row) if height > room.height + 1e-9 else [row]
        return rows

    def all_fit(scale: Scale, medium: Medium = room.medium) -> bool:
        rows = rows_at(scale, medium)
        keeps_title = not body.title or len(_flowed(rows[:2], room.height)) == 1
        return keeps_title and all(room.holds(row.arrangement) for row in rows)

    scale, medium = Scale(1), room.medium
    if _is_scaled_to_fit(body):
        scale = largest_scale(all_fit, medium, body, _LARGEST_CELL * medium.dpi)
    return rows_at(scale, reduced_to_fit(partial(all_fit, scale), medium) if body.may_be_reduced else medium)


def _poster(body: Grid, room: Room) -> list[Row]:
    """Rows that fill one sheet; or none, if they cannot be made to fit on it."""
    if not _is_scaled_to_fit(body):
        return []
    if body.title and not body.style.font_size:
        size = _POSTER_TITLE * min(room.width, room.height) / room.usual_font_size
        body = replace(body, title=replace(body.title, relative_size=max(size, body.title.relative_size)))

    def rows_at(scale: Scale, grid: Grid = body) -> list[Row]:
        return grid.with_text(grid.rows(room._replace(scale=scale)), room)

    def is_one_page(scale: Scale) -> bool:
        rows = rows_at(scale)
        return all(room.holds(row.arrangement) for row in rows) and len(_flowed(rows, room.height)) == 1

    if not is_one_page(scale := largest_scale(is_one_page, room.medium, body, room.width)):
        return []
    rows = rows_at(scale, replace(body, is_spread=True))
    if not all(room.holds(row.arrangement) for row in rows) or _height(rows) > room.height + 1e-9:
        rows = rows_at(scale)
    spare = min(room.height - _height(rows), MOST_SPREAD * _height(rows))
    extra = room.medium.down(max(0, spare) / len(rows))
    return [row._replace(gap_above=row.gap_above + extra) for row in rows]


def _is_scaled_to_fit(body: Grid) -> bool:
    return bool(body.boards) and not (body.cell_size or body.fills_rows)


def _check_rows(rows: Sequence[Row], room: Room) -> None:
    if misfits := [row for row in rows if not room.holds(row.arrangement)]:
        worst = max(misfits, key=lambda row: (row.arrangement.height > room.height, row.filled_width))
        raise InputError(
            f"this row needs {measures(worst.filled_width, worst.arrangement.height, room.medium)}, "
            f"and the page has room for {measures(room.width, room.height, room.medium)}",
            "A row is never cut. Use a smaller `cell_size`, `view` or `margin`, or split the panel.",
            worst.place,
        )


def _too_many_pages() -> InputError:
    return InputError(f"this scene is past the limit of {MOST_PAGES} pages", "Split it into several.")


def _on_page(text: TextBlock, number: int) -> TextBlock:
    return replace(text, frames=[values | {"page": number} for values in text.frames])


def _line_by_line(row: Row) -> list[Row]:
    """A row of nothing but text, as a row for each line. Lines that stand side by side stay together."""
    texts = [part for part in row.arrangement.parts if isinstance(part, TextPart)]
    if len(texts) < len(row.arrangement.parts):
        return [row]
    bands: list[list[TextPart]] = []
    cut = (line for text in texts for line in text.line_by_line())
    for line in sorted(cut, key=lambda each: each.area.y):
        if bands and line.area.y < bands[-1][0].area.y + bands[-1][0].area.height / 2:
            bands[-1].append(line)
        else:
            bands.append([line])
    rows, above = list[Row](), 0.0
    for index, band in enumerate(bands):
        top, bottom = band[0].area.y, max(line.area.bottom for line in band)
        lines = Arrangement(row.arrangement.width, bottom - top, [line.moved(0, -top) for line in band])
        # Neither the first line nor the last is left alone on a page.
        stays_with_next = row.introduces_next if band is bands[-1] else index in (0, len(bands) - 2)
        own = row._replace(arrangement=lines, introduces_next=stays_with_next)
        rows.append(own._replace(gap_above=top - above, starts_page=False) if index else own)
        above = bottom
    return rows


def _flowed(rows: Sequence[Row], depth: float) -> list[list[Row]]:
    pages: list[list[Row]] = [[]]
    for index, row in enumerate(rows):
        together = _kept_together(rows[index : index + _MOST_KEPT_TOGETHER + 1], depth)
        if pages[-1] and (row.starts_page or _height([*pages[-1], *together]) > depth + 1e-9):
            pages.append([])
        pages[-1].append(row)
    return pages


def _kept_together(rows: Sequence[Row], depth: float) -> list[Row]:
    """The first row and what it introduces, as a question does its board, if one page can hold them."""
    together = [rows[0]]
    for row in rows[1:]:
        if not together[-1].introduces_next or row.starts_page:
            break
        together.append(row)
        if len(together) > _MOST_KEPT_TOGETHER or _height(together) > depth:
            return together[:1]
    return together


def _height(rows: Sequence[Row]) -> float:
    return sum(row.arrangement.height + row.gap_above for row in rows) - rows[0].gap_above
