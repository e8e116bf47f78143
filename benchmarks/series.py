"""The poster of 256 rules beside a plain still, and a series beside one with a tenth of its copies."""

from pathlib import Path

from measure import side_by_side
from report import render, row


def rows(out: Path) -> None:
    poster, still = side_by_side(
        render("poster.yaml", out / "a.png"), render("glider", out / "a.png"), rounds=5
    )
    row("the poster of 256 rules, to a plain still", poster.seconds, still.seconds, "s", 10)
    soup = (
        "pattern={random: 0.4, size: 16x16}",
        "start=10",
        "caption='Soup {variant}'",
        "style={cell_size: 2, font_size: 10}",
    )
    many, few = side_by_side(
        *(render("block", out / "a.png", *soup, f"vary.variant=1..{count}") for count in (2000, 200))
    )
    row("2,000 varied soups, to 200", many.seconds, few.seconds, "s", 10)
