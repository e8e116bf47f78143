"""Compares liferender with bgolly, cell for cell and in absolute coordinates."""

import re
import subprocess
import tempfile
import zipfile
from pathlib import Path

import numpy as np

import liferender
from liferender.formats.detect import read_pattern_file
from liferender.geometry import Rect
from liferender.life.cells import scramble
from liferender.life.forest import LEAF_LEVEL, Forest
from liferender.life.quadtree import Tree
from liferender.life.rules.derived import History
from liferender.life.rules.tree import DecisionTree
from liferender.life.rules.unsupported import Unsupported
from liferender.life.rules.von_neumann import VonNeumann
from liferender.output.encoders.cell_files import encode_rle
from liferender.scene.worlds.world import World
from liferender.sources import Sources

GENERATIONS = 13  # odd, so that a B0 rule is caught in its other phase
VON_NEUMANN_GENERATIONS = 300  # enough for a signal to arrive, and build something
SUFFIXES = ".rle", ".cells", ".mc", ".mcl", ".lif", ".gz"


def pattern_files(folder: Path) -> list[Path]:
    """Those in zip files too, each by its path through the zip file."""
    files = list(folder.rglob("*"))
    for archive in folder.rglob("*.zip"):
        files += [archive / name for name in zipfile.ZipFile(archive).namelist()]
    return sorted(path for path in files if path.suffix in SUFFIXES and not path.name.startswith("._"))


def compare(path: Path, rules: Path) -> str:
    """ "same", "unsupported", or what is wrong."""
    try:
        world = liferender.Scene(pattern=str(path))._spec.panels[0].world
    except liferender.InputError as error:
        return f"refused: {error}"
    if isinstance(world.rule, Unsupported):
        return "unsupported"
    with tempfile.TemporaryDirectory() as scratch:
        return _compare_run(world, path, rules, Path(scratch))


def _compare_run(world: World, path: Path, rules: Path, scratch: Path) -> str:
    universe = world.create()
    generations = VON_NEUMANN_GENERATIONS if isinstance(world.rule, VonNeumann) else GENERATIONS
    is_tree = isinstance(world.pattern.cells, Tree) and not world.board and world.rule.dimensions == 2
    out = scratch / ("out.mc" if is_tree else "out.rle")
    path, beside = _for_bgolly(path, scratch, rules)
    bgolly = ["bgolly", "-a", _algorithm(world, is_tree), "-s", f"{beside}/"]
    if world.rule.dimensions == 1:  # Only QuickLife knows Wolfram's rules, and it reads no macrocell.
        path = scratch / "start.rle"
        path.write_bytes(encode_rle(universe, None))
    last = world.pattern.saved_generation + generations  # bgolly counts on from the file's generation
    ran = subprocess.run(
        [*bgolly, "-m", str(last), "-i", "1", "-q", "-q", "-o", out, path], capture_output=True
    )
    if not out.exists():
        return f"bgolly failed: {ran.stdout.decode(errors='replace').splitlines()[-1]}"
    theirs = read_pattern_file(out, Sources()).cells
    if world.rule.dimensions == 1:  # Golly draws the whole history.
        rows = [universe.advance_to(g).window(Rect(-99, 0, 199, 1)) for g in range(generations + 1)]
        theirs = theirs.cells().placed(0, 0)
        ours = type(theirs).from_array(np.vstack(rows)).placed(0, 0)
        return "same" if ours.same_as(theirs) else "the rows differ"
    universe.advance(generations)
    if universe.population != theirs.population:
        return f"population {universe.population}, bgolly {theirs.population}"
    if is_tree and isinstance(theirs, Tree) and theirs.population > 10**6:
        return "same" if _digest(universe._tree) == _digest(theirs) else "the trees differ"
    ours, theirs = universe.cells(), theirs.cells()
    if not is_tree and ours.population:
        corner = _corner(bgolly, path, generations)
        # Golly centres a plaintext pattern, and ignores a position that does not open its file.
        is_shifted = path.suffix == ".cells" or (world.pattern.position_hint and not world.board)
        theirs = theirs.placed(*(ours.bounds[:2] if is_shifted else corner))
    return "same" if ours.same_as(theirs) else f"cells at {ours.bounds}, bgolly {theirs.bounds}"


def _for_bgolly(path: Path, scratch: Path, rules: Path) -> tuple[Path, Path]:
    """The pattern as a file, since bgolly opens no zip file, and the folder that has its rule."""
    home = path.parent
    if archive := next(filter(Path.is_file, path.parents), None):
        home = scratch / "unzipped"
        zipfile.ZipFile(archive).extractall(home)
        path = home / path.relative_to(archive)
    return path, home if list(home.glob("*.rule")) else rules


def _algorithm(world: World, is_tree: bool) -> str:
    if isinstance(world.rule, VonNeumann):
        return "JvN"
    if isinstance(world.rule, DecisionTree | History):
        return "RuleLoader"
    if re.match(r"R\d+,", world.rule.name):
        return "Larger than Life"
    return "Generations" if world.rule.decays else "HashLife" if is_tree else "QuickLife"


def _corner(bgolly: list, path: Path, generations: int) -> tuple[int, int]:
    """bgolly's RLE has no position, but its console tells the bounding box."""
    with tempfile.TemporaryDirectory() as folder:
        link = Path(folder, "pattern" + path.suffix)  # The console cannot take a name with spaces.
        link.symlink_to(path.absolute())
        script = "step 1\n" * generations + "edges\nquit\n"
        said = subprocess.run(
            [*bgolly, "--exec", "-", link], input=script.encode(), capture_output=True
        ).stdout
    left, top = re.search(
        r"Bounding box (\S+) (\S+)", said.decode(errors="replace").replace(",", "")
    ).groups()
    return int(left), int(top)


def _digest(tree: Tree) -> tuple:
    tree, hashes = tree.replanted(Forest()).expanded().trimmed(), None
    for level, nodes, below in reversed(list(tree.levels())):
        parts = tree.forest[level].content(nodes) if level == LEAF_LEVEL else hashes[below]
        parts = parts.reshape(len(nodes), -1)
        hashes = scramble(scramble(parts) + np.arange(parts.shape[1], dtype=np.uint64)).sum(axis=1)
    return tree.level, tree.x, tree.y, int(hashes[0])
