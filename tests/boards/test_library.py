"""What each library pattern claims, proved by simulation."""

import json
import re
from fractions import Fraction

import naive
import numpy as np
import pytest
import yaml
from helpers import run, states

FILES = sorted((naive.ROOT / "patterns").iterdir())
HEADINGS = {"north-west": (-1, -1), "north-east": (1, -1), "south-west": (-1, 1), "south-east": (1, 1)}
# The commonest objects in Catagolue's census of random soups, in order, by their apgcodes.
COMMONEST = """
    block xs4_33  blinker xp2_7  beehive xs6_696  glider xq4_153  loaf xs7_2596  boat xs5_253  ship xs6_356
    tub xs4_252  pond xs8_6996  long-boat xs7_25ac  toad xp2_7e  ship-tie xs12_g8o653z11  beacon xp2_318c
    barge xs6_25a4  half-bakery xs14_g88m952z121  mango xs8_69ic  eater xs7_178c  lwss xq4_6frc
    long-barge xs8_25ak8  aircraft-carrier xs6_39c  pulsar xp3_co9nas0san9oczgoldlo0oldlogz1047210127401
    paperclip xs14_69bqic  mwss xq4_27dee6  long-ship xs8_35ac  integral-sign xs9_31ego  shillelagh xs8_3pm
    boat-tie xs10_g8o652z01  snake xs6_bd  big-s xs14_g88b96z123  bi-pond xs16_g88m996z1221
    trans-boat-with-tail xs9_178ko  boat-tie-ship xs11_g8o652z11  hat xs9_4aar  very-long-ship xs10_35ako
    hwss xq4_27deee6
"""


def claiming(pattern):
    paths = [path for path in FILES if re.search(f"(?m)^#C {pattern}", path.read_text())]
    return pytest.mark.parametrize("name", [path.stem for path in paths])


def claims_of(name):
    return dict(re.findall(r"(?m)^#C ([a-z][\w ]*): (.+)", (naive.ROOT / f"patterns/{name}.rle").read_text()))


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def after(cells, generations):
    return naive.history(cells, generations)[-1]


def shape(cells):
    """The same for cells that differ only by place, turn or mirror."""
    turns = [{(a * x, b * y) for x, y in cells} for a in (1, -1) for b in (1, -1)]
    turns += [{(y, x) for x, y in turn} for turn in turns]
    return min(sorted(moved(turn, *(-min(axis) for axis in zip(*turn, strict=True)))) for turn in turns)


def islands(cells):
    left = set(cells)
    while left:
        island = [left.pop()]
        for x, y in island:
            touching = left & moved(naive.MOORE, x, y)
            left -= touching
            island += touching
        yield set(island)


def gliders(cells):
    """Each glider among the cells, with its heading."""
    return [
        (island, heading)
        for island in islands(cells)
        for heading, step in HEADINGS.items()
        if len(island) == 5 and after(island, 4) == moved(island, *step)
    ]


def velocity(speed, period):
    """The displacements in a period that a speed such as "2c/7 orthogonal" allows."""
    top, bottom, direction = re.fullmatch(r"(\d*)c/?(\d*) (\w+)", speed).groups()
    distance = Fraction(int(top or 1), int(bottom or 1)) * period
    steps = [(dx, dy) for dx, dy in naive.MOORE if bool(dx and dy) == (direction == "diagonal")]
    return [(dx * distance, dy * distance) for dx, dy in steps]


def test_there_are_the_classics_in_their_usual_orientation():
    assert len(FILES) >= 60
    assert "\n24bo$22bobo$" in (naive.ROOT / "patterns/gosper-glider-gun.rle").read_text()
    assert naive.library("r-pentomino") == naive.parse_rle("b2o$2o$bo!")


@pytest.mark.parametrize(("name", "apgcode"), re.findall(r"(\S+) (\S+)", COMMONEST))
def test_the_commonest_ash_has_names(name, apgcode):
    cells = {(x, y) for y, x in np.argwhere(states(pattern=apgcode)).tolist()}
    assert shape(cells) in map(shape, naive.history(naive.library(name), 3))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_file_has_a_name_a_description_and_its_true_size(path):
    text = path.read_text()
    assert re.match(r"#N .+\n(#O .+\n)?#C [A-Z].+\.\n", text)
    width, height = re.search(r"x = (\d+), y = (\d+)", text).groups()
    board = states(pattern=path.stem, view=f"{width}x{height}")
    assert all(edge.any() for edge in (board[0], board[-1], board[:, 0], board[:, -1]))


