"""What the gallery's circuit figures cost, each as a still."""

from pathlib import Path

from measure import side_by_side
from report import ROOT, render, row

_FIGURES = "01-reflector", "08-conduit", "09-track", "10-gun-and-reflector", "11-sparkers", "12-collision"


def rows(out: Path) -> None:
    png = out / "circuit.png"
    plain, *costs = side_by_side(
        render("snark", png), *(render(str(ROOT / f"gallery/circuits/{name}.yaml"), png) for name in _FIGURES)
    )
    for name, cost in zip(_FIGURES, costs, strict=True):
        row(f"`circuits/{name}`, against a plain still", cost.seconds, plain.seconds, "s", 5)
