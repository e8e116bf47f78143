"""What each library pattern claims, proved by simulation."""

import json
import re
from fractions import Fraction

import naive
import pytest
from helpers import run, states

FILES = sorted((naive.ROOT / "patterns").iterdir())


def test_there_are_the_classics_in_their_usual_orientation():
    assert len(FILES) >= 60
    assert "\n24bo$22bobo$" in (naive.ROOT / "patterns/gosper-glider-gun.rle").read_text()
    assert naive.library("r-pentomino") == naive.parse_rle("b2o$2o$bo!")


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_claims(path):
    text = path.read_text()
    assert re.match(r"#N .+\n#O .+ \d{4}\n#C .+\.\n", text)
    width, height = re.search(r"x = (\d+), y = (\d+)", text).groups()
    board = states(pattern=path.stem, view=f"{width}x{height}")
    assert all(edge.any() for edge in (board[0], board[-1], board[:, 0], board[:, -1]))
    claims = dict(re.findall(r"#C (kind|period|speed|lifespan): (.+)", text))
    if not claims:
        return
    facts = json.loads(run("info", path.stem, "--json").stdout)
    assert facts["kind"] == claims["kind"]
    if "lifespan" in claims:
        assert facts["stable_at"] == int(claims["lifespan"])
        return
    period, (dx, dy) = int(claims.get("period", 1)), facts["displacement"]
    assert facts["period"] == period
    if "speed" in claims:
        top, bottom, direction = re.fullmatch(r"(\d*)c/?(\d*) (\w+)", claims["speed"]).groups()
        assert Fraction(max(abs(dx), abs(dy)), period) == Fraction(int(top or 1), int(bottom or 1))
        assert abs(dx) == abs(dy) if direction == "diagonal" else 0 in (dx, dy)
    if facts["rule"] == "B3/S23":
        first, *_, last = naive.history(naive.library(path.stem), period)
        moved = {(x + dx, y + dy) for x, y in first}
        assert moved < last if facts["kind"] == "gun" else moved == last