@claiming("kind: ")
def test_claims(name):
    claims, facts = claims_of(name), json.loads(run("info", name, "--json").stdout)
    assert facts["kind"] == claims["kind"]
    if "lifespan" in claims:
        assert facts["stable_at"] == int(claims["lifespan"])
        return
    period, (dx, dy) = int(claims.get("period", 1)), facts["displacement"]
    assert facts["period"] == period
    assert (dx, dy) in (velocity(claims["speed"], period) if "speed" in claims else [(0, 0)])
    if facts["rule"] == "B3/S23":
        first, *_, last = naive.history(naive.library(name), period)
        grows = facts["kind"] in ("gun", "puffer", "rake")
        assert moved(first, dx, dy) < last if grows else moved(first, dx, dy) == last


@claiming("kind: (puffer|rake)")
def test_puffers_and_rakes_come_back_further_on_with_more_behind_them(name):
    claims = claims_of(name)
    period = int(claims["period"])
    boards = naive.history(naive.library(name), 3 * period)
    returns = [
        (generation, step)
        for generation in range(1, period + 1)
        for step in velocity(claims["speed"], generation)
        if period % generation == 0
        and all(moved(boards[n * generation], *step) < boards[(n + 1) * generation] for n in range(3))
    ]
    [(generation, step)] = returns
    assert generation == period
    output = boards[period] - moved(boards[0], *step)
    assert (5 * len(gliders(output)) == len(output)) == (claims["kind"] == "rake")


def test_the_switch_engines_make_what_their_names_say():
    engine = naive.library("block-laying-switch-engine")
    blocks = islands(after(engine, 288) - moved(engine, -24, -24))
    assert list(map(shape, blocks)) == [shape(naive.library("block"))] * 8
    later = after(naive.library("glider-producing-switch-engine"), 3 * 384)
    ahead = {(x, y) for x, y in later if x + y < -2 * 3 * 32}
    assert [heading for _, heading in gliders(ahead)] == ["north-west"] * 3  # one a period


@claiming("input: ")
def test_circuit_parts_answer_their_input_and_mend_themselves(name):
    claims, part = claims_of(name), naive.library(name)
    placement = yaml.safe_load(claims["input"])
    [(generation, expected)] = [
        (int(key.split()[-1]), value) for key, value in claims.items() if key.startswith("output")
    ]
    board = after(part | moved(naive.library(placement["use"]), *placement["at"]), generation)
    # The next part would take a Herschel away. Left alone, it would blow up.
    herschels = [island for island in islands(board) if shape(island) == shape(naive.library("herschel"))]
    taken = set().union(*herschels)
    if "mended by" in claims:
        board, taken = after(board, 32), after(taken, 32)
        taken -= gliders(taken)[0][0]
    wait = 200 if herschels else 0
    board, part = after(board - taken, wait), after(part, generation + wait)
    leaving = gliders(board - part)
    assert board == part.union(*(cells for cells, _ in leaving))
    outputs = sorted(f"glider {heading}" for _, heading in leaving) + ["herschel"] * len(herschels)
    assert (", ".join(outputs) or "nothing") == expected


@claiming("input: ")
def test_the_manual_gives_each_circuit_part_as_its_file_does(name):
    text = (naive.ROOT / f"patterns/{name}.rle").read_text()
    use, at, generation, output = re.search(r"use: ([\w-]+), at: (.+)}\n.* (\d+): (.+)", text).groups()
    output = re.sub(r"glider (.)\w+-(.)\w+", lambda heading: (heading[1] + heading[2]).upper(), output)
    _, first, second = (naive.ROOT / "docs/circuits.md").read_text().split("\nThese ")
    assert f"| `{name}` | {at} | {output} | {generation} |" in (first if use == "glider" else second)
    assert f"`{use}`" in first + second
