"""Four models in tuned numpy, as an expert would write them.

python model_peer.py gif FILE | pile FILE | steps
"""

import sys
import time
from collections.abc import Callable
from statistics import median
from typing import Any

import numpy as np

Board = np.ndarray[Any, Any]
RANDOM = np.random.default_rng(0)


def sides(board: Board) -> tuple[Board, ...]:
    """Each cell's four neighbours, on a torus."""
    padded = np.empty((board.shape[0] + 2, board.shape[1] + 2), board.dtype)
    padded[1:-1, 1:-1] = board
    padded[0, 1:-1], padded[-1, 1:-1] = board[-1], board[0]
    padded[1:-1, 0], padded[1:-1, -1] = board[:, -1], board[:, 0]
    return padded[:-2, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:], padded[2:, 1:-1]


def forest_fire(board: Board) -> Board:
    chance, tree = RANDOM.random(board.shape, np.float32), board == 1
    north, west, east, south = sides(board == 2)
    catches = tree & (north | west | east | south | (chance < 0.00002))
    return (tree | (board == 0) & (chance < 0.005)).view(np.uint8) + catches.view(np.uint8)


def cyclic(board: Board) -> Board:
    eater = board + 1
    eater *= eater != 14
    north, west, east, south = sides(board)
    return board + (eater - board) * ((north == eater) | (west == eater) | (east == eater) | (south == eater))


def sandpile(board: Board) -> Board:
    north, west, east, south = sides(board >> 2)
    return (board & 3) + north + west + east + south


def diffusion(board: Board) -> Board:
    north, west, east, south = sides(board)
    total = north + west
    total += east
    total += south
    total += board
    total *= 0.2
    return total


def gif(path: str) -> None:
    from PIL import Image

    board, frames = (RANDOM.random((240, 400)) < 0.45).view(np.uint8), []
    for _ in range(301):
        frames.append(Image.fromarray(board.repeat(2, 0).repeat(2, 1)))
        frames[-1].putpalette(bytes.fromhex("1d1a16 3f8f4f ffb02e"))
        board = forest_fire(board)
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=100, loop=0, optimize=False)


def pile(path: str) -> None:
    """Only the square that the grains have reached is stepped."""
    board, reach = np.zeros((301, 301), np.int32), 1
    board[150, 150] = 100_000
    while True:
        near = board[150 - reach : 151 + reach, 150 - reach : 151 + reach]
        falling = near[1:-1, 1:-1] >> 2
        if not falling.any() and near.max() < 4:
            break
        near[1:-1, 1:-1] &= 3
        for side in (near[:-2, 1:-1], near[2:, 1:-1], near[1:-1, :-2], near[1:-1, 2:]):
            side += falling
        reach += bool(near[0].max() > 3)
    np.savetxt(path, near, "%d", ",")


def steps() -> None:
    """Prints the milliseconds of a generation: liferender's, and then ours."""
    from liferender.cli.flags import Flags
    from liferender.sources import Sources

    def usual(step: Callable[[], object]) -> float:
        times = []
        for _ in range(200):
            started = time.perf_counter()
            step()
            times.append(time.perf_counter() - started)
        return 1000 * median(times)

    for name, model, soup, kind in (
        ("forest-fire", forest_fire, "{tree: 45%}", np.uint8),
        ("cyclic", cyclic, "equal", np.uint8),
        ("sandpile", sandpile, "{3: 50%, 7: 50%}", np.uint8),
        ("diffusion", diffusion, "0.5", np.float64),
    ):
        flags = Flags(settings=[f"pattern={{random: {soup}, size: 512x512}}"])
        world = flags.load(name, Sources()).panels[0].world
        assert world.board
        universe = world.create()
        board = universe.numbers(world.board.rect).astype(kind)
        print(name, usual(lambda: universe.advance(1)), usual(lambda: model(board)))  # noqa: B023


if __name__ == "__main__":
    {"gif": gif, "pile": pile, "steps": steps}[sys.argv[1]](*sys.argv[2:])  # type: ignore[operator]
