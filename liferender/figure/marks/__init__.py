"""Marks and labels. `cells.py` changes how cells look, and `overlays.py` draws over them."""

from typing import Any, NamedTuple

from liferender.color import Color


class Marking(NamedTuple):
    """What all the marks together do to one cell."""

    fill: Color | None = None
    color: Color | None = None  # replaces a live cell's
    drawn: Color | None = None  # shows a dead cell as if alive
    is_hollow: bool = False  # and then only as a rim
    label: str = ""
    label_color: Color | None = None
    # While a mark fades: the cell without it, how much of it shows, and the cell with all of it.
    under: "Marking | None" = None
    opacity: float = 1
    over: "Marking | None" = None

    def changed(self, **changes: Any) -> "Marking":
        """A later mark lies over both sides of a fade."""
        if self.under and self.over:
            changes |= {"under": self.under.changed(**changes), "over": self.over.changed(**changes)}
        return self._replace(**changes)
